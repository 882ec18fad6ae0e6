"""A settlement as the templates show it."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.utils.translation import gettext as _

from calculator.records import telling
from calculator.wording import listed, words
from rules import Record, Settlement
from rules.games import GAMES
from rules.messages import Seat
from rules.settlement import Group, SettledWin

Row = dict[str, Any]


@dataclass(frozen=True)
class SettlementView:
    record: Record
    settlement: Settlement

    @cached_property
    def _feeders(self) -> dict[int | None, str]:
        ways = GAMES[self.record.variant].ways
        return {x.feeder: words(ways[x.by].role) for x in self.record.wins if x.feeder is not None}

    @cached_property
    def roles(self) -> dict[int | None, str]:
        return self._feeders | {win.seat: _("won") for win in self.record.wins}

    @property
    def wins(self) -> list[Row]:
        variant = self.record.variant
        return [
            {
                "seat": Seat(win.seat),
                "hands": telling.hands_text(variant, scored),
                "tags": [words(tag) for tag in telling.tags(scored)],
                "way": telling.way_text(variant, win),
                "groups": shown_groups(scored),
            }
            for win, scored in zip(self.record.wins, self.settlement.wins, strict=True)
        ]

    @property
    def payments(self) -> list[Row]:
        return [
            {"payer": payer, "payee": payee, "amount": amount, "why": self._why(payer, payee)}
            for payer, payee, amount in telling.payments(self.settlement)
        ]

    def _why(self, payer: int, payee: int) -> str:
        """What sets this payer apart from the others: a discard, or the cap."""
        won = any(win.seat == payee for win in self.record.wins)
        lines = [x for x in self.settlement.lines if (x.payer, x.payee) == (payer, payee)]
        caps = [words(step.message) for line in lines for step in line.steps if step.op == "cap"]
        return listed(filter(None, [self._feeders.get(payer) if won else None, *caps[:1]]))

    @property
    def workings(self) -> list[telling.Working]:
        return list(telling.workings(self.settlement))


def shown_groups(win: SettledWin, beside: bool = True) -> list[Row]:
    return [_group(win, group) for group in win.groups + win.beside * beside]


def _group(win: SettledWin, group: Group) -> Row:
    """Each tile with its marks. Of several alike, the wilds and then the winning tile come last."""
    wilds, winning, tiles = list(group.wilds), group.winning, []
    for tile in reversed(group.tiles):
        wild = tile in wilds
        won = tile == winning and wild == group.won_by_wild
        tiles.append({"face": tile, "kind": "wild" if wild else group.kind, "won": won})
        if wild:
            wilds.remove(tile)
        if won:
            winning = None
    remark = words(group.name) if group.kind == "spare" else telling.stand_ins(win, group)
    return {"name": group.name, "remark": remark, "tiles": tiles[::-1]}
