"""A grid with its players across the top. One with them down the side is the same, turned."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from calculator.scoring.typed import LONGEST_NOTE
from calculator.sheets.cells import plain
from calculator.sheets.columns import ADDED, LABELS, column_id, says_total
from calculator.sheets.shape import totals
from calculator.sheets.shape.balance import Numbers
from calculator.sheets.shape.grid import START, Grid, Line
from calculator.sheets.shape.marks import WORDS, marks_of
from calculator.sheets.shape.names import NameFinder, Names, name_at, names_above
from calculator.sheets.shape.players import SAMPLE, Players, find_players
from calculator.sheets.shape.roles import HAND, NAME, NO, SKIP, TOTAL, UNSURE, YES, Roles
from calculator.sheets.shape.running import judge_running, starts_equal
from calculator.sheets.shape.totals import GridRow, RowRoles, find_totals
from calculator.sheets.shape.values import BLANK, FIGURE, Values, spread
from calculator.sheets.worksheet import Cells, Row, cell_at
from rules.core.messages import Message, quote, say

MOST_TOLD = 5  # rows of one kind that are each given a sentence


@dataclass(frozen=True)
class View:
    """A stretch with its players as columns, whichever way it lies."""

    header: Cells
    rows: Sequence[Row]
    said_of_column: Callable[[int], str]  # YES, NO, NAME or nothing
    said_of_row: Callable[[int], str]  # by its number
    where: Callable[[int], Message]  # a row, in words
    above: Cells = ()  # the header's upper row


def fill(grid: Grid, view: View, roles: Roles, values: Values) -> dict[int, str]:
    """Gives the grid its players and lines. Returns each row's role, by its number."""
    rows = [row for row in view.rows if any(map(values.is_figure, row[1])) or any(row[1][1:])]
    if not rows:
        return {}
    found = _find_players(view, rows, values)
    grid.places, grid.adds_up = _as_said(view, found, roles), found.adds_up
    if len(grid.places) < 2:
        return {}
    rows = [row for row in rows if any(cell_at(row[1], place) for place in grid.places)]
    names = _find_names(grid, view, rows, values)
    read = _grid_rows(rows, view, names, values)
    row_roles = _find_roles(grid, read, found, roles)
    _add_lines(grid, view, rows, row_roles.roles, names)
    _say_names(grid, view, names)
    _say_players(grid, view, found, values, rows)
    _say_rows(grid, view, rows, row_roles)
    hands = [row.numbers for row, role in zip(read, row_roles.roles, strict=True) if role != SKIP]
    right = [hand for hand in hands if not sum(hand) or found.constant_sum]
    grid.fit = sum(map(_count, right)) / max(sum(_count(values.numbers(row)) for _, row in rows), 1)
    if _may_be_chance(grid, rows, values):
        grid.fit /= 3
    return {number: role for (number, _), role in zip(rows, row_roles.roles, strict=True)}


def _find_players(view: View, rows: Sequence[Row], values: Values) -> Players:
    found = find_players(view.header, _to_search(rows, view), values)
    if names_above(view.above, view.header, found.columns):
        # A gain or a loss under somebody's name is likely theirs, whether or not it adds up.
        found.in_doubt += sorted(set(found.with_losses) - {*found.columns, *found.in_doubt})
    return found


def _find_names(grid: Grid, view: View, rows: Sequence[Row], values: Values) -> Names:
    sample = [cells for _, cells in spread(rows, SAMPLE)]
    finder = NameFinder(view.header, grid.places, sample, view.said_of_column, values)
    names = finder.find(view.above)
    grid.columns = dict.fromkeys(names.columns, NAME) | dict.fromkeys(names.in_doubt, UNSURE)
    grid.header_rows += names.are_from_above
    return names


def _may_be_chance(grid: Grid, rows: Sequence[Row], values: Values) -> bool:
    """Among many columns of gains and losses, some will add up in a few rows."""
    losses = {
        place
        for _, cells in rows[:SAMPLE]
        for place, number in enumerate(values.numbers(cells))
        if number < 0
    }
    return len(losses - set(grid.places)) > 1 and len(losses) > len(rows)


