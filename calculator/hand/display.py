"""An answer as the calculator's templates show it."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from calculator.hand.answer import Answer
from calculator.hand.entry import EntryForm
from calculator.hand.events import source_text
from calculator.links import Fields, link
from calculator.records import telling
from calculator.wording import listed, words
from rules import Settlement
from rules.messages import Seat
from rules.settlement import ZERO, Group
from rules.waiting import Wait

Row = dict[str, Any]


@dataclass(frozen=True)
class Display:
    request: HttpRequest
    form: EntryForm
    answer: Answer

    @cached_property
    def settlement(self) -> Settlement | None:
        return self.answer.settled.settlement if self.answer.settled else None

    @property
    def totals(self) -> list[tuple[Seat, str, Decimal | None]]:
        """Each seat's role and total. A refused hand has no totals."""
        known, seats = self.settlement or self.answer.so_far, self.form.seats
        return [(x, self._roles.get(x, ""), known.totals[x] if known else None) for x in seats]

    @cached_property
    def _roles(self) -> dict[int | None, str]:
        wins = self.answer.settled.record.wins if self.answer.settled else ()
        feeders = {win.feeder: words(self.form.game.ways[win.by].role) for win in wins}
        return feeders | {win.seat: _("won") for win in wins}

    @cached_property
    def wins(self) -> list[Row]:
        if not (settled := self.answer.settled):
            return []
        variant = settled.record.variant
        return [
            {
                "seat": Seat(win.seat),
                "hands": telling.hands_text(variant, scored),
                "softness": telling.softness(scored),
                "way": telling.way_text(variant, win),
                "groups": [_group(group) for group in scored.groups + scored.beside],
            }
            for win, scored in zip(settled.record.wins, settled.settlement.wins, strict=True)
        ]

    @property
    def payments(self) -> list[Row]:
        return [
            {"payer": payer, "payee": payee, "amount": amount, "role": self._role(payer, payee)}
            for payer, payee, amount in (
                telling.payments(self.settlement) if self.settlement else ()
            )
        ]

    def _role(self, payer: int, payee: int) -> str:
        winners = {win["seat"] for win in self.wins}
        return self._roles.get(payer, "") if payee in winners and payer not in winners else ""

    @property
    def workings(self) -> list[telling.Working]:
        return list(telling.workings(self.settlement)) if self.settlement else []

    @property
    def readings(self) -> list[Row]:
        form = self.form
        return [
            {
                "reading": reading,
                "totals": list(zip(form.seats, reading.totals or (), strict=False)),
                "link": link(
                    "house",
                    form.game,
                    form.house.patched(reading.options).fields + form.hand_fields,
                ),
            }
            for reading in self.answer.readings
        ]

    @property
    def vocabulary(self) -> Row:
        """What the page's script needs to draw events."""
        kinds = {
            id: {"name": words(x.name), "size": x.size, "alike": x.alike, "isSet": x.is_set}
            for id, x in self.form.game.events.items()
        }
        return {"kinds": kinds, "sources": [source_text(seat) for seat in self.form.seats]}

    @property
    def waits(self) -> list[Row]:
        """Those that pay most come first."""
        rows = map(self._wait, self.answer.waits or ())
        return sorted(rows, key=lambda row: (row["gain"] is None, -(row["gain"] or ZERO)))

    def _wait(self, wait: Wait) -> Row:
        if not (settlement := wait.settlement):
            return {"tile": wait.tile, "gain": None}
        win = settlement.wins[0]
        hands = telling.soft_or_hard_hands(settlement.variant, win)
        return {"tile": wait.tile, "hands": hands, "gain": settlement.totals[win.seat]}

    @cached_property
    def rules_link(self) -> str:
        return self._link("rulebook")

    @property
    def house_link(self) -> str:
        return self._link("house")

    def _link(self, route: str) -> str:
        return link(route, self.form.game, self.form.house.fields + self.form.hand_fields)

    @property
    def blank_link(self) -> str:
        return self._new_hand([])

    @property
    def next_link(self) -> str:
        return self._new_hand(self.form.next_hand(self.settlement))

    def _new_hand(self, carried: Fields) -> str:
        """Under the same rules, unless these were only the example's."""
        if "example" in self.form.query:
            return reverse("calculator", args=[self.form.game])
        return link("calculator", self.form.game, self.form.house.fields + carried)

    @property
    def share_link(self) -> str:
        return self.request.build_absolute_uri(self._link("calculator")) + "#result"

    @property
    def share_text(self) -> str:
        return "\n".join(self._share_lines())

    def _share_lines(self) -> Iterator[str]:
        if settled := self.answer.settled:
            house = self.form.house
            rules = listed(words(rule) for rule, _differs in house.summary)
            yield " · ".join(filter(None, (words(house.game.name), rules)))
            yield from telling.headlines(settled.record, settled.settlement)
            yield telling.totals_text(settled.settlement.totals)
            yield from telling.payments_text(settled.settlement)


def _group(group: Group) -> Row:
    """Each tile with its marks. Of several alike, the wilds and then the winning tile come last."""
    wilds, winning, tiles = list(group.wilds), group.winning, []
    for tile in reversed(group.tiles):
        wild = tile in wilds
        won = tile == winning and wild == group.won_by_wild
        tiles.append({"face": tile, "wild": wild, "won": won})
        if wild:
            wilds.remove(tile)
        if won:
            winning = None
    return {"name": group.name, "stand_ins": telling.stand_ins(group), "tiles": tiles[::-1]}
