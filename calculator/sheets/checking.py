"""Checking each row of a sheet whose shape is known."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field

import rules
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.sheets.cells import Cell, Misread, figure, is_blank, plain, text_in
from calculator.sheets.columns import LABELS, POINTS, SEATS
from calculator.sheets.cores import in_order
from calculator.sheets.doubts import doubts_about_figures, played_otherwise, without_other_stakes
from calculator.sheets.figures import Tally, Texts, read_figures
from calculator.sheets.findings import OK, REFUSED, UNCHECKED, WRONG, Error, Finding
from calculator.sheets.houses import Options
from calculator.sheets.players import Players, players_of
from calculator.sheets.records import Hand, column_of, read_hand
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.grid import START, Grid, Line
from calculator.sheets.shape.roles import SKIP, TOTAL
from calculator.sheets.shape.tables import Shape
from calculator.sheets.vocabulary import DRAWN
from calculator.sheets.worksheet import Cells, Row, cell_at
from rules.core.messages import quote, say
from rules.core.settlement import Totals
from rules.games import GAMES
from rules.referee.causes import not_zero_sum


@dataclass(frozen=True)
class Choices:
    """What the user says of the whole file."""

    variant: str = ""
    options: Mapping[str, Options] = field(default_factory=dict)  # by game


def _places(block: Block, cell: Cell, players: Players) -> tuple[int, ...]:
    for seat, points in zip(SEATS, POINTS, strict=True):
        if seat in players.columns and points not in block.columns:
            raise Misread(points, say("sheet.no_column"))
        if seat not in players.columns and figure(cell(points)) != 0:
            raise Misread(seat, say("sheet.points_for_nobody"))
    return tuple(block.columns[f"{seat}_points"] for seat in players.columns)


def check(shape: Shape, choices: Choices) -> Iterator[Finding]:
    """One for each hand, and one for each total that is wrong."""
    # A row of the full layout needs no other, so these can be worked on side by side.
    rows = [
        (each, row) for each in shape.tables if isinstance(each, Block) for row in each.hand_rows
    ]
    hands = in_order(lambda index: _hand_finding(*rows[index], choices), len(rows))
    for table in shape.tables:
        found = _check_grid(table) if isinstance(table, Grid) else _check_block(table, hands)
        yield from (finding for finding in found if finding.is_problem or not finding.is_total)


@contextmanager
def _misreadings(finding: Finding, heading: Callable[[str], str] = quote) -> Iterator[None]:
    try:
        yield
    except Misread as misread:
        finding.errors = (Error("malformed", None, heading(misread.column), misread.message),)


def _check_grid(grid: Grid) -> Iterator[Finding]:
    lines = [line for line in grid.lines if line.role != SKIP]
    tally, whole = Tally(lines[0].names if lines else ()), _whole(grid, lines)
    has_totals, is_leading = any(line.role == TOTAL for line in lines), True
    for line in lines:
        finding = Finding(grid.stretch.sheet, line.number, line.labels, names=line.names)
        finding.places, is_leading = grid.places, is_leading and line.role == TOTAL
        if len(line.names) > len(SEATS) or not all(line.names):
            finding.blanks = tuple(n for n, text in enumerate(line.texts) if is_blank(text))
        with _misreadings(finding):
            if line.role == TOTAL:
                _check_total(finding, line.texts, whole if is_leading else tally)
            elif grid.is_running:
                finding.is_start = line.role == START
                change = tally.start if finding.is_start else tally.running_totals
                _check_figures(finding, *change(line.texts))
            else:
                if has_totals:
                    tally.add(line.texts)
                figures = read_figures(line.names, line.texts)
                _check_figures(finding, figures, not sum(figures))
        yield finding


def _whole(grid: Grid, lines: list[Line]) -> Tally:
    """All the hands added up, for a total that stands above them."""
    whole = Tally(lines[0].names if lines else ())
    if lines and lines[0].role == TOTAL:
        for line in grid.hands[-1:] if grid.is_running else grid.hands:
            whole.add(line.texts)
    return whole


def _check_block(block: Block, hands: Iterator[Finding]) -> Iterator[Finding]:
    headings = [block.header[place][:LONGEST_NAME] for place in block.figures]
    tally = Tally(headings)
    for number, cells in block.rows:
        texts = [cell_at(cells, place) for place in block.figures]
        if number not in block.totals:
            if block.totals:
                tally.add(texts)
            yield next(hands)
            continue
        finding = Finding(block.sheet, number, _labels(block, cells), names=tuple(headings))
        finding.places = tuple(block.figures)
        with _misreadings(finding):
            _check_total(finding, texts, tally)
        yield finding


def _check_total(finding: Finding, texts: Texts, tally: Tally) -> None:
    finding.is_total = True
    finding.paid, finding.due = tally.wrong_total(texts), tally.sums
    finding.status, finding.causes = WRONG if finding.paid else OK, not_zero_sum(finding.paid or ())


def _check_figures(finding: Finding, figures: Totals, adds_up: bool) -> None:
    finding.paid, finding.causes = figures, () if adds_up else not_zero_sum(figures)
    finding.status = WRONG if finding.causes else UNCHECKED
    finding.doubts = tuple(doubts_about_figures(figures, None)) if finding.causes else ()


def _labels(block: Block, cells: Cells) -> dict[str, str]:
    return {id: text[:LONGEST_NOTE] for id in (*LABELS, "link") if (text := block.cell(cells, id))}


def _hand_finding(block: Block, row: Row, choices: Choices) -> Finding:
    number, cells = row
    finding = Finding(block.sheet, number, _labels(block, cells))
    with _misreadings(finding, block.heading):
        _check_hand(finding, block, cells, choices)
    if (note := block.cell(cells, "awaiting")) and not is_blank(note):
        finding.doubts += (say("sheet.awaiting", note=note[:LONGEST_NOTE]),)
        finding.status = finding.status if finding.is_problem else WRONG
    return finding


def _check_hand(finding: Finding, block: Block, cells: Cells, choices: Choices) -> None:
    if block.repeated:
        raise Misread(block.repeated, say("sheet.repeated_column"))
    cell = block.named(cells).__getitem__
    players = players_of(tuple(map(cell, SEATS)))
    finding.names, finding.places = tuple(players.names), _places(block, cell, players)
    headings = [block.header[place] for place in finding.places]
    finding.paid = paid = read_figures(headings, [cell_at(cells, x) for x in finding.places])
    has_no_winner = is_blank(cell("winner"))
    if has_no_winner and _tells_of_a_win(cell):
        raise Misread("winner", say("sheet.who_won"))
    if has_no_winner and not text_in(cell, "payments"):
        _check_figures(finding, paid, not sum(paid))
        return
    hand = read_hand(cell, players, choices.variant, choices.options)
    if has_no_winner and hand.due != paid:
        raise Misread("winner", say("sheet.more_than_payments"))
    finding.record, finding.due = hand.data, hand.due
    finding.status = OK if hand.due == paid else WRONG if hand.due else REFUSED
    if hand.due != paid:
        _explain(finding, hand, cell, block.heading)


def _tells_of_a_win(cell: Cell) -> bool:
    texts = (cell(id) for id in ("by", "from", "hands", "hand", "tile"))
    return any(not is_blank(text) and text != "0" and plain(text) not in DRAWN for text in texts)


def _explain(finding: Finding, hand: Hand, cell: Cell, heading: Callable[[str], str]) -> None:
    paid, game = finding.paid or (), GAMES[hand.record.variant]
    if own_rules := played_otherwise(hand, cell, paid):
        finding.status, finding.doubts = WRONG, (own_rules,)
        return
    finding.doubts = tuple(doubts_about_figures(paid, hand.due))
    causes = rules.causes(hand.record, paid) if any(paid) else ()
    finding.causes = without_other_stakes(causes, hand.record, cell)
    finding.errors = tuple(
        Error(fault.code, fault.clause, heading(column_of(fault, game)), fault.message)
        for fault in hand.faults
    )
