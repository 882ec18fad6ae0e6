"""What a game tells a referee, beyond who pays whom."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

from rules.core.messages import Message, say
from rules.core.record import Record, Win
from rules.core.settlement import Group, Line, SettledWin, Settlement

CLAIMANT = say("role.claimant")  # in place of a seat, where no hand says who it is


class SlipKind(NamedTuple):
    code: str
    title: Message
    # The codes of the kinds that say no more than this one where they give the same figures.
    covers: tuple[str, ...] = ()


class Slip(NamedTuple):
    """One mistake in paying: the hand as the table took it to be.

    Without `lines`, the rules are asked what that record pays, and they may refuse it. A table
    that is mistaken does not always stop to ask that, so a game can give the lines itself.
    """

    kind: SlipKind
    clause: str | None
    message: Message
    record: Any
    lines: Sequence[Line] | None = None
    in_doubt: bool = False  # the record or the rules may be what is wrong, and not the payment
    patch: Mapping[str, Any] | None = None  # the options under which it would be no mistake

    def paid_as(self, lines: Sequence[Line]) -> "Slip":
        return self._replace(lines=lines)


class OtherHand(NamedTuple):
    """A hand that a winner might have been paid for, and the whole record's lines if they were."""

    clause: str
    seat: int
    name: Message
    record: Any
    lines: Sequence[Line]


@dataclass(frozen=True, slots=True)
class Bar:
    """Why a split may not win, and each thing that would have let it."""

    clause: str
    message: Message
    needs: tuple[Message, ...]


@dataclass(frozen=True, slots=True)
class Candidate:
    """One way to take a winner's tiles, with the lines of that win alone."""

    win: SettledWin
    lines: Sequence[Line]
    bar: Bar | None = None
    loses_tie: Message | None = None  # why, where that is not the game's usual way to break one


@dataclass(frozen=True, slots=True)
class Ground:
    """Something beyond the published rules that a result rests on."""

    clause: str
    message: Message
    basis: Literal["house", "filled"] = "filled"


class RefereeQuestion(NamedTuple):
    """What a referee should ask at the table, as no record can show it."""

    clause: str
    text: Message
    if_yes: Message


def feeder_or_everyone(record: Record, win: Win) -> list[int]:
    return record.opponents(win.seat) if win.feeder is None else [win.feeder]


@dataclass(frozen=True)
class Referee:
    """Each function takes the game's own kind of record, and some a winner's place in it."""

    # For a hand that settles. Slips in the options, or in who gave up the tile, are found for it.
    slips: Callable[[Any], Iterable[Slip]]
    # For a hand that was won.
    other_hands: Callable[[Any], Iterable[OtherHand]]
    # For tiles that have a winning shape: the one that stands, or would pay most, comes first.
    candidates: Callable[[Any, int], list[Candidate]]
    choosing: tuple[str, Message]  # the clause that picks among them, and how it breaks a tie
    # For tiles that have none.
    closest: Callable[[Any, int], tuple[Group, ...]] = lambda *_: ()
    # The ◇ sentences that this hand comes under. A refused hand has no settlement.
    filled_gaps: Callable[[Any, Settlement | None], Iterable[Ground]] = lambda *_: ()
    questions: Callable[[Any], Iterable[RefereeQuestion]] = lambda _: ()
    # What to ask about play where there is no finished hand to go by.
    fouls: tuple[RefereeQuestion, ...] = ()
    own_slips: tuple[SlipKind, ...] = ()  # the kinds that not every game has
    # The seats that pay for a win, even one that has no price as it is false.
    payers: Callable[[Any, Any], Iterable[int]] = feeder_or_everyone
    # The record with each set that a winner's tiles show as an event, so that it outlasts the win.
    with_sets_listed: Callable[[Any], Any] = lambda record: record
