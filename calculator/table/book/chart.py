"""The running totals as lines, laid out for an SVG."""

from decimal import Decimal
from itertools import count
from typing import Any

from django.utils.text import Truncator

from calculator.scoring.wording import signed
from calculator.table.phrases.entries import column_names
from calculator.table.storage.reading import Ledger

LEFT, RIGHT, TOP, BOTTOM = 44, 244, 12, 172
LABEL_HEIGHT = 18
# Each line has its own dashes, so that nobody has to tell them apart by colour.
DASHES = ("", "9 4", "2 4", "10 4 2 4", "16 4", "5 5", "10 3 2 3 2 3", "2 3 2 9")


def chart(ledger: Ledger) -> dict[str, Any]:
    return chart_of(ledger.running_totals, column_names(ledger.state))


def chart_of(rows: list[list[Decimal]], names: list[tuple[int, str]]) -> dict[str, Any]:
    """Each name comes with its place in every row. The first row is the start."""
    hands = len(rows) - 1
    low, high = min(map(min, rows)), max(map(max, rows))
    step = _round_step((high - low or Decimal(1)) / 6)
    marks = [n * step for n in range(int(low // step), int(high // step) + 1)]

    def x(hand: int) -> int:
        return LEFT + round((RIGHT - LEFT) * hand / max(hands, 1))

    def y(total: Decimal) -> int:
        return TOP + round((BOTTOM - TOP) * (high - total) / (high - low or 1))

    ends = [y(rows[-1][player]) for player, _name in names]
    every = max(1, int(_round_step(Decimal(hands or 1) / 7)))
    return {
        "levels": [{"y": y(mark), "text": signed(mark), "zero": not mark} for mark in marks],
        "hands": [{"x": x(hand), "text": hand} for hand in range(every, hands + 1, every)],
        "lines": [
            {
                "name": Truncator(name).chars(9 if name.isascii() else 5),
                "dashes": DASHES[place],
                "points": " ".join(f"{x(hand)},{y(row[player])}" for hand, row in enumerate(rows)),
                "end": ends[place],
                "label": label,
            }
            for place, ((player, name), label) in enumerate(zip(names, _spread(ends), strict=True))
        ],
    }


def _round_step(least: Decimal) -> Decimal:
    """The first of 1, 2, 5, 10 and so on that is no less."""
    steps = (
        Decimal(digit).scaleb(power) for power in count(least.adjusted()) for digit in (1, 2, 5)
    )
    return next(step for step in steps if step >= least)


def _spread(ends: list[int]) -> list[int]:
    """Each name's height: as near its line's end as the others allow."""
    order = sorted(range(len(ends)), key=ends.__getitem__)
    placed, floor = {}, TOP
    for rank, player in enumerate(order):
        ceiling = BOTTOM - LABEL_HEIGHT * (len(order) - 1 - rank)
        placed[player] = min(max(ends[player], floor), ceiling)
        floor = placed[player] + LABEL_HEIGHT
    return [placed[player] for player in range(len(ends))]
