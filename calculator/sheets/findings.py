"""What a check finds in each row."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from functools import partial
from typing import Any, NamedTuple

import rules
from calculator.sheets.cells import Misread, figure, is_blank
from calculator.sheets.columns import LABELS, POINTS, SEATS
from calculator.sheets.houses import Options
from calculator.sheets.layout import Block, Cells, cell_at
from calculator.sheets.players import Players, players_of
from calculator.sheets.records import column_of, read_hand
from calculator.typed import LONGEST_NAME, LONGEST_NOTE
from rules.claims import Cause, not_zero_sum
from rules.messages import Message, quote, say
from rules.settlement import ZERO, Totals

OK, UNCHECKED, WRONG, REFUSED, UNREADABLE = ("ok", "unchecked", "wrong", "refused", "unreadable")
ASK = "ask"  # wrong, unless the sheet or the rules chosen are


@dataclass(frozen=True)
class Choices:
    """What the user says of the whole file."""

    variant: str = ""
    options: Mapping[str, Options] = field(default_factory=dict)  # by game
    running_totals: bool = False


class Error(NamedTuple):
    code: str
    clause: str | None
    column: str  # as the sheet heads it
    message: Message


@dataclass(slots=True)
class Finding:
    sheet: str | None
    row: int
    labels: Mapping[str, str]
    status: str = UNREADABLE
    names: tuple[str, ...] = ()
    places: tuple[int, ...] = ()  # the column of each player's figure
    paid: Totals | None = None
    due: Totals | None = None
    record: Mapping[str, Any] | None = None
    causes: tuple[Cause, ...] = ()
    errors: tuple[Error, ...] = ()
    is_total: bool = False

    @property
    def group(self) -> str:
        in_doubt = any(cause.in_doubt for cause in self.causes)
        return ASK if self.status == WRONG and in_doubt else self.status

    @property
    def is_problem(self) -> bool:
        return self.status not in (OK, UNCHECKED)


def check(blocks: list[Block], choices: Choices) -> Iterator[Finding]:
    """One for each hand, and one for each 合计 row that is wrong."""
    for block in blocks:
        tally = _Tally(block, choices.running_totals and bool(block.players))
        for number, cells in block.rows:
            labels = {x: text[:LONGEST_NOTE] for x in LABELS if (text := block.cell(cells, x))}
            finding = Finding(block.sheet, number, labels, is_total=block.is_total(cells))
            try:
                _fill_in(finding, block, cells, choices, tally)
            except Misread as misread:
                error = Error("malformed", None, block.heading(misread.column), misread.message)
                finding.status, finding.errors = UNREADABLE, (error,)
            if finding.is_problem or not finding.is_total:
                yield finding


def _fill_in(
    finding: Finding, block: Block, cells: Cells, choices: Choices, tally: "_Tally"
) -> None:
    if finding.is_total or block.players:
        finding.places = tuple(block.figures)
        finding.names = tuple(block.header[x][:LONGEST_NAME] for x in finding.places)
        (tally.check_total if finding.is_total else tally.check_figures)(finding, cells)
        return
    tally.add(cells)
    cell = partial(block.cell, cells)
    if block.repeated:
        raise Misread(block.repeated, say("sheet.repeated_column"))
    players = players_of(tuple(map(cell, SEATS)))
    finding.names, finding.places = tuple(players.names), _places(block, cells, players)
    finding.paid = paid = _figures(block, cells, finding.places)
    if is_blank(cell("winner")):
        finding.causes = not_zero_sum(paid)
        finding.status = WRONG if finding.causes else UNCHECKED
        return
    hand = read_hand(cell, players, choices.variant, choices.options)
    finding.record, finding.due = hand.data, hand.due
    finding.status = OK if hand.due == paid else WRONG if hand.due else REFUSED
    finding.causes = rules.causes(hand.record, paid) if hand.due != paid else ()
    finding.errors = tuple(
        Error(x.code, x.clause, block.heading(column_of(x)), x.message) for x in hand.faults
    )


def _places(block: Block, cells: Cells, players: Players) -> tuple[int, ...]:
    for seat, points in zip(SEATS, POINTS, strict=True):
        if seat in players.columns and points not in block.columns:
            raise Misread(points, say("sheet.no_column"))
        if seat not in players.columns and figure(block.cell(cells, points)) != 0:
            raise Misread(seat, say("sheet.points_for_nobody"))
    return tuple(block.columns[f"{seat}_points"] for seat in players.columns)


def _figures(block: Block, cells: Cells, places: tuple[int, ...]) -> Totals:
    figures = []
    for place in places:
        if (points := figure(text := cell_at(cells, place))) is None:
            raise Misread(block.header[place], say("format.not_a_number", value=quote(text)))
        figures.append(points)
    return tuple(figures)


class _Tally:
    """A block's columns of figures, added up as its rows go by."""

    def __init__(self, block: Block, running: bool) -> None:
        self.block, self.running, self.places = block, running, tuple(block.figures)
        self.sums = self.at_last_total = (ZERO,) * len(self.places)
        self.is_complete = True  # no figure has been unreadable
        self.start: Decimal | None = None  # what running totals add up to

    def add(self, cells: Cells) -> None:
        figures = [figure(cell_at(cells, place)) for place in self.places]
        self.is_complete &= None not in figures
        self.sums = tuple(total + (x or 0) for total, x in zip(self.sums, figures, strict=True))

    def check_figures(self, finding: Finding, cells: Cells) -> None:
        if self.running:
            finding.paid, adds_up = self._change(cells)
        else:
            self.add(cells)
            finding.paid, adds_up = _figures(self.block, cells, self.places), False
        finding.causes = () if adds_up else not_zero_sum(finding.paid)
        finding.status = WRONG if finding.causes else UNCHECKED

    def _change(self, cells: Cells) -> tuple[Totals, bool]:
        """Since the row above, and whether the totals add up now, even if they did not then."""
        written = _figures(self.block, cells, self.places)
        if self.start is None:  # players may all start from the same figure
            self.sums = written if len(set(written)) == 1 else self.sums
            self.start = sum(self.sums, ZERO)
        now = written
        if sum(written) != self.start:  # then an empty cell is no change, rather than no points
            texts = (cell_at(cells, place) for place in self.places)
            now = tuple(
                x if text else old for x, old, text in zip(written, self.sums, texts, strict=True)
            )
        before, self.sums = self.sums, now
        return tuple(x - old for x, old in zip(now, before, strict=True)), sum(now) == self.start

    def check_total(self, finding: Finding, cells: Cells) -> None:
        """It may add up all the rows above it, or those since the last total."""
        since = tuple(x - old for x, old in zip(self.sums, self.at_last_total, strict=True))
        self.at_last_total, finding.status = self.sums, OK
        written = [cell_at(cells, place) for place in self.places]
        if not self.is_complete or all(is_blank(x) or figure(x) is None for x in written):
            return
        finding.paid = _figures(self.block, cells, self.places)
        if finding.paid not in (self.sums, since):
            finding.status, finding.due = WRONG, self.sums
            finding.causes = not_zero_sum(finding.paid)
