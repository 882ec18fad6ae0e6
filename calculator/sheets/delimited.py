"""Lines of text as rows of cells. A stray quote spoils no other line, and takes no extra time."""

import csv
from collections.abc import Iterator

from calculator.sheets.worksheet import Row

LONGEST_CELL_IN_LINES = 50


def split(lines: list[str], separator: str) -> Iterator[Row]:
    number = start = width = 0
    while start < len(lines):
        cells, used = _record(lines, start, separator, width)
        number, start, width = number + 1, start + used, len(cells) or width
        yield number, cells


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
