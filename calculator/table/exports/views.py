"""The bill and the exports, which the watching link shows too."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.views.decorators.http import require_safe

from calculator.scoring.links import absolute
from calculator.sheets.writing.excel import XLSX
from calculator.table.access import watching
from calculator.table.book.bill import Bill
from calculator.table.book.picture import picture_of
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
    picture, lines = picture_of(bill), bill.text_lines
    page = {"visit": visit, "picture": picture, "lines": lines, "text": "\n".join(lines)}
    return render(request, "table/bill.html", page)


@watching
@require_safe
def export(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    name = f"suanhu-{timezone.localtime(visit.table.opened_at):%Y-%m-%d}.{kind}"
    if kind == "xlsx":
        return download(workbook(_bill(request, visit)), XLSX, name)
    return download(archive.export(visit.table), "application/json", name)
