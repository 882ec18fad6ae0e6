"""For each change that a house makes, a small hand that comes out differently for it."""

from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import rules
from calculator.scoring.hand.events import facts_of
from calculator.scoring.house.house import House
from calculator.scoring.records.phrases import headlines
from calculator.scoring.wording import words
from rules import Record, Refusal, Settlement
from rules.core.additions import Addition, Extra
from rules.core.messages import Seat
from rules.core.record import PaymentMade
from rules.core.slips import changed, with_wins

SIDE_STAKES = tuple(map(Decimal, (2, 1, 0, 0)))


class Worked(NamedTuple):
    """A hand with the change and without it. A settlement is None where the hand may not win."""

    record: Record
    now: Settlement | None
    before: Settlement | None

    @property
    def title(self) -> str:
        shown = self.now or self.before
        assert shown
        # The headline has the extras already.
        facts = facts_of(with_wins(self.record, extras=()))
        parts = dict.fromkeys([*headlines(self.record, shown), *facts])
        return " · ".join(parts)

    @property
    def seats(self) -> list[tuple[Seat, Decimal | None, Decimal | None]]:
        """Each with its figure now, and what that was if it differs."""
        unknown = (None,) * self.record.seats
        now, before = (each.totals if each else unknown for each in (self.now, self.before))
        return [
            (Seat(seat), now[seat], None if before[seat] == now[seat] else before[seat])
            for seat in range(self.record.seats)
        ]

    @property
    def remark(self) -> str:
        if not self.now:
            return _("The hand would not win.")
        if not self.before:
            return _("Otherwise this hand could not win.")
        if self.now.next != self.before.next:
            return _("%(name)s deals next.") % {"name": words(Seat(self.now.next.dealer))}
        return ""


def _settled(record: Record) -> Settlement | None:
    try:
        return rules.settle(record)
    except Refusal:
        return None


def _outcome(settlement: Settlement | None) -> object:
    return settlement and (settlement.totals, settlement.next)


def _intricacy(record: Record) -> tuple[object, ...]:
    """A self-drawn win with nothing else in the hand shows a change best."""
    return not record.wins, len(facts_of(record)), [win.by != "self_draw" for win in record.wins]


class WorkedHands:
    """They are the rulebook's examples and the game's trial hands, always among four seats."""

    def __init__(self, house: House) -> None:
        self.game, self.options = house.game, house.options

    @cached_property
    def _hands(self) -> list[tuple[str, Record, Settlement | None]]:
        """Each with its clause, and how it comes out in this house. The simplest come first."""
        examples = [(x.clause, x.record) for x in self.game.examples_in(self.options)]
        house = {"variant": self.game.id, "options": self.options.given()}
        hands = []
        for clause, data in (*examples, *(("", data) for data in self.game.trial_hands), ("", {})):
            record = rules.parse({**data, **house})
            hands.append((clause, record, _settled(record)))
        return sorted(hands, key=lambda hand: _intricacy(hand[1]))

    def for_option(self, id: str, clause: str) -> Worked | None:
        """For an option or a price, by its id. A hand of its own clause is tried first."""
        if id == "side_stakes":
            return next(
                (_beside(changed(won, side_stakes=SIDE_STAKES), won) for won in self._wins()), None
            )
        without = self.options.without(id)
        for _clause, record, now in sorted(self._hands, key=lambda hand: hand[0] != clause):
            before = _settled(changed(record, options=without))
            if _outcome(before) != _outcome(now):
                return Worked(record, now, before)
        return None

    def for_addition(self, addition: Addition) -> Worked | None:
        if isinstance(addition, Extra):
            earned = (_beside(with_wins(won, extras=(addition.name,)), won) for won in self._wins())
            return next(earned, None)
        drawn = changed(rules.parse({"variant": self.game.id}), options=self.options)
        made = PaymentMade(name=addition.name, seat=1)
        return _beside(changed(drawn, payments=(made,)), drawn)

    def _wins(self) -> Iterator[Record]:
        return (record for _clause, record, now in self._hands if now and record.wins)


def _beside(record: Record, before: Record) -> Worked:
    return Worked(record, _settled(record), _settled(before))
