"""The shapes that a mahjong hand can win with."""

from collections.abc import Iterable, Iterator
from enum import IntEnum, auto
from itertools import compress, groupby
from operator import eq

from rules.core.tiles import MAHJONG, Tile, Tiles
from rules.mahjong.shapes import Groups, by_tile, runs

RUNS = runs(MAHJONG.tiles)
PUNGS = tuple((tile,) * 3 for tile in MAHJONG.tiles)
SETS = by_tile(PUNGS + RUNS)
RUN_FROM = {run[0]: run for run in RUNS}
SUIT_OF = {
    tile: frozenset(other for other in MAHJONG.tiles if other.suit == tile.suit)
    for tile in MAHJONG.tiles
}
TILES_258 = frozenset(tile for tile in MAHJONG.tiles if tile.rank in (2, 5, 8))


class Shape(IntEnum):
    STANDARD = auto()
    SEVEN_PAIRS = auto()
    ALL_258 = auto()


def is_flush(tiles: Tiles) -> bool:
    return not tiles or max(tiles) in SUIT_OF[min(tiles)]


def is_258(tiles: Iterable[Tile]) -> bool:
    return TILES_258.issuperset(tiles)


def by_suit(tiles: Iterable[Tile]) -> Groups:
    """The nearest thing to groups that a hand of no particular shape has."""
    return tuple(tuple(suit) for _, suit in groupby(sorted(tiles), key=lambda tile: tile.suit))


def standard_splits(tiles: Tiles) -> Iterator[Groups]:
    """With no wilds: for each pair that sorted `tiles` can have, the split with most pungs."""
    # The three tiles of any set add up to a multiple of 3, which rules out most pairs at once.
    total = sum(tiles)
    for eyes in dict.fromkeys(compress(tiles, map(eq, tiles, tiles[1:]))):
        if (total - 2 * eyes) % 3 == 0:
            place = tiles.index(eyes)
            if (sets := _as_sets([*tiles[:place], *tiles[place + 2 :]])) is not None:
                yield (*sets, (eyes, eyes))


def _as_sets(tiles: list[Tile]) -> list[Tiles] | None:
    """Three runs from one tile are also three pungs, so a pung is never the wrong choice."""
    sets: list[Tiles] = []
    while tiles:
        lowest = tiles[0]
        if tiles[2] == lowest:
            sets.append((lowest, lowest, lowest))
            del tiles[:3]
        elif (run := RUN_FROM.get(lowest)) and run[1] in tiles and run[2] in tiles:
            sets.append(run)
            for tile in run:
                tiles.remove(tile)
        else:
            return None
    return sets
