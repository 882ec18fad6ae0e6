"""Cutting a worksheet into stretches, each a row of headings and the rows down to the next."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from calculator.sheets.cells import is_a_unit
from calculator.sheets.columns import column_id, heads_names, is_a_label, is_a_wind, says_total
from calculator.sheets.jottings import is_a_note, results_in
from calculator.sheets.shape.full import Block, full_header
from calculator.sheets.shape.roles import NAMES, YES, Roles, role_key
from calculator.sheets.shape.values import TEXT, Values
from calculator.sheets.titles import labels_in_title
from calculator.sheets.worksheet import Cells, Row, Worksheet, cell_at, row_spacing

LOOK_AHEAD, LONGEST_PASTE = 20, 300  # rows


@dataclass
class Stretch:
    sheet: str | None
    place: int  # of its worksheet
    number: int
    header: Cells  # a note has none
    figures: list[int]  # the columns that have figures just under it
    above: Cells = ()  # the upper row, of a header that may be two rows deep
    rows: list[Row] = field(default_factory=list)
    left: int = 0  # its first column, where others lie beside it

    @cached_property
    def width(self) -> int:
        return max([len(self.header), *(len(cells) for _, cells in self.rows)])

    def key(self, kind: str, *more: object) -> str:
        top = f"{self.number}.{self.left}" if self.left else self.number
        return role_key(kind, self.place, top, *more)

    def aligned(self, values: Values) -> "Stretch":
        """A row of names alone has no cell over the rows' labels, so those lie one further on."""
        width = len(self.header)

        def is_labelled(cells: Cells) -> bool:
            return len(cells) == width + 1 and values.is_figure(cells[-1])

        rows = [cells for _, cells in self.rows[:LOOK_AHEAD]]
        firsts = [cells[0] for cells in rows if is_labelled(cells)]
        is_in_order = all(0 <= a < b for a, b in pairwise(filter(None, values.numbers(firsts))))
        if not self.header[0] or is_a_label(self.header[0]):
            return self
        if 2 * len(firsts) > len(rows) and is_in_order and min(values.numbers(firsts)) >= 0:
            return replace(self, header=("", *self.header))
        turned = (
            (n, (*x[1:], x[0]) if is_labelled(x) and values.kind(x[0]) == TEXT else x)
            for n, x in self.rows
        )
        return replace(self, rows=list(turned)) if 0 in self.figures else self

    def side_by_side(self) -> list["Stretch"]:
        """Cut at each empty column, under a title, and where a heading such as 局 comes again."""
        filled = {x for _, cells in self.rows[:LOOK_AHEAD] for x, text in enumerate(cells) if text}
        cuts, titled = [0], _titled(self.above)
        for x, heading in enumerate(self.header):
            is_again = is_a_label(heading) and heading in self.header[cuts[-1] : x]
            has_two = sum(cuts[-1] <= column < x for column in self.figures) > 1
            if has_two and (is_again or x in titled or not (heading or x in filled)):
                cuts.append(x)
        return [self._between(*ends) for ends in pairwise([*cuts, self.width])] if cuts[1:] else []

    def _between(self, left: int, right: int) -> "Stretch":
        def part(cells: Cells) -> Cells:
            return ("",) * left + tuple(cells[left:right])

        rows = [(number, part(cells)) for number, cells in self.rows if any(cells[left:right])]
        figures, header = [x for x in self.figures if left <= x < right], part(self.header)
        return replace(
            self, header=header, above=part(self.above), figures=figures, rows=rows, left=left
        )


def _titled(cells: Cells) -> list[int]:
    """Where a row has several titles, each with room for a table under it."""
    titled = [x for x, text in enumerate(cells) if labels_in_title(text)]
    return titled if titled[1:] and all(b - a > 2 for a, b in pairwise(titled)) else []


