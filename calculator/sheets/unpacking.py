"""A process that turns a workbook on its input into JSON Lines: a sheet's name, then its rows.

It is apart because the reader lays out every cell up to the last, so that a 5 KB file can ask
for gigabytes, and because running out of memory there cannot be caught.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime, time
from io import BytesIO

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, PasswordError

from calculator.sheets.limits import LAST_ROW, MOST_COLUMNS, limit_this_process

MEGABYTES, SECONDS = 380, 60
DAMAGED, LOCKED, TOO_LARGE = 3, 4, 5


def main() -> int:
    limit_this_process(MEGABYTES, SECONDS)
    try:
        book = CalamineWorkbook.from_filelike(BytesIO(sys.stdin.buffer.read()))
        for name in book.sheet_names:
            sheet = book.get_sheet_by_name(name)
            if sheet.end and (sheet.end[0] >= LAST_ROW or sheet.end[1] >= MOST_COLUMNS):
                return TOO_LARGE
            print(json.dumps(name))
            sys.stdout.writelines(json.dumps(row) + "\n" for row in _rows(sheet))
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except CalamineError:
        return DAMAGED
    except BaseException as error:  # the reader's own panics are no Exception
        return TOO_LARGE if "capacity" in str(error) else DAMAGED
    return 0


def _rows(sheet: CalamineSheet) -> Iterator[tuple[int, list[str]]]:
    """Cells that are merged downwards hold their text in each of their rows, as they seem to."""
    if not sheet.start or not sheet.end:
        return
    merged = defaultdict(list)
    for (top, column), (bottom, _) in sheet.merged_cell_ranges or ():
        merged[top].append((column, bottom))
    carried: dict[int, tuple[str, int]] = {}
    for index, row in enumerate(sheet.iter_rows()):
        if not any(cell != "" for cell in row):
            continue
        cells = [""] * (sheet.end[1] + 1 - len(row)) + list(map(_text, row))
        carried |= {
            column: (cells[column], bottom)
            for column, bottom in merged.get(index, ())
            if column < len(cells)
        }
        for column, (text, bottom) in carried.items():
            cells[column] = text if index <= bottom else cells[column]
        yield index + 1, cells


def _text(cell: object) -> str:
    if isinstance(cell, float):
        return f"{cell:.15g}"  # as a spreadsheet shows it: 8 for 8.0, and 0.3 for 0.1 + 0.2
    return str(cell.date() if isinstance(cell, datetime) and cell.time() == time() else cell)


if __name__ == "__main__":
    sys.exit(main())
