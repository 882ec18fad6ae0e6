"""Whether a grid's rows are totals so far: if so, their changes look more like hands."""

from collections import Counter
from collections.abc import Sequence
from decimal import Decimal
from math import e, factorial, gcd, inf, log2
from operator import sub
from typing import TypeVar

from calculator.sheets.cells import DRAWN, is_blank, plain
from calculator.sheets.shape.values import Numbers, Values

N = TypeVar("N", int, Decimal)
# In bits. Most sheets have each hand's own figures, and few hands have all figures equal.
USUAL, EQUAL_START, A_SLIP, A_NEW_PATTERN = 9, 12, 8, 4
A_SIGN = 4
FEW, MOST_WEIGHED = 3, 200  # rows


def carried_on(
    texts: Sequence[str], now: tuple[N, ...], before: tuple[N, ...], pot: N
) -> tuple[N, ...]:
    """An empty cell is no change, unless its row adds up with a 0 there. Nor is a drawn hand."""
    if any(now) and sum(now) in (pot, sum(before)):
        return now
    is_drawn = any(plain(text) in DRAWN for text in texts)
    columns = zip(texts, now, before, strict=True)
    return tuple(old if is_drawn or is_blank(text) else new for text, new, old in columns)


def changes_of(
    rows: Sequence[Sequence[str]], pot: int, values: Values, sittings: Sequence[int] = ()
) -> list[Numbers]:
    """Where `sittings` says which each row is in, each of them starts afresh."""
    changes: list[Numbers] = []
    before = start = (pot // len(rows[0]),) * len(rows[0]) if rows else ()
    for index, texts in enumerate(rows):
        before = start if sittings and sittings[index] != sittings[index - 1] else before
        now = carried_on(texts, values.numbers(texts), before, pot)
        changes.append(tuple(map(sub, now, before)))
        before = now
    return changes


def leads(
    rows: Sequence[Sequence[str]], sittings: Sequence[int], pot: int, values: Values
) -> tuple[float, float]:
    """In bits: by how much running totals describe these rows more briefly than hands do, and
    by how much they do so better if each sitting starts afresh."""
    has_start = len(set(rows[0])) == 1 and len(rows) > 1
    rows, sittings = rows[has_start:MOST_WEIGHED], sittings[has_start:MOST_WEIGHED]
    hands = [tuple(n - pot // len(texts) for n in values.numbers(texts)) for texts in rows]
    unit = gcd(*(number for hand in hands for number in hand)) or 1
    carried, afresh = _cost(changes_of(rows, pot, values), unit), inf
    if 1 < len(set(sittings)) <= len(rows) / FEW:
        afresh = _cost(changes_of(rows, pot, values, sittings), unit)
    lead = _cost(hands, unit) - min(carried, afresh)
    lead += has_start * EQUAL_START * (3 if pot else 1) - USUAL
    if not (has_start or pot):
        # Such rows add up as hands too, so it takes a fair number of them to be sure.
        lead = min(lead, len(rows))
    # Past a few rows, the least sign of running totals is worth a question.
    return min(lead + A_SIGN, max(lead, 0)) if len(rows) > FEW else lead, carried - afresh


def _cost(hands: Sequence[Numbers], unit: int) -> float:
    """A game has a few patterns, such as one winner and equal payers, and small figures in them."""
    sizes = [abs(number) / unit for hand in hands for number in hand if number]
    a_figure, seen = log2(e * sum(sizes) / len(sizes)) if sizes else 0, Counter[object]()
    cost = 0.0
    for count, hand in enumerate(hands):
        figures = Counter(hand)
        signs = sorted(((n > 0) - (n < 0), times) for n, times in figures.items())
        pattern = (free := _free_figures(figures), *signs)
        cost += (
            log2((count + 1) / seen[pattern]) if seen[pattern] else A_NEW_PATTERN + log2(count + 1)
        )
        cost += log2(factorial(len(hand))) - sum(log2(factorial(x)) for x in figures.values())
        cost += a_figure * free + A_SLIP * bool(sum(hand))
        # Nothing happens in few hands, however the rows are read.
        cost += 0 if any(hand) else a_figure
        seen[pattern] += 1
    return cost


def _free_figures(figures: Counter[int]) -> int:
    """As a hand adds up, its last size follows from the others, unless they all cancel out."""
    sizes = {abs(number) for number in figures if number}
    return len(sizes) - any(figures[size] != figures[-size] for size in sizes)
