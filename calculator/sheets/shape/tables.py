"""All the tables in a file, with what was assumed, what was left out and what must be asked."""

import re
from collections import Counter
from dataclasses import dataclass, field

from calculator.sheets.cells import plain
from calculator.sheets.columns import HEADINGS, OWN_PAGES, POINTS, SEATS, column_id
from calculator.sheets.files.keeping import TOO_LARGE
from calculator.sheets.limits import MOST_ROWS
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.questions import ShapeQuestion, question_about, question_about_a_copy
from calculator.sheets.shape.roles import NO, YES, Roles, role_key
from calculator.sheets.shape.stretches import LOOK_AHEAD, Cutter
from calculator.sheets.shape.values import Values
from calculator.sheets.shape.weighing import Weighing, verdicts
from calculator.sheets.titles import without_title
from calculator.sheets.worksheet import Worksheet, cell_at
from rules.core.messages import Message, Unreadable, quote, say

Table = Block | Grid
MOST_TOLD = 12  # tables whose assumptions are all given
_A_LOSS = re.compile(r"(?<![\d\w])[-−－]\d|[^\W\d][-−－输]\d{1,3}(?!\d)")


@dataclass
class SheetShape:
    tables: list[Table] = field(default_factory=list)  # each in its likelier reading
    # What was left out, each with the role that would take it in, if one would.
    left_out: list[tuple[Message, str]] = field(default_factory=list)
    strays: list[tuple[str | None, int]] = field(default_factory=list)  # like hands, in no table
    question: ShapeQuestion | None = None  # the first, as its answer may change the others
    is_read: bool = True

    @property
    def hand_count(self) -> int:
        return sum(len(x.hands if isinstance(x, Grid) else x.hand_rows) for x in self.tables)

    @property
    def grids(self) -> list[Grid]:
        return [table for table in self.tables if isinstance(table, Grid)]

    @property
    def told(self) -> list[Message]:
        return [self.placed(grid, said) for grid in self.grids[:MOST_TOLD] for said in grid.assumed]

    def placed(self, grid: Grid, said: Message) -> Message:
        return say("shape.in", where=_where(grid), said=said) if self.tables[1:] else said


def _where(grid: Grid) -> Message:
    sheet, row = grid.stretch.sheet, grid.stretch.number
    if sheet:
        return say("shape.sheet_table", sheet=quote(sheet), row=row)
    return say("shape.table", row=row)


def find_shape(sheets: list[Worksheet], roles: Roles) -> SheetShape:
    """Raises `Unreadable` where there is no table, or there are too many hands."""
    shape, values = SheetShape(), Values()
    found = [
        each
        for place, sheet in enumerate(sheets)
        if sheet.title not in OWN_PAGES
        for each in _tables_in(shape, sheet, place, roles, values)
    ]
    if not found:
        raise Unreadable(_why_no_table(sheets))
    found = _without_other_lists(shape, found, roles, values)
    shape.tables = [x if isinstance(x, Block) else x.best for x in found]
    shape.is_read = any(isinstance(x, Block) or x.is_read for x in found)
    unsure = (x for x in found if isinstance(x, Weighing) and not x.is_sure)
    shape.question = next((question_about(x, len(found) > 1) for x in unsure), None)
    shape.question = shape.question or _question_about_copies(shape.grids, roles)
    headings = (cell_at(grid.stretch.header, x) for grid in shape.grids for x in grid.places)
    named = {*map(plain, headings), *(plain(x) for grid in shape.grids for x in grid.totals)}
    if missing := tuple(quote(name) for name in roles.players if plain(name) not in named):
        raise Unreadable(say("shape.no_such_player", names=missing))
    if shape.hand_count > MOST_ROWS:
        raise Unreadable(TOO_LARGE)
    return shape


def _tables_in(
    shape: SheetShape, sheet: Worksheet, place: int, roles: Roles, values: Values
) -> list[Block | Weighing]:
    name = quote(sheet.name or "")
    found: list[Block | Weighing] = []
    for part in Cutter(sheet, place, roles, values).cut():
        found += [part] if isinstance(part, Block) else verdicts(part, roles, values)
    shape.left_out += [(say("shape.in_sheet", sheet=name, said=why), "") for why in sheet.left_out]
    if sheet.is_hidden and roles.said("sheet", place) != YES:
        shape.left_out += [(say("shape.hidden", sheet=name), role_key("sheet", place))] * any(found)
        return []
    if sheet.name and sheet.rows and not found:
        shape.left_out.append((say("shape.no_table", sheet=name), ""))
    if examples := tuple(row for x in found if isinstance(x, Block) for row in x.examples):
        shape.left_out.append((say("shape.examples", rows=examples[:10]), role_key("examples")))
    _name_the_rest(shape, sheet, found)
    return found


