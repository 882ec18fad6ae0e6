"""A table as an Excel workbook, in the full layout of a club's score sheet."""

from collections.abc import Iterator, Mapping, Sequence
from decimal import Decimal
from io import BytesIO

from django.utils import timezone, translation

from calculator.models import Revision, Table
from calculator.scoring.links import qr_picture
from calculator.sheets import excel
from calculator.sheets.columns import SEATS
from calculator.sheets.writing import Values, figures_row, hand_row
from calculator.table import trail
from calculator.table.bill import Bill
from calculator.table.ledger import Item, record_of, settlement_of
from calculator.table.phrases import change_text, headline
from rules.core.transfers import fewest_transfers


def workbook(bill: Bill) -> bytes:
    output, ledger = BytesIO(), bill.ledger
    rows = (row for item in ledger.hands for row in rows_for(ledger.table, item))
    with translation.override("zh-hans"), excel.workbook(output) as book:
        excel.add_hands(book, rows, without=["table"])
        sheet = excel.add_list(book, "结账", ("玩家", "输赢"), _bill_rows(bill))
        sheet.set_column(0, 0, 28)
        sheet.insert_image("D2", "qr.png", {"image_data": qr_picture(bill.link)})
    return output.getvalue()


def _bill_rows(bill: Bill) -> Iterator[Sequence[object]]:
    table, totals = bill.ledger.table, bill.ledger.totals
    yield from ((table.players[player], totals[player]) for player in table.present)
    yield from ((), [bill.title])
    for section in bill.sections:
        yield from ((), [section.heading], *section.lines)
    yield from ((), [bill.link_caption], [bill.link])
    if notes := list(table.trail.order_by("pk")):
        yield from ((), ["人员和规矩的变动"], *([trail.text_of(note)] for note in notes))


def rows_for(table: Table, item: Item) -> Iterator[Values]:
    saved, date = item.current, timezone.localtime(item.revisions[0].saved_at)
    agreed = ["直接记分", headline(table, saved)] if saved.kind == Revision.POINTS else []
    notes = dict.fromkeys([*agreed, change_text(saved)] if saved.number > 1 else agreed)
    labels = {"date": f"{date:%Y-%m-%d}", "number": item.number, "note": "；".join(notes)}
    if saved.kind == Revision.HAND:
        yield labels | hand_row(record_of(saved), settlement_of(saved), table.names(saved.seating))
        return
    for points in _seatings(saved):
        yield labels | figures_row(table.names(list(points)), list(points.values()))


def _seatings(revision: Revision) -> list[Mapping[int, Decimal]]:
    """A row has four seats, so agreed figures among more players take a row for each payment."""
    points = revision.points
    for players in (dict.fromkeys([*revision.seating, *points]), points):
        if len(players) <= len(SEATS):
            return [{player: points.get(player, Decimal(0)) for player in players}]
    return [
        {transfer.payer: -transfer.amount, transfer.payee: transfer.amount}
        for transfer in fewest_transfers(points)
    ]
