"""A grid with its players down the side is one with them across the top, turned."""

from collections.abc import Iterator

from calculator.sheets.cells import plain
from calculator.sheets.columns import heads_names, is_a_label, is_a_wind
from calculator.sheets.limits import MOST_COLUMNS
from calculator.sheets.shape.across import View
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.roles import DOWN, NAME, SKIP, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import TEXT, Values
from calculator.sheets.worksheet import Row, cell_at, column_letter
from rules.core.messages import Message, quote, say

MOST_DOWN_THE_SIDE = 5 * MOST_COLUMNS


def name_column(stretch: Stretch, roles: Roles, values: Values) -> int | None:
    """The column of words, if there is one, that is likeliest to be players' names."""
    rows = [cells for _, cells in stretch.rows[:400] if any(map(values.is_figure, cells))]
    named, likely = set(map(plain, roles.players)), []
    for column, heading in enumerate(stretch.header if rows else ()):
        texts = [cell_at(cells, column) for cells in rows]
        words = [text for text in texts if values.kind(text) == TEXT]
        is_said = roles.tapped.get(stretch.key("column", column)) == NAME
        hints = (is_said, not named.isdisjoint(map(plain, texts)), heads_names(heading))
        # Some players may go by digits, but never by a loss.
        could_be = 4 * len(words) >= len(texts) and min(values.numbers(texts)) >= 0
        if any(hints) or (could_be and not is_a_label(heading)):
            undated = sum(not any(map(str.isdigit, word)) for word in words)
            looks = (not all(map(is_a_wind, words)), 4 * undated >= len(texts))
            likely.append(
                (hints, looks, 4 * len(words) >= 3 * len(texts), len(set(words)), -column)
            )
    return -max(likely)[-1] if likely else None


def read_down(stretch: Stretch, roles: Roles, values: Values, name: int) -> Iterator[Grid]:
    rows = [row for row in stretch.rows if any(map(values.is_figure, row[1])) or any(row[1][1:])]
    names = [cell_at(cells, name) for _, cells in rows]
    if len(rows) > MOST_DOWN_THE_SIDE or len(set(filter(None, names))) < sum(map(bool, names)):
        return
    turned: dict[int, list[str]] = {
        column: [cell_at(stretch.header, column), *(cell_at(cells, column) for _, cells in rows)]
        for column in range(stretch.width)
        if column != name and values.hold_figures(cell_at(cells, column) for _, cells in rows)
    }

    def said_of_player(place: int) -> str:
        return roles.said("row", stretch.place, rows[place - 1][0]) if place else ""

    def said_of_hand(column: int) -> str:
        # A column such as 序号 or 名次 has no loser in it.
        heading, *texts = turned[column]
        is_a_count = is_a_label(heading) and min(values.numbers(texts)) >= 0
        return roles.tapped.get(stretch.key("column", column), SKIP if is_a_count else "")

    def where(column: int) -> Message:
        return say("shape.column", name=quote(turned[column][0] or column_letter(column)))

    columns: list[Row] = list(turned.items())
    view = View(
        stretch, ["局数", *names], (), columns, said_of_player, said_of_hand, where, roles, values
    )
    for grid in view.readings():
        players = {rows[place - 1][0]: role for place, role in grid.columns.items() if place}
        grid.layout, grid.rows, grid.columns = DOWN, players, grid.rows | {name: NAME}
        grid.lines = [line._replace(number=stretch.number) for line in grid.lines]
        grid.places, grid.unsure, grid.assumed = (), set(), [say("shape.down"), *grid.assumed]
        yield grid
