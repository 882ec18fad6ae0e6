"""Lines of text as rows of cells. A stray quote spoils no other line, and takes no extra time."""

import csv
import re
from collections.abc import Iterator

from calculator.sheets.cells import figure
from calculator.sheets.columns import column_id
from calculator.sheets.files.keeping import TOO_LARGE
from calculator.sheets.limits import LAST_ROW
from calculator.sheets.worksheet import Row
from rules.core.messages import Unreadable

SPACES = "\u3000 "
SEPARATORS = "\t;,；，、" + SPACES  # of two that do equally well, the first is taken
LONGEST_CELL_IN_LINES = 50
LOOK_AHEAD, MOST_CHOICES, FIRST_LINES, LONGEST_LINE = 12, 2000, 4, 2000


def rows_in(text: str) -> Iterator[Row]:
    """A paste may hold several tables, so the separator is chosen again wherever one may begin."""
    # Excel hides a first line that names the separator, and counts its rows from the next.
    text = re.sub(r"\Asep=.\n", "", text)
    end = text.find("\n", len(text.rstrip(SEPARATORS + '"\n')))
    lines = text[: end if end >= 0 else None].split("\n", LAST_ROW)
    if len(lines) > LAST_ROW:
        raise Unreadable(TOO_LARGE)
    number = start = width = choices = 0
    separator = SEPARATORS[0]
    while start < len(lines):
        line = lines[start]
        is_like_the_last = line.count(separator) + 1 >= width > 2
        is_plain = start >= FIRST_LINES and separator in line and re.search(r"\d", line)
        may_begin = not (is_like_the_last or is_plain)
        if may_begin and line.strip(separator) and (choices := choices + 1) < MOST_CHOICES:
            separator = _separator(lines[start : start + LOOK_AHEAD], separator)
        cells, used = _record(lines, start, separator, width)
        number, start, width = number + 1, start + used, len(cells) or width
        yield number, cells


def _separator(lines: list[str], earlier: str) -> str:
    """Of those in the first line, the one that cuts out most figures and known headings."""
    filled = [line[:LONGEST_LINE] for line in lines if line]

    def worth(separator: str) -> tuple[int, bool]:
        having = [line for line in filled if separator in line and separator in filled[0]]
        cells = (cell for line in having for cell in _record([line], 0, separator, 0)[0])
        return sum(map(_worth, cells)), bool(having) and separator not in SPACES

    return max((earlier, *SEPARATORS), key=worth)


def _worth(cell: str) -> int:
    return sum(map(str.isdigit, cell)) if figure(cell) is not None else bool(column_id(cell))


def _record(lines: list[str], start: int, separator: str, width: int) -> tuple[list[str], int]:
    """A row's cells, and how many lines it takes. `width` is that of the row before."""
    line, cells = lines[start], _parsed(lines[start : start + 1], separator)
    if '"' not in line:
        return cells or [], 1
    as_typed = [cell.strip() for cell in line.split(separator)]
    if cells is not None:
        # Two ditto marks in a line would be taken for the quotes around one cell.
        has_dittos = as_typed.count('"') > 1 and len(cells) < len(as_typed) == width
        return (as_typed if has_dittos else cells), 1
    for end in range(start + 1, min(start + LONGEST_CELL_IN_LINES, len(lines))):
        if _is_a_row_like(lines[end].split(separator), as_typed):
            break
        if '"' in lines[end] and (cells := _parsed(lines[start : end + 1], separator)):
            return cells, end + 1 - start
    return [cell.strip('"') or cell for cell in as_typed], 1


def _parsed(lines: list[str], separator: str) -> list[str] | None:
    text = "\n".join(lines)
    try:
        return next(csv.reader([text], delimiter=separator, skipinitialspace=True, strict=True), [])
    except csv.Error:
        return None


def _is_a_row_like(cells: list[str], first: list[str]) -> bool:
    """Otherwise it is the rest of a cell that has a line break in it."""
    has_digits = sum(any(map(str.isdigit, cell)) for cell in cells if '"' not in cell) > 1
    was_a_row = sum(any(map(str.isdigit, cell)) for cell in first) > 1
    return has_digits and was_a_row and len(cells) >= len(first) - 1
