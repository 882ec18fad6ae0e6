"""The shapes, against figures that come from outside this project."""

import random
from collections import Counter
from itertools import combinations_with_replacement

import pytest
from mahjong.shanten import Shanten

from rules.core.tiles import MAHJONG
from rules.mahjong.hands import standard_splits
from tests.rules.dealing import mahjong_tiles
from tests.rules.worked import result


def is_standard(tiles):
    return any(standard_splits(tuple(sorted(tiles))))


@pytest.mark.slow
def test_one_suit_has_13259_standard_wins():
    hands = combinations_with_replacement(MAHJONG.tiles[:9], 14)
    legal = [hand for hand in hands if all(hand[i] != hand[i + 4] for i in range(10))]

    assert len(legal) == 118_800
    assert sum(map(is_standard, legal)) == 13_259


def test_the_mahjong_package_agrees_on_standard_wins():
    rng, verdicts = random.Random(1), Counter()
    for _ in range(3000):
        tiles = list(MAHJONG.read("".join(mahjong_tiles(rng))))
        if rng.random() < 0.5:
            tiles[rng.randrange(14)] = rng.choice(
                [t for t in MAHJONG.tiles if t.suit == tiles[0].suit]
            )
        counts = [tiles.count(tile) for tile in MAHJONG.tiles] + [0] * 7
        if max(counts) > 4:
            continue
        theirs = Shanten().calculate_shanten_for_regular_hand(counts) == Shanten.AGARI_STATE
        assert is_standard(tiles) == theirs, tiles
        win = {
            "seat": 0,
            "by": "self_draw",
            "hand": " ".join(map(str, tiles[1:])),
            "tile": str(tiles[0]),
        }
        assert not theirs or isinstance(result({"variant": "nanxian", "wins": [win]}), list)
        verdicts[theirs] += 1

    assert min(verdicts[True], verdicts[False]) > 500
