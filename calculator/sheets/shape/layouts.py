"""Trying a stretch in each layout, and taking the one that explains most of its figures."""

from calculator.sheets.cells import plain
from calculator.sheets.columns import SEATS, column_id, heads_names, is_a_label
from calculator.sheets.limits import MOST_COLUMNS
from calculator.sheets.shape.across import View, fill
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.results import as_results
from calculator.sheets.shape.roles import (
    ACROSS,
    DOWN,
    HAND,
    NAME,
    NO,
    PLAYER,
    RESULTS,
    SKIP,
    YES,
    Roles,
)
from calculator.sheets.shape.stretches import LOOK_AHEAD, Stretch
from calculator.sheets.shape.values import TEXT, Values
from calculator.sheets.worksheet import Row, cell_at, column_letter
from rules.core.messages import Message, quote, say

CLOSE = 0.8  # of the best layout's fit
MOST_DOWN_THE_SIDE = 5 * MOST_COLUMNS


def read_grid(stretch: Stretch, roles: Roles, values: Values) -> Grid | None:
    said = roles.said("layout", stretch.place, stretch.number)
    across = _across(stretch, roles, values)
    if across and (
        said == ACROSS or (not said and across.fit > CLOSE and len(across.lines) > LOOK_AHEAD)
    ):
        return across
    name = _name_column(stretch, roles, values)
    sideways = (
        ()
        if name is None
        else (_down(stretch, roles, values, name), as_results(stretch, roles, values, name))
    )
    grids = [grid for grid in (across, *sideways) if grid and grid.hands]
    if chosen := [grid for grid in grids if grid.layout == said]:
        return chosen[0]
    is_headed = name is not None and heads_names(cell_at(stretch.header, name))
    grids = [
        grid
        for grid in grids
        if grid is across or grid.fit or (is_headed and _has_a_loss(grid, values))
    ]
    if not grids:
        return across if not is_headed else None
    grids.sort(
        key=lambda grid: (-_worth(grid, is_headed), grid.layout == RESULTS and len(grid.hands) == 1)
    )
    best, *others = grids
    for other in others if not is_headed and not _is_keyed(stretch) else ():
        if other.adds_up and other.fit > CLOSE * best.fit and ACROSS in (best.layout, other.layout):
            best.rivals.append(
                say(
                    "shape.either_way",
                    one=layout_name(best.layout),
                    other=layout_name(other.layout),
                )
            )
    return best


def _worth(grid: Grid, is_headed: bool) -> float:
    """A heading such as 姓名 over a column of words tips a close choice."""
    is_hinted = (grid.layout != ACROSS) == is_headed
    return (grid.fit + 0.01) * (1.5 if is_hinted else 1) * (1 if grid.adds_up or is_hinted else 0.5)


def _is_keyed(stretch: Stretch) -> bool:
    return any(column_id(heading) in ("date", "number") for heading in stretch.header)


def _has_a_loss(grid: Grid, values: Values) -> bool:
    return any(min(values.numbers(line.texts)) < 0 for line in grid.hands)


def layout_name(layout: str) -> Message:
    names = {ACROSS: say("shape.layout.across"), DOWN: say("shape.layout.down")}
    return names.get(layout, say("shape.layout.results"))


def _across(stretch: Stretch, roles: Roles, values: Values) -> Grid | None:
    def said_of_column(column: int) -> str:
        said = roles.said("column", stretch.place, stretch.number, column)
        return {PLAYER: YES, SKIP: NO, NAME: NAME}.get(said, "")

    grid = Grid(stretch, ACROSS)
    view = View(
        stretch.header,
        stretch.rows,
        said_of_column,
        lambda number: roles.said("row", stretch.place, number),
        lambda number: say("shape.row", row=number),
        stretch.above,
    )
    grid.rows = fill(grid, view, roles, values)
    grid.columns |= dict.fromkeys(grid.places, PLAYER)
    return grid if grid.lines else None


def _name_column(stretch: Stretch, roles: Roles, values: Values) -> int | None:
    """The column of words, if there is one, that is likeliest to be players' names."""
    rows = [cells for _, cells in stretch.rows[:400] if any(map(values.is_figure, cells))]
    named, likely = set(map(plain, roles.players)), []
    for column, heading in enumerate(stretch.header if rows else ()):
        texts = [cell_at(cells, column) for cells in rows]
        words = [text for text in texts if values.kind(text) == TEXT]
        hints = (
            roles.said("column", stretch.place, stretch.number, column) == NAME,
            not named.isdisjoint(map(plain, texts)),
            heads_names(heading),
        )
        # Some players may go by digits, but never by a loss.
        could_be = 4 * len(words) >= len(texts) and min(values.numbers(texts)) >= 0
        if any(hints) or (could_be and not is_a_label(heading)):
            likely.append((hints, _likeness_to_names(words, len(texts)), -column))
    return -max(likely)[-1] if likely else None


def _likeness_to_names(words: list[str], cells: int) -> tuple[int, ...]:
    are_winds = all(column_id(word) in SEATS for word in words)
    undated = sum(not any(map(str.isdigit, word)) for word in words)
    return not are_winds, 4 * undated >= cells, 4 * len(words) >= 3 * cells, len(set(words))


def _down(stretch: Stretch, roles: Roles, values: Values, name: int) -> Grid | None:
    rows = [row for row in stretch.rows if any(map(values.is_figure, row[1])) or any(row[1][1:])]
    names = [cell_at(cells, name) for _, cells in rows]
    if len(rows) > MOST_DOWN_THE_SIDE or len(set(filter(None, names))) < sum(map(bool, names)):
        return None
    width = max(len(stretch.header), *(len(cells) for _, cells in rows))
    turned: list[Row] = [
        (column, [cell_at(stretch.header, column), *(cell_at(cells, column) for _, cells in rows)])
        for column in range(width)
        if column != name and values.hold_figures(cell_at(cells, column) for _, cells in rows)
    ]

    def said_of_player(place: int) -> str:
        said = roles.said("row", stretch.place, rows[place - 1][0]) if place else ""
        return {PLAYER: YES, SKIP: NO}.get(said, "")

    def said_of_hand(column: int) -> str:
        said = roles.said("column", stretch.place, stretch.number, column)
        # A column such as 序号 or 名次 has no loser in it.
        texts = (cell_at(cells, column) for _, cells in rows)
        is_a_count = is_a_label(cell_at(stretch.header, column)) and min(values.numbers(texts)) >= 0
        return said or (SKIP if is_a_count else "")

    def where(column: int) -> Message:
        return say(
            "shape.column", name=quote(cell_at(stretch.header, column) or column_letter(column))
        )

    grid = Grid(stretch, DOWN)
    grid.columns = (
        fill(
            grid, View(["局数", *names], turned, said_of_player, said_of_hand, where), roles, values
        )
        if turned
        else {}
    )
    grid.columns[name] = NAME
    grid.rows = {rows[place - 1][0]: PLAYER for place in grid.places if place}
    grid.lines = [line._replace(number=stretch.number) for line in grid.lines]
    grid.places = ()
    grid.assumed.insert(0, say("shape.down"))
    return grid if any(line.role == HAND for line in grid.lines) else None
