"""What a ledger is made of: entries, each with its revisions."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from decimal import Decimal
from enum import StrEnum
from typing import Annotated

from pydantic import AwareDatetime, PlainSerializer

import rules
from calculator.scoring.records.stored import from_stored
from calculator.scoring.typed import Json
from rules import Record, Settlement
from rules.core.points import write_points
from rules.core.settlement import ZERO
from rules.games import VERSION

ID = "[A-Za-z0-9_-]{1,64}"  # of an entry, a command or a phone

Points = Annotated[Decimal, PlainSerializer(write_points, when_used="json")]
ByPlayer = dict[int, Points]
Seating = tuple[int, ...]  # the player in each seat


class Kind(StrEnum):
    HAND = "hand"
    TYPED = "typed"  # a hand whose win was given by its figure
    POINTS = "points"  # figures that the players agreed on
    PAYMENT = "payment"  # a player settling up
    REFUSED = "refused"  # a disputed hand that the rules refuse: a record, and no figures
    VOID = "void"


class Why(StrEnum):
    """Why a revision was made, where it is no plain correction or void."""

    ASKED = ""
    UNDONE = "undone"
    REDONE = "redone"
    RESTORED = "restored"
    SAME_HAND = "same_hand"  # another phone had saved it already
    LATE = "late"  # it reached a club's table after that had closed
    FOLLOWS = "follows"  # its dealer or streak follows a change to an earlier hand
    COUNTED_BEFORE = "counted_before"  # an earlier hand has taken some of its events
    RULES_FIX = "rules_fix"
    HANDED_OVER = "handed_over"  # 给了: one payment of the bill was ticked, or that was taken back


@dataclass(frozen=True)
class Tap:
    """A set, a kong or a house's payment, which all phones share."""

    id: str
    token: str  # as in a link; for a 跑 or 提, the part after the dash
    on: str = ""  # the id of the set that it joins


@dataclass(frozen=True)
class Revision:
    """One version of an entry, with all that it was played under."""

    kind: Kind
    variant: str
    seating: Seating = ()
    figures: ByPlayer = field(default_factory=dict)
    paid_at_once: bool = False
    record: Json | None = None  # with all that the table supplied
    settlement: Json | None = None
    won: Json | None = None  # for a typed win: its `seat`, `by`, `from` and what each seat `pays`
    note: str = ""
    derived: tuple[str, ...] = ()  # which of the dealer and streak follow the hands before
    rules_version: int = VERSION
    why: Why = Why.ASKED
    ruling: Json | None = None

    # A question's seal skips what has no repr: it must be the same when the answer arrives.
    reason: str = field(default="", repr=False)
    # The fold fills these in from the log.
    saved_at: AwareDatetime | None = field(default=None, repr=False)
    command: str = field(default="", repr=False)
    dispute: str = field(default="", repr=False)  # the note of the dispute that it ended

    @property
    def counts(self) -> bool:
        """Whether it is part of the totals. A payment only changes what is still owed."""
        return self.kind in (Kind.HAND, Kind.TYPED, Kind.POINTS)

    @property
    def moves_the_deal(self) -> bool:
        return self.kind in (Kind.HAND, Kind.TYPED)

    @property
    def overrules(self) -> bool:
        return self.ruling is not None and self.ruling["outcome"] != "stands"

    @property
    def best_gain(self) -> Decimal:
        return max(self.figures.values(), default=ZERO) if self.moves_the_deal else ZERO

    @property
    def winners(self) -> set[int]:
        if self.won:
            return {self.seating[self.won["seat"]]}
        if self.record:
            return {self.seating[win["seat"]] for win in self.record.get("wins", ())}
        return {player for player, points in self.figures.items() if points > 0}


def void_of(revision: Revision, why: Why = Why.ASKED, reason: str = "") -> Revision:
    return Revision(
        Kind.VOID, revision.variant, paid_at_once=revision.paid_at_once, why=why, reason=reason
    )


def record_of(revision: Revision) -> Record:
    return rules.parse(revision.record or {})


def settlement_of(revision: Revision) -> Settlement:
    """As it was stored, never worked out again."""
    settlement: Settlement = from_stored(revision.settlement)
    return settlement


@dataclass(frozen=True)
class Dispute:
    since: AwareDatetime
    note: str = ""
    claim: tuple[Points | None, ...] = ()  # what each seat is said to have paid
    sides: dict[str, str] = field(default_factory=dict)  # what each says, as a link's fields


@dataclass(frozen=True)
class Entry:
    """A place in the ledger. What it holds is its latest revision."""

    id: str
    revisions: tuple[Revision, ...]
    played_at: datetime  # which can be long before it reached the server
    is_a_hand: bool  # as against a payment, or figures agreed beside the play
    taps: tuple[Tap, ...]  # the shared events that it took
    # Who last saved it as a new hand, and the table's version then.
    phone: str
    version: int
    dispute: Dispute | None = None

    @property
    def current(self) -> Revision:
        return self.revisions[-1]

    @property
    def is_void(self) -> bool:
        return self.current.kind == Kind.VOID

    @property
    def is_ruled(self) -> bool:
        return any(revision.ruling for revision in self.revisions)

    @property
    def last_standing(self) -> Revision:
        """For a voided entry, what it was."""
        return next(each for each in reversed(self.revisions) if each.kind != Kind.VOID)

    @property
    def contested(self) -> Revision:
        """The hand itself, whatever has been ruled about it."""
        own = (each for each in reversed(self.revisions) if each.kind != Kind.VOID)
        return next((each for each in own if not each.overrules), self.revisions[0])

    def as_of(self, number: int) -> "Entry":
        """As it was at that revision, or with 0 as it is."""
        return replace(self, revisions=self.revisions[: number or None])

    @property
    def awaits_a_ruling(self) -> bool:
        """It has no figures until then, so its dispute cannot simply be withdrawn."""
        return self.current.kind == Kind.REFUSED or self.current.why == Why.LATE
