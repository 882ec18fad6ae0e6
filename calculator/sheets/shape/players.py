"""Which columns are players. The figures decide, and headings only help."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import accumulate, pairwise

from calculator.sheets.columns import ADDED, is_a_label, says_check
from calculator.sheets.shape.balance import Balance, Numbers, balance_of, balances
from calculator.sheets.shape.values import BLANK, FIGURE, Values, spread
from calculator.sheets.worksheet import Cells, cell_at

SAMPLE = 120  # rows


@dataclass
class Players:
    columns: list[int]
    adds_up: bool = False
    constant_sum: bool = False  # its rows add up to one figure, and that is not 0
    # Columns that are players in one likely reading, and not in another.
    in_doubt: list[int] = field(default_factory=list)
    with_losses: list[int] = field(default_factory=list)  # players or not


def find_players(header: Cells, rows: Sequence[Cells], values: Values) -> Players:
    table = _Columns(header, rows, values)
    sample = spread(table.numbers, SAMPLE)
    found = balances(sample, table.candidates)
    changes = spread(_changes(table.numbers), SAMPLE)
    steady = [] if len(rows) < 3 else balances(changes, table.moving)[:1]
    if steady and _is_better(steady[0], found[:1]):
        return Players(table.with_the_idle(steady[0].columns, changes), True, constant_sum=True)
    if not found or not found[0].holds:
        return Players(table.by_headings(found))
    best, *others = found
    rivals = (
        each
        for each in others
        if each.holds and each[1:] == best[1:] and len(each.columns) == len(best.columns)
    )
    in_doubt = {column for each in rivals for column in set(each.columns) ^ set(best.columns)}
    kept, doubted = table.without_bystanders(best)
    columns = table.with_the_idle(kept, sample)
    return Players(
        columns, True, in_doubt=sorted(in_doubt | doubted), with_losses=table.with_losses
    )


def _is_better(by_changes: Balance, by_rows: list[Balance]) -> bool:
    """Running totals that start from 100 each add up only in their changes."""
    if not by_changes.holds or by_changes.right < 2:
        return False
    return not by_rows or not by_rows[0].holds


def _changes(numbers: Sequence[Numbers]) -> list[Numbers]:
    return [tuple(b - a for a, b in zip(*pair, strict=True)) for pair in pairwise(numbers)]


class _Columns:
    def __init__(self, header: Cells, rows: Sequence[Cells], values: Values) -> None:
        self.header, self.values = header, values
        width = max(len(header), *map(len, rows))
        self.texts = [[cell_at(row, column) for row in rows] for column in range(width)]
        self.by_column = [values.numbers(texts) for texts in self.texts]
        self.numbers: list[Numbers] = list(zip(*self.by_column, strict=True))
        figures = [x for x in range(width) if values.hold_figures(self.texts[x])]
        self.figures = [column for column in figures if not self._is_never_a_player(column)]
        sums = {tuple(accumulate(self.by_column[x])): x for x in self.figures if len(rows) > 2}
        # A column that keeps another's running total adds up too, and is no second player.
        self.candidates = [
            column
            for column in self.figures
            if any(self.by_column[column]) and sums.get(self.by_column[column], column) == column
        ]
        self.with_losses = [x for x in self.candidates if min(self.by_column[x]) < 0]
        self.moving = [x for x in self.candidates if len(set(self.by_column[x])) > 1]

    def heading(self, column: int) -> str:
        return cell_at(self.header, column)

    def _is_never_a_player(self, column: int) -> bool:
        heading, numbers = self.heading(column), self.by_column[column]
        is_a_check = says_check(heading) and 2 * numbers.count(0) >= len(numbers)
        is_labelled = is_a_label(heading) or not heading
        return heading in ADDED or is_a_check or (is_labelled and min(numbers) >= 0)

    def _is_a_row_number(self, column: int) -> bool:
        steps = [b - a for a, b in pairwise(filter(None, self.by_column[column]))]
        return bool(steps) and set(steps) == {self.values["1"][1]}

    def by_headings(self, found: list[Balance]) -> list[int]:
        """Where nothing adds up in most rows: all that are headed like players."""
        plausible = (each.columns for each in found if set(self.with_losses) <= set(each.columns))
        counted = [column for column in self.figures if not self._is_a_row_number(column)]
        is_readable = all(FIGURE in map(self.values.kind, self.texts[x]) for x in counted)
        return self.with_the_idle(
            next(plausible, counted) if is_readable else counted, self.numbers
        )

    def without_bystanders(self, best: Balance) -> tuple[list[int], set[int]]:
        """A column that is filled only where the row does not add up is a cost or a check."""
        sums = [sum(row[column] for column in best.columns) for row in self.numbers]
        kept, in_doubt = list(best.columns), set()
        for column in best.columns:
            filled = [pair for pair in zip(self.by_column[column], sums, strict=True) if pair[0]]
            if all(2 * number == total for number, total in filled):
                kept.remove(column)
            elif all(number == total for number, total in filled):
                in_doubt |= {column} if len(filled) == 1 else set()
                kept = [other for other in kept if other != column or len(filled) == 1]
        return (
            (kept, in_doubt)
            if balance_of(self.numbers, kept).holds
            else (list(best.columns), set())
        )

    def with_the_idle(self, columns: Sequence[int], rows: Sequence[Numbers]) -> list[int]:
        """For a column of nothing but zeros or blanks, the heading decides."""

        def is_idle(column: int) -> bool:
            heading, kinds = self.heading(column), set(map(self.values.kind, self.texts[column]))
            is_a_name = heading and not (is_a_label(heading) or says_check(heading))
            starts_alike = self.numbers[0][column] in (0, self.numbers[0][columns[0]])
            never_moves = not any(row[column] for row in rows) and starts_alike
            return (
                bool(is_a_name)
                and heading not in ADDED
                and kinds <= {BLANK, FIGURE}
                and never_moves
            )

        return sorted({*columns, *filter(is_idle, range(len(self.header)))}) if columns else []
