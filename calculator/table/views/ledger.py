"""The ledger, the bill and the exports: all that the watching link shows too."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_htmx.middleware import HtmxDetails

from calculator.links import qr_code
from calculator.models import Table
from calculator.models.table import new_key
from calculator.table import archive, play, recents, telling
from calculator.table.access import Visit, watching
from calculator.table.chart import chart
from calculator.table.ledger import Ledger
from calculator.table.opening import house_of
from calculator.table.workbook import workbook
from calculator.wording import gain_or_loss, seated, signed, words
from rules.messages import Seat

XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


@watching
@require_safe
def ledger(request: HttpRequest, visit: Visit) -> HttpResponse:
    if HtmxDetails(request):
        if request.GET.get("version") == str(visit.table.version):
            return HttpResponse(status=204)
        return render(request, "table/ledger.html#outputs", _ledger(request, visit))
    links = [visit, Visit(visit.table, visit.table.watch_key)] if visit.scores else [visit]
    urls = [(x.scores, request.build_absolute_uri(x.url())) for x in links]
    page = {"links": [{"scores": scores, "url": x, "qr_code": qr_code(x)} for scores, x in urls]}
    response = render(request, "table/ledger.html", _ledger(request, visit) | page)
    recents.remember_visit(request, response, visit)
    return response


def _summary(visit: Visit, ledger: Ledger) -> dict[str, Any]:
    table = visit.table
    return {
        "visit": visit,
        "table": table,
        "hand_count": len(ledger.hands),
        "totals": list(zip(table.players, ledger.totals, strict=True)),
        "transfers": [(*table.names([x.payer, x.payee]), x.amount) for x in ledger.transfers],
        "chart": chart(ledger) if ledger.hands else None,
    }


def _ledger(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    table, ledger = visit.table, Ledger(visit.table)
    return _summary(visit, ledger) | {
        "house": house_of(table),
        "rows": [telling.row(table, item) for item in reversed(ledger.items)],
        "in_play": _in_play(table),
        "visit_url": visit.url(),
        "opened_here": visit.scores and recents.opened_here(request, table),
        "attempt": new_key(),
    }


def _in_play(table: Table) -> dict[str, Any] | None:
    if not (events := play.events_of(table, play.rows_in_play(table))):
        return None
    names = table.names(table.seating)
    with seated(names):
        noted = [f"{words(Seat(x.seat))} {x.describe(table.game)}" for x in events]
    return {
        "events": noted,
        "totals": list(zip(names, play.so_far(table, events).totals, strict=True)),
    }


@watching
@require_safe
def bill(request: HttpRequest, visit: Visit) -> HttpResponse:
    ledger = Ledger(visit.table)
    ranked = sorted(zip(visit.table.players, ledger.totals, strict=True), key=lambda x: -x[1])
    picture = {
        "title": next(telling.bill_lines(ledger)),
        "totals": [(name, signed(total), gain_or_loss(total)) for name, total in ranked],
        "chart": chart(ledger) if ledger.hands else None,
        "heading": _("To square up") if ledger.transfers else _("Everyone is square."),
        "transfers": [
            (telling.who_pays(visit.table, x), words(x.amount)) for x in ledger.transfers
        ],
    }
    page = {"picture": picture, "text": "\n".join(telling.bill_lines(ledger))}
    return render(request, "table/bill.html", _summary(visit, ledger) | page)


@watching
@require_safe
def export(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    ledger = Ledger(visit.table)
    if kind == "xlsx":
        response = HttpResponse(workbook(ledger), content_type=XLSX)
    else:
        response = HttpResponse(archive.export(ledger), content_type="application/json")
    name = f"suanhu-{timezone.localtime(visit.table.opened_at):%Y-%m-%d}.{kind}"
    response["Content-Disposition"] = content_disposition_header(True, name) or ""
    return response
