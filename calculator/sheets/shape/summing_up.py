"""Rows that sum the hands up, where only their figures show it."""

from collections.abc import Sequence

from calculator.sheets.shape.balance import Numbers
from calculator.sheets.shape.values import UNIT


def added(rows: Sequence[Numbers]) -> Numbers:
    return tuple(map(sum, zip(*rows, strict=True)))


def is_a_statistic(row: Numbers, hands: Sequence[Numbers]) -> bool:
    """Each player's best hand, worst hand or mean."""
    columns, count = list(zip(*hands, strict=True)), len(hands)
    is_the_mean = all(
        abs(number * count - sum(column)) <= count * UNIT / 20
        for number, column in zip(row, columns, strict=True)
    )
    return is_the_mean or row in (tuple(map(max, columns)), tuple(map(min, columns)))


def is_a_multiple(row: Numbers, total: Numbers) -> bool:
    """As the money that a total comes to is. Between two players any sound hand would be one."""
    size, other = (sum(map(abs, each)) for each in (row, total))
    in_step = all(a * other == b * size for a, b in zip(row, total, strict=True))
    return in_step and other > 0 and (sum(map(bool, row)) > 2 or bool(sum(row)))


def carried_sums(rows: Sequence[Numbers]) -> range:
    """On paper the sum so far often goes under each hand. A few of them may be wrong."""
    for first in (1, 2) if rows else ():
        sums = range(first, len(rows), 2)
        tried = [x for x in sums if x > 1 and any(rows[x - 1])]
        # Between two players, one hand is often the sum of two others.
        if len(tried) < max(len(sums) / 2, 2 if len(rows[0]) > 2 else 5) or (
            first == 1 and rows[0] != rows[1]
        ):
            continue
        right = sum(rows[x] == added(rows[x - 2 : x]) for x in tried[:100])
        if 3 * right >= 2 * len(tried[:100]):
            return sums
    return range(0)


def run_sums(rows: Sequence[Numbers]) -> list[int]:
    """Where the rows are runs of hands that each end in their sum, perhaps with a last row that
    adds those up or prices them."""
    sums: list[int] = []
    start, since = 0, (0,) * len(rows[0])
    for index, row in enumerate(rows):
        if row == since and any(row) and index > start + 2 and len(set(rows[start:index])) > 1:
            sums.append(index)
            start, since = index + 1, (0,) * len(row)
        else:
            since = added([since, row])
    if not sums or start < len(rows) - 1:
        return []
    if start == len(rows):
        return sums if len(sums) > (1 if len(rows[0]) > 2 else 2) else []
    whole = added([rows[index] for index in sums])
    return [*sums, start] if rows[start] == whole or is_a_multiple(rows[start], whole) else []
