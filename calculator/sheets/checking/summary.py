"""A night's findings added up."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from decimal import Decimal

from calculator.sheets.cells import plain, spaced
from calculator.sheets.checking.findings import ASK, WRONG, Finding
from rules.referee.causes import without_repeats


class Summary:
    """A player is known by name, however it is capitalised or spaced, unless two who differ only
    by a space are in one hand."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.slips: Counter[str] = Counter()
        self.tables: set[str] = set()
        self.dates: set[str | None] = set()
        self.faulty_rows: list[int] = []
        self.unsaid: Counter[tuple[str, str]] = Counter()  # the rules that rows wait for
        self.hands = 0
        self.counted = 0  # the rows in `owed`
        # By each spelling, until it is known which are one person.
        self._paid: dict[str, Decimal] = defaultdict(Decimal)
        self._owed: dict[str, dict[str, Decimal]] = {}
        self._two_people: set[str] = set()

    def add(self, finding: Finding) -> None:
        if finding.is_start and not finding.is_problem:
            return
        self.counts[finding.group] += 1
        self.hands += not finding.is_total
        self.dates.add(finding.labels.get("date"))
        if finding.is_problem:
            self.faulty_rows.append(finding.row)
        if finding.unsaid:
            self.unsaid[finding.unsaid] += 1
        if finding.group in (WRONG, ASK):
            self.slips.update({cause.code for cause in without_repeats(finding.causes)})
        if finding.paid and not finding.is_total:
            self._add_figures(finding)

    def _add_figures(self, finding: Finding) -> None:
        names, paid = finding.names, finding.paid or ()
        if len(set(called := list(map(plain, names)))) < len(called):
            self._two_people |= {name for name in called if called.count(name) > 1}
        for name, points in zip(names, paid, strict=True):
            if name:
                self._paid[name] += points
        self.tables.add(table := finding.labels.get("table", ""))
        if finding.group == WRONG and finding.due:
            self.counted += 1
            owed = self._owed.setdefault(table, defaultdict(Decimal))
            for name, due, points in zip(names, finding.due, paid, strict=True):
                owed[name] += due - points

    def _person(self, name: str) -> str:
        return spaced(name) if plain(name) in self._two_people else plain(name)

    def _first_spellings(self) -> dict[str, str]:
        return {self._person(name): name for name in reversed(self._paid)}

    def _by_person(
        self, figures: Mapping[str, Decimal], first: Mapping[str, str]
    ) -> dict[str, Decimal]:
        merged: dict[str, Decimal] = defaultdict(Decimal)
        for name, points in figures.items():
            merged[first[self._person(name)]] += points
        return merged

    @property
    def totals(self) -> dict[str, Decimal]:
        """As the sheet has them."""
        return self._by_person(self._paid, self._first_spellings())

    @property
    def owed(self) -> dict[str, dict[str, Decimal]]:
        """By table, and then by player."""
        first = self._first_spellings()
        return {table: self._by_person(owed, first) for table, owed in self._owed.items()}

    @property
    def players(self) -> list[tuple[str, Decimal, Decimal]]:
        """Each one's total and what they are owed, the night's winners first."""
        by_spelling: dict[str, Decimal] = defaultdict(Decimal)
        for table in self._owed.values():
            for name, points in table.items():
                by_spelling[name] += points
        owed = self._by_person(by_spelling, self._first_spellings())
        rows = ((name, total, owed[name]) for name, total in self.totals.items())
        return sorted(rows, key=lambda row: -row[1] - row[2])
