"""Who pays whom. A line has no amount but the one that its steps come to."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations
from typing import Literal, NamedTuple

from rules.core.messages import Message, say
from rules.core.tiles import Tile, Tiles

ZERO = Decimal(0)
Totals = tuple[Decimal, ...]  # by seat
PaidFor = Literal["win", "event"]


class Step(NamedTuple):
    op: Literal["add", "times", "cap"]
    value: Decimal
    clause: str
    message: Message

    def apply(self, amount: Decimal) -> Decimal:
        if self.op == "add":
            return amount + self.value
        return amount * self.value if self.op == "times" else self.value


Steps = tuple[Step, ...]


def add(points: Decimal, clause: str, message: Message) -> Step:
    return Step("add", points, clause, message)


def times(factor: int | Decimal, clause: str, message: Message) -> Step:
    return Step("times", Decimal(factor), clause, message)


def amount_of(steps: Iterable[Step]) -> Decimal:
    amount = ZERO
    for step in steps:
        amount = step.apply(amount)
    return amount


class Line(NamedTuple):
    """One payer, one payee, one cause."""

    payer: int
    payee: int
    cause: Message
    steps: Steps
    paid_for: PaidFor

    @property
    def amount(self) -> Decimal:
        return amount_of(self.steps)


def total_of(lines: Iterable[Line]) -> Decimal:
    return sum((line.amount for line in lines), ZERO)


class Group(NamedTuple):
    """Tiles that belong together in a winning hand, each wild as the face that it stands for."""

    name: Message
    tiles: Tiles
    wilds: Tiles = ()
    winning: Tile | None = None
    won_by_wild: bool = False
    kind: str = ""  # "spare" for leftovers, or one of the game's `tile_marks`


class SettledWin(NamedTuple):
    seat: int
    hands: tuple[str, ...]
    groups: tuple[Group, ...] = ()
    soft: bool | None = None  # None in a game without wilds
    wild: Tile | None = None
    tags: tuple[Message, ...] = ()  # what else the game says of the win, beside its name
    beside: tuple[Group, ...] = ()  # laid by the winner, but no part of the shape

    @property
    def checked(self) -> bool:
        """Whether the tiles were seen, rather than the hand taken on the table's word."""
        return bool(self.groups)

    @property
    def wilds(self) -> Tiles:
        return tuple(face for group in self.groups for face in group.wilds)

    def name(self, name_of: Callable[[str], Message]) -> Message:
        return hands_name(tuple(map(name_of, self.hands)), self.soft)


def counted(hands: Iterable[Message]) -> tuple[Message, ...]:
    """Each once, and with its count if it is there more often."""
    return tuple(
        name if count == 1 else say("cause.several", name=name, count=count)
        for name, count in Counter(hands).items()
    )


def hands_name(hands: tuple[Message, ...], soft: bool | None = None) -> Message:
    name = say("cause.hands", hands=counted(hands) if hands[1:] else hands)
    if soft is None:
        return name
    return say("win.soft_hands", hands=name) if soft else say("win.hard_hands", hands=name)


@dataclass(frozen=True, slots=True)
class Notice:
    code: str
    clause: str
    message: Message


class NextHand(NamedTuple):
    dealer: int
    streak: int = 0


@dataclass(frozen=True, slots=True)
class Settlement:
    variant: str
    totals: Totals
    lines: tuple[Line, ...]
    wins: tuple[SettledWin, ...]
    notices: tuple[Notice, ...]
    next: NextHand


class Score(NamedTuple):
    """What a game makes of a hand. `rules.pricing` turns it into a settlement."""

    lines: Sequence[Line]
    next: NextHand | None = None  # after a drawn hand, the house says who deals (H5)
    wins: Sequence[SettledWin] = ()
    notices: Sequence[Notice] = ()


def net_payments(settlement: Settlement) -> Iterator[tuple[int, int, Decimal]]:
    """Payer, payee and amount for each two seats, with what they owe each other set off."""
    owed = [[ZERO] * len(settlement.totals) for _ in settlement.totals]
    for line in settlement.lines:
        owed[line.payer][line.payee] += line.amount
    for one, other in combinations(range(len(owed)), 2):
        if net := owed[one][other] - owed[other][one]:
            yield (one, other, net) if net > 0 else (other, one, -net)


def owed(lines: Iterable[Line], payer: int, payee: int) -> Decimal:
    """What one seat pays another, less what it gets from them."""
    signs = {(payer, payee): 1, (payee, payer): -1}
    return sum((line.amount * signs.get((line.payer, line.payee), 0) for line in lines), ZERO)


def for_the_win(lines: Iterable[Line]) -> list[Line]:
    return [line for line in lines if line.paid_for == "win"]
