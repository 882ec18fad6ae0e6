"""A note has one reading: each group of names and figures is one result."""

from itertools import pairwise

from calculator.sheets.cells import spaced
from calculator.sheets.columns import says_house, says_total
from calculator.sheets.jottings import results_in
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.results import line_of
from calculator.sheets.shape.roles import HAND, NOTE, SKIP, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import Values
from calculator.sheets.titles import labels_in_title
from calculator.sheets.worksheet import Cells
from rules.core.messages import say

FULL_TABLE = 4
Group = list[tuple[int, list[tuple[str, str]]]]  # its rows' numbers, and their results


def read_note(stretch: Stretch, roles: Roles, values: Values) -> Grid:
    grid = Grid(stretch, NOTE, is_given=True, header_rows=0, assumed=[say("shape.note")])
    spacing = min((b - a for (a, _), (b, _) in pairwise(stretch.rows)), default=1)
    groups: list[tuple[dict[str, str], Group]] = []
    labels: dict[str, str] = {}
    last = -spacing - 1
    for number, cells in stretch.rows:
        title = labels_in_title(" ".join(cells))
        is_new = not labels.items() >= title.items() or number > last + spacing
        labels = title if is_new and "date" in title else labels | title
        if not (results := _results(cells)):
            last = -spacing - 1 if title or cells[-1].endswith((":", "：")) else number
            continue
        grid.rows[last := number] = roles.said("row", stretch.place, number) or HAND
        if not groups or is_new or _is_complete(groups[-1][1], results, values):
            groups.append((labels, []))
        groups[-1][1].append((number, results if grid.rows[number] != SKIP else []))
    for labels, group in groups:
        results = [result for _, some in group for result in some]
        line = line_of(group[0][0], results, labels, values)
        if any(not text[0].isdigit() and not says_house(name) for name, text in results):
            grid.lines.append(line)
        else:  # such as who pays whom, under the results
            grid.rows = {
                x: role for x, role in grid.rows.items() if x not in dict(group) or role == SKIP
            }
    return grid.weighed(values)


def _results(cells: Cells) -> list[tuple[str, str]]:
    return [result for result in results_in(cells) if not says_total(result[0])]


def _is_complete(group: Group, following: list[tuple[str, str]], values: Values) -> bool:
    """Once a name comes again, or a table's worth adds up and somebody else has won or lost."""
    results, (name, text) = [result for _, some in group for result in some], following[0]
    if says_house(name):
        return False
    if {spaced(each) for each, _ in following} & {spaced(each) for each, _ in results}:
        return True
    is_enough = len(results) >= FULL_TABLE or len(following) > 2
    adds_up = not sum(values.numbers(text for _, text in results))
    return is_enough and adds_up and (len(following) > 1 or values[text][1] != 0)
