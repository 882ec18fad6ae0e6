"""`rules.settle` beside the `mahjong` package, and the claim check."""

import random
from collections.abc import Callable, Iterator, Sequence
from decimal import Decimal
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

from mahjong.hand_calculating.hand import HandCalculator
from mahjong.hand_calculating.hand_config import HandConfig

import rules
from benchmarks import hands
from benchmarks.figures import Figure
from rules.games.enshi.splits import find_splits

HANDS, ROUNDS = 10_000, 50
TSUMO = HandConfig(is_tsumo=True)


def _in_136(tiles: list[str]) -> list[int]:
    return [
        4 * hands.KINDS.index(tile) + tiles[:place].count(tile) for place, tile in enumerate(tiles)
    ]


def _estimate(tiles: list[int]) -> None:
    assert HandCalculator.estimate_hand_value(tiles, tiles[0], config=TSUMO).error is None


def _microseconds(work: Callable[[Any], object], some: Sequence[object]) -> float:
    find_splits.cache_clear()  # the one cache of whole hands that settling has
    start = perf_counter()
    for one in some:
        work(one)
    return (perf_counter() - start) / len(some) * 1e6


def measure() -> Iterator[Figure]:
    dealt, rng = hands.concealed_hands(HANDS), random.Random(5)
    theirs = list(map(_in_136, dealt))
    games: list[tuple[str, Callable[..., hands.Data], float]] = [
        ("concealed 南县 hands", hands.nanxian, 1),
        ("恩施 with one wild", partial(hands.enshi, wilds=1), 3),
        ("恩施 with four wilds", partial(hands.enshi, wilds=4), 10),
        ("长沙, by its price list", lambda _tiles, rng: hands.changsha(rng), 1),
    ]
    ours = [[rules.parse(make(tiles, rng)) for tiles in dealt] for _, make, _ in games]
    # In short turns, so that whatever else the machine does slows all alike. No hand comes twice.
    rounds = [
        [
            _microseconds(_estimate, theirs[n::ROUNDS]),
            *(_microseconds(rules.settle, records[n::ROUNDS]) for records in ours),
        ]
        for n in range(ROUNDS)
    ]
    base, *times = (sum(column) / ROUNDS for column in zip(*rounds, strict=True))
    for (name, _, most), time in zip(games, times, strict=True):
        detail = f"{time:.0f} and {base:.0f} µs"
        yield Figure(
            f"`rules.settle` on {name}, beside `mahjong`", time / base, "×", most, detail=detail
        )
    yield Figure("`rules.settle` on 长沙, beside 南县", times[-1] / times[0], "×", 1)
    yield _claims([rules.parse(hands.enshi(tiles, rng, wilds=2)) for tiles in dealt[:200]])


def _claims(records: list[rules.Record]) -> Figure:
    claim = partial(rules.causes, paid=[Decimal(figure) for figure in (18, -6, -6, -6)])
    times = [_microseconds(claim, [record]) / 1000 for record in records]
    detail = f"median {median(times):.0f} ms"
    return Figure(
        "`rules.causes` with two wilds: the slowest of 200", max(times), "ms", 200, detail=detail
    )
