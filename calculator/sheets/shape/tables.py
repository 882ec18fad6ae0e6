"""All the tables in a file, with what was assumed to find them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from calculator.sheets.cells import plain
from calculator.sheets.columns import HEADINGS, OWN_PAGES, POINTS, SEATS, column_id
from calculator.sheets.limits import MOST_COLUMNS, MOST_ROWS
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.layouts import read_grid
from calculator.sheets.shape.roles import NO, YES, Roles, role_key
from calculator.sheets.shape.stretches import LOOK_AHEAD, Cutter
from calculator.sheets.shape.values import Values
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Message, Unreadable, quote, say

Table = Block | Grid
MOST_TOLD = 12  # tables whose assumptions are all given


@dataclass
class Shape:
    tables: list[Table] = field(default_factory=list)
    # What was left out, each with the role that would take it in, if one would.
    left_out: list[tuple[Message, str]] = field(default_factory=list)
    rivals: list[Message] = field(default_factory=list)

    @property
    def hand_count(self) -> int:
        return sum(
            len(each.hands if isinstance(each, Grid) else each.hand_rows) for each in self.tables
        )

    @property
    def grids(self) -> list[Grid]:
        return [table for table in self.tables if isinstance(table, Grid)]

    @property
    def doubts(self) -> list[Message]:
        """Each names two readings that are both likely."""
        return [
            *self.rivals,
            *(self._placed(grid, said) for grid in self.grids for said in grid.rivals),
        ]

    @property
    def told(self) -> list[Message]:
        grids = self.grids[:MOST_TOLD]
        return [self._placed(grid, said) for grid in grids for said in grid.assumed]

    @property
    def assumed(self) -> list[Message]:
        return [*self.doubts, *self.told, *(said for said, _role in self.left_out)]

    def _placed(self, grid: Grid, said: Message) -> Message:
        return say("shape.in", where=_where(grid), said=said) if self.tables[1:] else said


def _where(grid: Grid) -> Message:
    sheet, row = grid.stretch.sheet, grid.stretch.number
    return (
        say("shape.sheet_table", sheet=quote(sheet), row=row)
        if sheet
        else say("shape.table", row=row)
    )


def tables_of(sheet: Worksheet, place: int, roles: Roles) -> Iterator[Table]:
    values = Values()
    for part in Cutter(sheet, place, roles, values).cut():
        if table := part if isinstance(part, Block) else read_grid(part, roles, values):
            yield table


def find_shape(sheets: list[Worksheet], roles: Roles) -> Shape:
    """Raises `Unreadable` where there is no table, or there are too many hands."""
    shape = Shape()
    for place, sheet in enumerate(sheets):
        _take_sheet(shape, sheet, place, roles)
    if not shape.tables:
        raise Unreadable(_why_no_table(sheets))
    _check_named_players(shape, roles)
    _leave_out_other_lists(shape, roles)
    if shape.hand_count > MOST_ROWS:
        raise Unreadable(say("sheet.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS))
    return shape


def _take_sheet(shape: Shape, sheet: Worksheet, place: int, roles: Roles) -> None:
    name = quote(sheet.name or "")
    if sheet.title in OWN_PAGES:
        return
    shape.left_out += [(say("shape.in_sheet", sheet=name, said=why), "") for why in sheet.left_out]
    tables = list(tables_of(sheet, place, roles))
    if sheet.is_hidden and roles.said("sheet", place) != YES:
        shape.left_out += [(say("shape.hidden", sheet=name), role_key("sheet", place))] * bool(
            tables
        )
        return
    if sheet.rows and not tables:
        said = say("shape.no_table", sheet=name) if sheet.name else say("shape.no_table_in_text")
        shape.left_out.append((said, ""))
    examples = tuple(row for each in tables if isinstance(each, Block) for row in each.examples)
    if examples:
        shape.left_out.append((say("shape.examples", rows=examples[:10]), role_key("examples")))
    shape.tables += tables


def _check_named_players(shape: Shape, roles: Roles) -> None:
    found = {plain(name) for grid in shape.grids for line in grid.hands[:1] for name in line.names}
    is_listed = any(not grid.places for grid in shape.grids)
    missing = tuple(quote(name) for name in roles.players if plain(name) not in found)
    if missing and not is_listed:
        raise Unreadable(say("shape.no_such_player", names=missing))


def _leave_out_other_lists(shape: Shape, roles: Roles) -> None:
    """Beside the hands, a file may have a list of something else, or of the hands' own totals."""
    if not shape.grids or not shape.tables[1:]:
        return
    values = Values()
    nights = {id(table): _night(table, values) for table in shape.tables}
    whole: Counter[str] = Counter()
    for night in nights.values():
        whole.update(night)
    for grid in shape.grids:
        role = role_key("table", grid.stretch.place, grid.stretch.number)
        if roles.tapped.get(role) == YES or not shape.tables[1:]:
            continue
        if roles.tapped.get(role) == NO:
            why = say("shape.left_out", where=_where(grid))
        elif (
            not grid.adds_up
            and not any(min(values.numbers(x.texts)) < 0 for x in grid.hands)
            and _is_alone_on_its_sheet(grid, shape)
        ):
            why = say("shape.other_list", where=_where(grid))
        elif _repeats_totals(grid, shape, nights, whole):
            why = say("shape.summary", where=_where(grid))
        else:
            continue
        shape.tables = [table for table in shape.tables if table is not grid]
        whole.subtract(nights.pop(id(grid)))
        shape.left_out.append((why, role))
    _doubt_copies(shape)


