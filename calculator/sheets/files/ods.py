"""An .ods, row by row.

The libraries that report its errors and merged cells hold the whole document in memory, which
100,000 rows do not fit into.
"""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, iterparse
from zipfile import ZipFile

from calculator.sheets.files.keeping import MOST_STRAYS, NO_RESULT, Filled, Keeper, Merge, as_shown
from calculator.sheets.limits import MOST_COLUMNS
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Unreadable, say

CONTENT = "content.xml"
OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
KIND, VALUE, DATE, STRING = (
    OFFICE + x for x in ("value-type", "value", "date-value", "string-value")
)
COLUMNS_REPEATED, ROWS_SPANNED = TABLE + "number-columns-repeated", TABLE + "number-rows-spanned"
FORMULA, PARAGRAPH = TABLE + "formula", TEXT + "p"
Events = Iterator[tuple[str, Element]]


def read(archive: ZipFile) -> list[Worksheet]:
    if b"encryption-data" in archive.read("META-INF/manifest.xml"):
        raise Unreadable(say("sheet.locked"))
    events, keeper = iterparse(archive.open(CONTENT), ("start", "end")), Keeper()
    sheets, hiding = [], set()
    for event, element in events:
        if (event, element.tag) == ("end", STYLE + "style"):
            if any(each.get(TABLE + "display") == "false" for each in element):
                hiding.add(element.get(STYLE + "name"))
        elif (event, element.tag) == ("start", TABLE + "table"):
            name, style = element.get(TABLE + "name", ""), element.get(TABLE + "style-name")
            merges: list[Merge] = []
            sheet = keeper.worksheet(name, style in hiding, _rows(events, merges))
            sheets.append(keeper.fill_down(sheet, merges))
    return sheets


def _rows(events: Events, merges: list[Merge]) -> Iterator[Filled]:
    number, row_tag, table_tag = 1, TABLE + "table-row", TABLE + "table"
    for event, element in events:
        if element.tag == row_tag and event == "end":
            texts = dict(_cells(element, number, merges))
            times = int(element.get(TABLE + "number-rows-repeated", 1))
            yield from ((number + x, texts) for x in range(times if texts else 0))
            number += times
            element.clear()
        elif element.tag == table_tag and event == "end":
            return


def _cells(row: Element, number: int, merges: list[Merge]) -> Iterator[tuple[int, str]]:
    column = 0
    for cell in row:
        times = int(cell.get(COLUMNS_REPEATED, 1))
        if text := _text(cell):
            for again in range(min(times, MOST_COLUMNS + MOST_STRAYS + 1)):
                yield column + again, text
            if spanned := cell.get(ROWS_SPANNED):
                merges.append((column, number, number + int(spanned) - 1))
        column += times


def _text(cell: Element) -> str:
    """An error has only the words that are shown for it."""
    lines = cell.findall(PARAGRAPH)
    shown = "\n".join(map(_words, lines))
    if (value := cell.get(VALUE)) and not shown.startswith(("#", "Err:")):
        return as_shown(float(value))
    if moment := cell.get(DATE):
        return moment.removesuffix("T00:00:00").replace("T", " ")
    if not lines and FORMULA in cell.attrib and KIND not in cell.attrib:
        return NO_RESULT
    return shown or cell.get(STRING, "")


def _words(element: Element) -> str:
    """Spaces, tabs and line breaks are elements with nothing in them."""
    text = element.text or ""
    for child in element:
        text += (_words(child) or " ") + (child.tail or "")
    return text
