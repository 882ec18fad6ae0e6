"""A night's findings added up."""

from collections import Counter, defaultdict
from decimal import Decimal

from calculator.sheets.cells import plain
from calculator.sheets.findings import ASK, WRONG, Finding
from rules.referee.causes import without_repeats


class Summary:
    """A player is known by name, however it is spaced or capitalised."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.slips: Counter[str] = Counter()
        self.totals: dict[str, Decimal] = defaultdict(Decimal)  # as the sheet has them
        self.owed: dict[str, dict[str, Decimal]] = {}  # by table, and then by player
        self.tables: set[str] = set()
        self.dates: set[str | None] = set()
        self.hands = 0
        self.counted = 0  # the rows in `owed`
        self._spellings: dict[str, str] = {}

    def add(self, finding: Finding) -> None:
        self.counts[finding.group] += 1
        self.hands += not finding.is_total
        self.dates.add(finding.labels.get("date"))
        if finding.group in (WRONG, ASK):
            self.slips.update({cause.code for cause in without_repeats(finding.causes)})
        if finding.is_total or not finding.paid:
            return
        names = [self._spellings.setdefault(plain(name), name) for name in finding.names]
        for name, points in zip(names, finding.paid, strict=True):
            self.totals[name] += points
        self.tables.add(table := finding.labels.get("table", ""))
        if finding.group == WRONG and finding.due:
            self.counted += 1
            owed = self.owed.setdefault(table, defaultdict(Decimal))
            for name, due, paid in zip(names, finding.due, finding.paid, strict=True):
                owed[name] += due - paid

    @property
    def players(self) -> list[tuple[str, Decimal, Decimal]]:
        """Each one's total and what they are owed, the night's winners first."""
        owed: dict[str, Decimal] = defaultdict(Decimal)
        for table in self.owed.values():
            for name, points in table.items():
                owed[name] += points
        rows = ((name, total, owed[name]) for name, total in self.totals.items())
        return sorted(rows, key=lambda row: -row[1] - row[2])
