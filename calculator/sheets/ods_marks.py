"""What the reader does not give of an .ods: merged cells, and formulas that have no result.

This is imported without Django.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import IO
from xml.parsers import expat
from zipfile import ZipFile

from calculator.sheets.limits import MEGABYTE, MOST_COLUMNS
from calculator.sheets.xlsx_repair import NO_RESULT

Place = tuple[int, int]  # a row and a column, from 0


@dataclass
class Marks:
    merged: list[tuple[Place, Place]] = field(default_factory=list)
    errors: dict[int, dict[int, str]] = field(default_factory=dict)  # by row, and then by column


class _Scan:
    def __init__(self) -> None:
        self.by_sheet: dict[str, Marks] = defaultdict(Marks)
        self.marks = Marks()
        self.row = self.next_row = self.column = 0

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self.marks, self.next_row = self.by_sheet[attributes.get("table:name", "")], 0
        elif tag == "table:table-row":
            self.row, self.column = self.next_row, 0
            self.next_row += int(attributes.get("table:number-rows-repeated", 1))
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            self._cell(attributes)
            self.column += int(attributes.get("table:number-columns-repeated", 1))

    def _cell(self, attributes: dict[str, str]) -> None:
        row, column = self.row, self.column
        if (rows := int(attributes.get("table:number-rows-spanned", 1))) > 1:
            self.marks.merged.append(((row, column), (row + rows - 1, column)))
        is_error = attributes.get("calcext:value-type") == "error"
        has_no_result = "table:formula" in attributes and "office:value-type" not in attributes
        if is_error or has_no_result:
            end = column + int(attributes.get("table:number-columns-repeated", 1))
            cells = dict.fromkeys(range(column, min(end, MOST_COLUMNS)), NO_RESULT)
            self.marks.errors.setdefault(row, {}).update(cells)


def marks_in(source: IO[bytes]) -> dict[str, Marks]:
    """By worksheet. The file is gone through a second time only if it has any."""
    book, scan = ZipFile(source), _Scan()
    if "content.xml" in book.namelist() and _may_have_marks(book):
        parser = expat.ParserCreate()
        parser.StartElementHandler = scan.start
        with book.open("content.xml") as content:
            parser.ParseFile(content)
    return scan.by_sheet


def _may_have_marks(book: ZipFile) -> bool:
    tail = b""
    with book.open("content.xml") as content:
        while chunk := content.read(MEGABYTE):
            if any(
                mark in tail + chunk for mark in (b"rows-spanned", b"table:formula", b'"error"')
            ):
                return True
            tail = chunk[-20:]
    return False
