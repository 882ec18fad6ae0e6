"""In a small field, a round with no repeat can still leave no such round to follow it."""

from collections.abc import Iterator, Mapping
from itertools import combinations
from random import Random

Strangers = Mapping[int, frozenset[int]]  # whom each player has yet to meet
Round = list[list[int]]

FIELDS = (16, 20)  # fewer must repeat in their second round, and more have room to spare
TRIES = 200


def farthest_round(strangers: Strangers, rng: Random) -> Round | None:
    """Tables of four with no repeat, from the longest run of such rounds that was found."""
    best: list[Round] = []
    most = min(map(len, strangers.values())) // 3
    for _ in range(TRIES):
        best = max(best, list(_run_of_rounds(strangers, rng)), key=len)
        if len(best) in (0, most):
            break
    return best[0] if best else None


def _run_of_rounds(strangers: Strangers, rng: Random) -> Iterator[Round]:
    while tables := _round(rng.sample(sorted(strangers), len(strangers)), strangers):
        yield tables
        strangers = {x: strangers[x].difference(table) for table in tables for x in table}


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
