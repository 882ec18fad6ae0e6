"""Checking figures alone: each hand must add up, and each total be the sum of its hands."""

from collections.abc import Iterator
from itertools import pairwise

from calculator.sheets.cells import is_blank
from calculator.sheets.checking.doubts import doubts_about_figures
from calculator.sheets.checking.figures import Tally, Texts, fee_in, read_figures
from calculator.sheets.checking.findings import OK, UNCHECKED, WRONG, Finding, misreadings
from calculator.sheets.columns import SEATS
from calculator.sheets.shape.grid import Grid, GridLine
from calculator.sheets.shape.roles import SKIP, START, TOTAL
from calculator.sheets.shape.values import as_points
from rules.core.settlement import ZERO, Totals
from rules.referee.causes import not_zero_sum


def check_grid(grid: Grid) -> Iterator[Finding]:
    lines, pot = [line for line in grid.lines if line.role != SKIP], as_points(grid.pot)
    tally, whole = Tally(lines[0].names, pot * grid.is_running), _whole(grid, lines)
    has_totals, is_leading = any(line.role == TOTAL for line in lines), True
    afresh = {id(b) for a, b in pairwise(grid.hands) if a.sitting != b.sitting}
    for line in lines:
        finding = Finding(grid.stretch.sheet, line.number, line.labels, names=line.names)
        finding.places, is_leading = grid.places, is_leading and line.role == TOTAL
        if len(line.names) > len(SEATS) or not all(line.names):
            finding.blanks = tuple(n for n, text in enumerate(line.texts) if is_blank(text))
        with misreadings(finding):
            if line.role == TOTAL:
                check_total(finding, line.texts, whole if is_leading else tally)
            elif line.role == START:
                finding.is_start = True
                check_figures(finding, *tally.start(line.texts))
            elif grid.is_running:
                if id(line) in afresh:
                    tally.start_afresh()
                change = tally.running_totals(line.texts, fee := fee_in(line.fees))
                finding.fee = min(fee, abs(sum(change.figures, ZERO)))  # it may be a running one
                check_figures(finding, *change)
            else:
                if has_totals:
                    tally.add(line.texts)
                figures, finding.fee = read_figures(line.names, line.texts), fee_in(line.fees)
                adds_up = pot - sum(figures) in (0, finding.fee) or not any(figures)
                check_figures(finding, figures, adds_up)
        yield finding


def _whole(grid: Grid, lines: list[GridLine]) -> Tally:
    """All the hands added up, for a total that stands above them."""
    whole = Tally(lines[0].names)
    if lines[0].role == TOTAL:
        last_of_each = {line.sitting: line for line in grid.hands}.values()
        for line in last_of_each if grid.is_running else grid.hands:
            whole.add(line.texts)
    return whole


def check_total(finding: Finding, texts: Texts, tally: Tally) -> None:
    finding.is_total = True
    finding.paid, finding.due = tally.wrong_total(texts), tally.sums
    finding.status, finding.causes = WRONG if finding.paid else OK, not_zero_sum(finding.paid or ())


def check_figures(finding: Finding, figures: Totals, adds_up: bool) -> None:
    finding.paid, finding.causes = figures, () if adds_up else not_zero_sum(figures)
    finding.status = UNCHECKED if adds_up else WRONG
    finding.doubts = () if adds_up else tuple(doubts_about_figures(figures, None))
