"""The sheet with its findings added, and the problem rows alone."""

import csv
import re
from collections.abc import Callable, Iterator
from decimal import Decimal
from io import BytesIO, StringIO
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from calculator.sheets.checking import phrases
from calculator.sheets.checking.findings import Finding
from calculator.sheets.checking.summary import Summary
from calculator.sheets.columns import ADDED, ADDED_PAGES, LABELS
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.roles import DOWN
from calculator.sheets.shape.tables import SheetShape
from calculator.sheets.worksheet import Row, Worksheet
from calculator.sheets.writing import excel

# What a spreadsheet would give back exactly as it was typed.
_NUMBER = re.compile(r"-?(0|[1-9]\d{0,10})(\.\d{0,3}[1-9])?", re.ASCII)
_FORMULA = ("=", "+", "-", "@", "＝", "＋", "－", "＠", "\t", "\r")


class Remark(NamedTuple):
    texts: tuple[str, ...]  # under each of `ADDED`
    marked: frozenset[int] | None = None  # the columns of wrong figures, in a row with a problem


class Remarks:
    """What is said of each row, gathered as the findings go by."""

    def __init__(self) -> None:
        self.by_row: dict[tuple[str | None, int], Remark] = {}
        self._names = phrases.group_names()
        self._plain = {group: Remark((name,)) for group, name in self._names.items()}
        self.problems: list[list[object]] = []

    def add(self, finding: Finding) -> None:
        remark = self._plain[finding.group]
        if finding.is_problem:
            due, paid = (
                phrases.figures_text(finding, figures) for figures in (finding.due, finding.paid)
            )
            name, why = self._names[finding.group], "\n".join(phrases.reasons(finding))
            figures = zip(finding.places, finding.due or (), finding.paid or (), strict=False)
            remark = Remark(
                (name, due, why),
                frozenset(column for column, one, other in figures if one != other),
            )
            labels = (finding.labels.get(id) for id in LABELS)
            self.problems.append([finding.sheet, finding.row, name, due, paid, why, *labels])
        self.by_row[finding.sheet, finding.row] = remark

    def problems_csv(self) -> bytes:
        """The byte order mark is what makes Excel read it as UTF-8."""
        text = StringIO()
        csv.writer(text).writerows(
            [_problem_header(), *([_as_text(cell) for cell in row] for row in self.problems)]
        )
        return text.getvalue().encode("utf-8-sig")


def _problem_header() -> list[str]:
    header = [_("Worksheet"), _("Row"), _("Finding"), _("Due"), _("Paid"), _("Cause")]
    return [*header, _("Date"), _("Table"), _("Hand"), _("Remarks")]


def _as_text(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell


def checked_workbook(
    sheets: list[Worksheet],
    shape: SheetShape,
    remarks: Remarks,
    summary: Summary,
    still_working: Callable[[], None],
) -> bytes:
    """Every row keeps its number, and every cell its text."""
    output, taken = BytesIO(), set[str]()
    with excel.workbook(output) as book:
        looks = {
            "header": book.add_format({"bold": True}),
            "marked": book.add_format({"bg_color": "#FBEFCB", "bold": True}),
            "remark": book.add_format({"bg_color": "#FBEFCB", "text_wrap": True, "valign": "top"}),
        }
        for sheet in (sheet for sheet in sheets if sheet.title not in ADDED_PAGES):
            page = book.add_worksheet(_free_name(sheet.name or _("Score sheet"), taken))
            if sheet.is_hidden:
                page.hide()
            for _row in _copy(sheet, _headers(shape, sheet), remarks, page, looks):
                still_working()
        header = (_("Player"), _("As recorded"), _("Owed"), _("Once put right"))
        rows = ((name, total, owed, total + owed) for name, total, owed in summary.players)
        excel.add_list(book, _free_name(_("What each is owed"), taken), header, rows)
        # A hand that is a column has no row of its own for its finding.
        if remarks.problems and any(grid.layout == DOWN for grid in shape.grids):
            name = _free_name(_("Hands with a problem"), taken)
            excel.add_list(book, name, _problem_header(), remarks.problems)
        next(page for page in book.worksheets() if not page.hidden).activate()
    return output.getvalue()


def _headers(shape: SheetShape, sheet: Worksheet) -> list[Row]:
    """Those of the tables whose rows get findings beside them."""
    parts = [table for table in shape.tables if isinstance(table, Block)]
    stretches = [grid.stretch for grid in shape.grids if grid.layout != DOWN]
    return [(x.number, x.header) for x in parts if x.sheet == sheet.name] + [
        (x.number, x.header) for x in stretches if x.sheet == sheet.name
    ]


def _copy(
    sheet: Worksheet, tops: list[Row], remarks: Remarks, page: Any, looks: dict[str, Any]
) -> Iterator[int]:
    """Yields now and then, for a sign of life."""
    edge, headers = _first_added(sheet, tops), dict(tops)
    for column, width in enumerate((12, 34, 70), start=edge):
        page.set_column(column, column, width)
    for count, (number, cells) in enumerate(sheet.rows):
        values = [Decimal(text) if _NUMBER.fullmatch(text) else text for text in cells[:edge]]
        excel.write_row(page, number - 1, values, looks["header"] if number in headers else None)
        if number in headers:
            excel.write_row(page, number - 1, ADDED, looks["header"], edge)
        elif tops and (remark := remarks.by_row.get((sheet.name, number))):
            look = None if remark.marked is None else looks["remark"]
            excel.write_row(page, number - 1, remark.texts, look, edge)
            for column in remark.marked or ():
                value = values[column] if column < len(values) and values[column] != "" else 0
                excel.write_row(page, number - 1, [value], looks["marked"], column)
        if not count % 5000:
            yield number


def _first_added(sheet: Worksheet, tops: list[Row]) -> int:
    """A sheet that has been checked before has its old findings replaced."""
    width = max((len(cells) for _, cells in sheet.rows), default=0)
    again = any(tuple(header[width - len(ADDED) :]) == ADDED for _, header in tops)
    return width - len(ADDED) if again else width


def _free_name(wanted: str, taken: set[str]) -> str:
    """Excel allows less in a name than other programs do."""
    stem = re.sub(r"[\[\]:*?/\\']", " ", wanted)[:31].strip() or "1"
    name, copies = stem, 1
    while name.lower() in taken:
        copies += 1
        name = f"{stem[:26]} {copies}"
    taken.add(name.lower())
    return name
