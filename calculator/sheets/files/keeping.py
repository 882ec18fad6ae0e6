"""Gathering a file's cells into worksheets, within the limits."""

import re
from collections.abc import Iterable, Mapping
from datetime import datetime, time

from calculator.sheets.limits import LAST_ROW, MOST_CELLS, MOST_COLUMNS, MOST_ROWS
from calculator.sheets.worksheet import Row, Worksheet, cell_at, column_letter
from rules.core.messages import Unreadable, quote, say

TOO_LARGE = say("sheet.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
NO_RESULT = "=…"  # stands for a formula that its program never worked out
MOST_STRAYS = 20  # with more, it is the worksheet that is too large
LONGEST_GAP = 10_000  # empty rows. What comes after more is a stray
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\u200b\ufffe\uffff]")

Filled = tuple[int, Mapping[int, str]]  # a row's number, and its texts by column
Merge = tuple[int, int, int]  # a column, and the numbers of the first and last rows


class Keeper:
    """Keeps the rows that have anything in them, and each text only once."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {"": ""}
        self.rows = self.cells = 0

    def text(self, rows: Iterable[Row]) -> Worksheet:
        kept: list[Row] = [
            (number, cells) for number, raw in rows if (cells := self._kept(list(raw)))
        ]
        return Worksheet(None, kept)

    def worksheet(self, name: str, is_hidden: bool, rows: Iterable[Filled]) -> Worksheet:
        """Cells that lie far from the rest are left out, and named."""
        sheet, last = Worksheet(_CONTROL.sub("", name), [], is_hidden), 0
        strays: list[str] = []
        for number, texts in rows:
            edge = MOST_COLUMNS if number <= min(LAST_ROW, last + LONGEST_GAP) else 0
            strays += (f"{column_letter(x)}{number}" for x in texts if x >= edge)
            if len(strays) > MOST_STRAYS:
                return Worksheet(sheet.name, [], is_hidden, [TOO_LARGE])
            width = max((column + 1 for column in texts if column < edge), default=0)
            if cells := self._kept([texts.get(column, "") for column in range(width)]):
                sheet.rows.append((last := number, cells))
        if strays:
            sheet.left_out.append(say("shape.stray_cells", cells=quote(" ".join(strays))))
        return sheet

    def fill_down(self, sheet: Worksheet, merges: Iterable[Merge]) -> Worksheet:
        """Cells that are merged downwards hold their text in each row, as they seem to."""
        places = {number: place for place, (number, _) in enumerate(sheet.rows)}
        for column, first, last in merges:
            start = places.get(first, len(sheet.rows))
            for place in range(start + 1, len(sheet.rows)):
                number, cells = sheet.rows[place]
                if number > last or not (text := cell_at(sheet.rows[start][1], column)):
                    break
                padded = [*cells, *[""] * (column + 1 - len(cells))]
                sheet.rows[place] = (number, (*padded[:column], text, *padded[column + 1 :]))
                self._count(len(padded) - len(cells) or 1)
        return sheet

    def _kept(self, cells: list[str]) -> tuple[str, ...]:
        while cells and not cells[-1].strip():
            cells.pop()
        self.rows += bool(cells)
        # Titles, headers and totals are rows too. The shape counts the hands exactly.
        if len(cells) > MOST_COLUMNS or self.rows > 1.2 * MOST_ROWS:
            raise Unreadable(TOO_LARGE)
        self._count(len(cells))
        texts = self.texts
        for cell in cells:
            if cell not in texts:
                texts[cell] = _CONTROL.sub("", cell).strip()
        return tuple(map(texts.__getitem__, cells))

    def _count(self, cells: int) -> None:
        self.cells += cells
        if self.cells > MOST_CELLS:
            raise Unreadable(TOO_LARGE)


def as_shown(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # 8 for 8.0, and 0.3 for 0.1 + 0.2
    return str(value.date() if isinstance(value, datetime) and value.time() == time() else value)
