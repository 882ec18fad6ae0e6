"""A verdict as the templates show it, whether it was just reached or was stored with a ruling."""

from dataclasses import dataclass
from functools import reduce

from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.scoring.hand.events import facts_of
from calculator.scoring.hand.settlement import Heading, SettlementView, ShownGroup, shown_groups
from calculator.scoring.house.house import House, house_of_record
from calculator.scoring.records import phrases
from calculator.scoring.wording import words
from rules import Record, Settlement
from rules.core.game import Clause
from rules.core.messages import Seat, say
from rules.core.record import Win
from rules.core.settlement import Group, SettledWin
from rules.referee.verdicts import BarredWaits, Verdict

MOST_WAITS_NAMED = 9  # two wilds can make a hand wait for nearly every tile


@dataclass(frozen=True)
class VerdictView:
    record: Record
    verdict: Verdict
    settlement: Settlement | None

    @cached_property
    def house(self) -> House:
        return house_of_record(self.record)

    @cached_property
    def shown(self) -> SettlementView | None:
        settlement = self.settlement
        return SettlementView(self.record, settlement, self.facts) if settlement else None

    @property
    def basis(self) -> str:
        return {
            frozenset(): _("This rests on the published rules."),
            frozenset({"house"}): _("This rests on a house rule."),
            frozenset({"filled"}): _(
                "This rests on how we filled a gap in the published rules (◇)."
            ),
        }.get(
            frozenset(ground.basis for ground in self.verdict.grounds),
            _("This rests on a house rule, and on how we filled a gap in the published rules (◇)."),
        )

    @property
    def wins(self) -> list[tuple[Heading, list[ShownGroup]]]:
        return self.shown.wins if self.shown else list(map(self._refused, self.record.wins))

    def _refused(self, win: Win) -> tuple[Heading, list[ShownGroup]]:
        """As near to a shape as it comes, or else as it was entered."""
        game, shown = self.house.game, self.verdict.shown
        if not shown or shown.seat != win.seat:
            entered = Group(say("group.hand"), win.concealed, winning=win.tile)
            shown = SettledWin(win.seat, (), (entered,) if win.hand else ())
        names = tuple(game.hand_name(id) for id in win.declared or shown.hands)
        return Heading(Seat(win.seat), names, phrases.way_of(game.id, win)), shown_groups(
            game, shown
        )

    @property
    def waits_title(self) -> str:
        if self.verdict.has_no_shape:
            return _("It was really waiting for")
        return _("The tiles that give it a winning shape")

    @property
    def bars(self) -> list[tuple[BarredWaits, str]]:
        """Why some waits could not have won this way, and how they could."""
        return [(bar, _bar_text(bar)) for bar in self.verdict.barred_waits]

    @property
    def facts(self) -> list[str]:
        return facts_of(self.record)

    @property
    def printed_lines(self) -> int:
        """Roughly. A clause is about four."""
        steps = sum(1 + len(working.steps) for working in self.shown.workings) if self.shown else 0
        return steps + len(self.verdict.grounds) + 4 * (len(self.clauses) + len(self.bars))

    @property
    def clauses(self) -> list[tuple[str, Clause]]:
        cited = {*self.verdict.clauses, *(ground.clause for ground in self.verdict.grounds)}
        return [(id, clause) for id, clause in self.house.game.clauses.items() if id in cited]


def _bar_text(bar: BarredWaits) -> str:
    tiles = words(bar.tiles)
    if len(bar.tiles) > MOST_WAITS_NAMED:
        tiles = _("%(count)s of these") % {"count": len(bar.tiles)}
    said = _("On %(tiles)s: %(why)s") % {"tiles": tiles, "why": words(bar.why)}
    if not bar.needs:
        return said
    text = (
        _("It could win with one of these: %(needs)s.")
        if bar.needs[1:]
        else _("It could win so: %(needs)s.")
    )
    needs = reduce(lambda one, other: say("list.semicolon", one=one, other=other), bar.needs)
    return f"{said} {text % {'needs': words(needs)}}"
