"""Columns of figures: each row of a grid, and the totals under any layout."""

from collections.abc import Sequence
from decimal import Decimal
from operator import add
from typing import NamedTuple

from calculator.sheets.cells import Misread, figure, is_an_error, is_blank
from calculator.sheets.shape.running_totals import carried_on
from rules.core.messages import quote, say
from rules.core.settlement import ZERO, Totals

Texts = Sequence[str]


def read_figures(headings: Texts, texts: Texts) -> Totals:
    figures = []
    for heading, text in zip(headings, texts, strict=True):
        if (points := figure(text)) is not None:
            figures.append(points)
        elif is_an_error(text):
            raise Misread(heading, say("sheet.no_result", value=quote(text)))
        else:
            raise Misread(heading, say("sheet.not_a_figure", value=quote(text)))
    return tuple(figures)


def fee_in(texts: Texts) -> Decimal:
    """What the house took, with whichever sign it was written."""
    return sum((abs(figure(text) or ZERO) for text in texts), ZERO)


class Change(NamedTuple):
    figures: Totals
    adds_up: bool


class Tally:
    """Adds the columns up as the rows go by."""

    def __init__(self, headings: Texts, pot: Decimal = ZERO) -> None:
        """Running totals may all start with a share of the `pot`."""
        self.headings = headings
        self.sums = self.at_last_total = self.at_start = (pot / len(headings),) * len(headings)
        self.earlier = (ZERO,) * len(headings)  # of running totals that have started afresh
        self.is_complete = True  # no figure has been unreadable

    def add(self, texts: Texts) -> None:
        figures = list(map(figure, texts))
        self.is_complete &= all(points is not None for points in figures)
        self.sums = tuple(
            total + (points or 0) for total, points in zip(self.sums, figures, strict=True)
        )

    def start(self, texts: Texts) -> Change:
        """Running totals may all start from the same figure."""
        self.sums = self.at_start = read_figures(self.headings, texts)
        return Change((ZERO,) * len(texts), True)

    def start_afresh(self) -> None:
        self.earlier, self.sums = self._gains, self.at_start

    @property
    def _gains(self) -> Totals:
        return tuple(map(add, self.earlier, _less(self.sums, self.at_start)))

    def running_totals(self, texts: Texts, fee: Decimal) -> Change:
        """A row that adds up is right, even if it mends the row above or carries its slip on."""
        now, before = read_figures(self.headings, texts), self.sums
        right = (sum(self.at_start, ZERO), sum(before, ZERO))
        self.sums = carried_on(texts, now, before, right[0])
        adds_up = any(total - sum(self.sums) in (0, fee) for total in right)
        return Change(_less(self.sums, before), adds_up)

    def wrong_total(self, texts: Texts) -> Totals | None:
        """A total may be of all the rows above it, or of those since the last total."""
        since, self.at_last_total = _less(self.sums, self.at_last_total), self.sums
        if not self.is_complete or all(is_blank(text) or figure(text) is None for text in texts):
            return None
        written = read_figures(self.headings, texts)
        return None if written in (self.sums, since, self._gains) else written


def _less(figures: Totals, earlier: Totals) -> Totals:
    return tuple(points - old for points, old in zip(figures, earlier, strict=True))
