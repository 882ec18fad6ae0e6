"""What was decided. Each is a row of a table's log, and a released format under its class's name.

One that the trail tells of keeps the names of its time.
"""

from dataclasses import dataclass, field

from pydantic import AwareDatetime

from calculator.ledger.entries import ByPlayer, Points, Revision, Seating, Tap, Why
from calculator.ledger.turns import Turn
from calculator.scoring.typed import Json

Seats = tuple[int | None, ...]  # a seat that has been left is None


@dataclass(frozen=True)
class Opened:
    variant: str
    options: Json
    players: tuple[str, ...]
    seating: Seating
    pays_at_once: bool = False
    earlier_rules: dict[str, Json] = field(default_factory=dict)


# The ledger's entries.


@dataclass(frozen=True)
class Saved:
    entry: str
    revision: Revision
    played_at: AwareDatetime
    is_a_hand: bool
    follows: str = ""  # the hand before it, as its phone knew
    before: str = ""  # the entry that it goes in front of, unless it goes last
    taps: tuple[Tap, ...] = ()
    voided: Why | None = None  # for one that is kept, but goes in as void


@dataclass(frozen=True)
class Revised:
    entry: str
    revision: Revision
    taps: tuple[Tap, ...] | None = None  # where they change with it


@dataclass(frozen=True)
class UndoneEarly:
    """An undo has arrived before the save that it names."""

    id: str


@dataclass(frozen=True)
class Disputed:
    entry: str
    number: int | None  # among the hands that counted
    note: str = ""
    claim: tuple[Points | None, ...] = ()
    sides: dict[str, str] = field(default_factory=dict)
    since: AwareDatetime | None = None  # where the table had called the referee already


@dataclass(frozen=True)
class Withdrawn:
    entry: str
    number: int | None
    note: str  # of the dispute


# The hand in play.


@dataclass(frozen=True)
class Tapped:
    tap: Tap
    follows: str
    paid_at_once: bool | None = None  # where an undone hand gives it back: as that hand was


@dataclass(frozen=True)
class TapNamed:
    id: str
    token: str


@dataclass(frozen=True)
class Untapped:
    id: str
    told: tuple[Tap, ...] = ()  # it, after any set that it joined


@dataclass(frozen=True)
class DealerSet:
    turn: Turn | None  # None goes back to the one that the last hand made
    name: str = ""  # empty where nobody chose this


@dataclass(frozen=True)
class SideStakeSet:
    player: int
    name: str
    stake: Points


# Who plays, and how.


@dataclass(frozen=True)
class Joined:
    player: int
    name: str


@dataclass(frozen=True)
class Renamed:
    player: int
    was: str
    name: str
    is_a_substitute: bool = False


@dataclass(frozen=True)
class Removed:
    player: int
    name: str


@dataclass(frozen=True)
class Seated:
    seats: Seats
    was: tuple[str, ...]
    now: tuple[str, ...]


@dataclass(frozen=True)
class Left:
    player: int
    name: str


@dataclass(frozen=True)
class RulesSet:
    variant: str
    options: Json


@dataclass(frozen=True)
class PayingSet:
    at_once: bool


# The evening.


@dataclass(frozen=True)
class FeeSet:
    amount: Points
    payer: int | None = None
    name: str = ""


@dataclass(frozen=True)
class FeeCollected:
    amount: Points  # in all


@dataclass(frozen=True)
class Called:
    note: str


@dataclass(frozen=True)
class CallEnded:
    pass


@dataclass(frozen=True)
class JoinedByCode:
    pass


@dataclass(frozen=True)
class Closed:
    by_code: bool = False


@dataclass(frozen=True)
class Reopened:
    pass


@dataclass(frozen=True)
class Unchanged:
    """A command that had nothing to do. Its row keeps a retry from doing something later."""


# Storage formats 1 and 2 kept no log, so theirs is rebuilt with these two.


@dataclass(frozen=True)
class Recalled:
    """A line of the trail, as another event's kind and fields. It changes nothing."""

    kind: str
    details: Json


@dataclass(frozen=True)
class CarriedOver:
    players: tuple[str, ...]
    seats: Seats
    removed: tuple[int, ...]
    left: tuple[int, ...]
    ever_seated: tuple[int, ...]
    side_stakes: ByPlayer
    dealer: Turn | None
    closed: bool


Event = (
    Opened
    | Saved
    | Revised
    | UndoneEarly
    | Disputed
    | Withdrawn
    | Tapped
    | TapNamed
    | Untapped
    | DealerSet
    | SideStakeSet
    | Joined
    | Renamed
    | Removed
    | Seated
    | Left
    | RulesSet
    | PayingSet
    | FeeSet
    | FeeCollected
    | Called
    | CallEnded
    | JoinedByCode
    | Closed
    | Reopened
    | Unchanged
    | Recalled
    | CarriedOver
)


@dataclass(frozen=True)
class Logged:
    """An event, with who caused it and when they tapped."""

    event: Event
    at: AwareDatetime
    command: str = ""
    phone: str = ""
