"""A list in which each row is one player's result, and a group of rows is a hand."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import LOST, plain, spaced
from calculator.sheets.columns import column_id, heads_names, says_house, says_total
from calculator.sheets.shape.across import LIKELY
from calculator.sheets.shape.grid import Grid, GridLine, label_places, labels_in
from calculator.sheets.shape.roles import HAND, IN, KEY, NAME, OUT, POINTS, RESULTS, TOTAL, Roles
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import FIGURE, Numbers, Values, as_points
from calculator.sheets.worksheet import Cells, Row, cell_at, column_letter
from rules.core.messages import quote, say

SAMPLE, MOST_KEYS, MOST_COLUMNS = 2000, 3, 6
GAPS = -1  # stands among the keys for the empty rows between groups


class ResultsFit(NamedTuple):
    """Of one way to group the rows. The greater is the better."""

    holds: bool
    is_sound: bool  # nobody is twice in a hand, or alone
    right: int
    brevity: int
    keys: Numbers
    pot: int


class Results:
    def __init__(self, stretch: Stretch, roles: Roles, values: Values, name: int) -> None:
        self.stretch, self.values, self.name = stretch, values, name
        self.said = {
            x: roles.tapped.get(stretch.key("column", x), "") for x in range(stretch.width)
        }
        self.row_roles = {
            number: role
            for number, cells in stretch.rows
            if (role := roles.said("row", stretch.place, number) or self._role(cells))
        }
        self.rows = [row for row in stretch.rows if self.row_roles.get(row[0]) == HAND]
        self.sample = self.rows[:SAMPLE]

    def readings(self) -> Iterator[Grid]:
        """Gains and losses if some add up; else what was taken out less what was put in; else
        points of which each hand gives out as many."""
        groupings = {keys: self._groups(keys, self.sample) for keys in self._key_sets()}
        figures = [x for x in self.stretch.figures if x != self.name and not self.said.get(x)]
        signed = [x for x in figures if min(self._gains((x,)), default=0) < 0]
        pairs: list[Numbers] = [(b, a) for a, b in combinations(figures[:MOST_COLUMNS], 2)]
        given = self._said(POINTS)[:1] or self._said(OUT)[:1] + self._said(IN)[:1]
        tiers: list[list[Numbers]] = [[(x,) for x in signed], pairs, [(x,) for x in figures]]
        for tier in ([[given]] if given else tiers) if self.rows[1:] else ():
            fits = {points: self._best_fit(points, groupings) for points in tier}
            if likely := [points for points in tier if fits[points].holds or given]:
                for points in likely[:MOST_KEYS]:
                    yield from self._either_way(points, fits[points], bool(given))
                return
        for column in signed[:1] if self.rows[1:] else ():
            is_headed = heads_names(cell_at(self.stretch.header, self.name)) and not signed[1:]
            yield self._grid((column,), self._best_fit((column,), groupings), is_headed)

    def _role(self, cells: Cells) -> str:
        name, texts = cell_at(cells, self.name), [cell_at(cells, x) for x in self.stretch.figures]
        if name and not says_total(name):
            return HAND if any(texts) else ""
        return TOTAL if any(map(self.values.is_figure, texts)) else ""

    def _said(self, role: str) -> Numbers:
        return tuple(column for column, said in self.said.items() if said == role)

    def _key_sets(self) -> Iterator[Numbers]:
        given = self._said(KEY)
        others = [x for x, said in self.said.items() if x != self.name and not said and not given]
        texts = {x: {cell_at(cells, x) for _, cells in self.sample} - {""} for x in others}
        repeating = [x for x in others if 0 < len(texts[x]) <= (len(self.sample) + 1) // 2]
        for size in range(MOST_KEYS + 1):
            yield from (given + x for x in combinations([*repeating[:MOST_COLUMNS], GAPS], size))

    def _groups(self, keys: Numbers, rows: Sequence[Row]) -> list[list[int]]:
        """A key that is written once holds for the rows under it."""
        groups: dict[tuple[str, ...], list[int]] = {}
        key, gaps, last = ("",) * len(keys), 0, 0
        for index, (number, cells) in enumerate(rows):
            gaps, last = gaps + (number > last + 1), number
            texts = (str(gaps) if x == GAPS else cell_at(cells, x) for x in keys)
            key = tuple([text or old for text, old in zip(texts, key, strict=True)])
            groups.setdefault(key, []).append(index)
        return list(groups.values())

    def _gain(self, cells: Cells, points: Numbers) -> int:
        """Its sign may be a word, in a cell of its own."""
        first, *put_in = self.values.numbers(cell_at(cells, column) for column in points)
        is_lost = not put_in and any(plain(text) in LOST for text in cells)
        return -abs(first) if is_lost else first - sum(put_in)

    def _gains(self, points: Numbers) -> list[int]:
        return [self._gain(cells, points) for _, cells in self.sample]

    def _best_fit(self, points: Numbers, groupings: dict[Numbers, list[list[int]]]) -> ResultsFit:
        gains, names = self._gains(points), [spaced(cell_at(x, self.name)) for _, x in self.sample]
        fits = []
        for keys, groups in (each for each in groupings.items() if set(points).isdisjoint(each[0])):
            hands = ([gains[x] for x in group] for group in groups)
            sums = Counter(sum(hand) for hand in hands if len(set(hand)) > 1 or hand[0])
            odd = sum(not 1 < len({names[x] for x in group}) == len(group) for group in groups)
            is_sound, is_flat = (
                4 * odd < len(groups),
                all(gains[x[0]] == gains[x[-1]] for x in groups),
            )
            may_have_a_pot = is_sound and not is_flat and not points[1:] and min(gains) >= 0
            pot = max(sums, key=sums.__getitem__) if may_have_a_pot else 0
            holds = 2 * sums[pot] >= sums.total() and sums[pot] > bool(pot)
            fits.append(ResultsFit(holds, is_sound, sums[pot], -len(keys), keys, pot))
        return max(fits, default=ResultsFit(False, False, 0, 0, (), 0))

    def _either_way(self, points: Numbers, fit: ResultsFit, is_given: bool) -> Iterator[Grid]:
        """What was put in mostly comes first, and varies less."""
        yield self._grid(points, fit, is_given)
        if points[1:] and not is_given:
            taken, put_in = (len(set(self._gains((column,)))) for column in points)
            other = self._grid(points[::-1], fit, is_given)
            other.doubt += LIKELY if put_in < taken else 1
            yield other

    def _grid(self, points: Numbers, fit: ResultsFit, is_given: bool) -> Grid:
        header, keys = self.stretch.header, [x for x in fit.keys if x != GAPS]
        grid = Grid(self.stretch, RESULTS, rows=self.row_roles, is_given=is_given, pot=fit.pot)
        grid.may_be_chance = bool(fit.pot)
        grid.doubt = column_id(cell_at(header, points[0])) != "points"
        labelled = label_places(header)
        for group in self._groups(fit.keys, self.rows):
            number, first = self.rows[group[0]]
            pairs = [self._result(self.rows[index][1], points) for index in group]
            grid.lines.append(line_of(number, pairs, labels_in(first, labelled), self.values))
        grid.columns = {self.name: NAME} | dict.fromkeys(keys, KEY)
        grid.columns |= dict(zip(points, (OUT, IN) if points[1:] else (POINTS,), strict=True))
        self._say(grid, points, keys)
        return grid.weighed(self.values)

    def _result(self, cells: Cells, points: Numbers) -> tuple[str, str]:
        texts = (cell_at(cells, column) for column in points)
        unreadable = next((text for text in texts if self.values.kind(text) > FIGURE), "")
        return cell_at(cells, self.name), unreadable or f"{as_points(self._gain(cells, points)):f}"

    def _say(self, grid: Grid, points: Numbers, keys: list[int]) -> None:
        def headed(columns: Sequence[int]) -> tuple[str, ...]:
            return tuple(
                quote(cell_at(self.stretch.header, x) or column_letter(x)) for x in columns
            )

        (name,), (out, *put_in) = headed([self.name]), headed(points)
        grid.assumed.append(say("shape.results", name=name, points=out))
        grid.choices["players"] = say("answer.points", points=out)
        for into in put_in:
            grid.assumed.append(say("shape.out_less_in", out=out, into=into))
            grid.choices["players"] = say("answer.out_less_in", out=out, into=into)
        if keys:
            grid.assumed.append(say("shape.grouped", keys=headed(keys)))
        if passed := [x for x in self.stretch.figures if x not in grid.columns]:
            grid.assumed.append(say("shape.not_points", names=headed(passed)))
        for number in [number for number, role in grid.rows.items() if role == TOTAL][:5]:
            grid.assumed.append(say("shape.nobodys", where=say("shape.row", row=number)))


def line_of(
    number: int, results: list[tuple[str, str]], labels: dict[str, str], values: Values
) -> GridLine:
    """From names and figures. Somebody who sat down twice has both added up."""
    texts: dict[str, str] = {}
    for name, text in (result for result in results if not says_house(result[0])):
        both = [texts[name], text] if (name := name[:LONGEST_NAME]) in texts else [text]
        unreadable = [each for each in both if values.kind(each) > FIGURE]
        texts[name] = unreadable[0] if unreadable else f"{as_points(sum(values.numbers(both))):f}"
    fees = tuple(text for name, text in results if says_house(name))
    return GridLine(
        number, HAND, tuple(texts) or ("",), tuple(texts.values()) or ("",), labels, fees
    )
