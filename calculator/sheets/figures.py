"""A block's columns of figures: each row of a grid, and the totals under either layout."""

from decimal import Decimal
from typing import NamedTuple

from calculator.sheets.cells import Misread, figure, is_blank
from calculator.sheets.layout import Block, Cells, cell_at
from rules.core.messages import quote, say
from rules.core.settlement import ZERO, Totals


def read_figures(block: Block, cells: Cells, places: tuple[int, ...]) -> Totals:
    figures = []
    for place in places:
        if (points := figure(text := cell_at(cells, place))) is None:
            raise Misread(block.header[place], say("sheet.not_a_figure", value=quote(text)))
        figures.append(points)
    return tuple(figures)


class Change(NamedTuple):
    figures: Totals
    adds_up: bool


class Tally:
    """Adds the columns up as the rows go by."""

    def __init__(self, block: Block) -> None:
        self.block, self.places = block, tuple(block.figures)
        self.sums = self.at_last_total = (ZERO,) * len(self.places)
        self.is_complete = True  # no figure has been unreadable
        self.start: Decimal | None = None  # what running totals add up to

    def add(self, cells: Cells) -> None:
        figures = [figure(cell_at(cells, place)) for place in self.places]
        self.is_complete &= all(points is not None for points in figures)
        self.sums = tuple(
            total + (points or 0) for total, points in zip(self.sums, figures, strict=True)
        )

    def hand(self, cells: Cells) -> Change:
        self.add(cells)
        figures = read_figures(self.block, cells, self.places)
        return Change(figures, not sum(figures))

    def running_totals(self, cells: Cells) -> Change:
        """A row that adds up is right, even if it also mends the row above."""
        written = now = read_figures(self.block, cells, self.places)
        if self.start is None:  # players may all start from the same figure
            self.sums = written if len(set(written)) == 1 else self.sums
            self.start = sum(self.sums, ZERO)
        if sum(written) != self.start:  # then an empty cell is no change, rather than no points
            columns = zip(self.places, written, self.sums, strict=True)
            now = tuple(points if cell_at(cells, place) else old for place, points, old in columns)
        before, self.sums = self.sums, now
        return Change(_less(now, before), sum(now) == self.start)

    def wrong_total(self, cells: Cells) -> Totals | None:
        """A total may be of all the rows above it, or of those since the last total."""
        since, self.at_last_total = _less(self.sums, self.at_last_total), self.sums
        texts = [cell_at(cells, place) for place in self.places]
        if not self.is_complete or all(
            is_blank(points) or figure(points) is None for points in texts
        ):
            return None
        written = read_figures(self.block, cells, self.places)
        return None if written in (self.sums, since) else written


def _less(figures: Totals, earlier: Totals) -> Totals:
    return tuple(points - old for points, old in zip(figures, earlier, strict=True))
