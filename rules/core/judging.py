"""What a game tells a referee, beyond who pays whom."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from rules.core.messages import Message
from rules.core.settlement import Group, SettledWin, Settlement, Totals


class Slip(NamedTuple):
    """One mistake, and the totals that it gives."""

    code: str
    clause: str | None
    message: Message
    totals: Totals
    in_doubt: bool = False  # the record or the rules may be what is wrong, and not the payment


@dataclass(frozen=True, slots=True)
class Bar:
    """Why a split may not win, and each thing that would have let it."""

    clause: str
    message: Message
    needs: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to take a winner's tiles, and what the win alone would collect."""

    win: SettledWin
    gain: Decimal
    bar: Bar | None = None


@dataclass(frozen=True, slots=True)
class Ground:
    """Something beyond the published rules that a result rests on."""

    clause: str
    message: Message
    basis: Literal["house", "filled"] = "filled"


class Question(NamedTuple):
    """What no record can show."""

    clause: str
    text: Message
    if_yes: Message


@dataclass(frozen=True)
class Referee:
    """Each function takes the game's own kind of record, and some a winner's place in it."""

    # For a hand that settles. Slips in the options, or in who gave up the tile, are found for it.
    slips: Callable[[Any], Iterable[Slip]]
    # For tiles that have a winning shape: the one that stands, or would pay most, comes first.
    candidates: Callable[[Any, int], list[Candidate]]
    choosing: tuple[str, Message]  # the clause that picks among them, and how it breaks a tie
    # For tiles that have none.
    closest: Callable[[Any, int], tuple[Group, ...]]
    # The ◇ sentences that this hand comes under. A refused hand has no settlement.
    fills: Callable[[Any, Settlement | None], Iterable[Ground]]
    questions: Callable[[Any], Iterable[Question]]
    own_slips: Mapping[str, Message] = field(default_factory=dict)  # their titles, by code
