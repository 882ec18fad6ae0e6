"""A win that the rules refuse: what is still due without it, and whether it was paid."""

from collections.abc import Container, Sequence
from decimal import Decimal
from typing import NamedTuple

from rules.core.record import Record
from rules.core.refusal import Fault, Refusal
from rules.core.settlement import Settlement
from rules.core.slips import changed
from rules.games import GAMES
from rules.pricing import settle, settle_so_far

FALSE_WINS = ("not_a_win", "not_allowed")


class FalseWin(NamedTuple):
    seats: tuple[int, ...]  # whose wins are false or barred
    clause: str | None
    rest: Settlement  # the sets, the house's payments and any other seat's sound win

    def was_paid(self, paid: Sequence[Decimal | None]) -> bool:
        """Whether the figures that are known show points going to a false winner."""
        if not any(paid):
            return False
        over = {
            seat: figure - due
            for seat, (figure, due) in enumerate(zip(paid, self.rest.totals, strict=True))
            if figure is not None
        }
        if takings := [over[seat] for seat in self.seats if seat in over]:
            return max(takings) > 0
        return min(over.values(), default=0) < 0


def false_win(record: Record) -> FalseWin | None:
    """None for a hand that settles, and for one that is refused for another reason."""
    faults = [(win.seat, _why_false(changed(record, wins=(win,)))) for win in record.wins]
    false = {seat: fault for seat, fault in faults if fault}
    if not false:
        return None
    rest = without_the_wins_of(record, false)
    return FalseWin(tuple(false), next(iter(false.values())).clause, rest) if rest else None


def without_the_wins_of(record: Record, seats: Container[int]) -> Settlement | None:
    """All that stands when these seats' wins fail. None where the rules refuse that too."""
    listed = GAMES[record.variant].referee.with_sets_listed(record)
    sound = changed(listed, wins=tuple(win for win in record.wins if win.seat not in seats))
    try:
        return settle(sound) if sound.wins else settle_so_far(sound)
    except Refusal:
        return None


def _why_false(record: Record) -> Fault | None:
    try:
        settle(record)
    except Refusal as refusal:
        return refusal.errors[0] if refusal.code in FALSE_WINS else None
    return None
