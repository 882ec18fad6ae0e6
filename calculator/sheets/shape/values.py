"""Cells as numbers, for telling a sheet's shape."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from typing import TypeVar

from calculator.sheets.cells import figure, is_blank, looks_like_a_figure

T = TypeVar("T")
Numbers = tuple[int, ...]
BLANK, FIGURE, SPOILED, TEXT = range(4)
UNIT = 10**6  # figures are kept to six decimal places


class Values(dict[str, tuple[int, int]]):
    """Each text's kind and its figure, in millionths. A sheet repeats most of its texts."""

    def __missing__(self, text: str) -> tuple[int, int]:
        if is_blank(text) or text in ("x", "X"):
            self[text] = (BLANK, 0)
        elif (number := figure(text)) is not None:
            self[text] = (FIGURE, int(number * UNIT))
        else:
            self[text] = (SPOILED if looks_like_a_figure(text) else TEXT, 0)
        return self[text]

    def kind(self, text: str) -> int:
        return self[text][0]

    def is_figure(self, text: str) -> bool:
        return self[text][0] in (FIGURE, SPOILED)

    def numbers(self, texts: Iterable[str]) -> Numbers:
        return tuple([self[text][1] for text in texts])

    def hold_figures(self, texts: Iterable[str]) -> bool:
        """Whether some are figures, and no fewer than are words."""
        kinds = [self[text][0] for text in texts]
        return kinds.count(FIGURE) + kinds.count(SPOILED) >= max(kinds.count(TEXT), 1)


def as_points(number: int) -> Decimal:
    return Decimal(number) / UNIT


def added(rows: Iterable[Numbers]) -> Numbers:
    return tuple(map(sum, zip(*rows, strict=True)))


def is_a_multiple(row: Numbers, other: Numbers) -> bool:
    """As money is of points. Between two players any sound hand would be one."""
    size, other_size = sum(map(abs, row)), sum(map(abs, other))
    in_step = [a * other_size for a in row] == [b * size for b in other]
    return in_step and other_size > 0 and (sum(map(bool, row)) > 2 or bool(sum(row)))


def spread(items: Sequence[T], most: int) -> Sequence[T]:
    """At most so many, from all along."""
    return items[:: -(-len(items) // most)] if len(items) > most else items
