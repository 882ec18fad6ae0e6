"""An .xlsx, as openpyxl reports it.

`load_workbook` gives either formulas or their results, and merged cells only if it holds every
cell in memory. Its parts give all three in one pass, so they are used here and its version is held.
"""

import warnings
from collections.abc import Iterator
from contextlib import suppress
from io import BytesIO
from typing import Any
from xml.etree.ElementTree import Element, ParseError, iterparse

from openpyxl.reader.excel import ExcelReader
from openpyxl.styles.stylesheet import apply_stylesheet
from openpyxl.utils.escape import unescape
from openpyxl.worksheet._reader import FORMULA_TAG, ROW_TAG, WorkSheetParser
from openpyxl.worksheet.cell_range import CellRange
from openpyxl.xml.constants import SHEET_MAIN_NS

from calculator.sheets.files.keeping import NO_RESULT, Filled, Keeper, Merge, as_shown
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import say

MERGE_TAG = f"{{{SHEET_MAIN_NS}}}mergeCell"
_MAY_BE_NO_RESULT = "\N{INVISIBLE PLUS}0"


def read(content: bytes) -> list[Worksheet]:
    with warnings.catch_warnings(action="ignore"):  # of all that it would lose on saving
        book = ExcelReader(BytesIO(content), read_only=True, keep_links=False)
        book.read_manifest()
        book.read_strings()
        book.read_workbook()
        # Other programs write styles that it refuses. Dates are then read as numbers of days.
        with suppress(TypeError, ValueError, IndexError):
            apply_stylesheet(book.archive, book.wb)
        keeper = Keeper()
        return [_Page(book).read(about, x.target, keeper) for about, x in book.parser.find_sheets()]


class _Page:
    def __init__(self, book: Any) -> None:
        self.book, self.has_results = book, False
        self.merges: list[Merge] = []
        self.parser: Any = WorkSheetParser(
            BytesIO(), book.shared_strings, True, book.wb.epoch, book.wb._date_formats
        )

    def read(self, about: Any, part: str, keeper: Keeper) -> Worksheet:
        """One that is damaged is left out, and does not hide the others."""
        try:
            sheet = keeper.worksheet(about.name, about.state != "visible", self._rows(part))
        except (KeyError, IndexError, ParseError):
            return Worksheet(about.name, [], left_out=[say("shape.damaged_sheet")])
        self._settle_zeros(sheet)
        return keeper.fill_down(sheet, self.merges)

    def _rows(self, part: str) -> Iterator[Filled]:
        for _event, element in iterparse(self.book.archive.open(part)):
            if element.tag == ROW_TAG:
                number, cells = self.parser.parse_row(element)
                self.parser.row_dimensions.clear()
                texts = zip(cells, map(self._text, cells, element), strict=True)
                yield number, {cell["column"] - 1: text for cell, text in texts if text}
                element.clear()
            elif element.tag == MERGE_TAG:
                area = CellRange(element.attrib["ref"])
                self.merges.append((area.min_col - 1, area.min_row, area.max_row))

    def _text(self, cell: dict[str, Any], element: Element) -> str:
        value = cell["value"]
        if element.find(FORMULA_TAG) is not None:
            if value is None and cell["data_type"] != "str":
                return NO_RESULT
            if value == 0:
                return _MAY_BE_NO_RESULT
            self.has_results |= isinstance(value, int | float)
        if isinstance(value, str):
            return str(unescape(value)) if "_x" in value else value
        return "" if value is None else as_shown(value)

    def _settle_zeros(self, sheet: Worksheet) -> None:
        """Some programs store a 0 for every formula, and ask Excel to work them out."""
        asks = b'fullCalcOnLoad="1"' in self.book.archive.read(self.book.parser.workbook_part_name)
        zero = NO_RESULT if asks and not self.has_results else "0"
        for place, (number, cells) in enumerate(sheet.rows):
            if _MAY_BE_NO_RESULT in cells:
                texts = (zero if text == _MAY_BE_NO_RESULT else text for text in cells)
                sheet.rows[place] = (number, tuple(texts))
