"""Which columns may be the players. The figures decide, and headings only help."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import eq
from statistics import mode
from typing import NamedTuple

from calculator.sheets.columns import ADDED, is_a_label, says_check, says_house
from calculator.sheets.shape.balance import Balance, balance_of, balances, smallest_parts
from calculator.sheets.shape.values import BLANK, UNIT, Numbers, Values, spread
from calculator.sheets.worksheet import Cells, cell_at

SAMPLE = 120  # rows
CLOSE = 0.8  # of the figures that the best reading explains
MANY = 5  # hands


class Cast(NamedTuple):
    blocks: tuple[Numbers, ...]  # of columns. There are several where each adds up by itself
    fees: Numbers = ()
    doubt: float = 0
    may_be_chance: bool = False
    pot: int = 0

    @property
    def columns(self) -> Numbers:
        return tuple(column for block in self.blocks for column in block)


class Columns:
    def __init__(self, header: Cells, rows: Sequence[Cells], values: Values) -> None:
        width = max(len(header), *map(len, rows))
        self.headings, self.values = [cell_at(header, x) for x in range(width)], values
        self.texts = [[cell_at(row, x) for row in rows] for x in range(width)]
        self.figures = [x for x in range(width) if values.hold_figures(self.texts[x])]
        self.fees = tuple(x for x in self.figures if says_house(self.headings[x]))
        self.of = [
            tuple(map(abs, values.numbers(texts))) if x in self.fees else values.numbers(texts)
            for x, texts in enumerate(self.texts)
        ]
        self.rows: list[Numbers] = list(zip(*self.of, strict=True))
        open_ones = [x for x in self.figures if any(self.of[x]) and not self._is_never_a_player(x)]
        # Those with the others' totals so far add up too. One alone may be a player's own total.
        kept = {x: source for x in open_ones for source in self._adds_up_to(x, open_ones)}
        self.candidates = [x for x in open_ones if x not in kept or len(set(kept.values())) < 2]
        self.with_losses = {x for x in self.candidates if min(self.of[x]) < 0}

    def casts(self) -> Iterator[Cast]:
        """Where nothing adds up, there is one, of all that are headed like players."""
        best, *others = balances(spread(self.rows, SAMPLE), self.candidates)
        if steady := self._by_changes(balance_of(self.rows[:SAMPLE], best.columns)):
            sums, first = self._sums(steady.columns), {self.of[x][0] for x in steady.columns}
            pot = sums[0] if len(first) == 1 or not sums[0] else mode(sums)
            yield self._cast(steady.columns, steady)._replace(pot=pot)
        elif not best.holds:
            counted = [x for x in self.candidates if not self._is_a_row_number(x)]
            yield self._cast(
                best.columns if self.with_losses <= set(best.columns) and best.right else counted,
                best,
            )
        else:
            yield from self._ways_to_take(best)
            for other in others[:2]:
                mine, theirs = set(best.columns), set(other.columns)
                is_as_good = other.holds and other.explained >= CLOSE * best.explained
                if is_as_good and mine - theirs and theirs - mine and other.right >= best.right:
                    yield self._cast(other.columns, other)._replace(doubt=1)

    def _is_never_a_player(self, column: int) -> bool:
        heading, numbers = self.headings[column], self.of[column]
        is_a_check = says_check(heading) and 2 * numbers.count(0) >= len(numbers)
        is_labelled = is_a_label(heading) or not heading
        return heading in ADDED or is_a_check or (is_labelled and min(numbers) >= 0)

    def _adds_up_to(self, column: int, others: list[int]) -> Iterator[int]:
        """The columns whose figures are this one's steps, but for a few slips."""
        steps = [b - a for a, b in pairwise(self.of[column][:SAMPLE])]
        least = len(steps) - (len(steps) - steps.count(0)) // 4
        for other in others if len(steps) > 1 and any(steps) else ():
            if other != column and sum(map(eq, steps, self.of[other][1:SAMPLE])) >= least:
                yield other

    def _is_a_row_number(self, column: int) -> bool:
        return {b - a for a, b in pairwise(filter(None, self.of[column]))} == {UNIT}

    def _by_changes(self, by_rows: Balance) -> Balance | None:
        """Running totals that start from 100 each, or carry a slip on, add up only so."""
        if len(self.rows) < 3 or (by_rows.holds and by_rows.wrong < 3):
            return None
        changes = zip(*map(self._changes, range(len(self.of))), strict=True)
        moving = [x for x in self.candidates if len(set(self.of[x])) > 1]
        best = balances(list(changes), moving)[0]
        is_better = not by_rows.holds or 2 * best.wrong < by_rows.wrong
        return best if is_better and best.right > max(best.wrong, 1) else None

    def _changes(self, column: int) -> list[int]:
        carried: list[int] = []
        for kind, number in map(self.values.__getitem__, self.texts[column][:SAMPLE]):
            carried += carried[-1:] if kind == BLANK and carried else [number]
        return [b - a for a, b in pairwise(carried)]

    def _sums(self, columns: Sequence[int]) -> list[int]:
        return list(map(sum, zip(*(self.of[x] for x in columns), strict=True)))

    def _with_riders(self, core: Numbers, taken: Numbers = ()) -> Numbers:
        """Those that are filled only where the rest do not add up, unless they just say by what."""
        parts = zip(*(self.of[x] for x in core), strict=True)
        is_right = [any(part) and not sum(part) for part in parts]
        others = (x for x in self.candidates if x not in (*core, *taken))
        riders = [x for x in others if not any(map(all, zip(self.of[x], is_right, strict=True)))]
        sums = self._sums([*core, *riders]) if riders else []
        pairs = {x: zip(self.of[x], sums, strict=True) for x in riders}
        return (*core, *(x for x in riders if any(n and 2 * n != total for n, total in pairs[x])))

    def _cast(self, columns: Sequence[int], found: Balance) -> Cast:
        players = [x for x in columns if x not in self.fees]
        idle = (x for x in self.figures if players and self._is_an_idle_player(x, players))
        # Among many columns of gains and losses, some will add up in a few rows.
        strays = len(self.with_losses - set(columns))
        is_thin = found.right < 3 or len(players) < 3 or found.explained <= 2 * strays
        fees = tuple(x for x in self.fees if x in columns) or self.fees
        return Cast((tuple(sorted({*players, *idle})),), fees, 0, bool(strays) and is_thin)

    def _is_an_idle_player(self, column: int, players: list[int]) -> bool:
        """For a column that never moves, the heading decides. Few break even in many hands."""
        heading, numbers = self.headings[column], self.of[column]
        if len(set(numbers)) > 1 or column in self.fees or not heading or heading in ADDED:
            return False
        starts_alike = len(numbers) > 1 and {self.of[x][0] for x in players} == {numbers[0]}
        played = sum(self.values.kind(text) != BLANK for text in self.texts[column])
        busy = [x for x in players if self.of[x].count(0) < len(numbers) - 1] or players
        is_likely = played < MANY or min(busy) < column < max(busy)
        is_a_name = not (is_a_label(heading) or says_check(heading))
        return is_a_name and is_likely and (starts_alike or not numbers[0])

    def _ways_to_take(self, best: Balance) -> Iterator[Cast]:
        blocks = self._blocks(best.columns)
        if not blocks:
            yield from self._with_or_without(self._cast(self._with_riders(best.columns), best))
            return
        yield self._cast(best.columns, best)._replace(blocks=blocks, doubt=3 * (len(blocks) > 2))
        # With three for each player, the last is mostly what the others come to.
        order = sorted(blocks[:: -1 if blocks[2:] else 1], key=lambda block: len(block) < 3)
        for place, block in enumerate(order):
            cast = self._cast(self._with_riders(block, best.columns), best)
            yield next(self._with_or_without(cast))._replace(doubt=1 + place / len(order))

    def _with_or_without(self, cast: Cast) -> Iterator[Cast]:
        """The columns that add up with the rest, and do not behave like players."""
        columns = cast.columns
        fees = tuple(x for x in columns if columns[2:] and self.is_like_a_fee(x, columns))
        ways = (self._sums(columns), self._sums([*columns, *cast.fees])) if columns[2:] else ()
        sums = [min(both, key=abs) for both in zip(*ways, strict=True)]
        odd = tuple(x for x in columns if sums and self._hardly_plays(x, columns, sums))
        for doubt, gone in enumerate(
            dict.fromkeys([(*fees, *odd), (*fees, *odd[1:]), (*fees, *odd[:1]), ()])
        ):
            rest = tuple(x for x in columns if x not in gone)
            yield cast._replace(blocks=(rest,), fees=cast.fees + fees * bool(gone), doubt=doubt)

    def _blocks(self, columns: Numbers) -> tuple[Numbers, ...]:
        """Parts that each add up by themselves, in enough of the same rows to be no accident."""
        rows = spread(self.rows, SAMPLE)
        blocks = smallest_parts(rows, columns)
        fewest = min((balance_of(rows, block).right for block in blocks), default=0)
        together = sum(all(any(row[x] for x in block) for block in blocks) for row in rows)
        has_a_pair = any(len(block) < 3 for block in blocks)
        # Partners who always share one figure pair off too.
        are_partners = len({self.of[x] for x in columns}) == 2
        is_split = blocks[1:] and 2 * together > fewest > 1 + 2 * has_a_pair and not are_partners
        return tuple(blocks) if is_split else ()

    def is_like_a_fee(self, column: int, others: Sequence[int]) -> bool:
        """It never loses, and takes a little where somebody else wins."""
        if column in self.with_losses:
            return False
        rows = (row for row in self.rows[:SAMPLE] if row[column])
        taken = [(row[column], max(row[x] for x in others if x != column)) for row in rows]
        is_flat = len({number for number, _ in taken}) == 1
        beside = sum(top > 0 if is_flat else top >= 2 * number for number, top in taken)
        return len(taken) > 2 - is_flat and 2 * beside > len(taken)

    def _hardly_plays(self, column: int, columns: Numbers, sums: list[int]) -> bool:
        """As a flag that is set only beside a slip does, or a check that makes up for one."""
        numbers = self.of[column]
        totals = [total for number, total in zip(numbers, sums, strict=True) if number]
        if totals and all(totals):
            return column not in self.with_losses
        is_rare = 0 < MANY * len(totals) < len(numbers) - self.texts[column].count("")
        return is_rare and column in (columns[0], columns[-1])
