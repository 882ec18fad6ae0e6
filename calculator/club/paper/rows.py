"""What is added from paper, once it is known who each name is and when it was played."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

import rules
from calculator.club.core.sums import Sums, wins_in
from calculator.digest import digest
from calculator.models import PaperSheet, Result
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json
from rules.core.settlement import ZERO, Totals


class PaperRow(NamedTuple):
    number: int  # on its sheet
    day: date
    table: str
    variant: str
    names: Sequence[str]  # empty for a column that is nobody's
    figures: Totals  # those that count
    other_figures: Totals | None = None  # as written or as due, where the two differ
    record: str = ""  # as JSON
    fee: Decimal = ZERO
    is_a_night: bool = False  # its figures are the totals of any number of hands
    written: Sequence[str] = ()  # the names as its sheet had them

    @property
    def evening(self) -> str:
        """A table on a day, whichever sheets it is on."""
        return digest(self.day, self.table)[:16]

    @property
    def stored(self) -> Json:
        """A released format."""
        return {
            "day": self.day.isoformat(),
            "table": self.table,
            "variant": self.variant,
            "names": list(self.names),
            "written": list(self.written),
            "figures": exact(self.figures),
            "record": json.loads(self.record or "null"),
            "is_a_night": self.is_a_night,
        }


def totals_of(rows: Iterable[PaperRow]) -> list[tuple[str, Decimal]]:
    """The best first."""
    totals = defaultdict[str, Decimal](Decimal)
    for row in rows:
        for name, points in zip(row.names, row.figures, strict=True):
            totals[name] += points
    totals.pop("", None)
    return sorted(totals.items(), key=lambda total: -total[1])


def results_of(sheet: PaperSheet, rows: Iterable[PaperRow]) -> Iterator[Result]:
    sums = defaultdict[tuple[str, date, str, int], Sums](Sums)
    for row in rows:
        wins = wins_in(rules.parse(json.loads(row.record))) if row.record else None
        evening = (row.evening, row.day, row.variant)
        for seat, (name, points) in enumerate(zip(row.names, row.figures, strict=True)):
            if name and row.is_a_night:
                sums[*evening, sheet.members[name]].total += points
            elif name:
                sums[*evening, sheet.members[name]].add_hand(points, seat, wins)
    for (id, day, variant, member), own in sums.items():
        where = {"club_id": sheet.club_id, "sheet": sheet, "evening": id, "day": day}
        yield Result(**where, member_id=member, variant=variant, **own.stored)
