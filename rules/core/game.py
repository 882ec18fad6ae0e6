"""What a game declares about itself."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from typing import Any, Literal, NamedTuple, get_args

from rules.core.additions import as_typed
from rules.core.big_hands import PLAIN, BigHand
from rules.core.examples import Example
from rules.core.features import (
    Column,
    CountColumn,
    Flag,
    OwnField,
    PriceList,
    Wilds,
    WinsOnASet,
)
from rules.core.judging import Referee
from rules.core.messages import Message, say
from rules.core.options import Options
from rules.core.parts import Part
from rules.core.primer import Primer
from rules.core.record import Record, Win
from rules.core.refusal import Fault
from rules.core.settlement import Score
from rules.core.tiles import Deck


class BadDeclaration(Exception):
    """A game's declarations leave something out, or clash with another game's."""


@dataclass(frozen=True)
class EventKind:
    name: Message
    size: Literal[1, 3, 4]
    feeder: Literal["never", "optional", "required"] = "never"
    alike: bool = True
    grows: bool = False  # made `on` an earlier set
    hits: OwnField[tuple[int, ...] | None] | None = None  # birds of its own, counted by seat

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
class Priced:
    """Something that `options.values` can give another price."""

    name: Message
    clause: str


@dataclass(frozen=True)
class Clause:
    title: Message
    text: Message


class Preset(NamedTuple):
    """An extra or a payment that a house can take up with one tap. Its name is never translated."""

    name: str
    kind: str
    figure: int | None = None  # None where the house names the price


SHARED_CLAUSES = {
    "H1": Clause(say("option.multiplier"), say("H1.text")),
    "H2": Clause(say("H2.title"), say("H2.text")),
    "H3": Clause(say("H3.title"), say("H3.text")),
    "H4": Clause(say("H4.title"), say("H4.text")),
    "H5": Clause(say("H5.title"), say("H5.text")),
}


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
    # These three take the game's own kind of record.
    format_faults: Callable[[Any], Iterable[Fault]]
    score: Callable[[Any], Score]
    # By the id of an option or a price: whether it can change this win. One that cannot is not
    # tried as another reading. One that is left out is always tried.
    relevant_options: Callable[[Any, Any], Mapping[str, object]]
    referee: Referee

    # What only some games have.
    takes_tiles: bool = True  # without them it is entered by name, and the table is believed
    price_list: PriceList | None = None
    flags: tuple[Flag, ...] = ()
    columns: tuple[Column[Any], ...] = ()
    dealer_matters: bool = False  # who dealt can change what a win pays, so it is never assumed
    streak: CountColumn | None = None  # one of `columns`, which a table carries forward
    stake: OwnField[Decimal] | None = None  # an option. Without one, 底分 is the multiplier
    wilds: Wilds | None = None
    wins_on_a_set: WinsOnASet | None = None
    tile_marks: Mapping[str, Message] = field(default_factory=dict)  # by a group's `kind`
    agreed_first: tuple[str, ...] = ()  # options whose default no table can be assumed to use
    often_set: tuple[str, ...] = ()  # the other options that the house-rules page starts with
    # What a new table is offered: the options that tables most often differ on, with their answers.
    offered_first: Mapping[str, tuple[object, ...]] = field(default_factory=dict)
    paid_as_it_goes: bool = False  # each event is paid when it happens, and the win apart from them
    presets: tuple[Preset, ...] = ()
    primer: Primer = field(default_factory=Primer)
    # Records, less their `variant`, on which an option makes a difference that no example shows.
    trial_hands: tuple[Mapping[str, Any], ...] = ()

    def __post_init__(self) -> None:
        """A field that is not declared would be dropped from sheets without a word."""
        win, _ = get_args(self.record.model_fields["wins"].annotation)
        self._check_declared(self.record, Record, self.columns)
        self._check_declared(win, Win, self.win_fields)
        if self.stake and self.stake.id not in self.options.model_fields:
            raise BadDeclaration(f"{self.id}: its options have no {self.stake.id}")
        if self.streak and not (self.dealer_matters and self.streak in self.columns):
            raise BadDeclaration(f"{self.id}: a streak needs its column, and `dealer_matters`")

    def _check_declared(
        self, model: type[Part], base: type[Part], declared: Iterable[OwnField[Any]]
    ) -> None:
        own = model.model_fields.keys() - base.model_fields.keys()
        if ids := own ^ {own_field.id for own_field in declared}:
            raise BadDeclaration(
                f"{self.id}: {model.__name__} and the game differ in {sorted(ids)}"
            )

    @property
    def must_be_agreed(self) -> bool:
        """Whether no table can be assumed to play its defaults."""
        return bool(self.agreed_first or self.price_list)

    def name_in(self, options: Options) -> Message:
        title = self.price_list and self.price_list.title.of(options)
        return as_typed(title) if title else self.name

    def big_hands_in(self, options: Options) -> tuple[BigHand, ...]:
        return self.price_list.hands.of(options) if self.price_list else ()

    def examples_in(self, options: Options) -> tuple[Example, ...]:
        return self.price_list.examples(options) if self.price_list else self.examples

    def hand_name(self, id: str) -> Message:
        """The id of a house's own hand is its name."""
        return self.hands.get(id) or as_typed(id)

    def hand_names_in(self, options: Options) -> list[Message]:
        """Those that a winner can declare."""
        own = (hand.name for hand in self.big_hands_in(options))
        return list(map(self.hand_name, [PLAIN, *own] if self.price_list else self.hands))

    @property
    def win_fields(self) -> list[OwnField[Any]]:
        """All that the game adds to a win."""
        wilds: list[OwnField[Any]] = [self.wilds.soft, self.wilds.held] if self.wilds else []
        joined = [self.wins_on_a_set.event] if self.wins_on_a_set else []
        return [*self.flags, *wilds, *joined]
