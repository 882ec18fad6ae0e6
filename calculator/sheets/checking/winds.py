"""Tables that kept the winds for names are different people."""

from calculator.scoring.wording import words
from calculator.sheets.checking.findings import Finding
from calculator.sheets.columns import SEATS, is_a_wind
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.tables import SheetShape, Table
from rules.core.messages import say

Seating = tuple[Table, str]  # a table of the sheet, and what its rows give as their 桌号


class Winds:
    def __init__(self, shape: SheetShape) -> None:
        seatings = dict.fromkeys(
            (table, label) for table in shape.tables for label in _labels_with_winds(table)
        )
        labels = [label for _, label in seatings]
        are_named = all(labels) and len(set(labels)) == len(labels)
        self.called: dict[Seating, str] = {
            seating: _table_name(seating[1] if are_named else str(count))
            for count, seating in enumerate(seatings if labels[1:] else (), start=1)
        }

    def told_apart(self, finding: Finding, table: Table) -> Finding:
        if self.called and (called := self.called.get((table, finding.labels.get("table", "")))):
            finding.names = tuple(f"{called} {x}" if is_a_wind(x) else x for x in finding.names)
        return finding


def _labels_with_winds(table: Table) -> list[str]:
    if isinstance(table, Block):
        casts = (
            (table.cell(cells, "table"), tuple([table.cell(cells, seat) for seat in SEATS]))
            for _, cells in table.rows
        )
    else:
        casts = ((line.labels.get("table", ""), line.names) for line in table.hands)
    return [label for label, names in dict.fromkeys(casts) if any(map(is_a_wind, names))]


def _table_name(label: str) -> str:
    return words(say("sheet.table", number=label)) if label.isdecimal() else label
