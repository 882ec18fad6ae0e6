"""Writing workbooks. Whatever a player is called, it is text."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from io import BytesIO
from typing import Any

from xlsxwriter import Workbook  # type: ignore[import-untyped]

from calculator.sheets.columns import HEADINGS, WRITTEN

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@contextmanager
def workbook(output: BytesIO) -> Iterator[Any]:
    """Rows must be written in order, as each leaves memory at once."""
    with Workbook(output, {"constant_memory": True}) as book:
        yield book


def write_row(
    sheet: Any, number: int, cells: Iterable[object], look: Any = None, start: int = 0
) -> None:
    for column, cell in enumerate(cells, start):
        if isinstance(cell, str):
            # The library takes text in these tags for its own markup.
            if cell.startswith("<r>") and cell.endswith("</r>"):
                cell += " "
            if cell:
                sheet.write_string(number, column, cell, look)
        elif cell is not None:
            sheet.write_number(number, column, cell, look)


def add_list(book: Any, name: str, header: Sequence[str], rows: Iterable[Iterable[object]]) -> Any:
    sheet = book.add_worksheet(name)
    sheet.set_column(0, len(header) - 1, 12)
    sheet.freeze_panes(1, 0)
    write_row(sheet, 0, header, book.add_format({"bold": True}))
    for number, row in enumerate(rows, start=1):
        write_row(sheet, number, row)
    return sheet


def add_hands(
    book: Any,
    rows: Iterable[Mapping[str, object]],
    without: Sequence[str] = (),
    more: Sequence[str] = (),
) -> Any:
    """A worksheet in the full layout."""
    ids = [id for id in (*WRITTEN, *more) if id not in without]
    return add_list(book, "对局", [HEADINGS[id] for id in ids], (map(row.get, ids) for row in rows))
