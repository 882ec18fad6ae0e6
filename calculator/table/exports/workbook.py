"""A table as an Excel workbook, in the full layout of a club's score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from io import BytesIO

from django.utils import timezone, translation

from calculator.ledger.entries import Kind, Revision, record_of, settlement_of
from calculator.ledger.state import State
from calculator.scoring.links import qr_picture
from calculator.sheets.columns import SEATS
from calculator.sheets.writing import excel
from calculator.sheets.writing.rows import Values, figures_row, hand_row
from calculator.table.book.bill import Bill
from calculator.table.phrases import trail
from calculator.table.phrases.entries import change_text, headline
from calculator.table.storage.reading import Item
from rules.core.transfers import fewest_transfers


def workbook(bill: Bill) -> bytes:
    output, ledger = BytesIO(), bill.ledger
    rows = (row for item in ledger.hands for row in rows_for(ledger.state, item))
    with translation.override("zh-hans"), excel.workbook(output) as book:
        excel.add_hands(book, rows, without=["table"])
        sheet = excel.add_list(book, "结账", ("玩家", "输赢"), _bill_rows(bill))
        sheet.set_column(0, 0, 28)
        sheet.insert_image("D2", "qr.png", {"image_data": qr_picture(bill.link)})
    return output.getvalue()


def _bill_rows(bill: Bill) -> Iterator[Sequence[object]]:
    state = bill.ledger.state
    yield from ((state.players[player], state.total(player)) for player in state.present)
    yield from ((), [bill.title])
    for section in bill.sections:
        yield from (
            (),
            [section.heading],
            *(line if line.tick else line[:2] for line in section.lines),
        )
    yield from ((), [bill.link_caption], [bill.link])
    rows = trail.trail_of(bill.ledger.table).order_by("at", "number")
    if lines := [[line] for row in rows if (line := trail.line_of(row.logged))]:
        yield from ((), ["人员和规矩的变动"], *lines)


def rows_for(state: State, item: Item) -> Iterator[Values]:
    saved, date = item.current, timezone.localtime(item.entry.revisions[0].saved_at)
    agreed = ["直接记分", headline(state, saved)] if saved.kind != Kind.HAND else []
    notes = dict.fromkeys([*agreed, change_text(saved)] if item.entry.revisions[1:] else agreed)
    labels = {"date": f"{date:%Y-%m-%d}", "number": item.number, "note": "；".join(notes)}
    if saved.kind == Kind.HAND:
        yield labels | hand_row(record_of(saved), settlement_of(saved), state.names(saved.seating))
        return
    for points in _seatings(saved):
        yield labels | figures_row(state.names(list(points)), list(points.values()))


def _seatings(revision: Revision) -> list[Mapping[int, Decimal]]:
    """A row has four seats, so agreed figures among more players take a row for each payment."""
    points = revision.figures
    for players in (dict.fromkeys([*revision.seating, *points]), points):
        if len(players) <= len(SEATS):
            return [{player: points.get(player, Decimal(0)) for player in players}]
    return [
        {transfer.payer: -transfer.amount, transfer.payee: transfer.amount}
        for transfer in fewest_transfers(points)
    ]
