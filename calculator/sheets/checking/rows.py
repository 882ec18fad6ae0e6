"""Checking each row of a sheet whose shape is known, and the full layout's against the rules."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from decimal import Decimal
from operator import le

import rules
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.sheets.cells import DRAWN, Cell, Misread, figure, is_blank, plain, text_in
from calculator.sheets.checking.doubts import (
    doubts_about_figures,
    played_otherwise,
    unsaid_limit,
    without_other_stakes,
)
from calculator.sheets.checking.figures import Tally, fee_in, read_figures
from calculator.sheets.checking.findings import (
    OK,
    REFUSED,
    WRONG,
    Error,
    Finding,
    misreadings,
)
from calculator.sheets.checking.grids import check_figures, check_grid, check_total
from calculator.sheets.checking.houses import Options
from calculator.sheets.checking.parallel import in_order
from calculator.sheets.checking.players import Players, players_of
from calculator.sheets.checking.records import RowsHand, column_of, has_only_figures, read_hand
from calculator.sheets.checking.winds import Winds
from calculator.sheets.columns import LABELS, POINTS, SEATS
from calculator.sheets.shape.full import Block
from calculator.sheets.shape.grid import Grid
from calculator.sheets.shape.tables import SheetShape
from calculator.sheets.worksheet import Cells, Row, cell_at
from rules.core.messages import say
from rules.core.settlement import Totals
from rules.games import GAMES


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


def check(shape: SheetShape, choices: Choices) -> Iterator[Finding]:
    """One for each hand, and one for each total that is wrong."""
    # A row of the full layout needs no other, so these can be worked on side by side.
    rows = [
        (each, row) for each in shape.tables if isinstance(each, Block) for row in each.hand_rows
    ]
    hands = in_order(lambda index: _hand_finding(*rows[index], choices), len(rows))
    winds = Winds(shape)
    for table in shape.tables:
        found = check_grid(table) if isinstance(table, Grid) else _check_block(table, hands)
        yield from (winds.told_apart(x, table) for x in found if x.is_problem or not x.is_total)
    for sheet, number in shape.strays:
        error = Error("malformed", None, "A", say("sheet.in_no_table"))
        yield Finding(sheet, number, {}, errors=(error,))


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
        with misreadings(finding):
            check_total(finding, texts, tally)
        yield finding


def _labels(block: Block, cells: Cells) -> dict[str, str]:
    return {id: text[:LONGEST_NOTE] for id in (*LABELS, "link") if (text := block.cell(cells, id))}


def _hand_finding(block: Block, row: Row, choices: Choices) -> Finding:
    number, cells = row
    finding = Finding(block.sheet, number, _labels(block, cells))
    with misreadings(finding, block.heading):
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
    finding.fee = fee = fee_in([cell_at(cells, place) for place in block.fees])
    says_nothing = has_no_winner and not text_in(cell, "payments")
    if says_nothing or has_only_figures(cell, choices.variant, choices.options):
        check_figures(finding, paid, -sum(paid) in (0, fee))
        return
    hand = read_hand(cell, players, choices.variant, choices.options)
    is_right = hand.due is not None and _is_as_due(paid, hand.due, fee)
    if has_no_winner and not is_right:
        raise Misread("winner", say("sheet.more_than_payments"))
    finding.record, finding.due = hand.data, hand.due
    finding.status = OK if is_right else WRONG if hand.due else REFUSED
    if not is_right:
        _explain(finding, hand, cell, block.heading)


def _is_as_due(paid: Totals, due: Totals, fee: Decimal) -> bool:
    """The house's fee may have come out of anyone's figure."""
    return paid == due or (-sum(paid) == fee and all(map(le, paid, due)))


def _tells_of_a_win(cell: Cell) -> bool:
    texts = (cell(id) for id in ("by", "from", "hands", "hand", "tile"))
    return any(not is_blank(text) and text != "0" and plain(text) not in DRAWN for text in texts)


def _explain(finding: Finding, hand: RowsHand, cell: Cell, heading: Callable[[str], str]) -> None:
    paid, game = finding.paid or (), GAMES[hand.record.variant]
    if own_rules := played_otherwise(hand, cell, paid):
        finding.status, finding.doubts = WRONG, (own_rules,)
        return
    finding.doubts = tuple(doubts_about_figures(paid, hand.due))
    if hand.due and (id := unsaid_limit(hand.record, cell)):
        name = game.options.declared()[id].title
        finding.unsaid = (game.id, id)
        finding.doubts += (
            say("sheet.not_said", rule=name, taken=hand.record.options.describe(id)),
        )
    causes = rules.causes(hand.record, paid) if any(paid) else ()
    finding.causes = without_other_stakes(causes, hand.record, cell)
    finding.errors = tuple(
        Error(fault.code, fault.clause, heading(column_of(fault, game)), fault.message)
        for fault in hand.faults
    )
