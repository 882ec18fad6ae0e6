"""The set of columns that has most figures in rows which add up to 0."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from calculator.sheets.shape.values import Numbers

MOST_IN_DOUBT = 16  # columns. Any others are taken to be in the set
TRIES, MOST_TRIED = 12, 60


class Balance(NamedTuple):
    columns: tuple[int, ...]
    right: int  # rows that add up to 0. Those with nothing in these columns say nothing
    wrong: int
    explained: int

    @property
    def holds(self) -> bool:
        return self.right >= max(self.wrong, 1)


def balance_of(rows: Sequence[Numbers], columns: Sequence[int]) -> Balance:
    parts = [part for row in rows if any(part := [row[column] for column in columns])]
    right = [len(part) - part.count(0) for part in parts if not sum(part)]
    return Balance(tuple(columns), len(right), len(parts) - len(right), sum(right))


def balances(rows: Sequence[Numbers], columns: Sequence[int]) -> list[Balance]:
    """The best first. It has no column that it does as well without."""
    found = {balance_of(rows, columns)}
    if any(each.wrong for each in found):
        found |= {balance_of(rows, some) for some in set(_candidates(rows, columns))}
    best, *others = sorted(
        found, key=lambda x: (not x.holds, -x.explained, x.wrong, len(x.columns), x)
    )
    for column in best.columns if best.wrong else ():
        fewer = balance_of(rows, [other for other in best.columns if other != column])
        best = fewer if fewer.explained >= best.explained else best
    return [best, *others]


def smallest_parts(rows: Sequence[Numbers], columns: Numbers) -> list[Numbers]:
    """The set, cut into parts that each add up wherever the whole does."""
    right = [row for row in rows if not sum(row[column] for column in columns)]
    mixed = _mixed(right, columns, Random(0))
    terms = {column: term for column, term in mixed.items() if term}
    parts: list[Numbers] = []
    found = islice(_subsets(terms, 0), 5000) if len(terms) <= 2 * MOST_IN_DOUBT - 4 else ()
    for part in sorted(found, key=lambda part: (len(part), part and part[-1] - part[0])):
        parts += [part] if part and all(set(part).isdisjoint(other) for other in parts) else []
    return sorted(parts)


def _mixed(rows: Sequence[Numbers], columns: Sequence[int], rng: Random) -> dict[int, int]:
    """One number for each column. Some of them add up only where they do in each of the rows."""
    weights = [(row, rng.getrandbits(60)) for row in rows]
    return {column: sum(row[column] * weight for row, weight in weights) for column in columns}


def _candidates(rows: Sequence[Numbers], columns: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """What is left out of a set adds up to what the whole row does, so that is searched for.

    Each try mixes a few rows. Some try will have no slip in it.
    """
    rng, filled = Random(0), [row for row in rows if any(row)]
    in_doubt = sorted(
        columns, key=lambda x: (sum(row[x] < 0 for row in rows), -sum(row[x] > 0 for row in rows))
    )
    for attempt in range(TRIES if filled else 0):
        mixed = _mixed(rng.sample(filled, min(len(filled), 1 + attempt % 4)), columns, rng)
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
