"""In a small field, a round with no repeat can still leave no such round to follow it."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random

Strangers = Mapping[int, frozenset[int]]  # whom each player has yet to meet
Round = list[list[int]]

FIELDS = (16, 20)  # fewer must repeat in their second round, and more have room to spare
TRIES = 200


def farthest_round(strangers: Strangers, winds: Mapping[int, int], rng: Random) -> Round | None:
    """Tables of four with no repeat, from the longest run of such rounds that was found.

    Of equal runs, the best keeps apart for longest those who are due the same one of the `winds`.
    """
    best: tuple[int, int, Round | None] = (0, 0, None)
    most = min(map(len, strangers.values())) // 3
    for attempt in range(TRIES):
        run = list(_run_of_rounds(strangers, None if attempt % 2 else winds, rng))
        apart = [all(len({winds[x] for x in table}) == 4 for table in tables) for tables in run]
        if not run:
            break
        best = max(best, (len(run), [*apart, False].index(False), run[0]))
        if best[:2] >= (most, most - 1):
            break
    return best[2]


def _run_of_rounds(
    strangers: Strangers, winds: Mapping[int, int] | None, rng: Random
) -> Iterator[Round]:
    while True:
        order = rng.sample(sorted(strangers), len(strangers))
        tables = _round(order, _of_other_winds(strangers, winds)) if winds else None
        if not (tables := tables or _round(order, strangers)):
            return
        yield tables
        strangers = {x: strangers[x].difference(table) for table in tables for x in table}


def _of_other_winds(strangers: Strangers, winds: Mapping[int, int]) -> Strangers:
    return {x: frozenset(y for y in own if winds[y] != winds[x]) for x, own in strangers.items()}


def _round(players: list[int], strangers: Strangers) -> Round | None:
    if not players:
        return []
    first, *others = players
    for three in combinations([x for x in others if x in strangers[first]], 3):
        if all(other in strangers[one] for one, other in combinations(three, 2)):
            rest = _round([x for x in others if x not in three], strangers)
            if rest is not None:
                return [[first, *three], *rest]
    return None
