"""An .xls, as xlrd reports it."""

from collections.abc import Iterator
from io import StringIO
from typing import Any

import xlrd  # type: ignore[import-untyped]

from calculator.sheets.files.keeping import Filled, Keeper, as_shown
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Unreadable, say

# An .xlsx with a password is wrapped in a file of this older kind.
_LOCKED_XLSX = "EncryptedPackage".encode("utf-16-le")
LAST_DATE = 2_958_465


def read(content: bytes) -> list[Worksheet]:
    try:
        book = xlrd.open_workbook(
            file_contents=content, logfile=StringIO(), formatting_info=True, ragged_rows=True
        )
    except xlrd.XLRDError as error:
        is_locked = "encrypted" in str(error) or _LOCKED_XLSX in content
        raise Unreadable(say("sheet.locked") if is_locked else say("sheet.damaged")) from None
    keeper = Keeper()
    return [
        keeper.fill_down(
            keeper.worksheet(sheet.name, bool(sheet.visibility), _rows(sheet)),
            ((column, top + 1, bottom) for top, bottom, column, _end in sheet.merged_cells),
        )
        for sheet in book.sheets()
    ]


def _rows(sheet: Any) -> Iterator[Filled]:
    for number, cells in enumerate(sheet.get_rows(), start=1):
        filled = ((column, cell) for column, cell in enumerate(cells) if cell.value != "")
        yield number, {column: _text(cell, sheet.book.datemode) for column, cell in filled}


def _text(cell: Any, date_mode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
    if cell.ctype == xlrd.XL_CELL_DATE and 0 <= cell.value <= LAST_DATE:
        moment = xlrd.xldate_as_datetime(cell.value, date_mode)
        return as_shown(moment if cell.value >= 1 else moment.time())
    return as_shown(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)
