"""Splitting tiles into groups. Nothing here knows a price or an option."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rules.core.tiles import Tile, Tiles

Groups = tuple[Tiles, ...]
SetsByTile = Mapping[Tile, Groups]


def runs(deck: Tiles) -> Groups:
    """Every three ranks in a row of one suit. None wraps."""
    return tuple(
        (low, middle, high)
        for low, middle, high in zip(deck, deck[1:], deck[2:], strict=False)
        if low.suit == high.suit
    )


def by_tile(sets: Groups) -> SetsByTile:
    return {tile: tuple(s for s in sets if tile in s) for group in sets for tile in group}


def split(tiles: Sequence[Tile], sets: SetsByTile) -> Iterator[Groups]:
    """Every way to take sorted `tiles` as `sets`, with one pair if their number calls for it."""
    if not tiles:
        yield ()
        return
    for group in groups_for(tiles[0], sets, len(tiles)):
        rest = without(tiles, group)
        if len(rest) + len(group) == len(tiles):
            yield from ((group, *others) for others in split(rest, sets))


def groups_for(lowest: Tile, sets: SetsByTile, size: int) -> Groups:
    """The lowest of `size` tiles must go into one of these, so no other group need be tried."""
    return (*sets[lowest], (lowest, lowest)) if size % 3 == 2 else sets[lowest]


def without(tiles: Iterable[Tile], taken: Iterable[Tile]) -> list[Tile]:
    """`tiles` less one copy for each of `taken` that is there."""
    rest = list(tiles)
    for tile in taken:
        if tile in rest:
            rest.remove(tile)
    return rest


def pair_up(tiles: Iterable[Tile]) -> tuple[Groups, Tiles]:
    """The pairs in `tiles`, four alike being two, and the odd tiles left."""
    counts = sorted(Counter(tiles).items())
    pairs = tuple((tile, tile) for tile, count in counts for _ in range(count // 2))
    return pairs, tuple(tile for tile, count in counts if count % 2)


def count_fours(tiles: Iterable[Tile]) -> int:
    return sum(count // 4 for count in Counter(tiles).values())


def in_reading_order(groups: Iterable[Tiles]) -> Groups:
    """Sets from low to high, and then the pair."""
    return tuple(sorted(sorted(groups), key=len, reverse=True))
