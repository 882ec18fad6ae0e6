"""Readies an .xlsx for the reader, which would drop errors and choke on far or odd cells.

This is imported without Django.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from tempfile import TemporaryFile
from typing import IO
from xml.etree import ElementTree
from zipfile import ZIP_DEFLATED, ZipFile

from calculator.sheets.limits import LAST_ROW, MEGABYTE, MOST_COLUMNS

NO_RESULT = "=…"
LONGEST_GAP = 10_000  # empty rows. What comes after more is a stray

_CELL = re.compile(rb"<((?:\w+:)?)c\b([^>]*?)(?:/>|>(.*?)</\1c>)", re.DOTALL)
_PLACE = re.compile(rb'\br="([A-Z]+)(\d+)"')
_VALUE = re.compile(rb"<(?:\w+:)?v\b[^>/]*>([^<]+)<")
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >/]")
_ROW_NUMBER = re.compile(rb'row r="(\d+)"')
# An error, a date as text, a number too large for a date, or a column past the last that is read.
_ODD = (b't="e"', b't="d"', b"</f>", b":f>", b"<f ", b":f ")
_ODD_CELL = re.compile(rb'c r="(?:[A-Z]{3}|[G-Z][A-Z])\d|v>-?(?:\d{9}|[\d.]+[Ee]\+?\d)')


@dataclass
class Mending:
    """One worksheet's."""

    never_computed: bool  # its program stored a 0 for each formula, for Excel to replace
    strays: list[str] = field(default_factory=list)
    last_row: int = 0

    def mend(self, cell: re.Match[bytes]) -> bytes:
        prefix, attributes, inner = cell[1], cell[2], cell[3] or b""
        place = _PLACE.search(attributes)
        if not inner or not place:
            return cell[0]
        if self._is_stray(place[1].decode(), int(place[2])):
            self.strays.append((place[1] + place[2]).decode())
            return b""
        if (text := self._text_for(attributes, inner)) is not None:
            parts = {b"p": prefix, b"place": place[0], b"text": text}
            return b'<%(p)sc %(place)s t="str"><%(p)sv>%(text)s</%(p)sv></%(p)sc>' % parts
        # Without its style, a number that no date can hold is read as the number that it is.
        return re.sub(rb' s="\d+"', b"", cell[0], count=1) if _ODD_CELL.search(inner) else cell[0]

    def _is_stray(self, letters: str, row: int) -> bool:
        column = sum((ord(letter) - 64) * 26**power for power, letter in enumerate(letters[::-1]))
        if column > MOST_COLUMNS or row > min(LAST_ROW, self.last_row + LONGEST_GAP):
            return True
        self.last_row = row
        return False

    def _text_for(self, attributes: bytes, inner: bytes) -> bytes | None:
        value = _VALUE.search(inner)
        if value and (b't="e"' in attributes or b't="d"' in attributes):
            return value[1]
        is_empty_text = b't="str"' in attributes
        if _FORMULA.search(inner) and not is_empty_text and (not value or self.never_computed):
            return NO_RESULT.encode()
        return None


def repaired(source: IO[bytes]) -> tuple[IO[bytes], dict[str, list[str]]]:
    """The workbook, and the cells that were left out of each worksheet, by its name."""
    book = ZipFile(source)
    parts = {part: name for part, name in _worksheets(book) if _needs_mending(book, part)}
    if not parts:
        return source, {}
    recomputes = b'fullCalcOnLoad="1"' in book.read("xl/workbook.xml")
    mendings = {part: Mending(recomputes and _has_only_zeros(book, part)) for part in parts}
    copy = TemporaryFile()  # noqa: SIM115
    with ZipFile(copy, "w", ZIP_DEFLATED, compresslevel=1) as mended:
        for part in book.namelist():
            with mended.open(part, "w") as member:
                for chunk in _chunks(book, part):
                    member.write(_CELL.sub(mendings[part].mend, chunk) if part in parts else chunk)
    return copy, {parts[part]: mending.strays for part, mending in mendings.items()}


def _worksheets(book: ZipFile) -> Iterator[tuple[str, str]]:
    """Each one's part of the file, and its name. Another kind of workbook has none."""
    if not {"xl/workbook.xml", "xl/_rels/workbook.xml.rels"} <= set(book.namelist()):
        return
    links = ElementTree.fromstring(book.read("xl/_rels/workbook.xml.rels"))
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    for sheet in ElementTree.fromstring(book.read("xl/workbook.xml")).iterfind(".//{*}sheet"):
        id = next((value for name, value in sheet.items() if name.endswith("}id")), None)
        part = "xl/" + targets.get(id, "").removeprefix("/").removeprefix("xl/")
        if part in book.namelist():
            yield part, sheet.get("name", "")


def _chunks(book: ZipFile, part: str) -> Iterator[bytes]:
    """Cut between rows."""
    rest = b""
    with book.open(part) as member:
        while more := member.read(MEGABYTE):
            whole, end, rest = (rest + more).rpartition(b"row>")
            yield whole + end
    yield rest


def _needs_mending(book: ZipFile, part: str) -> bool:
    last = 0
    for chunk in _chunks(book, part):
        if any(mark in chunk for mark in _ODD) or _ODD_CELL.search(chunk):
            return True
        for row in map(int, _ROW_NUMBER.findall(chunk)):
            if row > min(LAST_ROW, last + LONGEST_GAP):
                return True
            last = row
    return False


def _has_only_zeros(book: ZipFile, part: str) -> bool:
    results = (re.findall(rb"</f><v>([^<#]+)<", chunk) for chunk in _chunks(book, part))
    return all(result == b"0" for some in results for result in some)
