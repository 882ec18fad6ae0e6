"""The bill and the exports, which the watching link shows too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from calculator.scoring.links import absolute, qr_code
from calculator.scoring.wording import gain_or_loss, signed, words
from calculator.sheets.excel import XLSX
from calculator.table.access import watching
from calculator.table.book.bill import Bill
from calculator.table.book.chart import chart
from calculator.table.exports import archive
from calculator.table.exports.workbook import workbook
from calculator.table.storage.reading import Ledger
from calculator.table.visit import Visit
from calculator.web.responses import download


def _bill(request: HttpRequest, visit: Visit) -> Bill:
    table = visit.table
    return Bill(Ledger(table), absolute(request, Visit(table, visit.watch_key).url()))


@watching
@require_safe
def bill(request: HttpRequest, visit: Visit) -> HttpResponse:
    bill = _bill(request, visit)
    ledger, lines = bill.ledger, bill.text_lines
    picture = {
        "title": bill.title,
        "totals": [(name, signed(total), gain_or_loss(total)) for name, total in bill.ranked],
        "chart": chart(ledger) if ledger.hands else None,
        "sections": [
            (heading, [(text, words(amount or "")) for text, amount in some])
            for heading, some in bill.sections
        ],
        "link": (bill.link_caption, bill.link, qr_code(bill.link)),
    }
    page = {"visit": visit, "picture": picture, "lines": lines, "text": "\n".join(lines)}
    return render(request, "table/bill.html", page)


@watching
@require_safe
def export(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    name = f"suanhu-{timezone.localtime(visit.table.opened_at):%Y-%m-%d}.{kind}"
    if kind == "xlsx":
        return download(workbook(_bill(request, visit)), XLSX, name)
    return download(archive.export(visit.table), "application/json", name)
