"""Dates and tables that are named in a title, and not in a column of their own."""

import re
from collections.abc import Iterable, Iterator

from calculator.scoring.typed import LONGEST_NOTE
from calculator.sheets.worksheet import Worksheet

MOST_CELLS = 3  # that are filled, in a row that is a title
_DATE = re.compile(
    r"(?:\d{2,4} ?年 ?)?\d{1,2} ?月 ?\d{1,2}|20\d\d[-/.]\d{1,2}[-/.]\d{1,2}"
    r"|^\d{1,2}[/.-]\d{1,2}(?=[日号]|\s+[^\W\d]|\s+\d+ ?号|\s*$)"
)
TABLE_NAME = re.compile(
    r"(?<![A-Z\d+-])第?[0-9A-Z一二三四五六七八九十]{1,3} ?号?[桌台](?!费)|table ?\d{1,3}",
    re.IGNORECASE,
)
_TITLE = re.compile(
    rf"(?:{_DATE.pattern})[日号]?|{TABLE_NAME.pattern}"
    r"|(?:第 ?)?\d+ ?[局场圈把年月人]|\d+:\d\d(?::\d\d)?"
    r"|(?:星期|周)[一二三四五六日天](?![^\s):])",
    re.IGNORECASE,
)


def date_in(text: str) -> str:
    found = _DATE.search(text[:LONGEST_NOTE])
    return found[0] if found else ""


def labels_in_title(text: str) -> dict[str, str]:
    table = TABLE_NAME.search(text[:LONGEST_NOTE])
    return {id: x for id, x in (("date", date_in(text)), ("table", table and table[0])) if x}


def without_title(text: str) -> str:
    return _TITLE.sub(" ", text).lstrip(" :：")


def dated_titles(sheets: Iterable[Worksheet]) -> Iterator[tuple[str | None, int, str]]:
    """Each with its worksheet and row."""
    for sheet in sheets:
        for number, cells in sheet.rows:
            filled = list(filter(None, cells))
            if len(filled) <= MOST_CELLS and date_in(title := " ".join(filled)):
                yield sheet.name, number, title[:LONGEST_NOTE]
