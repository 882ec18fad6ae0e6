"""The full layout, which is known by its headings."""

from dataclasses import dataclass, field
from itertools import chain

from django.utils.functional import cached_property

from calculator.sheets.cells import figure, looks_like_a_figure
from calculator.sheets.columns import (
    ADDITIONS,
    EXAMPLE_CAST,
    EXAMPLE_NOTE,
    HEADINGS,
    LABELS,
    POINTS,
    SEATS,
    column_id,
    says_house,
    says_total,
)
from calculator.sheets.limits import MOST_COLUMNS
from calculator.sheets.worksheet import Cells, Row, cell_at
from rules.core.messages import quote
from rules.games import COLUMNS

MOST_SUMS_TRIED = 20  # each goes through all the rows above
_EMPTY = dict.fromkeys(HEADINGS, "")


@dataclass(eq=False)
class Block:
    """A header, and the rows down to the next."""

    sheet: str | None
    number: int
    header: Cells
    columns: dict[str, int]
    rows: list[Row] = field(default_factory=list)
    totals: set[int] = field(default_factory=set)  # the numbers of the rows that are no hands
    examples: list[int] = field(default_factory=list)  # the blank sheet's, which are left out
    repeated: str | None = None  # a column that the header has twice
    sums_tried: int = 0

    def cell(self, cells: Cells, id: str) -> str:
        return cell_at(cells, self.columns.get(id, MOST_COLUMNS))

    def named(self, cells: Cells) -> dict[str, str]:
        """A row's text by column, for every column that there can be."""
        size = len(cells)
        return _EMPTY | {id: cells[index] for id, index in self.columns.items() if index < size}

    def heading(self, id: str) -> str:
        return quote(self.cell(self.header, id) or HEADINGS.get(id, id))

    @cached_property
    def figures(self) -> list[int]:
        return [self.columns[id] for id in POINTS if id in self.columns]

    @cached_property
    def fees(self) -> list[int]:
        return [place for place, heading in enumerate(self.header) if says_house(heading)]

    @property
    def unknown(self) -> list[str]:
        known = set(self.columns.values())
        return [text for index, text in enumerate(self.header) if text and index not in known]

    @property
    def hand_rows(self) -> list[Row]:
        return [row for row in self.rows if row[0] not in self.totals]

    def take(self, row: Row, keeps_examples: bool) -> None:
        number, cells = row
        if not self._has_figures_or_players(cells):
            return
        if not keeps_examples and self._is_an_example(cells):
            self.examples.append(number)
            return
        self.rows.append(row)
        if self._is_total(cells):
            self.totals.add(number)

    def _is_an_example(self, cells: Cells) -> bool:
        if self.cell(cells, "note") != EXAMPLE_NOTE:
            return False
        return {self.cell(cells, seat) for seat in SEATS} <= {*EXAMPLE_CAST, ""}

    @cached_property
    def _label_places(self) -> list[int]:
        """Where 合计 is a label. A player may be called that, and so may a note."""
        ids = ("note", "dealer", "winner", "from", "events", "awaiting", *ADDITIONS, *COLUMNS)
        elsewhere = {self.columns.get(id) for id in (*ids, *SEATS)}
        return [place for place in range(len(self.header)) if place not in elsewhere]

    def _is_total(self, cells: Cells) -> bool:
        if any(says_total(cells[place]) for place in self._label_places if place < len(cells)):
            return True
        seated = sum(bool(self.cell(cells, id)) for id in SEATS)
        if not seated and not self.cell(cells, "winner") and self._is_the_sum(cells):
            return True
        return seated < 2 and says_total(next(filter(None, cells)))

    def _is_the_sum(self, cells: Cells) -> bool:
        """A row with no players is a total if its figures say so, whatever its label."""
        self.sums_tried += 1
        if self.sums_tried > MOST_SUMS_TRIED or len(self.rows) < 2:
            return False
        above = [row for _number, row in self.hand_rows[:-1]]
        sums = (sum(figure(cell_at(row, place)) or 0 for row in above) for place in self.figures)
        return all(
            figure(cell_at(cells, place)) == total
            for place, total in zip(self.figures, sums, strict=True)
        )

    def _has_figures_or_players(self, cells: Cells) -> bool:
        """Otherwise it is a title, a remark or a row that was numbered in advance."""
        if not any(cells[1:]) and not looks_like_a_figure(cells[0]):
            return False
        people = (self.columns[id] for id in (*SEATS, "winner") if id in self.columns)
        return any(cell_at(cells, index) for index in chain(self.figures, people))


def full_header(sheet: str | None, number: int, cells: Cells) -> Block | None:
    ids = list(map(column_id, cells))
    if "points" in ids:  # each seat followed by its own 得分
        ids = [
            f"{before}_points" if id == "points" and before in SEATS else id
            for before, id in zip([None, *ids], ids, strict=False)
        ]
    if set(POINTS).isdisjoint(ids):
        return None
    if sum(seat in ids and points in ids for seat, points in zip(SEATS, POINTS, strict=True)) < 2:
        return None
    block = Block(sheet, number, cells, {id: ids.index(id) for id in ids if id})
    read = [id for id in ids if id and id not in (*LABELS, "points")]
    block.repeated = next((id for id in read if read.count(id) > 1), None)
    return block
