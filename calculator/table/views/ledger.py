"""The ledger, which the watching link shows too."""

from collections.abc import Iterator
from typing import Any

from django import forms
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.digest import digest
from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.live import is_partial
from calculator.scoring.wording import seated, short_name
from calculator.table import phrases, play, recents
from calculator.table.access import watching
from calculator.table.chart import chart
from calculator.table.creation import house_of
from calculator.table.in_a_club.rounds import undoable_last_hand
from calculator.table.ledger import (
    Ledger,
    find_item,
    total_of,
    transfers_of,
)
from calculator.table.ledger_rows import PAGE, rows_before
from calculator.table.visit import Visit

LATEST = 3  # entries in sight on the ledger's own page
LOADED = 20  # on that page in all, the rest folded
MOST_DISPUTES = 10  # that head the ledger


@watching
@require_safe
def ledger(request: HttpRequest, visit: Visit) -> HttpResponse:
    if is_partial(request):
        return _news(request, visit)
    page = {"links": list(_links(request, visit)), "attempt": new_key()}
    page["back"] = recents.way_back(request, visit)
    response = render(request, "table/ledger.html", _ledger(request, visit) | page)
    recents.remember_visit(request, response, visit)
    return response


def _news(request: HttpRequest, visit: Visit) -> HttpResponse:
    """Every phone at a table asks for the same change, within a second or two of the others."""
    table = visit.table
    if request.GET.get("version") == str(table.version):  # a key that `polls.py` does not know
        return HttpResponse(status=204)
    asked = digest(visit.key, table.version, get_language(), recents.opened_here(request, table))
    if (html := cache.get(asked)) is None:
        html = render_to_string("table/ledger.html#outputs", _ledger(request, visit), request)
        cache.set(asked, html, timeout=5)
    return HttpResponse(html)


def _links(request: HttpRequest, visit: Visit) -> Iterator[dict[str, Any]]:
    """No link shows one that can do more, except to the phone that opened the table."""
    table = visit.table
    opened = visit.scores and recents.opened_here(request, table)
    for name, key, shown in (
        (_("Can score"), table.key, visit.owns_its_club if visit.club_key else visit.scores),
        (_("Watch only"), visit.watch_key, True),
        (_("Referee"), table.referee_key, not table.club_id and (visit.referees or opened)),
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
    table = visit.table
    disputed = table.entries.filter(disputed=True).order_by("position")[:MOST_DISPUTES]
    return rows_before(visit, table.entry_count, LOADED, LATEST) | {
        "table": table,
        "house": house_of(table),
        "totals": [(name, total_of(table, player)) for player, name in phrases.column_names(table)],
        "transfers": [
            (*table.names([transfer.payer, transfer.payee]), transfer.amount)
            for transfer in transfers_of(table)
        ],
        "disputed": [
            (item, phrases.dispute_text(item))
            for entry in disputed
            if (item := find_item(table, entry.client_id))
        ],
        "in_play": _in_play(table),
        "undoable": undoable_last_hand(table) if visit.scores else None,
        "opened_here": visit.scores and recents.opened_here(request, table),
    }


def page_showing(visit: Visit, id: str) -> str:
    """Where a change to this entry is in sight: the ledger, if it is among the latest."""
    table = visit.table
    is_earlier = table.entries.filter(client_id=id, position__lt=table.entry_count - LATEST)
    return visit.url("table_entry", id) if is_earlier.exists() else visit.url()


@watching
@require_safe
def earlier(request: HttpRequest, visit: Visit) -> HttpResponse:
    last = visit.table.entry_count
    end = forms.IntegerField(min_value=0, max_value=last)
    try:
        before = end.clean(request.GET.get("before"))
    except forms.ValidationError:
        before = last
    return render(request, "table/earlier.html", rows_before(visit, before, PAGE, PAGE))


@watching
@require_safe
def running_totals(request: HttpRequest, visit: Visit) -> HttpResponse:
    """The chart reads every hand, so the ledger fetches it only when it is unfolded."""
    ledger = Ledger(visit.table)
    context = {"visit": visit, "chart": chart(ledger) if ledger.hands else None}
    return render(request, "table/chart.html" + ("#chart" if is_partial(request) else ""), context)


def _in_play(table: Table) -> dict[str, Any] | None:
    rows, names = play.rows_in_play(table), table.names(table.seating)
    with seated(names):
        noted = play.noted(table, rows)
    if not noted:
        return None
    totals = play.so_far(table, rows).totals
    return {
        "events": noted,
        "totals": [
            (short_name(name, names), total) for name, total in zip(names, totals, strict=False)
        ],
    }
