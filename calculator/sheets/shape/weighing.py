"""Weighing every reading of a stretch by the same evidence. One rule then says what follows."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations

from calculator.sheets.columns import heads_names, is_a_wind
from calculator.sheets.shape.across import LIKELY, View
from calculator.sheets.shape.down import name_column, read_down
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.notes import read_note
from calculator.sheets.shape.players import CLOSE, MANY
from calculator.sheets.shape.results import Results
from calculator.sheets.shape.roles import ACROSS, YES, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import Values, is_a_multiple
from calculator.sheets.worksheet import Row
from rules.core.messages import say

MOST_ANSWERS = 3


@dataclass
class Weighing:
    likely: list[Grid]  # the likeliest first. No two have the same totals
    is_sure: bool

    @property
    def best(self) -> Grid:
        return self.likely[0]

    @property
    def is_read(self) -> bool:
        return self.is_sure or self.best.is_given or bool(self.best.right)


def verdicts(stretch: Stretch, roles: Roles, values: Values) -> list[Weighing]:
    """One for the stretch, or one for each of the tables that lie side by side in it."""
    stretch = stretch.aligned(values) if stretch.header else stretch
    parts = [found for part in stretch.side_by_side() if (found := _weigh(part, roles, values))]
    held = [found for found in parts if found.best.holds]
    if held[1:] and not any(_are_the_same_hands(*two, values) for two in combinations(held, 2)):
        return parts
    return list(filter(None, [_weigh(stretch, roles, values)]))


def _are_the_same_hands(first: Weighing, second: Weighing, values: Values) -> bool:
    """The second may have the first's totals so far, or its money."""
    one, other = first.best, second.best
    totals, others = tuple(one.totals.values()), tuple(other.totals.values())
    ends_in_them = values.numbers(other.hands[-1].texts) == totals and len(other.hands) > 1
    is_priced = is_a_multiple(others, totals)
    if one.totals.keys() == other.totals.keys() and not any(map(is_a_wind, one.totals)):
        may_run = any(grid.is_running for grid in (*first.likely, *second.likely))
        starts_alike = is_a_multiple(*(values.numbers(x.hands[0].texts) for x in (one, other)))
        return may_run or starts_alike or ends_in_them or is_priced or len(totals) < 3
    return ends_in_them or (is_priced and len(set(map(abs, totals))) > 2)


def _weigh(stretch: Stretch, roles: Roles, values: Values) -> Weighing | None:
    """Sure, if one reading adds up, not by chance, and no other that is likely has other totals."""
    by_layout: dict[str, list[Grid]] = {}
    for grid in sorted(_readings(stretch, roles, values), key=lambda grid: grid.doubt):
        if grid.hands:
            by_layout.setdefault(grid.layout, []).append(grid)
    said = by_layout.get(roles.tapped.get(stretch.key("layout"), ""))
    if not (layouts := sorted([said] if said else by_layout.values(), key=_evidence, reverse=True)):
        return None
    kind, explained, _ = _evidence(layouts[0])
    rivals = [x for x in layouts[1:] if explained and _evidence(x) >= (kind, CLOSE * explained)]
    likely: dict[object, Grid] = {}
    for grids in (layouts[0], *rivals):
        for grid in (grid for grid in grids if grid.doubt < grids[0].doubt + LIKELY):
            likely.setdefault(frozenset(grid.totals.items()), grid)
    best, *others = likely.values() if kind else layouts[0][:1]
    is_taken = best.is_given or roles.tapped.get(stretch.key("table")) == YES
    is_sure = not others and (is_taken or (best.holds and not best.may_be_chance))
    return Weighing([best, *others][:MOST_ANSWERS], is_sure)


def _evidence(grids: list[Grid]) -> tuple[int, int, bool]:
    """Adding up to 0 is the best kind, then to another figure, then the user's word."""
    kind = max(3 - bool(x.pot) if x.holds else x.is_given for x in grids)
    is_usual = (grids[0].layout == ACROSS) != any(map(heads_names, grids[0].stretch.header))
    return kind, max(grid.explained for grid in grids), is_usual


def _readings(stretch: Stretch, roles: Roles, values: Values) -> Iterator[Grid]:
    if not stretch.header:
        yield from read_note(stretch, roles, values)
        return
    across = list(
        View(
            stretch,
            stretch.header,
            stretch.above,
            stretch.rows,
            lambda column: roles.tapped.get(stretch.key("column", column), ""),
            lambda number: roles.said("row", stretch.place, number),
            lambda number: say("shape.row", row=number),
            roles,
            values,
        ).readings()
    )
    yield from across
    # The others take longer, and cannot explain more than all the figures.
    losses = _losses(stretch.rows, values)
    is_ample = any(x.right > 4 * MANY and x.explained > CLOSE * losses for x in across)
    is_said = stretch.key("layout") in roles.tapped
    if (is_said or not is_ample) and (name := name_column(stretch, roles, values)) is not None:
        yield from Results(stretch, roles, values, name).readings()
        yield from read_down(stretch, roles, values, name)


def _losses(rows: list[Row], values: Values) -> int:
    return sum(values[text][1] < 0 for _, cells in rows for text in cells)