def _is_alone_on_its_sheet(grid: Grid, shape: Shape) -> bool:
    sheets = [each.stretch.sheet if isinstance(each, Grid) else each.sheet for each in shape.tables]
    return sheets.count(grid.stretch.sheet) == 1


def _night(table: Table, values: Values) -> dict[str, int]:
    """What each name comes to in one table."""
    night: Counter[str] = Counter()
    if isinstance(table, Block):
        for _, cells in table.hand_rows:
            for seat, points in zip(SEATS, POINTS, strict=True):
                night[plain(table.cell(cells, seat))] += values[table.cell(cells, points)][1]
    else:
        for line in table.hands[-1:] if table.is_running else table.hands:
            for name, number in zip(line.names, values.numbers(line.texts), strict=True):
                night[plain(name)] += number
    return {name: total for name, total in night.items() if total}


def _repeats_totals(
    grid: Grid, shape: Shape, nights: dict[int, dict[str, int]], whole: Counter[str]
) -> bool:
    own = nights[id(grid)]
    if len(grid.hands) > 1 or not own or shape.hand_count < 3:
        return False
    rest = {name: total - own.get(name, 0) for name, total in whole.items()}
    longer = (
        each
        for each in shape.tables
        if len(each.hands if isinstance(each, Grid) else each.rows) > 1
    )
    return own == {name: total for name, total in rest.items() if total} or any(
        nights[id(each)] == own for each in longer
    )


def _doubt_copies(shape: Shape) -> None:
    seen: dict[object, Grid] = {}
    for grid in shape.grids:
        hands = tuple((line.names, line.texts) for line in grid.hands)
        if len(hands) > 1 and (first := seen.setdefault(hands, grid)) is not grid:
            shape.rivals.append(say("shape.copy", where=_where(grid), first=_where(first)))


def _why_no_table(sheets: list[Worksheet]) -> Message:
    if any(sheet.left_out for sheet in sheets):
        return say("sheet.too_large", rows=MOST_ROWS, columns=MOST_COLUMNS)
    rows = [row for sheet in sheets for row in sheet.rows[:LOOK_AHEAD]]
    for number, cells in rows:
        ids = set(map(column_id, cells))
        if len(ids & {*SEATS, *POINTS, "winner"}) >= 2:
            missing = tuple(HEADINGS[id] for id in (*SEATS, *POINTS) if id not in ids)
            return say("sheet.columns_missing", row=number, columns=missing)
    return say("sheet.no_header") if rows else say("sheet.empty")