def _count(numbers: Numbers) -> int:
    return len(numbers) - numbers.count(0)


def _to_search(rows: Sequence[Row], view: View) -> list[Cells]:
    """In a long grid, runs of rows from all along it, which keep their changes."""
    hands = [
        cells
        for number, cells in rows
        if (view.said_of_row(number) or (TOTAL if says_total(cells[0]) else HAND)) == HAND
    ]
    hands = hands or [cells for _, cells in rows]
    step = len(hands) // 10
    if len(hands) <= 20 * SAMPLE:
        return hands
    return [
        cells for start in range(0, len(hands), step) for cells in hands[start : start + SAMPLE]
    ]


def _as_said(view: View, found: Players, roles: Roles) -> tuple[int, ...]:
    wanted = set(map(plain, roles.players))
    named = [place for place, heading in enumerate(view.header) if plain(heading) in wanted]
    above = zip(found.columns, names_above(view.above, view.header, found.columns), strict=False)
    named += [place for place, name in above if plain(name) in wanted]
    columns = set(named if wanted else found.columns)
    said = {place: view.said_of_column(place) for place in {*range(len(view.header)), *columns}}
    if wanted or any(said.values()):
        found.in_doubt = []
    return tuple(sorted(x for x in said if said[x] == YES or (x in columns and said[x] != NO)))


def _grid_rows(rows: Sequence[Row], view: View, names: Names, values: Values) -> list[GridRow]:
    places = names.places
    headings = {
        place: cell_at(view.header, place) for place in range(max(len(row) for _, row in view.rows))
    }
    others = [x for x, text in headings.items() if x not in places and text not in ADDED]
    # A note may say anything, and any row may have one.
    keys = [x for x in others if column_id(headings[x]) != "note"]
    numbered = [x for x in keys if column_id(headings[x]) == "number"]
    labels_above = {
        number + 1 for number, cells in view.rows if len(cells) < 3 and says_total("".join(cells))
    }
    marked = [
        [WORDS if cell_at(row, x) else "" for _, row in rows]
        if x in names.columns
        else marks_of(headings[x], [cell_at(row, x) for _, row in rows], values)
        for x in keys
    ]
    read = []
    for index, (number, cells) in enumerate(rows):
        texts, labels = [cell_at(cells, x) for x in places], [cell_at(cells, x) for x in keys]
        is_under_label = number in labels_above and not any(cell_at(cells, x) for x in numbered)
        is_total = is_under_label or any(map(says_total, (*labels, texts[0])))
        kinds = list(map(values.kind, texts))
        filled = tuple([kind != BLANK for kind in kinds])
        marks = tuple([column[index] for column in marked])
        role = view.said_of_row(number) or (TOTAL if is_total else "")
        read.append(GridRow(values.numbers(texts), filled, marks, role, max(kinds) <= FIGURE))
    return read


def _find_roles(grid: Grid, read: list[GridRow], found: Players, roles: Roles) -> RowRoles:
    row_roles = find_totals(read, is_running=found.constant_sum)
    with_roles = zip(read, row_roles.roles, strict=True)
    hands = [row.numbers for row, role in with_roles if role == HAND and row.is_readable]
    said = roles.said("running", grid.stretch.place, grid.stretch.number)
    if said or roles.running_totals is not None:
        grid.is_running = said == YES if said else bool(roles.running_totals)
    elif hands and grid.adds_up and NAME not in grid.columns.values():
        has_sum = totals.IS_THE_SUM in row_roles.reasons.values() or _has_right_total(read, hands)
        _judge_running(grid, hands, has_sum)
    if grid.is_running:
        row_roles = find_totals(read, is_running=True)
        first = row_roles.roles.index(HAND) if HAND in row_roles.roles else None
        if first is not None and starts_equal([read[first].numbers]) and not read[first].role:
            row_roles.roles[first] = START
    elif found.constant_sum and hands and sum(hands[0]):
        grid.rivals.append(say("shape.constant_sum"))
    return row_roles


