"""The parts of a hand record that every game has. `docs/record.md` describes the format."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field, PlainValidator, StrictInt, StrictStr, ValidationInfo

from rules.core.additions import LONGEST_LIST, OwnName
from rules.core.messages import Message, Unreadable, say
from rules.core.options import Options
from rules.core.parts import Part, Price, between
from rules.core.refusal import Fault, Path, malformed
from rules.core.tiles import Deck, Tile, Tiles

MOST_EVENTS = 100
MOST_WINS = 10
MOST_IDS = 20


def _read_tiles(value: object, info: ValidationInfo) -> Tiles:
    deck = info.context
    assert isinstance(deck, Deck), "records are made by rules.parse"
    if not isinstance(value, str):
        raise Unreadable(say("tiles.not_text", example=deck.example))
    return tuple(sorted(deck.read(value)))


def _read_tile(value: object, info: ValidationInfo) -> Tile:
    tiles = _read_tiles(value, info)
    if len(tiles) != 1:
        raise Unreadable(say("tiles.not_one", count=len(tiles)))
    return tiles[0]


SeatNumber = Annotated[int, between(0, 3)]
SomeTiles = Annotated[Tiles, PlainValidator(_read_tiles)]
OneTile = Annotated[Tile, PlainValidator(_read_tile)]


class Event(Part):
    seat: SeatNumber
    type: StrictStr
    tiles: SomeTiles | None = None
    feeder: SeatNumber | None = Field(None, alias="from")
    on: StrictInt | None = None


class Win(Part):
    seat: SeatNumber
    by: StrictStr
    feeder: SeatNumber | None = Field(None, alias="from")
    hand: SomeTiles | None = None
    tile: OneTile | None = None
    declared: Annotated[tuple[StrictStr, ...], Field(max_length=MOST_IDS)] | None = None
    extras: tuple[OwnName, ...] = Field((), max_length=LONGEST_LIST)

    @property
    def concealed(self) -> Tiles:
        """The hand with its winning tile, sorted. A declared win shows none."""
        hand = self.hand or ()
        return tuple(sorted((*hand, self.tile))) if self.tile else hand


class PaymentMade(Part):
    """One of the house's payments that happened. Without `other`, it is with each opponent."""

    name: OwnName
    seat: SeatNumber
    other: SeatNumber | None = None


class Record(Part):
    variant: StrictStr
    format: Annotated[int, between(1, 1)] = 1
    seats: Annotated[int, between(2, 4)] = 4
    dealer: SeatNumber = 0
    options: Options
    events: tuple[Event, ...] = Field((), max_length=MOST_EVENTS)
    wins: tuple[Win, ...] = Field((), max_length=MOST_WINS)
    side_stakes: Annotated[tuple[Price, ...], Field(max_length=LONGEST_LIST)] | None = None
    payments: tuple[PaymentMade, ...] = Field((), max_length=LONGEST_LIST)

    @property
    def wild(self) -> Tile | None:
        """The kind that stands for any tile, in a game that has one."""
        return None

    @property
    def facts(self) -> tuple[Message, ...]:
        """What the game's own fields say."""
        return ()

    def opponents(self, seat: int) -> list[int]:
        return [other for other in range(self.seats) if other != seat]

    def previous(self, seat: int) -> int:
        """上家."""
        return (seat - 1) % self.seats

    def seat_faults(self, path: Path, seat: int | None) -> Iterator[Fault]:
        if seat is not None and seat >= self.seats:
            message = say("format.no_such_seat", number=seat, seats=self.seats, last=self.seats - 1)
            yield malformed(path, message)
