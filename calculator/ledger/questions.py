"""What a sender is asked before anything is written. `table/phrases/questions.py` words them."""

import json
from dataclasses import dataclass, fields, is_dataclass
from decimal import Decimal
from enum import StrEnum, auto

from calculator.digest import digest
from calculator.ledger.entries import Revision, Tap
from calculator.ledger.state import State
from rules.core.transfers import Transfer


class Reply(StrEnum):
    YES = auto()
    AS_ENTERED = auto()
    AS_THE_TABLE = auto()
    ANOTHER = auto()
    SAME = auto()
    NEXT_HAND = auto()


@dataclass(frozen=True)
class Question:
    """Its first reply is the one that a program is taken to give."""

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.YES,)

    @property
    def seal(self) -> str:
        """A reply holds only for what was shown, in whatever order a database keeps its keys."""
        shown = json.dumps(self, sort_keys=True, default=_as_shown)
        return digest(type(self).__name__, shown)[:16]


def _as_shown(value: object) -> object:
    if is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in fields(value) if each.repr}
    return repr(value)


class Asked(Exception):
    """`state` has the names and figures to put the question in."""

    def __init__(self, question: Question, state: State) -> None:
        super().__init__(question)
        self.question, self.state = question, state


@dataclass(frozen=True)
class Effect:
    """A hand that changes with another. With no `new`, it would be refused, so it stays."""

    entry: str
    number: int | None
    old: Revision
    new: Revision | None

    @property
    def changes_figures(self) -> bool:
        return not self.new or self.new.figures != self.old.figures


@dataclass(frozen=True)
class Consequences:
    effects: tuple[Effect, ...] = ()
    accounts: tuple[tuple[int, Decimal], ...] = ()  # of players who have gone: what each is owed
    to_pay_now: tuple[Transfer, ...] = ()  # for hands that were paid on the spot

    @property
    def change_figures(self) -> bool:
        return bool(self.accounts) or any(effect.changes_figures for effect in self.effects)


class Act(StrEnum):
    SAVE = auto()
    INSERT = auto()
    CORRECT = auto()
    VOID = auto()
    UNDO = auto()
    RESTORE = auto()
    RULE = auto()


# A figure in the ledger, or the account of somebody who has gone, would change.


@dataclass(frozen=True)
class Preview(Question):
    act: Act
    old: Revision | None
    new: Revision
    consequences: Consequences
    is_closed: bool = False


@dataclass(frozen=True)
class SettleUp(Question):
    name: str
    transfers: tuple[tuple[str, str, Decimal], ...]


@dataclass(frozen=True)
class SamePerson(Question):
    """Names were typed over those of people who may have hands."""

    retyped: tuple[tuple[int, str], ...]  # each player, with the new name

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.ANOTHER, Reply.SAME)


@dataclass(frozen=True)
class CloseWithDisputes(Question):
    entries: tuple[str, ...]


# Two phones claim one place.


@dataclass(frozen=True)
class SameHand(Question):
    theirs: tuple[Revision, ...]
    mine: Revision
    is_alike: bool  # one of theirs has the very same figures
    comes_first: bool = False
    is_for_the_referee: bool = False
    consequences: Consequences = Consequences()

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.ANOTHER, Reply.SAME)


@dataclass(frozen=True)
class OtherTerms(Question):
    """The seats, rules, stakes, dealer or way of paying changed, unseen, before the hand ended."""

    seen: int
    mine: Revision
    as_the_table: Revision | None

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.AS_ENTERED, Reply.AS_THE_TABLE) if self.as_the_table else (Reply.AS_ENTERED,)


@dataclass(frozen=True)
class OtherTurn(Question):
    """The hand's figures were shown with another dealer or streak than it now has."""

    mine: Revision

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.AS_THE_TABLE, Reply.AS_ENTERED)


@dataclass(frozen=True)
class OtherTaps(Question):
    in_play: tuple[Tap, ...]
    can_be_left: bool

    @property
    def replies(self) -> tuple[Reply, ...]:
        return (Reply.AS_ENTERED, Reply.NEXT_HAND) if self.can_be_left else (Reply.AS_ENTERED,)


@dataclass(frozen=True)
class SameTap(Question):
    told: tuple[Tap, ...]  # the other phone's, after any set that it joined


@dataclass(frozen=True)
class LateTap(Question):
    """Its hand has been saved. It lands in the next only if its sender says so."""

    now_follows: str


@dataclass(frozen=True)
class ChangedMeanwhile(Question):
    theirs: Revision
    mine: Revision


@dataclass(frozen=True)
class TableClosed(Question):
    pass