def _has_right_total(read: list[GridRow], hands: list[Numbers]) -> bool:
    whole = tuple(map(sum, zip(*hands, strict=True)))
    return any(row.role == TOTAL and row.numbers == whole for row in read)


def _judge_running(grid: Grid, hands: list[Numbers], has_sum: bool) -> None:
    """Nobody adds running totals up, so rows that a total agrees with are hands."""
    if has_sum and not sum(hands[0]):
        return
    grid.is_running, in_doubt = judge_running(hands)
    if in_doubt:
        grid.rivals.append(
            say("shape.maybe_hands") if grid.is_running else say("shape.maybe_running")
        )
    elif grid.is_running:
        grid.assumed.append(say("shape.running"))


def _add_lines(grid: Grid, view: View, rows: Sequence[Row], roles: list[str], names: Names) -> None:
    ids = {
        column_id(text): x
        for x, text in reversed(list(enumerate(view.header)))
        if x not in grid.places
    }
    labelled = [(id, ids[id]) for id in LABELS if id in ids]
    for (number, cells), role in zip(rows, roles, strict=True):
        labels = {
            id: text[:LONGEST_NOTE] for id, place in labelled if (text := cell_at(cells, place))
        }
        texts = tuple([cell_at(cells, place) for place in grid.places])
        grid.lines.append(Line(number, role, names.in_row(cells), texts, labels))


def _headings(view: View, places: Sequence[int]) -> tuple[str, ...]:
    return _once(name_at(view.header, place) for place in places)


def _once(names: Iterable[str]) -> tuple[str, ...]:
    return tuple(map(quote, dict.fromkeys(names)))[:30]


def _say_names(grid: Grid, view: View, names: Names) -> None:
    if names.columns:
        said = say("shape.names_in_rows", columns=_headings(view, names.columns))
    elif names.are_from_above:
        said = say("shape.names_above", names=_once(names.headings))
    else:
        said = say("shape.players", names=_once(names.headings))
    grid.assumed.insert(0, said)
    if names.in_doubt:
        grid.rivals.append(say("shape.maybe_names", columns=_headings(view, names.in_doubt)))
    if names.repeated:
        grid.rivals.append(say("shape.one_name_twice", names=_once(names.repeated)))


def _say_players(
    grid: Grid, view: View, found: Players, values: Values, rows: Sequence[Row]
) -> None:
    passed_over = [
        place
        for place, heading in enumerate(view.header)
        if place not in grid.places and heading and column_id(heading) not in LABELS
        if values.hold_figures(cell_at(cells, place) for _, cells in rows[:SAMPLE])
    ]
    if passed_over:
        grid.assumed.append(say("shape.not_players", names=_headings(view, passed_over)))
    if not found.adds_up and len(rows) > 2:
        grid.assumed.append(say("shape.by_headings"))
    if found.in_doubt:
        grid.rivals.append(say("shape.maybe_players", names=_headings(view, found.in_doubt)))


def _say_rows(grid: Grid, view: View, rows: Sequence[Row], found: RowRoles) -> None:
    for told, (index, reason) in enumerate(found.reasons.items()):
        where = view.where(rows[index][0])
        grid.unsure |= {rows[index][0]} if index in found.in_doubt else set()
        if index in found.in_doubt and found.roles[index] == TOTAL:
            grid.rivals.append(say("shape.total_or_hand", where=where))
        elif index in found.in_doubt:
            grid.rivals.append(say("shape.hand_or_total", where=where))
        elif reason == totals.COUNTS:
            grid.assumed.append(say("shape.counts", where=where))
        elif reason == totals.STATISTIC:
            grid.assumed.append(say("shape.statistic", where=where))
        elif told < MOST_TOLD or told == len(found.reasons) - 1:
            grid.assumed.append(say("shape.total", where=where))
    if START in found.roles:
        where = view.where(rows[found.roles.index(START)][0])
        grid.assumed.append(say("shape.start", where=where))
