"""Whose figures a column holds. Its heading usually says, or else the row above, or each row."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import is_blank, plain, spaced
from calculator.sheets.columns import LABELS, column_id, is_a_wind
from calculator.sheets.shape.roles import NAME, SKIP
from calculator.sheets.shape.values import TEXT, Numbers, Values
from calculator.sheets.titles import labels_in_title
from calculator.sheets.worksheet import Cells, cell_at, column_letter


def name_at(cells: Cells, place: int) -> str:
    return cell_at(cells, place)[:LONGEST_NAME] or f"({column_letter(place)})"


def names_above(above: Cells, header: Cells, places: Numbers) -> tuple[str, ...]:
    """Where each name spans the same headings, such as 胡 and 杠, or has one wind under it."""
    spans = [max((x for x in range(p + 1) if cell_at(above, x)), default=-1) for p in places]
    if not places or min(spans) < 0 or all(labels_in_title(above[x]) for x in spans):
        return ()
    names = tuple(name_at(above, x) for x in spans)
    under = defaultdict(list)
    for name, place in zip(names, places, strict=True):
        heading = cell_at(header, place)
        under[name].append("wind" if is_a_wind(heading) else plain(heading))
    return names if len(under) > 1 and len(set(map(tuple, under.values()))) == 1 else ()


def names_in_headings(header: Cells, places: Numbers) -> tuple[str, ...]:
    """阿康 实收 is 阿康 where others are headed with that too. Two of one name are kept apart."""
    texts = [name_at(header, x) for x in places]
    start, end = _alike_for(texts), _alike_for([text[::-1] for text in texts])
    bare = [text[start : len(text) - end].strip(" _-:：()（）") for text in texts]
    others = [text for x, text in enumerate(header) if x not in places]
    if all(name and not name.isdigit() and any(name in x for x in others) for name in bare):
        texts = bare
    called = list(map(spaced, texts))
    return tuple(
        f"{text}({column_letter(places[x])})" if called.index(called[x]) < x else text
        for x, text in enumerate(texts)
    )


def _alike_for(texts: list[str]) -> int:
    return len(list(takewhile(lambda chars: len(set(chars)) == 1, zip(*texts, strict=False))))


def names_in_row(cells: Cells, columns: Numbers, places: Numbers) -> tuple[str, ...]:
    """An empty seat has no name."""
    return tuple(
        "" if is_blank(cell_at(cells, x)) and is_blank(cell_at(cells, place)) else name_at(cells, x)
        for x, place in zip(columns, places, strict=True)
    )


@dataclass(frozen=True)
class NameFinder:
    header: Cells
    places: Numbers
    rows: Sequence[Cells]
    said_of_column: Callable[[int], str]
    values: Values

    def ways(self) -> list[Numbers]:
        """The columns with each row's own names, or none, where the headings are the names."""
        columns = next(filter(self._hold_people, self._columns_of_words()), ())
        texts = [re.sub(r"\d", "", plain(cell_at(self.header, x))) for x in self.places]
        # As 得分1 and 得分2 are, or "1st pts" and "2nd pts", and people's names are not.
        are_alike = len({x[:2] for x in texts}) == 1 or len({x[-2:] for x in texts}) == 1
        if not columns or are_alike or NAME in map(self.said_of_column, columns):
            return [columns]
        return [columns, ()]

    def _columns_of_words(self) -> Iterator[Numbers]:
        """One to the left of each figure, one to the right of each, or all side by side."""
        words = [x for x in range(len(self.header)) if self._may_hold_names(x)]
        runs = (range(x, x + len(self.places)) for x in reversed(words))
        steps = (-1, 1, -2)
        ways = (*([x + step for x in self.places] for step in steps), *runs)
        return (tuple(way) for way in ways if set(way) <= set(words))

    def _may_hold_names(self, column: int) -> bool:
        if column in self.places or self.said_of_column(column) == SKIP:
            return False
        texts = [text for cells in self.rows if not is_blank(text := cell_at(cells, column))]
        words = [x for x in texts if self.values.kind(x) == TEXT and not is_a_wind(x)]
        # Some players may go by digits, but never by a loss.
        could_be = bool(words) and min(self.values.numbers(texts)) >= 0
        return could_be and column_id(self.header[column]) not in LABELS

    def _hold_people(self, columns: Numbers) -> bool:
        """Nobody is twice in a hand. A word that goes round with the winner is a rank."""
        seats = list(zip(columns, self.places, strict=True))
        hands = [
            [(self.values[text][1], spaced(cell_at(cells, x))) for x, text in filled]
            for cells in self.rows
            if (filled := [(x, cells[y]) for x, y in seats if not is_blank(cell_at(cells, y))])
        ]
        whole = [hand for hand in hands if len({word for _, word in hand if word}) == len(hand)]
        won = [hand for hand in whole if sorted(hand)[-2:][0][0] < max(hand)[0]]
        goes_round = len({hand.index(max(hand)) for hand in won}) > 1
        are_ranks = len({max(hand)[1] for hand in won}) == 1 and len(whole) > 2 and goes_round
        return 2 * len(whole) > len(hands) and not are_ranks
