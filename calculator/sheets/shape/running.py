"""Whether a grid's rows are totals so far: if so, their changes look more like hands."""

from collections.abc import Sequence
from itertools import pairwise
from math import gcd, log2
from typing import NamedTuple

from calculator.sheets.shape.balance import Numbers

# In bits. Most sheets have each hand's own figures, and few hands begin with all figures equal.
USUAL, EQUAL_START, A_DRAW, CLOSE = 7, 12, 6, 3


class Verdict(NamedTuple):
    is_running: bool
    in_doubt: bool


def starts_equal(rows: Sequence[Numbers]) -> bool:
    return bool(rows) and len(set(rows[0])) == 1


def judge_running(rows: Sequence[Numbers]) -> Verdict:
    has_start = starts_equal(rows)
    start = rows[0] if has_start else (0,) * len(rows[0])
    totals = [tuple(n - s for n, s in zip(row, start, strict=True)) for row in rows[has_start:]]
    if len(totals) < 2:
        return Verdict(has_start and any(start), False)
    changes = [
        totals[0],
        *(tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(totals)),
    ]
    unit = gcd(*(number for row in totals for number in row)) or 1
    lead = _cost(totals, unit) - _cost(changes, unit) - USUAL
    if has_start:
        lead += EQUAL_START * (3 if any(start) else 1)
    return Verdict(lead > 0, -CLOSE < lead < CLOSE)


def _cost(hands: Sequence[Numbers], unit: int) -> float:
    """About how many bits it takes to describe these as hands."""
    costs = [_cost_of(hand, unit) for hand in hands if any(hand)]
    usual = sum(costs) / len(costs) if costs else 0
    return sum(costs) + (usual + A_DRAW) * (len(hands) - len(costs))


def _cost_of(hand: Numbers, unit: int) -> float:
    """A hand has small figures, few different ones, and mostly one winner or one payer."""
    sizes = sum(log2(1 + abs(number) / unit) for number in hand)
    several_each_way = min(sum(n > 0 for n in hand), sum(n < 0 for n in hand)) > 1
    return (
        sizes * (len(hand) - 1) / len(hand)
        + 2 * len(set(filter(None, hand)))
        + 2 * several_each_way
    )
