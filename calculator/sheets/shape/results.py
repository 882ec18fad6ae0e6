"""A list in which each row is one player's result, and a group of rows is a hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.sheets.cells import spaced
from calculator.sheets.columns import LABELS, column_id, says_total
from calculator.sheets.shape.grid import Grid, Line
from calculator.sheets.shape.roles import HAND, NAME, RESULTS, SKIP, TOTAL, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import FIGURE, UNIT, Values
from calculator.sheets.worksheet import Cells, Row, cell_at, column_letter
from rules.core.messages import quote, say

POINTS, IN, OUT, KEY = ("points", "in", "out", "key")
SAMPLE, MOST_KEYS, MOST_KEY_COLUMNS = 400, 3, 6
GAPS = -1  # stands among the keys for the empty rows between groups


class Reading(NamedTuple):
    name: int
    points: tuple[int, ...]  # one column; or what was taken out, and then what was put in
    keys: tuple[int, ...]


class Lister:
    def __init__(self, stretch: Stretch, roles: Roles, values: Values, name: int) -> None:
        self.stretch, self.roles, self.values, self.name = stretch, roles, values, name
        self.row_roles = {number: self._role(number, cells) for number, cells in stretch.rows}
        self.rows = [row for row in stretch.rows if self.row_roles[row[0]] == HAND]

    def _role(self, number: int, cells: Cells) -> str:
        if said := self.roles.said("row", self.stretch.place, number):
            return said
        if not any(
            self.values.is_figure(cell_at(cells, x)) for x in self.stretch.figures if x != self.name
        ):
            has_text_for_points = cell_at(cells, self.name) and any(
                cell_at(cells, x) for x in self.stretch.figures
            )
            return HAND if has_text_for_points else ""
        is_total = not cell_at(cells, self.name) or says_total(cell_at(cells, self.name))
        return TOTAL if is_total else HAND

    def said(self, role: str) -> list[int]:
        place = (self.stretch.place, self.stretch.number)
        columns = range(len(self.stretch.header))
        return [x for x in columns if self.roles.said("column", *place, x) == role]

    def numbers(self, column: int) -> tuple[int, ...]:
        return self.values.numbers(cell_at(cells, column) for _, cells in self.rows[:SAMPLE])

    def readings(self) -> Iterator[Reading]:
        figures = [x for x in self.stretch.figures if x != self.name and x not in self.said(SKIP)]
        signed = [column for column in figures if min(self.numbers(column), default=0) < 0]
        ways: list[tuple[int, ...]] = [(column,) for column in self.said(POINTS) or signed]
        if self.said(OUT) and self.said(IN):
            ways = [(self.said(OUT)[0], self.said(IN)[0])]
        # What was put in comes first, and varies less.
        pairs = (pair for pair in permutations(figures[:MOST_KEY_COLUMNS], 2) if pair[0] > pair[1])
        for points in ways or pairs:
            yield from (Reading(self.name, points, keys) for keys in self._key_sets(points))

    def _key_sets(self, points: tuple[int, ...]) -> Iterator[tuple[int, ...]]:
        taken = {self.name, *points, *self.said(SKIP)}
        if said := tuple(self.said(KEY)):
            yield said
            return
        columns = [
            x for x in range(len(self.stretch.header)) if x not in taken and self._repeats(x)
        ]
        for size in range(MOST_KEYS + 1):
            yield from combinations([*columns[:MOST_KEY_COLUMNS], GAPS], size)

    def _repeats(self, column: int) -> bool:
        texts = [cell_at(cells, column) for _, cells in self.rows[:SAMPLE]]
        return 0 < len(set(filter(None, texts))) <= (len(texts) + 1) // 2

    def groups(self, keys: tuple[int, ...], rows: Sequence[Row]) -> list[list[Row]]:
        """A key that is written once holds for the rows under it."""
        groups: dict[tuple[str, ...], list[Row]] = {}
        key, gaps, last = ("",) * len(keys), 0, 0
        for number, cells in rows:
            gaps, last = gaps + (number > last + 1), number
            texts = (str(gaps) if x == GAPS else cell_at(cells, x) for x in keys)
            key = tuple(text or old for text, old in zip(texts, key, strict=True))
            groups.setdefault(key, []).append((number, cells))
        return list(groups.values())

    def _gain(self, cells: Cells, points: tuple[int, ...]) -> int:
        first, *put_in = self.values.numbers(cell_at(cells, column) for column in points)
        return first - sum(put_in)

    def score(self, reading: Reading) -> tuple[bool, bool, int, float, int]:
        """The better reading has nobody twice in a hand, and more hands that add up."""
        groups = self.groups(reading.keys, self.rows[:SAMPLE])
        gains = [[self._gain(cells, reading.points) for _, cells in group] for group in groups]
        right = [hand for hand in gains if any(hand) and not sum(hand)]
        twice = sum(
            len({spaced(cell_at(c, self.name)) for _, c in group}) < len(group) for group in groups
        )
        share = sum(map(len, right)) / sum(map(len, gains))
        is_sound = 4 * twice < len(groups) and 4 * sum(len(group) < 2 for group in groups) < len(
            groups
        )
        return is_sound, 2 * len(right) >= len(groups), len(right), share, -len(reading.keys)

    def line(self, group: list[Row], reading: Reading) -> Line:
        number, first = group[0]
        ids = {column_id(text): place for place, text in enumerate(self.stretch.header)}
        labels = {id: cell_at(first, ids[id])[:LONGEST_NOTE] for id in LABELS if id in ids}
        names = tuple(cell_at(cells, self.name)[:LONGEST_NAME] for _, cells in group)
        texts = tuple(self._text(cells, reading.points) for _, cells in group)
        return Line(number, HAND, names, texts, {id: text for id, text in labels.items() if text})

    def _text(self, cells: Cells, points: tuple[int, ...]) -> str:
        texts = [cell_at(cells, column) for column in points]
        unreadable = [text for text in texts if text and self.values.kind(text) > FIGURE]
        if unreadable or len(texts) == 1:
            return (unreadable or texts)[0]
        return f"{Decimal(self._gain(cells, points)) / UNIT:f}"


def as_results(stretch: Stretch, roles: Roles, values: Values, name: int) -> Grid | None:
    lister = Lister(stretch, roles, values, name)
    scored = [(lister.score(each), each) for each in lister.readings()] if lister.rows[1:] else []
    if not scored:
        return None
    (is_sound, adds_up, right, share, _), best = max(scored, key=lambda each: each[0])
    if not is_sound and roles.said("layout", stretch.place, stretch.number) != RESULTS:
        return None
    grid = Grid(stretch, RESULTS, adds_up=adds_up and bool(right), rows=lister.row_roles)
    grid.lines = [lister.line(group, best) for group in lister.groups(best.keys, lister.rows)]
    # Other columns with losses in them are figures that this reading does not explain.
    signed = Counter(reading.points for _, reading in scored if len(reading.points) == 1)
    grid.fit = share / max(len(signed), 1)
    roles_of_points = (POINTS,) if len(best.points) == 1 else (OUT, IN)
    grid.columns = {name: NAME} | dict(zip(best.points, roles_of_points, strict=True))
    grid.columns |= {column: KEY for column in best.keys if column != GAPS}
    _say(grid, best, lister)
    return grid


def _say(grid: Grid, reading: Reading, lister: Lister) -> None:
    def heading(column: int) -> str:
        return quote(cell_at(grid.stretch.header, column) or column_letter(column))

    points = tuple(map(heading, reading.points))
    grid.assumed.append(say("shape.results", name=heading(reading.name), points=points[0]))
    if points[1:]:
        says = say("shape.out_less_in", out=points[0], into=points[1])
        is_plain = len(set(lister.numbers(reading.points[1]))) < len(
            set(lister.numbers(reading.points[0]))
        )
        (grid.assumed if is_plain or lister.said(IN) else grid.rivals).append(says)
    if keys := tuple(heading(column) for column in reading.keys if column != GAPS):
        grid.assumed.append(say("shape.grouped", keys=keys))
    for number in [number for number, role in grid.rows.items() if role == TOTAL][:5]:
        grid.assumed.append(say("shape.nobodys", where=say("shape.row", row=number)))
