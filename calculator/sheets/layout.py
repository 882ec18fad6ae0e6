"""Finding a worksheet's headers, and which of the two layouts is under each."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import NamedTuple

from django.utils.functional import cached_property

from calculator.sheets.cells import is_a_unit, is_blank, looks_like_a_figure
from calculator.sheets.columns import (
    ADDED,
    ADDITIONS,
    HEADINGS,
    LABELS,
    POINTS,
    SEATS,
    SIDE_STAKES,
    column_id,
    heads_names,
    says_total,
)
from calculator.sheets.limits import MOST_COLUMNS, MOST_ROWS
from rules.core.messages import Message, Unreadable, quote, say
from rules.games import COLUMNS

Cells = Sequence[str]
Row = tuple[int, Cells]  # with the number that a spreadsheet program shows

LOOK_AHEAD = 20
# In a grid these head no column of its own, and a player may well be called 东 or 飘.
_NO_LABELS = (None, *SEATS, *SIDE_STAKES, *ADDITIONS)
_EMPTY = dict.fromkeys(HEADINGS, "")


class Worksheet(NamedTuple):
    name: str | None  # None for text
    rows: list[Row]


@dataclass
class Block:
    """A header, and the rows down to the next."""

    sheet: str | None
    number: int
    header: Cells
    columns: dict[str, int]
    players: list[int] = field(default_factory=list)  # a grid's columns of figures
    rows: list[Row] = field(default_factory=list)
    repeated: str | None = None  # a column that the header has twice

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
        return self.players or [self.columns[id] for id in POINTS if id in self.columns]

    @property
    def unknown(self) -> list[str]:
        known = {*self.columns.values(), *self.players}
        return [text for index, text in enumerate(self.header) if text and index not in known]

    def is_total(self, cells: Cells) -> bool:
        """A player may be called 合计, and so may a note."""
        if not any(map(says_total, cells)):
            return False
        seated = 0 if self.players else sum(bool(self.cell(cells, id)) for id in SEATS)
        elsewhere = {
            self.columns.get(id)
            for id in ("note", "dealer", "winner", "from", "events", *ADDITIONS, *COLUMNS, *SEATS)
        }
        labels = (text for index, text in enumerate(cells) if index not in elsewhere)
        return any(map(says_total, labels)) or (
            seated < 2 and says_total(next(filter(None, cells)))
        )

    def has_figures_or_players(self, cells: Cells) -> bool:
        """Otherwise it is a title, a remark or a row that was numbered in advance."""
        if not any(cells[1:]) and not looks_like_a_figure(cells[0]):
            return False
        people = (self.columns[id] for id in (*SEATS, "winner") if id in self.columns)
        return any(cell_at(cells, index) for index in chain(self.figures, people))


def cell_at(cells: Cells, index: int) -> str:
    return cells[index] if index < len(cells) else ""


def read_blocks(sheets: list[Worksheet]) -> list[Block]:
    """Raises `Unreadable` where there is no header, or there are too many rows."""
    blocks = [block for sheet in sheets for block in blocks_of(sheet)]
    if not blocks:
        raise Unreadable(_why_no_header(sheets))
    rows = sum(len(block.rows) for block in blocks)
    if rows > MOST_ROWS and rows - _totals_in(blocks) > MOST_ROWS:
        raise Unreadable(say("sheet.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS))
    return blocks


def _totals_in(blocks: list[Block]) -> int:
    return sum(block.is_total(cells) for block in blocks for _, cells in block.rows)


def blocks_of(sheet: Worksheet) -> Iterator[Block]:
    block = None
    for index, (number, cells) in enumerate(sheet.rows):
        if block and not block.rows and all(map(is_a_unit, cells)):
            continue
        header = _full_header(sheet.name, number, cells)
        if not header and (
            not block or (block.players and _may_start_a_grid(block, number, cells))
        ):
            header = _grid_header(sheet, index)
        if header:
            yield from filter(None, [block])
            block = header
        elif block and block.has_figures_or_players(cells):
            block.rows.append((number, (*cells, *_label_above(sheet, index, block))))
    yield from filter(None, [block])


def _label_above(sheet: Worksheet, index: int, block: Block) -> Cells:
    """A grid's 合计 may stand on a line of its own, over its figures."""
    (last, above), (number, cells) = sheet.rows[index - 1], sheet.rows[index]
    label = "".join(above)
    if (
        block.players
        and says_total(label)
        and number == last + 1
        and not block.cell(cells, "number")
    ):
        return [*[""] * (len(block.header) - len(cells)), label]
    return ()


def _full_header(sheet: str | None, number: int, cells: Cells) -> Block | None:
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


def _may_start_a_grid(block: Block, number: int, cells: Cells) -> bool:
    """New names come after a gap or a total, under the same label, or among the old names."""
    names = [text for index in block.players if _may_be_a_name(text := cell_at(cells, index))]
    if len(names) < 2 or looks_like_a_figure(block.cell(cells, "number")):
        return False
    if not set(names).isdisjoint(block.header):
        return True
    last, above = block.rows[-1] if block.rows else (block.number, ())
    relabelled = any(column_id(block.cell(cells, id)) == id for id in block.columns)
    return relabelled or number > last + 1 or block.is_total(above)


def _grid_header(sheet: Worksheet, index: int) -> Block | None:
    """Names, with figures under at least two of them."""
    number, cells = sheet.rows[index]
    rows = sheet.rows[index + 1 : index + LOOK_AHEAD]
    below = [row for _, row in rows if not all(map(is_a_unit, row))]
    named = [place for place, text in enumerate(cells) if _may_be_a_name(text)]
    if len(named) < 2 or any(map(heads_names, cells)) or not below:
        return None
    players = [place for place in named if _holds_figures([cell_at(row, place) for row in below])]
    first = [text for place in players if not is_blank(text := cell_at(below[0], place))]
    written = sum(any(not is_blank(cell_at(row, place)) for row in below) for place in players)
    if written < 2 or not _holds_figures(first) or sum(map(_may_be_a_name, below[0])) >= len(named):
        return None
    ids = {
        id: place
        for place, text in enumerate(cells)
        if (id := column_id(text)) and place not in players
    }
    return (
        None if ids.keys() & {*POINTS, "points"} else Block(sheet.name, number, cells, ids, players)
    )


def _may_be_a_name(text: str) -> bool:
    is_label = column_id(text) not in _NO_LABELS or says_total(text) or text in ADDED
    return not (is_blank(text) or looks_like_a_figure(text) or is_label)


def _holds_figures(texts: list[str]) -> bool:
    numbers = [looks_like_a_figure(text) for text in texts if not is_blank(text)]
    return 2 * sum(numbers) >= len(numbers)


def _why_no_header(sheets: list[Worksheet]) -> Message:
    rows = [row for sheet in sheets for row in sheet.rows[:LOOK_AHEAD]]
    for number, cells in rows:
        ids = set(map(column_id, cells))
        if len(ids & {*SEATS, *POINTS, "winner"}) >= 2:
            missing = tuple(HEADINGS[id] for id in (*SEATS, *POINTS) if id not in ids)
            return say("sheet.columns_missing", row=number, columns=missing)
    return say("sheet.no_header") if rows else say("sheet.empty")
