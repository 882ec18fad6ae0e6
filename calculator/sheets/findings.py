"""What a check finds in each row."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Any, NamedTuple, TypeVar

import rules
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.sheets.cells import Cell, Misread, figure, is_blank, text_in
from calculator.sheets.columns import LABELS, POINTS, SEATS
from calculator.sheets.cores import in_order
from calculator.sheets.figures import Change, Tally, read_figures
from calculator.sheets.houses import Options
from calculator.sheets.layout import Block, Cells, Row
from calculator.sheets.players import Players, players_of
from calculator.sheets.records import column_of, read_hand
from rules.core.messages import Message, say
from rules.core.settlement import Totals
from rules.games import GAMES
from rules.referee.causes import Cause, not_zero_sum

T = TypeVar("T")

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
        in_doubt = self.is_total or any(cause.in_doubt for cause in self.causes)
        return ASK if self.status == WRONG and in_doubt else self.status

    @property
    def is_problem(self) -> bool:
        return self.status not in (OK, UNCHECKED)


def check(blocks: list[Block], choices: Choices) -> Iterator[Finding]:
    """One for each hand, and one for each 合计 row that is wrong."""
    # A row of the full layout needs no other, so these can be worked on side by side.
    rows = [
        (block, row)
        for block in blocks
        if not block.players
        for row in block.rows
        if not block.is_total(row[1])
    ]
    hands = in_order(lambda index: _found(*rows[index], _check_hand, choices), len(rows))
    for block in blocks:
        tally = Tally(block)
        for row in block.rows:
            if block.is_total(row[1]):
                yield from filter(
                    attrgetter("is_problem"), [_found(block, row, _check_total, tally)]
                )
            elif block.players:
                change = tally.running_totals if choices.running_totals else tally.hand
                yield _found(block, row, _check_figures, change)
            else:
                tally.add(row[1])
                yield next(hands)


def _found(
    block: Block, row: Row, fill_in: Callable[[Finding, Block, Cells, T], None], using: T
) -> Finding:
    number, cells = row
    labels = {id: text[:LONGEST_NOTE] for id in LABELS if (text := block.cell(cells, id))}
    finding = Finding(block.sheet, number, labels)
    try:
        fill_in(finding, block, cells, using)
    except Misread as misread:
        finding.errors = (Error("malformed", None, block.heading(misread.column), misread.message),)
    return finding


def _under_headings(finding: Finding, block: Block) -> None:
    finding.places = tuple(block.figures)
    finding.names = tuple(block.header[place][:LONGEST_NAME] for place in finding.places)


def _check_total(finding: Finding, block: Block, cells: Cells, tally: Tally) -> None:
    _under_headings(finding, block)
    finding.is_total = True
    finding.paid, finding.due = tally.wrong_total(cells), tally.sums
    finding.status, finding.causes = WRONG if finding.paid else OK, not_zero_sum(finding.paid or ())


def _check_figures(
    finding: Finding, block: Block, cells: Cells, change: Callable[[Cells], Change]
) -> None:
    _under_headings(finding, block)
    finding.paid, adds_up = change(cells)
    finding.causes = () if adds_up else not_zero_sum(finding.paid)
    finding.status = WRONG if finding.causes else UNCHECKED


def _check_hand(finding: Finding, block: Block, cells: Cells, choices: Choices) -> None:
    if block.repeated:
        raise Misread(block.repeated, say("sheet.repeated_column"))
    cell = block.named(cells).__getitem__
    players = players_of(tuple(map(cell, SEATS)))
    finding.names, finding.places = tuple(players.names), _places(block, cell, players)
    finding.paid = paid = read_figures(block, cells, finding.places)
    has_no_winner = is_blank(cell("winner"))
    if has_no_winner and not text_in(cell, "payments"):
        finding.causes = not_zero_sum(paid)
        finding.status = WRONG if finding.causes else UNCHECKED
        return
    hand = read_hand(cell, players, choices.variant, choices.options)
    if has_no_winner and hand.due != paid:
        raise Misread("winner", say("sheet.more_than_payments"))
    finding.record, finding.due = hand.data, hand.due
    finding.status = OK if hand.due == paid else WRONG if hand.due else REFUSED
    finding.causes = rules.causes(hand.record, paid) if hand.due != paid else ()
    game = GAMES[hand.record.variant]
    finding.errors = tuple(
        Error(fault.code, fault.clause, block.heading(column_of(fault, game)), fault.message)
        for fault in hand.faults
    )


def _places(block: Block, cell: Cell, players: Players) -> tuple[int, ...]:
    for seat, points in zip(SEATS, POINTS, strict=True):
        if seat in players.columns and points not in block.columns:
            raise Misread(points, say("sheet.no_column"))
        if seat not in players.columns and figure(cell(points)) != 0:
            raise Misread(seat, say("sheet.points_for_nobody"))
    return tuple(block.columns[f"{seat}_points"] for seat in players.columns)
