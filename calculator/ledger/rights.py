"""Which role may do what, at which kind of table. Nothing else in the project decides that."""

from dataclasses import dataclass
from datetime import datetime
from decimal import Decimal
from enum import StrEnum, auto


class Role(StrEnum):
    """A sender may have several. The watching link has none."""

    SCORER = auto()
    REFEREE = auto()  # a table's own, or its club's referee or owner
    OPENER = auto()  # the phone that opened a table outside any club
    OWNER = auto()  # of its club
    WALL_CODE = auto()
    CLUB = auto()  # the club's own pages, which keep its members' and entrants' names


class TableKind(StrEnum):
    OWN = auto()
    CLUB = auto()
    TOURNAMENT = auto()


class Action(StrEnum):
    PLAY = auto()  # save a hand, tap, and set the dealer, a side stake or the way of paying
    AGREE_FIGURES = auto()  # give figures that no rule has worked out, a typed win's included
    BRING_TERMS = auto()  # save a hand under other seats or rules than the table's
    MEND = auto()  # correct, void, restore or insert
    MEND_RULED = auto()
    MARK = auto()
    WITHDRAW = auto()
    RULE = auto()
    CALL = auto()
    SEAT = auto()
    NAME = auto()  # add, rename or remove a player
    RENAME_MEMBER = auto()  # move a known member's hands to another name
    SETTLE_UP = auto()
    SET_FEE = auto()
    COLLECT_FEE = auto()
    SET_RULES = auto()
    CLOSE = auto()
    ABANDON = auto()  # close, although a hand is in play
    REOPEN = auto()
    JOIN_BY_CODE = auto()
    # These are about the table itself, and are no part of its log.
    REPLACE_LINK = auto()
    REPLACE_REFEREE_LINK = auto()
    PLAY_AGAIN = auto()
    FOUND_CLUB = auto()
    DELETE = auto()


Roles = frozenset[Role]

_NOBODY: Roles = frozenset()
_SCORERS = frozenset({Role.SCORER, Role.REFEREE})
_REFEREE, _OPENER, _OWNER, _WALL, _CLUB = (
    frozenset({role}) for role in (Role.REFEREE, Role.OPENER, Role.OWNER, Role.WALL_CODE, Role.CLUB)
)

# Who may, at a table of one's own, a club's and a tournament's.
_WHILE_OPEN: dict[Action, tuple[Roles, Roles, Roles]] = {
    Action.PLAY: (_SCORERS, _SCORERS, _SCORERS),
    Action.AGREE_FIGURES: (_SCORERS, _SCORERS, _REFEREE),
    Action.BRING_TERMS: (_SCORERS, _SCORERS, _REFEREE),
    Action.MEND: (_SCORERS, _SCORERS, _SCORERS),
    Action.MEND_RULED: (_REFEREE, _REFEREE, _REFEREE),
    Action.MARK: (_SCORERS, _SCORERS, _SCORERS),
    Action.WITHDRAW: (_SCORERS, _SCORERS, _SCORERS),
    Action.RULE: (_REFEREE, _REFEREE, _REFEREE),
    Action.CALL: (_NOBODY, _SCORERS, _SCORERS),
    Action.SEAT: (_SCORERS, _SCORERS, _REFEREE | _CLUB),
    Action.NAME: (_SCORERS, _SCORERS | _CLUB, _CLUB),
    Action.RENAME_MEMBER: (_SCORERS, _REFEREE | _CLUB, _CLUB),
    Action.SETTLE_UP: (_SCORERS, _SCORERS, _NOBODY),
    Action.SET_FEE: (_SCORERS, _SCORERS | _CLUB, _NOBODY),
    Action.COLLECT_FEE: (_NOBODY, _OWNER, _NOBODY),
    Action.SET_RULES: (_SCORERS, _SCORERS, _NOBODY),
    Action.CLOSE: (_SCORERS, _SCORERS | _WALL, _REFEREE),
    Action.ABANDON: (_NOBODY, _WALL, _OWNER),
    Action.REOPEN: (_SCORERS, _REFEREE, _REFEREE),
    Action.JOIN_BY_CODE: (_NOBODY, _WALL, _WALL),
    Action.REPLACE_LINK: (_SCORERS, _REFEREE, _REFEREE),
    Action.REPLACE_REFEREE_LINK: (_OPENER, _NOBODY, _NOBODY),
    Action.PLAY_AGAIN: (_SCORERS, _NOBODY, _NOBODY),
    Action.FOUND_CLUB: (_REFEREE | _OPENER, _NOBODY, _NOBODY),
    Action.DELETE: (_OPENER, _OWNER, _NOBODY),
}

# Closing takes these away. A dispute can outlast the evening, and a club's referee can mend one.
_ONCE_CLOSED: dict[Action, tuple[Roles, Roles, Roles]] = {
    Action.PLAY: (_NOBODY, _NOBODY, _NOBODY),
    Action.MEND: (_NOBODY, _REFEREE, _REFEREE),
    Action.MARK: (_NOBODY, _SCORERS, _SCORERS),
    Action.WITHDRAW: (_NOBODY, _NOBODY, _NOBODY),
    Action.SEAT: (_NOBODY, _NOBODY, _NOBODY),
    Action.NAME: (_NOBODY, _CLUB, _CLUB),
    Action.SET_RULES: (_NOBODY, _NOBODY, _NOBODY),
}


def may(roles: Roles, action: Action, kind: TableKind, closed: bool = False) -> bool:
    allowed = _ONCE_CLOSED.get(action, _WHILE_OPEN[action]) if closed else _WHILE_OPEN[action]
    return bool(roles & allowed[list(TableKind).index(kind)])


@dataclass(frozen=True)
class Venue:
    """What a table's club or tournament means for it."""

    kind: TableKind = TableKind.OWN
    hands: int | None = None  # in its tournament's round
    is_followed: bool = False  # it is closed, and another evening is open at its number
    # Its round's last hand can be undone if it was played since then, and with None it cannot.
    undoes_since: datetime | None = None
    known_members: frozenset[int] = frozenset()  # players whom its club knows from elsewhere too
    usual_fee: Decimal | None = None


class Denial(StrEnum):
    WATCH_ONLY = auto()
    NOT_ALLOWED = auto()
    CLOSED = auto()
    FOLLOWED = auto()
    HAND_IN_PLAY = auto()
    ROUND_FULL = auto()
    ID_TAKEN = auto()
    NO_SUCH_ENTRY = auto()
    PLAYERS_CHANGED = auto()
    RULES_CHANGED = auto()
    BILL_CHANGED = auto()
    TOO_MANY_PLAYERS = auto()
    TAP_TOO_LATE = auto()


class Denied(Exception):
    """A command that its sender may not give, or that the table cannot take just now."""

    def __init__(self, denial: Denial, action: Action | None = None) -> None:
        super().__init__(denial, action)
        self.denial, self.action = denial, action


def require(roles: Roles, action: Action, kind: TableKind) -> None:
    """Whether or not the table is closed."""
    if not may(roles, action, kind):
        raise Denied(Denial.NOT_ALLOWED if roles else Denial.WATCH_ONLY, action)
