"""What a game declares about itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from rules.core.examples import Example
from rules.core.judging import Referee
from rules.core.messages import Message, say
from rules.core.options import Options
from rules.core.record import Record
from rules.core.refusal import Fault
from rules.core.settlement import Settlement
from rules.core.tiles import Deck


@dataclass(frozen=True)
class EventKind:
    name: Message
    size: Literal[1, 3, 4]
    feeder: Literal["never", "optional", "required"] = "never"
    alike: bool = True
    grows: bool = False  # made `on` an earlier set

    @property
    def is_set(self) -> bool:
        """Whether it takes one of a seat's four places."""
        return self.size > 1 and not self.grows


@dataclass(frozen=True)
class Way:
    """How the winning tile came."""

    name: Message
    role: Message | None = None  # what the seat that gave up the tile did, where one did
    has_tile: bool = True
    called: str = ""  # on a score sheet, apart by spaces. The first is the one that we write

    @property
    def has_feeder(self) -> bool:
        return self.role is not None


SELF_DRAW = Way(say("way.self_draw"), called="自摸 自摸胡")
DISCARD = Way(say("way.discard"), say("role.discarder"), called="点炮 放炮 抓炮 接炮")


@dataclass(frozen=True)
class Flag:
    """A win's field that is true or false."""

    name: Message
    called: str = ""  # as a way is
    implies: str | None = None  # the way, where a score sheet gives none
    off_a_discard: str = ""  # further names, which imply a discard instead


@dataclass(frozen=True)
class Column:
    """A record's own field, as a score sheet holds it."""

    name: Message
    called: str  # its headings, as a way's names are
    holds: Literal["count", "tile", "landings"]  # the last: ranks, or the seats that they land on
    after: str = "tile"  # the column that it follows


@dataclass(frozen=True)
class Priced:
    """Something that `options.values` can give another price."""

    name: Message
    clause: str


@dataclass(frozen=True)
class Clause:
    title: Message
    text: Message


SHARED_CLAUSES = {"H1": Clause(say("option.multiplier"), say("H1.text"))}


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    name: Message
    deck: Deck
    record: type[Record]
    options: type[Options]
    events: Mapping[str, EventKind]
    ways: Mapping[str, Way]
    hands: Mapping[str, Message]
    hands_stack: bool
    # What else players call the game, its hands and its events: names by id, apart by spaces.
    also_called: Mapping[str, str]
    prices: Mapping[str, Priced]
    clauses: Mapping[str, Clause]
    examples: tuple[Example, ...]
    who_pays: str  # the clause
    # Both take the game's own kind of record.
    format_faults: Callable[[Any], Iterable[Fault]]
    settle: Callable[[Any], Settlement]
    # For some options and prices, whether they can bear on a win. If not, no reading tries them.
    bearing: Callable[[Any, Any], Mapping[str, object]]
    referee: Referee
    flags: Mapping[str, Flag] = field(default_factory=dict)
    columns: Mapping[str, Column] = field(default_factory=dict)
    wins_on_a_set: tuple[str, ...] = ()  # declared hands that need an `on`
    agreed_first: tuple[str, ...] = ()  # options whose default no table can be assumed to use

    @property
    def win_fields(self) -> frozenset[str]:
        win, _ = get_args(self.record.model_fields["wins"].annotation)
        return frozenset(win.model_fields)

    @property
    def has_wilds(self) -> bool:
        """Then a declared win says whether it is `soft`, and how many `wilds` it holds."""
        return "soft" in self.win_fields

    @property
    def has_streak(self) -> bool:
        """Then the dealer bears on what is paid, and a table carries the `streak` forward."""
        return "streak" in self.columns

    @property
    def has_stake(self) -> bool:
        """Without one, a sheet's 底分 is the multiplier."""
        return "stake" in self.options.model_fields
