"""The readings of a note, in which each group of names and figures is one result."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from calculator.sheets.cells import spaced
from calculator.sheets.columns import says_house, says_total
from calculator.sheets.jottings import is_a_total, results_in
from calculator.sheets.limits import MOST_COLUMNS
from calculator.sheets.shape.across import MOST_TOLD, say_rows
from calculator.sheets.shape.grid import Grid, GridLine
from calculator.sheets.shape.marks import DIGITS
from calculator.sheets.shape.results import line_of
from calculator.sheets.shape.roles import HAND, NOTE, SKIP, TOTAL, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.totals import GridRow, RowRoles, find_bare_sums
from calculator.sheets.shape.values import Values
from calculator.sheets.titles import labels_in_title
from calculator.sheets.worksheet import row_spacing
from rules.core.messages import quote, say

FULL_TABLE = 4
Result = tuple[str, str]  # a name and a figure


@dataclass
class NoteGroup:
    labels: dict[str, str]
    has_own_title: bool
    role: str  # where its label or the user has said
    rows: dict[int, str] = field(default_factory=dict)  # each with what the user has said of it
    results: list[Result] = field(default_factory=list)
    remarks: list[Result] = field(default_factory=list)


def read_note(stretch: Stretch, roles: Roles, values: Values) -> Iterator[Grid]:
    every = [_without_remarks(group, values) for group in _groups(stretch, roles, values)]
    # One with no signs is something else, such as who pays whom under the results.
    groups = [x for x in every if any(_is_signed(y) and not says_house(y[0]) for y in x.results)]
    lines = [line_of(min(x.rows), x.results, x.labels, values) for x in groups]
    found = _find_totals(groups, in_columns := _in_columns(lines), values)
    for doubt, way in enumerate(found.ways()):
        grid = Grid(stretch, NOTE, is_given=True, header_rows=0, doubt=doubt)
        grid.assumed, grid.choices = [say("shape.note")], {"players": say("shape.note")}
        for group, line, role in zip(
            groups, in_columns if TOTAL in way.roles else lines, way.roles, strict=True
        ):
            grid.lines.append(line._replace(role=role))
            grid.rows |= dict.fromkeys(group.rows, role)
        grid.rows |= {n: SKIP for x in every for n, said in x.rows.items() if said == SKIP}
        _say_the_rest(grid, groups)
        say_rows(grid, way, lambda number: say("shape.row", row=number))
        yield grid.weighed(values)


def _groups(stretch: Stretch, roles: Roles, values: Values) -> list[NoteGroup]:
    spacing = row_spacing(stretch.rows)
    groups, labels = list[NoteGroup](), dict[str, str]()
    ends_at, is_titled, is_a_sum = 0, False, False
    for number, cells in stretch.rows:
        title, written = labels_in_title(text := " ".join(cells)), results_in(cells)
        is_titled |= not labels.items() >= title.items()
        is_a_sum |= is_a_total(text)
        labels = title if is_titled and "date" in title else labels | title
        is_new = not groups or is_titled or is_a_sum or number > ends_at
        if not (results := [result for result in written if not says_total(result[0])]):
            ends_at = 0 if title or text.endswith((":", "：")) else number + spacing
            continue
        said = roles.said("row", stretch.place, number)
        if is_new or _is_complete(groups[-1].results, results, values):
            groups.append(NoteGroup(labels, is_titled, said.replace(SKIP, "") or TOTAL * is_a_sum))
        groups[-1].rows[number] = said
        groups[-1].results += results if said != SKIP else []
        groups[-1].remarks += [result for result in written if result not in results]
        ends_at, is_titled, is_a_sum = number + spacing, False, False
    return groups


def _is_complete(results: list[Result], following: list[Result], values: Values) -> bool:
    """Once a name comes again, or a table's worth adds up and somebody else has won or lost."""
    name, text = following[0]
    if says_house(name):
        return False
    again = {spaced(x[0]) for x in following if _is_signed(x) or x == following[0]}
    if again & {spaced(each) for each, _ in results}:
        return True
    is_enough = len(results) >= FULL_TABLE or len(following) > 2
    return is_enough and not _sum(results, values) and (len(following) > 1 or values[text][1] != 0)


def _is_signed(result: Result) -> bool:
    return not result[1][0].isdigit()


def _sum(results: list[Result], values: Values) -> int:
    return sum(values.numbers(text for _, text in results))


def _without_remarks(group: NoteGroup, values: Values) -> NoteGroup:
    """A figure with no sign, as in 欠40, is a remark if the signed ones add up by themselves."""
    bare = [x for x in group.results if not (_is_signed(x) or says_house(x[0]))]
    remarks = [result for result in bare if values[result[1]][1]]
    rest = [result for result in group.results if result not in remarks]
    players = [result for result in rest if not says_house(result[0])]
    if any(map(_is_signed, players)) and 0 in (_sum(rest, values), _sum(players, values)):
        group.results, group.remarks = rest, group.remarks + remarks
    return group


def _in_columns(lines: list[GridLine]) -> list[GridLine]:
    """With everybody in each, so that they can be added up."""
    names = tuple(dict.fromkeys(name for line in lines for name in line.names))
    if len(names) > MOST_COLUMNS:
        return lines
    by_name = (dict(zip(line.names, line.texts, strict=True)) for line in lines)
    return [
        line._replace(names=names, texts=tuple(texts.get(name, "") for name in names))
        for line, texts in zip(lines, by_name, strict=True)
    ]


def _find_totals(groups: list[NoteGroup], lines: list[GridLine], values: Values) -> RowRoles:
    """Where all are called totals, each is an evening's."""
    found = RowRoles([group.role or HAND for group in groups])
    if len({line.names for line in lines}) > 1:
        return RowRoles([role.replace(TOTAL, SKIP) for role in found.roles])
    if TOTAL not in found.roles:
        rows = [
            GridRow(line.texts, values.numbers(line.texts), (), (DIGITS * x.has_own_title,), x.role)
            for x, line in zip(groups, lines, strict=True)
        ]
        find_bare_sums(rows, found)
    return found if found.hands() else RowRoles([HAND] * len(groups))


def _say_the_rest(grid: Grid, groups: list[NoteGroup]) -> None:
    def written(results: list[Result]) -> tuple[str, ...]:
        return tuple(quote(" ".join(result)) for result in results[:MOST_TOLD])

    if fees := [result for x in groups for result in x.results if says_house(result[0])]:
        grid.assumed.append(say("shape.house", names=written(fees)))
    if remarks := [result for x in groups for result in x.remarks]:
        grid.assumed.append(say("shape.remarks", count=len(remarks), remarks=written(remarks)))
