"""A settlement as the templates show it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.functional import cached_property

from calculator.scoring.hand.dues import due_text
from calculator.scoring.records import phrases
from calculator.scoring.wording import words
from rules import Record, Refusal, Settlement
from rules.core.game import Game
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Group, SettledWin, Step, counted
from rules.core.tiles import Tile
from rules.games import GAMES
from rules.pricing import settle_so_far
from rules.referee.readings import Reading

TemplateData = dict[str, Any]
WON = say("role.winner")


class ShownGroup(NamedTuple):
    group: Group
    wild: Tile | None = None
    mark: Message | None = None  # the game's own, for this kind of group

    @property
    def remark(self) -> str:
        """What is said under it in place of its name."""
        if self.group.kind == "spare":
            return words(self.group.name)
        return phrases.stand_ins(self.wild, self.group)

    @property
    def tiles(self) -> list[TemplateData]:
        """Each with its marks. Of several alike, the wilds and then the winning tile come last."""
        group, tiles = self.group, []
        wilds, winning = list(group.wilds), group.winning
        for tile in reversed(group.tiles):
            wild = tile in wilds
            won = tile == winning and wild == group.won_by_wild
            tiles.append({"face": tile, "kind": "wild" if wild else group.kind, "won": won})
            if wild:
                wilds.remove(tile)
            if won:
                winning = None
        return tiles[::-1]


def shown_groups(game: Game, win: SettledWin, beside: bool = True) -> list[ShownGroup]:
    return [
        ShownGroup(group, win.wild if group.wilds else None, game.tile_marks.get(group.kind))
        for group in ((*win.groups, *win.beside) if beside else win.groups)
    ]


def reading_row(reading: Reading) -> TemplateData:
    totals = [(Seat(seat), total) for seat, total in enumerate(reading.totals or ())]
    return {"message": reading.message, "clause": reading.clause, "totals": totals}


class Heading(NamedTuple):
    seat: Seat
    names: tuple[Message, ...]
    way: Message
    tags: tuple[Message, ...] = ()

    @property
    def hands(self) -> str:
        return " + ".join(map(words, counted(self.names)))


class Payment(NamedTuple):
    payer: Seat
    payee: Seat
    amount: Decimal
    why: tuple[Message, ...]  # what sets this payer apart from the others: a discard, or the cap

    @property
    def text(self) -> str:
        return phrases.payment_text(self.payer, self.payee, self.amount)


class ShownStep(NamedTuple):
    step: Step
    names_its_clause: bool
    change: str
    amount: Decimal  # after it


class ShownWorking(NamedTuple):
    working: phrases.Working
    steps: list[ShownStep]

    @property
    def is_one_line(self) -> bool:
        """A set's price needs no working out."""
        return len(self.steps) == 1 and self.steps[0].step.message == self.working.cause


@dataclass(frozen=True)
class SettlementView:
    record: Record
    settlement: Settlement
    facts: Sequence[str] = ()  # for a page that does not show the entry beside it
    is_paid_at_once: bool = False

    @cached_property
    def _feeders(self) -> dict[int | None, Message]:
        ways = GAMES[self.record.variant].ways
        return {win.feeder: role for win in self.record.wins if (role := ways[win.by].role)}

    @property
    def roles(self) -> dict[int | None, Message]:
        return self._feeders | {win.seat: WON for win in self.record.wins}

    @cached_property
    def wins(self) -> list[tuple[Heading, list[ShownGroup]]]:
        game = GAMES[self.record.variant]
        return [
            (
                Heading(
                    Seat(win.seat),
                    tuple(game.hand_name(id) for id in scored.hands),
                    phrases.way_of(game.id, win),
                    phrases.tags(scored),
                ),
                shown_groups(game, scored),
            )
            for win, scored in zip(self.record.wins, self.settlement.wins, strict=True)
        ]

    @cached_property
    def after_the_events(self) -> Settlement | None:
        """What is left to pay for the win, in a game whose events are paid as they happen."""
        if not GAMES[self.record.variant].paid_as_it_goes:
            return None
        try:
            paid = settle_so_far(self.record).lines
        except Refusal:
            return None
        undone = (line._replace(payer=line.payee, payee=line.payer) for line in paid)
        return replace(self.settlement, lines=(*self.settlement.lines, *undone))

    @property
    def leaves_out_the_events(self) -> bool:
        left = self.is_paid_at_once and self.after_the_events
        return bool(left and left.lines != self.settlement.lines)

    @property
    def due_now(self) -> str:
        """In one line."""
        left = self.after_the_events
        return due_text(phrases.payments(left), self.record.seats) if left else ""

    @cached_property
    def payments(self) -> list[Payment]:
        due = (self.is_paid_at_once and self.after_the_events) or self.settlement
        winners, payments = {win.seat for win in self.record.wins}, []
        caps = {
            (line.payer, line.payee): step.message
            for line in reversed(self.settlement.lines)
            for step in line.steps
            if step.op == "cap"
        }
        for payer, payee, amount in phrases.payments(due):
            why = (self._feeders.get(payer) if payee in winners else None, caps.get((payer, payee)))
            payments.append(Payment(payer, payee, amount, tuple(filter(None, why))))
        return payments

    @cached_property
    def workings(self) -> list[phrases.Working]:
        return list(phrases.workings(self.settlement))

    @cached_property
    def step_groups(self) -> list[list[ShownWorking]]:
        """The workings that start from one clause, together. Each group names a clause once."""
        groups: dict[str | None, list[phrases.Working]] = {}
        for working in self.workings:
            groups.setdefault(working.steps[0].clause, []).append(working)
        return [list(_naming_clauses_once(group)) for group in groups.values()]


def _naming_clauses_once(workings: Sequence[phrases.Working]) -> Iterator[ShownWorking]:
    named: set[str | None] = set()
    for working in workings:
        steps = []
        for step, change, amount in working.running:
            steps.append(ShownStep(step, step.clause not in named, change, amount))
            named.add(step.clause)
        yield ShownWorking(working, steps)
