"""One whole reading of a table of figures, and the evidence for it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from calculator.scoring.typed import LONGEST_NOTE
from calculator.sheets.columns import LABELS, column_id
from calculator.sheets.shape.roles import DOWN, HAND, NO, SKIP, START, YES, role_key
from calculator.sheets.shape.running_totals import changes_of
from calculator.sheets.shape.stretches import Stretch
from calculator.sheets.shape.values import FIGURE, Values
from calculator.sheets.worksheet import Cells, cell_at
from rules.core.messages import Message


class GridLine(NamedTuple):
    """A hand or a total: a row, a column or a group of rows, by the layout."""

    number: int  # the row that it is reported under
    role: str
    names: tuple[str, ...]
    texts: tuple[str, ...]
    labels: Mapping[str, str]
    fees: tuple[str, ...] = ()  # the house's, which the hand may need in order to add up
    sitting: int = 0  # running totals start afresh where it changes


@dataclass(eq=False)
class Grid:
    stretch: Stretch
    layout: str
    lines: list[GridLine] = field(default_factory=list)
    # The roles of the stretch's own columns and rows, as a preview shows them.
    columns: dict[int, str] = field(default_factory=dict)
    rows: dict[int, str] = field(default_factory=dict)
    unsure: set[int] = field(default_factory=set)  # rows that another reading takes otherwise
    places: tuple[int, ...] = ()  # each player's column, where they have one
    header_rows: int = 1
    is_running: bool = False
    starts_afresh: bool = False  # at each sitting
    pot: int = 0  # what each hand adds up to, or what all start with between them
    assumed: list[Message] = field(default_factory=list)
    choices: dict[str, Message] = field(default_factory=dict)  # by the question that each answers

    is_given: bool = False  # the user has named its players, or each figure has its name beside it
    may_be_chance: bool = False
    doubt: float = 0  # in bits, beside the other readings in its layout
    right: int = 0  # hands that add up
    wrong: int = 0
    explained: int = 0  # the figures in those that do
    totals: Counter[str] = field(default_factory=Counter)

    @property
    def hands(self) -> list[GridLine]:
        return [line for line in self.lines if line.role == HAND]

    @property
    def holds(self) -> bool:
        return self.right >= max(self.wrong, 1)

    @property
    def roles(self) -> dict[str, str]:
        """The taps that would give just this reading."""
        stretch, is_down = self.stretch, self.layout == DOWN
        rows = [number for number, _ in stretch.rows] if is_down else self.unsure
        roles = {stretch.key("column", x): self.columns.get(x, SKIP) for x in range(stretch.width)}
        roles |= {role_key("row", stretch.place, x): self.rows.get(x, SKIP) for x in rows}
        roles |= {stretch.key("layout"): self.layout}
        roles |= {stretch.key("running"): YES if self.is_running else NO}
        roles |= (
            {stretch.key("afresh"): YES if self.starts_afresh else NO} if self.is_running else {}
        )
        return {key: role for key, role in roles.items() if role != START}

    def weighed(self, values: Values) -> "Grid":
        hands = [line for line in self.hands if max(map(values.kind, line.texts)) <= FIGURE]
        gains = written = [values.numbers(line.texts) for line in hands]
        if self.is_running:
            sittings = [line.sitting for line in hands]
            gains = changes_of([line.texts for line in hands], self.pot, values, sittings)
        for line, row, gain in zip(hands, written, gains, strict=True):
            for name, number in zip(line.names, gain, strict=True):
                self.totals[name] += number
            fee = sum(map(abs, values.numbers(line.fees)))
            if self.pot - sum(row) in (0, fee) or (self.is_running and -sum(gain) in (0, fee)):
                self.right += any(gain)
                self.explained += len(row) - row.count(0)
            else:
                self.wrong += any(gain)
        del self.totals[""]
        return self


def label_places(header: Cells, taken: Sequence[int] = ()) -> dict[str, int]:
    ids = {column_id(text): x for x, text in reversed(list(enumerate(header))) if x not in taken}
    return {id: ids[id] for id in LABELS if id in ids}


def labels_in(cells: Cells, places: Mapping[str, int]) -> dict[str, str]:
    return {id: text[:LONGEST_NOTE] for id, x in places.items() if (text := cell_at(cells, x))}