def _name_the_rest(shape: SheetShape, sheet: Worksheet, found: list[Block | Weighing]) -> None:
    """Every line with figures that no table has taken. One with a loss in it may well be a hand."""
    taken = set[int]()
    for each in found:
        if isinstance(each, Block):
            taken |= {each.number, *each.examples, *(number for number, _ in each.rows)}
        else:
            top, depth = each.best.stretch.number, each.best.header_rows
            taken |= {*range(top, top - depth, -1), *each.best.rows}
    named = []
    for number, cells in (row for row in sheet.rows if row[0] not in taken):
        text = without_title(" ".join(cells)[:500])
        if _A_LOSS.search(text) and re.search(r"\d\D+\d", text):
            shape.strays.append((sheet.name, number))
        elif re.search("[1-9１-９]", text.removeprefix(cells[0] * cells[0].isdigit())):
            named.append(say("shape.line", row=number, text=quote(" ".join(filter(None, cells)))))
    if named:
        said = say("shape.rows_not_read", count=len(named), rows=tuple(named[:5]))
        placed = say("shape.in", where=quote(sheet.name), said=said) if sheet.name else said
        shape.left_out.append((placed, ""))


def _without_other_lists(
    shape: SheetShape, found: list[Block | Weighing], roles: Roles, values: Values
) -> list[Block | Weighing]:
    """Beside the hands, a file may have a list of something else, or of the hands' own totals."""
    if all(isinstance(each, Block) for each in found) or not found[1:]:
        return found
    nights = [_night(each, values) for each in found]
    lengths = [len(x.rows if isinstance(x, Block) else x.best.hands) for x in found]
    longer = {_key(night) for night, length in zip(nights, lengths, strict=True) if length > 1}
    whole: Counter[str] = Counter()
    for night in nights:
        whole.update(night)
    kept, left = [], len(found)
    for each, night, length in zip(found, nights, lengths, strict=True):
        rest = Counter({name: whole[name] - total for name, total in night.items()})
        sums_up = length == 1 and sum(lengths) > 2 and (_key(night) in longer or rest == night)
        if left > 1 and isinstance(each, Weighing) and (why := _why_left_out(each, sums_up, roles)):
            shape.left_out.append((why, each.best.stretch.key("table")))
            whole.subtract(night)
            left -= 1
        else:
            kept.append(each)
    return kept


def _why_left_out(verdict: Weighing, sums_up: bool, roles: Roles) -> Message | None:
    grid = verdict.best
    if said := roles.tapped.get(grid.stretch.key("table")):
        return say("shape.left_out", where=_where(grid)) if said == NO else None
    if not verdict.is_read and min(grid.totals.values(), default=0) >= 0:
        return say("shape.other_list", where=_where(grid))
    return say("shape.summary", where=_where(grid)) if sums_up and +grid.totals else None


def _night(table: Block | Weighing, values: Values) -> Counter[str]:
    """What each name comes to in one table."""
    night: Counter[str] = Counter()
    if isinstance(table, Block):
        for _, cells in table.hand_rows:
            for seat, points in zip(SEATS, POINTS, strict=True):
                night[plain(table.cell(cells, seat))] += values[table.cell(cells, points)][1]
    elif table.is_read:
        night.update({plain(name): total for name, total in table.best.totals.items()})
    return night


def _key(night: Counter[str]) -> frozenset[tuple[str, int]]:
    return frozenset(each for each in night.items() if each[1])


def _question_about_copies(grids: list[Grid], roles: Roles) -> ShapeQuestion | None:
    seen: dict[object, Grid] = {}
    for grid in grids if grids[1:] else ():
        hands = tuple((line.names, line.texts) for line in grid.hands)
        first = seen.setdefault(hands, grid)
        if hands[1:] and first is not grid and grid.stretch.key("table") not in roles.tapped:
            return question_about_a_copy(grid, _where(first))
    return None


def _why_no_table(sheets: list[Worksheet]) -> Message:
    if any(sheet.left_out for sheet in sheets):
        return TOO_LARGE
    rows = [row for sheet in sheets for row in sheet.rows[:LOOK_AHEAD]]
    for number, cells in rows:
        ids = set(map(column_id, cells))
        if len(ids & {*SEATS, *POINTS, "winner"}) >= 2:
            missing = tuple(HEADINGS[id] for id in (*SEATS, *POINTS) if id not in ids)
            return say("sheet.columns_missing", row=number, columns=missing)
    return say("sheet.no_header") if rows else say("sheet.empty")
