"""The ledger, the bill and the exports: all that the watching link shows too."""

from collections.abc import Iterator
from typing import Any

from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.live import is_partial
from calculator.scoring.typed import digest
from calculator.scoring.wording import gain_or_loss, seated, signed, words
from calculator.sheets.excel import XLSX
from calculator.table import archive, phrases, play, recents
from calculator.table.access import Visit, watching
from calculator.table.chart import chart
from calculator.table.creation import house_of
from calculator.table.ledger import Ledger
from calculator.table.workbook import workbook
from calculator.web.responses import download


@watching
@require_safe
def ledger(request: HttpRequest, visit: Visit) -> HttpResponse:
    if is_partial(request):
        return _news(request, visit)
    page = {"links": list(_links(request, visit)), "attempt": new_key()}
    response = render(request, "table/ledger.html", _ledger(request, visit) | page)
    recents.remember_visit(request, response, visit)
    return response


def _news(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Every phone at a table asks for the same change, within a second or two of the others."""
    table = visit.table
    asked = digest(visit.key, table.version, get_language(), recents.opened_here(request, table))
    if (html := cache.get(asked)) is None:
        html = render_to_string("table/ledger.html#outputs", _ledger(request, visit), request)
        cache.set(asked, html, timeout=5)
    return HttpResponse(html)


def _links(request: HttpRequest, visit: Visit) -> Iterator[dict[str, Any]]:
    """No link shows one that can do more, except to the phone that opened the table."""
    table = visit.table
    holds_referees = visit.referees or (visit.scores and recents.opened_here(request, table))
    for name, key, shown in (
        (_("Can score"), table.key, visit.scores),
        (_("Watch only"), table.watch_key, True),
        (_("Referee"), table.referee_key, holds_referees),
    ):
        if shown:
            url = absolute(request, Visit(table, key).url())
            yield {
                "name": name,
                "url": url,
                "qr_code": qr_code(url),
                "rules": key == table.referee_key,
            }


def _ledger(request: HttpRequest, visit: Visit) -> dict[str, Any]:
    table, ledger = visit.table, Ledger(visit.table)
    return {
        "visit": visit,
        "table": table,
        "house": house_of(table),
        "hand_count": len(ledger.hands),
        "totals": list(zip(table.players, ledger.totals, strict=True)),
        "transfers": [
            (*table.names([transfer.payer, transfer.payee]), transfer.amount)
            for transfer in ledger.transfers
        ],
        "chart": chart(ledger) if ledger.hands else None,
        "rows": [phrases.row(table, item) for item in reversed(ledger.items)],
        "disputed": [item for item in ledger.items if item.entry.disputed],
        "in_play": _in_play(table),
        "visit_url": visit.url(),
        "opened_here": visit.scores and recents.opened_here(request, table),
    }


def _in_play(table: Table) -> dict[str, Any] | None:
    rows, names = play.rows_in_play(table), table.names(table.seating)
    with seated(names):
        noted = play.noted(table, rows)
    if not noted:
        return None
    totals = play.so_far(table, rows).totals
    return {"events": noted, "totals": list(zip(names, totals, strict=True))}


@watching
@require_safe
def bill(request: HttpRequest, visit: Visit) -> HttpResponse:
    ledger = Ledger(visit.table)
    lines = list(phrases.bill_lines(ledger))
    picture = {
        "title": lines[0],
        "totals": [(name, signed(total), gain_or_loss(total)) for name, total in ledger.ranked],
        "chart": chart(ledger) if ledger.hands else None,
        "heading": _("To square up") if ledger.transfers else _("Everyone is square."),
        "transfers": [
            (phrases.who_pays(visit.table, transfer), words(transfer.amount))
            for transfer in ledger.transfers
        ],
    }
    page = {"visit": visit, "picture": picture, "lines": lines, "text": "\n".join(lines)}
    return render(request, "table/bill.html", page)


@watching
@require_safe
def export(request: HttpRequest, visit: Visit, kind: str) -> HttpResponse:
    ledger = Ledger(visit.table)
    name = f"suanhu-{timezone.localtime(visit.table.opened_at):%Y-%m-%d}.{kind}"
    if kind == "xlsx":
        return download(workbook(ledger), XLSX, name)
    return download(archive.export(ledger), "application/json", name)