@dataclass(frozen=True)
class Cutter:
    sheet: Worksheet
    place: int
    roles: Roles
    values: Values

    def cut(self) -> Iterator[Block | Stretch]:
        part: Block | Stretch | None = None
        keeps_examples = self.roles.said("examples") == YES
        for paragraph in self._paragraphs():
            if self._is_a_note(paragraph, part):
                if not part or part.header:
                    yield from filter(None, [part])
                    part = Stretch(
                        self.sheet.name, self.place, self.sheet.rows[paragraph[0]][0], (), []
                    )
                part.rows += self.sheet.rows[paragraph.start : paragraph.stop]
                continue
            for index in paragraph:
                row = self.sheet.rows[index]
                if part and not part.rows and all(map(is_a_unit, row[1])):
                    continue
                if header := self._header_at(index, part if part and part.header else None):
                    if isinstance(header, Stretch) and isinstance(part, Stretch) and header.above:
                        part.rows = part.rows[:-1]
                    yield from filter(None, [part])
                    part = header
                elif isinstance(part, Block):
                    part.take(row, keeps_examples)
                elif part:
                    part.rows.append(row)
        yield from filter(None, [part])

    def _paragraphs(self) -> Iterator[range]:
        """Some leave a row empty after every row, and some none between a note and a grid."""
        rows, last = self.sheet.rows, (0, False)
        gaps = [b - a for (a, _), (b, _) in pairwise(rows)]
        least = row_spacing(rows)
        ends = {index for index, gap in enumerate(gaps, start=1) if gap > least}
        for index, (_, cells) in enumerate(rows[:LONGEST_PASTE], start=1):
            if (is_jotted := bool(results_in(cells))) or sum(map(self.values.is_figure, cells)) > 2:
                ends |= {last[0]} if is_jotted != last[1] else set()
                last = (index, is_jotted)
        return (range(*ends) for ends in pairwise(sorted({0, *ends, len(rows)})))

    def _is_a_note(self, paragraph: range, above: Block | Stretch | None) -> bool:
        """Unless its names and figures stand in columns, under a header."""
        rows = [self.sheet.rows[index] for index in paragraph[:LOOK_AHEAD]]
        if not is_a_note(rows):
            return False
        # Headings such as 得分1 and 得分2 would pass for names and figures.
        has_a_figure = (re.search(r"(^|[-+−输赢\s:：])\d", " ".join(x)) for _, x in rows)
        first = next((n for n, x in enumerate(has_a_figure) if x and results_in(rows[n][1])), 0)
        header = rows[first - 1][1] if first else above.header if above else ()
        widths = {len(cells) for _, cells in rows[first:] if results_in(cells)}
        return len(header) < 2 or widths != {len(header)} or bool(labels_in_title(" ".join(header)))

    def _header_at(self, index: int, above: Block | Stretch | None) -> Block | Stretch | None:
        number, cells = self.sheet.rows[index]
        said = self.roles.said("row", self.place, number)
        if block := None if said else full_header(self.sheet.name, number, cells):
            return block
        if said != NAMES and (said or not self._may_be_a_header(index, above)):
            return None
        figures = self._figures_under(index)
        is_repeated = isinstance(above, Stretch) and cells == above.header and bool(figures)
        if said == NAMES or is_repeated or self._heads(index, figures, is_first=above is None):
            upper = () if said else self._upper_row(index, figures)
            return Stretch(self.sheet.name, self.place, number, cells, figures, upper)
        return None

    def _upper_row(self, index: int, figures: list[int]) -> Cells:
        """Words just over headings that cannot be names, as they repeat or are winds. Or
        the titles of tables that lie side by side."""
        (last, upper), (number, cells) = self.sheet.rows[index - 1], self.sheet.rows[index]
        words = self._words_over(cells, figures)
        winds = sum(map(is_a_wind, words))
        if last + 1 != number or self.roles.said("row", self.place, last):
            return ()
        if _titled(upper):
            return upper
        texts = list(filter(None, (cell_at(upper, column) for column in figures)))
        has_names = (
            len(texts) > 1
            and self._words_over(upper, figures)
            and min(self.values.numbers(texts)) >= 0
        )
        return upper if has_names and (len(set(words)) < len(words) or winds > 1) else ()

    def _may_be_a_header(self, index: int, above: Block | Stretch | None) -> bool:
        """A quick look, as nearly every row is a hand."""
        (last, _), (number, cells) = self.sheet.rows[index - 1], self.sheet.rows[index]
        if above is None or (above.rows and tuple(cells) == tuple(above.header)):
            return True
        is_apart, values = number > last + 1, self.values
        if isinstance(above, Block):
            return is_apart and not any(values.is_figure(cell_at(cells, x)) for x in above.figures)
        words = sum(values.kind(cell_at(cells, column)) == TEXT for column in above.figures)
        # With no gap before it, a header has no holes: such a row is a remark, as 换人 is.
        has_holes = any(
            x < len(cells) and not cells[x] and self.values.kind(heading) == TEXT
            for x in above.figures
            if not is_a_label(heading := cell_at(above.header, x))
        )
        if (words < 2 or has_holes) and not is_apart:
            return False
        # A row that has its number is a hand, whatever was written over its figures.
        numbers = (x for x, heading in enumerate(above.header) if column_id(heading) == "number")
        return not any(values.is_figure(cell_at(cells, column)) for column in numbers)

    def _below(self, index: int) -> list[Cells]:
        rows = (cells for _, cells in self.sheet.rows[index + 1 : index + LOOK_AHEAD])
        return [x for x in rows if not all(map(is_a_unit, x)) and not self._is_a_caption(x)]

    def _is_a_caption(self, cells: Cells) -> bool:
        """Such as a date on a row of its own."""
        return sum(map(bool, cells)) == 1 and not any(map(self.values.is_figure, cells))

    def _figures_under(self, index: int) -> list[int]:
        below = self._below(index)
        columns = range(max(map(len, below), default=0))
        return [x for x in columns if self.values.hold_figures(cell_at(row, x) for row in below)]

    def _words_over(self, cells: Cells, columns: list[int]) -> list[str]:
        texts = (cell_at(cells, column) for column in columns)
        return [text for text in texts if self.values.kind(text) == TEXT]

    def _heads(self, index: int, figures: list[int], is_first: bool) -> bool:
        """Words over figures. Names can be digits too, but then the figures are no hand."""
        cells, below = self.sheet.rows[index][1], self._below(index)
        if not figures or sum(map(bool, cells)) < 2:
            return False
        words, next_words = (self._words_over(row, figures) for row in (cells, below[0]))
        if self._is_a_title(cells, below[0], figures, len(next_words) - len(words)):
            return False
        numbers = self.values.numbers(cell_at(cells, column) for column in figures)
        if is_first:
            return bool(words) or (min(numbers) >= 0 and self._has_digits_for_names(cells, figures))
        names = {word for word in words if not says_total(word)}
        is_like_a_hand = (
            min(numbers) < 0 or len(names) < len(words) - 1 or len(names) == 1 < len(words)
        )
        return any(map(heads_names, cells)) or (
            not is_like_a_hand and len(names) >= min(2, len(figures))
        )

    def _is_a_title(
        self, cells: Cells, following: Cells, figures: list[int], more_words: int
    ) -> bool:
        """Whether the next row is the likelier header, or has no figures at all."""
        texts = [cell_at(following, column) for column in figures]
        if not any(map(self.values.is_figure, texts)):
            return any(texts) or not any(cell_at(cells, column) for column in figures)
        covers_more = sum(map(bool, texts)) > 2 * sum(bool(cell_at(cells, x)) for x in figures)
        could_head = min(self.values.numbers(texts)) >= 0
        return could_head and (more_words > 0 or covers_more)

    def _has_digits_for_names(self, cells: Cells, figures: list[int]) -> bool:
        """Or for hands, where the players run down the side."""
        texts = [cell_at(cells, column) for column in figures]
        return all(texts) and len(set(texts)) == len(texts) > 1 and not is_a_label(texts[0])
