"""What can be asked of a table, and who is asking."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from calculator.ledger.entries import Tap
from calculator.ledger.rights import Roles
from calculator.ledger.state import State
from calculator.scoring.typed import Json
from rules.core.transfers import Transfer


@dataclass(frozen=True)
class Sender:
    roles: Roles
    at: datetime  # when they tapped
    command: str = ""  # their own id for it, which makes a retry safe
    phone: str = ""
    seen: int = 0  # the table's version that their screen had
    # By each question's seal. A program has None, and is never asked.
    answers: Mapping[str, str] | None = None


# What an entry is to hold. Both are as they were sent, and `deciding/revisions.py` checks them.


@dataclass(frozen=True)
class Hand:
    record: object
    seating: object = None  # the table's, unless it is given
    won: Json | None = None
    # A page always sends a dealer and streak. These say what they stand for.
    may_follow: bool = False  # where they are the table's, they follow the hands before
    turn_is_offered: bool = False  # the player left them to the table
    turn_was_priced: bool = False  # and saw the figures that they give


@dataclass(frozen=True)
class Figures:
    points: object  # by player
    note: object = ""
    seating: object = None


@dataclass(frozen=True)
class Mark:
    note: str = ""
    claim: tuple[Decimal | None, ...] = ()
    sides: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Entered:
    """A hand or figures, which may be disputed or ruled on as they go in."""

    content: Hand | Figures
    paid_at_once: bool | None = None  # None leaves it to the table
    mark: Mark | None = None
    ruling: Json | None = None


# The ledger's entries.


@dataclass(frozen=True)
class Save:
    entry: str
    entered: Entered
    is_a_hand: bool = True
    # A program gives neither. What it saves is the hand in play.
    follows: str | None = None
    since: int | None = None  # the table's version when the entry was begun
    taps: tuple[Tap, ...] = ()
    sets_the_table: bool = False  # its seating and side stakes become the table's
    then_plays: Json | None = None  # the table's options from the next hand


@dataclass(frozen=True)
class Insert:
    entry: str
    before: str
    entered: Entered
    reason: str = ""


@dataclass(frozen=True)
class Correct:
    entry: str
    replaces: int  # the number of the revision that its sender saw
    entered: Entered
    reason: str = ""


@dataclass(frozen=True)
class Void:
    entry: str
    replaces: int
    reason: str = ""


@dataclass(frozen=True)
class Restore:
    entry: str
    replaces: int
    reason: str = ""


@dataclass(frozen=True)
class SettleAgain:
    """Accepts what a fix to the rules makes of a hand."""

    entry: str
    replaces: int
    reason: str = ""


@dataclass(frozen=True)
class Undo:
    entry: str
    save: str = ""  # the id of the command that it undoes, where that may not have arrived
    replaces: int = 1  # or else the number of the revision that its sender saw


@dataclass(frozen=True)
class MarkDisputed:
    entry: str
    mark: Mark


@dataclass(frozen=True)
class Withdraw:
    entry: str


@dataclass(frozen=True)
class Rule:
    entry: str
    replaces: int
    ruling: Json


# The hand in play.


@dataclass(frozen=True)
class AddTap:
    tap: Tap
    follows: str
    setup: str = ""


@dataclass(frozen=True)
class NameTap:
    id: str
    token: str


@dataclass(frozen=True)
class RemoveTap:
    id: str


@dataclass(frozen=True)
class SetDealer:
    seat: int
    streak: int | None
    follows: str
    setup: str = ""


@dataclass(frozen=True)
class SetSideStake:
    player: int
    stake: object


# Who plays, and how.


@dataclass(frozen=True)
class Open:
    variant: str
    options: object
    players: object
    seating: tuple[int, ...] = ()  # the first four, unless it is given
    pays_at_once: bool = False
    earlier_rules: Mapping[str, Json] = field(default_factory=dict)


@dataclass(frozen=True)
class ChangePlayers:
    """A known player's row is their number, and one whose row is left out is removed."""

    expected: str  # `players_seen` of the table that its sender saw
    names: Mapping[int, str]  # by row
    seats: tuple[int | None, ...]  # rows
    dealer: int | None = None  # a row
    streak: int | None = None
    plays_with_fewer: bool = False
    leaver: int | None = None  # who then settles up and leaves


@dataclass(frozen=True)
class Rename:
    player: int
    name: str
    is_a_substitute: bool = False


@dataclass(frozen=True)
class SetRules:
    expected: str  # `rules_seen` of the table that its sender saw
    variant: str
    options: Json


@dataclass(frozen=True)
class SetPaying:
    at_once: bool


# The evening.


@dataclass(frozen=True)
class HandOver:
    """给了: one of the payments that square the table up."""

    transfer: Transfer


@dataclass(frozen=True)
class TakeBack:
    entry: str  # of a `HandOver`


@dataclass(frozen=True)
class SetFee:
    amount: object
    payer: int | None = None


@dataclass(frozen=True)
class CollectFee:
    amount: Decimal  # all that the house has now had. With 0 it has had none after all


@dataclass(frozen=True)
class CallReferee:
    note: str = ""


@dataclass(frozen=True)
class EndCall:
    pass


@dataclass(frozen=True)
class JoinByCode:
    pass


@dataclass(frozen=True)
class Close:
    abandons: bool = False  # any hand in play


@dataclass(frozen=True)
class Reopen:
    pass


Mending = Correct | Void | Restore | SettleAgain | Rule
Command = (
    Save
    | Insert
    | Mending
    | Undo
    | MarkDisputed
    | Withdraw
    | AddTap
    | NameTap
    | RemoveTap
    | SetDealer
    | SetSideStake
    | Open
    | ChangePlayers
    | Rename
    | SetRules
    | SetPaying
    | HandOver
    | TakeBack
    | SetFee
    | CollectFee
    | CallReferee
    | EndCall
    | JoinByCode
    | Close
    | Reopen
)


@dataclass(frozen=True)
class Reach:
    """How far back in the ledger a command looks: to these entries, and all saved since then."""

    entries: tuple[str, ...] = ()
    since: int | None = None


def reach_of(command: Command, state: State) -> Reach | None:
    """None for a command that reads no entry."""
    match command:
        case Save(entry, follows=follows, since=since):
            return Reach((entry, follows or ""), since)
        case Insert(entry, before):
            return Reach((entry, before))
        case Undo(entry, save):
            return Reach((entry, save))
        case Correct() | Void() | Restore() | SettleAgain() | Rule() | MarkDisputed() | Withdraw():
            return Reach((command.entry,))
        case AddTap(follows=follows):
            return Reach((follows,))
        case TakeBack(entry):
            return Reach((entry,))
        case ChangePlayers() | HandOver():
            return Reach()
        case Close():
            return Reach(state.disputed)
    return None
