"""Whose figures a column holds. Its heading usually says, or else the row above, or each row."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import is_blank, plain, spaced
from calculator.sheets.columns import LABELS, SEATS, column_id
from calculator.sheets.shape.roles import NAME, NO
from calculator.sheets.shape.values import TEXT, Values
from calculator.sheets.worksheet import Cells, cell_at, column_letter

Places = tuple[int, ...]


@dataclass
class Names:
    places: Places  # of the players' figures
    headings: tuple[str, ...]
    are_from_above: bool = False
    columns: Places = ()  # where each row has its own names, one for each place
    in_doubt: Places = ()  # columns that may be such
    repeated: list[str] = field(default_factory=list)

    def in_row(self, cells: Cells) -> tuple[str, ...]:
        """An empty seat has no name."""
        if not self.columns:
            return self.headings
        return tuple(
            ""
            if is_blank(cell_at(cells, x)) and is_blank(cell_at(cells, place))
            else name_at(cells, x)
            for x, place in zip(self.columns, self.places, strict=True)
        )


def name_at(cells: Cells, place: int) -> str:
    return cell_at(cells, place)[:LONGEST_NAME] or f"({column_letter(place)})"


def names_above(above: Cells, header: Cells, places: Sequence[int]) -> tuple[str, ...]:
    """Where each name spans the same headings, such as 胡 and 杠, or has one wind under it."""
    spans = [max((x for x in range(p + 1) if cell_at(above, x)), default=-1) for p in places]
    if not places or min(spans) < 0:
        return ()
    names = tuple(name_at(above, x) for x in spans)
    under = defaultdict(list)
    for name, place in zip(names, places, strict=True):
        heading = cell_at(header, place)
        under[name].append("wind" if is_a_wind(heading) else plain(heading))
    return names if len(under) > 1 and len(set(map(tuple, under.values()))) == 1 else ()


@dataclass(frozen=True)
class NameFinder:
    header: Cells
    places: Places
    rows: Sequence[Cells]
    said_of_column: Callable[[int], str]
    values: Values

    def find(self, above: Cells) -> Names:
        if headings := names_above(above, self.header, self.places):
            return Names(self.places, headings, are_from_above=True)
        names = Names(self.places, tuple(name_at(self.header, x) for x in self.places))
        columns = next(filter(self._hold_people, self._columns_of_words()), ())
        if NAME in map(self.said_of_column, columns) or _are_alike(names.headings):
            names.columns = columns
        elif self._change_places(columns):
            names.in_doubt = columns
        if not names.columns:
            called = list(map(spaced, names.headings))
            names.repeated = [x for x in names.headings if called.count(spaced(x)) > 1]
        return names

    def _columns_of_words(self) -> Iterator[Places]:
        """One to the left of each figure, one to the right of each, or all side by side."""
        words = [x for x in range(len(self.header)) if self._may_hold_names(x)]
        runs = (range(x, x + len(self.places)) for x in reversed(words))
        ways = (*([x + step for x in self.places] for step in (-1, 1)), *runs)
        return (tuple(way) for way in ways if set(way) <= set(words))

    def _may_hold_names(self, column: int) -> bool:
        if column in self.places or self.said_of_column(column) == NO:
            return False
        texts = [text for cells in self.rows if not is_blank(text := cell_at(cells, column))]
        words = [x for x in texts if self.values.kind(x) == TEXT and not is_a_wind(x)]
        # Some players may go by digits, but never by a loss.
        could_be = bool(words) and min(self.values.numbers(texts)) >= 0
        return could_be and column_id(self.header[column]) not in LABELS

    def _seated(self, columns: Places) -> list[list[tuple[int, str]]]:
        """Each row's figures that are filled in, with the word that goes with each."""
        return [
            [
                (self.values[cell_at(cells, place)][1], spaced(cell_at(cells, x)))
                for x, place in zip(columns, self.places, strict=True)
                if not is_blank(cell_at(cells, place))
            ]
            for cells in self.rows
        ]

    def _hold_people(self, columns: Places) -> bool:
        """Nobody is twice in a hand. A word that always goes with the winner is a rank."""
        hands = [hand for hand in self._seated(columns) if hand]
        whole = [hand for hand in hands if len({word for _, word in hand if word}) == len(hand)]
        winners = {max(hand)[1] for hand in whole if sorted(hand)[-2:][0][0] < max(hand)[0]}
        are_ranks = len(winners) == 1 and len(whole) > 2 and self._change_places(columns)
        return 2 * len(whole) > len(hands) and not are_ranks

    def _change_places(self, columns: Places) -> bool:
        each = [{spaced(cell_at(cells, x)) for cells in self.rows} - {""} for x in columns]
        return sum(map(len, each)) > len(set().union(*each))


def _are_alike(headings: Sequence[str]) -> bool:
    """As 得分1 and 得分2 are, or "1st pts" and "2nd pts", and people's names are not."""
    texts = [re.sub(r"\d", "", plain(heading)) for heading in headings]
    return len({text[:2] for text in texts}) == 1 or len({text[-2:] for text in texts}) == 1


def is_a_wind(text: str) -> bool:
    return column_id(text) in SEATS or bool(re.fullmatch("[东東南西北][风位]|[eswn]", plain(text)))
