"""Dates that stand in a sheet's titles, and not in a column of their own."""

import re
from collections.abc import Iterable, Iterator

from calculator.scoring.typed import LONGEST_NOTE
from calculator.sheets.worksheet import Worksheet

MOST_CELLS = 3  # that are filled, in a row that is a title
_DATE = re.compile(r"(?:\d{2,4} ?年 ?)?\d{1,2} ?月 ?\d{1,2}|20\d\d[-/.]\d{1,2}[-/.]\d{1,2}")


def date_in(text: str) -> str:
    found = _DATE.search(text[:LONGEST_NOTE])
    return found[0] if found else ""


def dated_titles(sheets: Iterable[Worksheet]) -> Iterator[tuple[str | None, int, str]]:
    """Each with its worksheet and row."""
    for sheet in sheets:
        for number, cells in sheet.rows:
            filled = list(filter(None, cells))
            if len(filled) <= MOST_CELLS and date_in(title := " ".join(filled)):
                yield sheet.name, number, title[:LONGEST_NOTE]
