"""The largest set of columns that adds up to 0 in over half the rows."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

Numbers = tuple[int, ...]

MOST_IN_DOUBT = 16  # columns. Any others are taken to be in the set
TRIES, MOST_TRIED = 12, 200


class Balance(NamedTuple):
    columns: tuple[int, ...]
    right: int  # rows that add up to 0. Those with nothing in these columns say nothing
    wrong: int

    @property
    def holds(self) -> bool:
        return self.right > self.wrong


def balance_of(rows: Sequence[Numbers], columns: Sequence[int]) -> Balance:
    parts = ([row[column] for column in columns] for row in rows)
    sums = [sum(part) for part in parts if any(part)]
    return Balance(tuple(columns), sums.count(0), len(sums) - sums.count(0))


def balances(rows: Sequence[Numbers], columns: Sequence[int]) -> list[Balance]:
    """Sets that add up in at least one row: those that hold first, and of those the largest."""
    if (everyone := balance_of(rows, columns)).holds:
        return [everyone]
    found = (balance_of(rows, some) for some in set(_candidates(rows, columns)))
    # Two columns that are seldom filled add up by chance.
    useful = (each for each in found if each.right and 3 * (each.right + each.wrong) >= len(rows))
    return sorted(useful, key=lambda each: (not each.holds, -len(each.columns), -each.right, each))


def _candidates(rows: Sequence[Numbers], columns: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """What is left out of a set adds up to what the whole row does, so that is searched for.

    Each try mixes a few rows into one number for each column. Some try will have no slip in it.
    """
    rng, filled = Random(0), [row for row in rows if any(row)]
    in_doubt = sorted(
        columns, key=lambda x: (sum(row[x] < 0 for row in rows), -sum(row[x] > 0 for row in rows))
    )
    for attempt in range(TRIES if filled else 0):
        some = rng.sample(filled, min(len(filled), 1 + attempt % 4))
        weights = [(row, rng.getrandbits(60)) for row in some]
        mixed = {column: sum(row[column] * weight for row, weight in weights) for column in columns}
        terms = {column: mixed[column] for column in in_doubt[:MOST_IN_DOUBT] if mixed[column]}
        for left_out in sorted(_subsets(terms, sum(mixed.values())), key=len)[:MOST_TRIED]:
            if len(columns) - len(left_out) > 1:
                yield tuple(column for column in columns if column not in left_out)


def _subsets(terms: dict[int, int], total: int) -> Iterator[tuple[int, ...]]:
    """Those that come to `total`, by meeting in the middle."""
    items = list(terms.items())
    first, second = _sums(items[: len(items) // 2]), _sums(items[len(items) // 2 :])
    for part, ways in first.items():
        yield from (one + other for one in ways for other in second.get(total - part, ()))


def _sums(items: list[tuple[int, int]]) -> dict[int, list[tuple[int, ...]]]:
    subsets: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for column, term in items:
        subsets += [(total + term, (*chosen, column)) for total, chosen in subsets]
    by_sum = defaultdict(list)
    for total, chosen in subsets:
        by_sum[total].append(chosen)
    return by_sum
