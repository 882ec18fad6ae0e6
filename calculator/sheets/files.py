"""From a file's bytes to its worksheets' rows, as text."""

import json
import re
import subprocess
import sys
from collections.abc import Iterable
from io import BytesIO
from tempfile import TemporaryFile
from zipfile import BadZipFile, ZipFile

from calculator.scoring.records.decoding import to_text
from calculator.sheets import unpacking
from calculator.sheets.delimited import split
from calculator.sheets.limits import (
    LARGEST_FILE,
    LARGEST_UNPACKED,
    LAST_ROW,
    MEGABYTE,
    MOST_CELLS,
    MOST_COLUMNS,
    MOST_ROWS,
)
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import tables_of
from calculator.sheets.worksheet import Row, Worksheet
from rules.core.messages import Message, Unreadable, quote, say

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
SEPARATORS = ",\t;，； "
TOO_HEAVY = say("sheet.too_heavy", megabytes=LARGEST_FILE // MEGABYTE)
TOO_LARGE = say("sheet.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufeff\u200b\ufffe\uffff]")


def read_file(content: bytes) -> list[Worksheet]:
    """Raises `Unreadable`."""
    if len(content) > LARGEST_FILE:
        raise Unreadable(TOO_HEAVY)
    if content.startswith((ZIP, OLD_EXCEL)):
        return _workbook(content)
    if (text := to_text(content)) is None:
        raise Unreadable(say("sheet.not_a_sheet"))
    # Excel hides a first line that names the separator, and counts its rows from the next.
    lines = re.sub(r"\Asep=.\n", "", text).rstrip(SEPARATORS + '"\n').split("\n", LAST_ROW)
    if len(lines) > LAST_ROW:
        raise Unreadable(TOO_LARGE)
    lines[-1] = _last_line(text, lines)
    separator = max(SEPARATORS, key=lambda separator: _columns_found(lines, separator))
    return [Worksheet(None, _Keeper().keep(split(lines, separator)))]


def _last_line(text: str, lines: list[str]) -> str:
    """Whole again, after the empty rows that follow it were cut off."""
    return text[text.rfind(lines[-1]) :].partition("\n")[0]


def _columns_found(lines: list[str], separator: str) -> tuple[bool, bool, int]:
    """How well the first lines read with this separator."""
    rows = [row for row in split([line[:5000] for line in lines[:100]], separator) if any(row[1])]
    trimmed: list[Row] = [(number, [cell.strip() for cell in cells]) for number, cells in rows]
    for table in tables_of(Worksheet(None, trimmed), 0, Roles()):
        if isinstance(table, Block):
            return True, True, len(table.columns)
        return False, table.adds_up, len(table.stretch.header)
    return False, False, 0


class _Keeper:
    """Keeps the rows that have anything in them, within the limits, and each text only once."""

    def __init__(self) -> None:
        self.texts: dict[str, str] = {"": ""}
        self.rows = self.cells = 0

    def keep(self, rows: Iterable[Row]) -> list[Row]:
        return [(number, cells) for number, raw in rows if (cells := self._cells(list(raw)))]

    def _cells(self, cells: list[str]) -> tuple[str, ...]:
        while cells and not cells[-1].strip():
            cells.pop()
        self.rows, self.cells = self.rows + bool(cells), self.cells + len(cells)
        # Titles, headers and totals are rows too. The layout counts the hands exactly.
        if len(cells) > MOST_COLUMNS or self.cells > MOST_CELLS or self.rows > 1.2 * MOST_ROWS:
            raise Unreadable(TOO_LARGE)
        texts = self.texts
        for cell in cells:
            if cell not in texts:
                texts[cell] = _CONTROL.sub("", cell).strip()
        return tuple(map(texts.__getitem__, cells))


def _workbook(content: bytes) -> list[Worksheet]:
    if content.startswith(ZIP) and _unpacked_size(content) > LARGEST_UNPACKED:
        raise Unreadable(TOO_LARGE)
    with TemporaryFile() as source:
        source.write(content)
        source.seek(0)
        command = [sys.executable, "-P", "-m", unpacking.__name__]
        with subprocess.Popen(
            command, stdin=source, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        ) as child:
            try:
                sheets = _received(child.stdout or ())
            except Unreadable:
                child.kill()
                raise
    reasons = {unpacking.DAMAGED: say("sheet.damaged"), unpacking.LOCKED: say("sheet.locked")}
    if child.returncode:
        raise Unreadable(reasons.get(child.returncode, TOO_LARGE))
    return sheets


def _received(lines: Iterable[bytes]) -> list[Worksheet]:
    sheets, keeper, size = [], _Keeper(), 0
    for line in lines:
        # One long text can be named by every cell.
        if (size := size + len(line)) > 6 * LARGEST_FILE:
            raise Unreadable(TOO_LARGE)
        if not line.endswith(b"\n"):
            break  # the process was ended, and its exit status says why
        match json.loads(line):
            case {"name": name, "hidden": is_hidden}:
                sheets.append(Worksheet(_CONTROL.sub("", name), [], is_hidden))
            case {"left_out": part, "where": where}:
                sheets[-1].left_out.append(_left_out(part, where))
            case row:
                sheets[-1].rows.extend(keeper.keep([row]))
    return sheets


def _left_out(part: str, where: str) -> Message:
    if part == unpacking.STRAY_CELLS:
        return say("shape.stray_cells", cells=quote(where))
    return TOO_LARGE if part == unpacking.LARGE_SHEET else say("shape.damaged_sheet")


def _unpacked_size(content: bytes) -> int:
    try:
        return sum(member.file_size for member in ZipFile(BytesIO(content)).infolist())
    except (BadZipFile, ValueError, NotImplementedError):
        raise Unreadable(say("sheet.damaged")) from None
