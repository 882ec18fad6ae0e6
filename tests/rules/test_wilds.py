"""The search with wilds, against simply trying every face for every wild."""

import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest

from rules.core.tiles import MAHJONG
from rules.games.enshi.splits import find_splits
from tests.rules.dealing import mahjong_tiles


def all_sets(counts):
    counts = Counter(counts)
    for tile in sorted(counts):
        if runs := counts[tile] % 3:
            counts.subtract({tile + 1: runs, tile + 2: runs})
            if min(counts[tile + 1], counts[tile + 2]) < 0:
                return False
    return True


def shapes_of(tiles):
    """Each shape's name, with whether it can be all pungs and how many fours it has."""
    counts = Counter(tiles)
    rests = [counts - Counter([tile] * 2) for tile in counts if counts[tile] > 1]
    if any(map(all_sets, rests)):
        yield "STANDARD", False, 0
    if any(all(count % 3 == 0 for count in rest.values()) for rest in rests):
        yield "STANDARD", True, 0
    if all(count % 2 == 0 for count in counts.values()):
        yield "SEVEN_PAIRS", False, sum(count // 4 for count in counts.values())
    if all(tile.rank in (2, 5, 8) for tile in counts):
        yield "ALL_258", False, 0


def by_every_face(real, wilds, wild):
    fewest = {}
    for faces in combinations_with_replacement(MAHJONG.tiles, wilds):
        tiles = (*real, *faces)
        for shape, pungs, fours in shapes_of(tiles):
            flush = len({tile.suit for tile in tiles}) == 1
            key = (shape, flush, all(tile.rank in (2, 5, 8) for tile in tiles), pungs, fours)
            fewest[key] = min(fewest.get(key, 4), wilds - faces.count(wild))
    return fewest


def by_search(real, wilds, wild):
    """The slow way cannot tell that a hand which can be all pungs has no other split."""
    fewest = {}
    for split in find_splits(tuple(sorted((*real, *[wild] * wilds))), (), wild):
        shape, flush, all_258, pungs, fours = split.traits
        for key in {(shape.name, flush, all_258, x, fours) for x in (pungs, False)}:
            fewest[key] = min(fewest.get(key, 4), split.strays)
    return fewest


@pytest.mark.slow
@pytest.mark.parametrize(("wilds", "hands"), [(0, 200), (1, 200), (2, 60), (3, 8), (4, 2)])
def test_the_search_finds_every_split_that_matters(wilds, hands):
    rng, wins = random.Random(wilds), 0
    for _ in range(hands):
        tiles = rng.sample(MAHJONG.read("".join(mahjong_tiles(rng))), 14 - wilds)
        wild = rng.choice([tile for tile in MAHJONG.tiles if tile not in tiles])
        expected = by_every_face(tiles, wilds, wild)
        assert by_search(tiles, wilds, wild) == expected, (sorted(tiles), wild)
        wins += bool(expected)

    assert wins == hands
