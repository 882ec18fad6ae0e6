"""A process that turns a workbook on its input into JSON Lines: a sheet's name, then its rows,
and any part of it that is left out.

It is apart because the reader lays out every cell up to the last, so that a 5 KB file can ask
for gigabytes, and because running out of memory there cannot be caught.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time
from heapq import merge
from io import BytesIO
from itertools import groupby
from operator import itemgetter
from typing import IO

from python_calamine import (
    CalamineError,
    CalamineSheet,
    CalamineWorkbook,
    PasswordError,
    SheetVisibleEnum,
)

from calculator.sheets.limits import LAST_ROW, MOST_COLUMNS, limit_this_process
from calculator.sheets.ods_marks import Marks, marks_in
from calculator.sheets.worksheet import column_letter
from calculator.sheets.xlsx_repair import repaired

MEGABYTES, SECONDS = 380, 60
DAMAGED, LOCKED, TOO_LARGE = 3, 4, 5
STRAY_CELLS, LARGE_SHEET, DAMAGED_SHEET = ("cells", "large", "damaged")
MOST_STRAYS = 20  # with more, it is the worksheet that is too large
BAD_ROW = "#VALUE!"

Rows = Iterator[tuple[int, list[str]]]  # from 0


def main() -> int:
    limit_this_process(MEGABYTES, SECONDS)
    try:
        lines = _lines(BytesIO(sys.stdin.buffer.read()))
        sys.stdout.writelines(json.dumps(line) + "\n" for line in lines)
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except CalamineError:
        return DAMAGED
    except BaseException as error:  # the reader's own panics are no Exception
        return TOO_LARGE if "capacity" in str(error) else DAMAGED
    return 0


def _lines(source: IO[bytes]) -> Iterator[object]:
    marks: dict[str, Marks] = {}
    strays: dict[str, list[str]] = {}
    if source.read(2) == b"PK":
        marks = marks_in(source)
        source, strays = repaired(source)
    source.seek(0)
    book = CalamineWorkbook.from_filelike(source)
    for about in book.sheets_metadata:
        yield {"name": about.name, "hidden": about.visible != SheetVisibleEnum.Visible}
        yield from _sheet(book, about.name, strays.get(about.name, []), marks.get(about.name))


def _sheet(
    book: CalamineWorkbook, name: str, strays: list[str], marks: Marks | None
) -> Iterator[object]:
    """A worksheet that cannot be read is left out, and does not hide the others."""
    try:
        sheet = book.get_sheet_by_name(name)
    except CalamineError:
        yield {"left_out": DAMAGED_SHEET, "where": ""}
        return
    marks = marks or Marks(list(sheet.merged_cell_ranges or ()))
    rows = _with_errors(_filled_down(_rows(sheet), marks), marks)
    if sheet.end and (sheet.end[0] >= LAST_ROW or sheet.end[1] >= MOST_COLUMNS):
        rows = iter(_within_limits(rows, strays))
    if len(strays) > MOST_STRAYS:
        yield {"left_out": LARGE_SHEET, "where": ""}
        return
    if strays:
        yield {"left_out": STRAY_CELLS, "where": " ".join(strays)}
    yield from ((index + 1, cells) for index, cells in rows)


def _within_limits(rows: Rows, strays: list[str]) -> list[tuple[int, list[str]]]:
    kept = []
    for index, cells in rows:
        edge = MOST_COLUMNS if index < LAST_ROW else 0
        far = (column for column in range(edge, len(cells)) if cells[column])
        strays += (f"{column_letter(column)}{index + 1}" for column in far)
        if len(strays) > MOST_STRAYS:
            break
        kept.append((index, cells[:edge]))
    return kept


def _rows(sheet: CalamineSheet) -> Rows:
    if not sheet.start or not sheet.end:
        return
    rows, width = sheet.iter_rows(), sheet.end[1] + 1
    for index in range(sheet.end[0] + 1):
        try:
            row = next(rows, [])
        except (OverflowError, ValueError):  # a date that there cannot be
            row = [BAD_ROW] * (width - sheet.start[1])
        if any(cell != "" for cell in row):
            yield index, [""] * (width - len(row)) + list(map(_text, row))


def _filled_down(rows: Rows, marks: Marks) -> Rows:
    """Cells that are merged downwards hold their text in each of their rows, as they seem to."""
    merged = defaultdict(list)
    for (top, column), (bottom, _) in marks.merged:
        merged[top].append((column, bottom))
    carried: dict[int, tuple[str, int]] = {}
    for index, cells in rows:
        carried |= {
            column: (cells[column], bottom)
            for column, bottom in merged.get(index, ())
            if column < len(cells)
        }
        for column, (text, bottom) in carried.items():
            cells[column] = text if index <= bottom else cells[column]
        yield index, cells


def _with_errors(rows: Rows, marks: Marks) -> Rows:
    only_errors: Rows = ((index, []) for index in sorted(marks.errors))
    for index, alike in groupby(merge(rows, only_errors, key=itemgetter(0)), key=itemgetter(0)):
        _, cells = next(alike)
        for column, text in marks.errors.get(index, {}).items():
            cells += [""] * (column + 1 - len(cells))
            cells[column] = cells[column] or text
        yield index, cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 8 for 8.0, and 0.3 for 0.1 + 0.2
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)


if __name__ == "__main__":
    sys.exit(main())
