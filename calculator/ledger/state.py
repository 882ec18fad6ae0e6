"""A table as its log leaves it. A player is a number, their place in `players`, and not a name."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal

from calculator.digest import digest
from calculator.ledger.entries import ByPlayer, Entry, Points, Seating, Tap
from calculator.ledger.events import Seats
from calculator.ledger.squaring import Due, Fee, dues
from calculator.ledger.turns import Turn
from calculator.scoring.house.house import House
from calculator.scoring.typed import Json
from rules.core.game import Game
from rules.core.settlement import ZERO
from rules.core.transfers import Transfer
from rules.games import GAMES

MOST_PLAYERS = 8


@dataclass(frozen=True)
class Origin:
    """Which phone did something, when, and the table's version that it made."""

    version: int
    at: datetime
    phone: str


@dataclass(frozen=True)
class TermsChange:
    """A change to what hands are played under, which a phone with no signal may have missed."""

    origin: Origin
    removed: int | None = None  # a player, whose number a newcomer may be given
    at_once: bool | None = None  # where it set the way of paying
    staker: int | None = None  # the player whose side stake it set


@dataclass(frozen=True)
class Call:
    at: datetime
    note: str


@dataclass(frozen=True)
class State:
    version: int = 0  # how many events it is the fold of
    closed: bool = False
    call: Call | None = None  # while it waits for the referee

    players: tuple[str, ...] = ()
    removed: tuple[int, ...] = ()  # players who only keep the others' numbers steady
    left: tuple[int, ...] = ()  # those who have settled up and gone
    ever_seated: tuple[int, ...] = ()
    usual_seating: Seating = ()  # as it was before anybody left

    # How the next hand is played.
    variant: str = ""
    options: Json = field(default_factory=dict)
    earlier_rules: dict[str, Json] = field(default_factory=dict)  # by game: its last options here
    seats: Seats = ()
    side_stakes: ByPlayer = field(default_factory=dict)
    earlier_stakes: dict[str, ByPlayer] = field(default_factory=dict)  # by game
    pays_at_once: bool = False
    has_paid_at_once: bool = False  # at any time
    natural_turn: Turn = field(default_factory=Turn)  # as the last hand left it
    dealer: Turn | None = None  # where it has been set by hand since
    dealer_follows: str = ""  # the hand after which that was done
    changes: tuple[TermsChange, ...] = ()  # the latest

    # The hand in play is the one that follows any of these: the last hand, and those voided since.
    last_hands: tuple[str, ...] = ("",)
    hand_is_paid_at_once: bool = False
    taps: tuple[Tap, ...] = ()
    tap_origins: dict[str, Origin] = field(default_factory=dict)
    untapped: tuple[str, ...] = ()
    undone_early: tuple[str, ...] = ()

    totals: ByPlayer = field(default_factory=dict)
    settled: ByPlayer = field(default_factory=dict)  # what each has paid, less what they got
    handed_over: tuple[Due, ...] = ()
    fee: Fee = field(default_factory=Fee)
    fee_paid: Points = ZERO  # what the club's owner has had of it
    record_gain: Points = ZERO  # the most that one hand has won, even if it was voided since
    record_holder: str = ""  # that hand
    last_modes: tuple[str, ...] = ()  # how the last two wins were entered
    hand_count: int = 0  # the entries that count
    entry_count: int = 0
    disputed: tuple[str, ...] = ()
    # A whole fold has them all. A command needs only the latest: see `commands.reach_of`.
    entries: tuple[Entry, ...] = ()

    @property
    def game(self) -> Game:
        return GAMES[self.variant]

    @property
    def house(self) -> House:
        return House(self.game, max(len(self.seats), 2), self.options)

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.players)) if player not in self.removed]

    @property
    def present_names(self) -> list[str]:
        return self.names(self.present)

    @property
    def seating(self) -> Seating:
        return tuple(player for player in self.seats if player is not None)

    @property
    def can_play(self) -> bool:
        return None not in self.seats and len(self.seats) > 1

    @property
    def turn(self) -> Turn:
        return self.dealer or self.natural_turn

    @property
    def last_hand(self) -> str:
        return self.last_hands[-1]

    @property
    def plays_side_stakes(self) -> bool:
        return bool(self.options.get("side_stakes"))

    @property
    def setup(self) -> str:
        return setup_of(self.house, self.seats)

    @property
    def dues(self) -> list[Due]:
        balances = {player: self.balance(player) for player in self.totals | self.settled}
        return dues(balances, self.handed_over)

    @property
    def transfers(self) -> list[Transfer]:
        """What is still to pay, after all that has been settled."""
        return [due.transfer for due in self.dues if not due.entry]

    @property
    def fee_parts(self) -> dict[int, Decimal]:
        played = [player for player in self.present if self.has_played(player)]
        return self.fee.parts(played or self.seating) if self.fee.amount else {}

    @property
    def usual_mode(self) -> str:
        """A table that keeps entering by tiles, or by a figure, starts there."""
        return self.last_modes[0] if self.last_modes[:1] == self.last_modes[1:] != () else ""

    def known(self, version: int) -> int:
        """A version that the table has yet to reach was seen before a backup was restored."""
        return version if version <= self.version else 0

    def names(self, seats: Iterable[int | None]) -> list[str]:
        return ["" if player is None else self.players[player] for player in seats]

    @property
    def totals_by_player(self) -> list[Decimal]:
        return list(map(self.total, range(len(self.players))))

    @property
    def unsettled_leavers(self) -> list[int]:
        """Those who paid up and went, and whose account a later change has opened again."""
        return [player for player in self.left if self.balance(player)]

    def total(self, player: int) -> Decimal:
        return self.totals.get(player, ZERO)

    def balance(self, player: int) -> Decimal:
        """What they are still owed."""
        return self.total(player) + self.settled.get(player, ZERO)

    def has_played(self, player: int) -> bool:
        return player in self.totals

    def stakes_of(self, seats: Iterable[int | None]) -> list[Decimal]:
        return [ZERO if each is None else self.side_stakes.get(each, ZERO) for each in seats]

    def entry(self, id: str) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if entry.id == id), None)

    def place_of(self, id: str) -> int:
        """In `entries`."""
        places = reversed(range(len(self.entries)))
        return next(place for place in places if self.entries[place].id == id)

    def number_of(self, id: str) -> int | None:
        """Among the hands that count."""
        entry, *later = self.entries[self.place_of(id) :]
        number = self.hand_count - sum(each.current.counts for each in later)
        return number if entry.current.counts else None


def setup_of(house: House, seats: Sequence[int | None]) -> str:
    """Changes with who sits where, and with the game and its rules."""
    return digest(house.game.id, sorted(house.plain_fields), list(seats))[:8]
