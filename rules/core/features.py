"""What a game may have beyond a plain record: fields of its own, and what each one means.

Shared code never looks for a field by its name. It asks the game for the declaration, and reads
or writes the field through that. For example, a game whose record counts a dealer's wins in
`run` declares `streak=CountColumn("run", …)`, and a table then carries `run` forward.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar, cast

from rules.core.big_hands import BigHand
from rules.core.examples import Example
from rules.core.messages import Message
from rules.core.parts import Part
from rules.core.tiles import Tile

T = TypeVar("T")

LONGEST_STREAK = 1000


@dataclass(frozen=True)
class OwnField(Generic[T]):
    """A field that one game adds to its record, to its wins or to its options."""

    id: str

    def of(self, part: Part) -> T:
        return cast(T, getattr(part, self.id))


@dataclass(frozen=True)
class Flag(OwnField[bool]):
    """A win's field that is true or false. A sheet has it beside the way of winning."""

    name: Message
    called: str = ""  # on a sheet, apart by spaces. The first is the one that we write
    implies: str | None = None  # the way of winning, where a sheet gives none
    off_a_discard: str = ""  # further names, which imply a discard instead


@dataclass(frozen=True)
class Column(OwnField[T]):
    """A field that has a column to itself in a sheet. Its subclass says what it holds."""

    name: Message
    called: str  # its headings, apart by spaces. The first is the one that we write
    after: str = "tile"  # the shared column that it follows


class CountColumn(Column[int]):
    """A whole number in the record."""


class TileColumn(Column[Tile | None]):
    """One tile in the record."""


@dataclass(frozen=True)
class Wilds:
    """Some tiles stand for others, so a win that is given by name has to say how it used them."""

    soft: OwnField[bool | None]  # whether a wild stood for another tile
    held: OwnField[int | None]  # how many were in the hand


@dataclass(frozen=True)
class WinsOnASet:
    """The winning tile can be the fourth of an earlier set, which a win by name has to point at."""

    hands: tuple[str, ...]  # those that are won in this way
    event: OwnField[int | None]  # the set's place among the record's events


@dataclass(frozen=True)
class PriceList:
    """No text is published, so a house agrees its list first, and names its game and its hands."""

    title: OwnField[str | None]
    hands: OwnField[tuple[BigHand, ...]]
    examples: Callable[[Any], tuple[Example, ...]]  # of what a house's options give a price
