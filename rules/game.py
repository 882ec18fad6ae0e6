"""What a game declares about itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from rules.examples import Example
from rules.messages import Message, say
from rules.options import Options
from rules.record import Record
from rules.referee import Referee
from rules.refusal import Fault
from rules.settlement import Settlement
from rules.tiles import Deck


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

    @property
    def has_feeder(self) -> bool:
        return self.role is not None


SELF_DRAW = Way(say("way.self_draw"))
DISCARD = Way(say("way.discard"), role=say("role.discarder"))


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
    wins_on_a_set: tuple[str, ...] = ()  # declared hands that need an `on`
    agreed_first: tuple[str, ...] = ()  # options whose default no table can be assumed to use
