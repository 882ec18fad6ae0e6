"""The ledger, which the watching link shows too."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.template.loader import render_to_string
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.ledger import taps
from calculator.ledger.deciding.mending import undoable_last_hand
from calculator.ledger.entries import Entry
from calculator.ledger.rights import Action, Role
from calculator.ledger.state import State
from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.live import is_partial
from calculator.scoring.wording import listed, short_name
from calculator.table import recents
from calculator.table.access import watching
from calculator.table.book.chart import chart
from calculator.table.book.rows import PAGE, rows_before
from calculator.table.phrases import entries, trail
from calculator.table.sending import LATEST
from calculator.table.storage.reading import Ledger, disputed_items
from calculator.table.storage.venue import venue_of
from calculator.table.visit import Visit

LOADED = 20  # entries on the ledger's page, with those that are folded
MOST_DISPUTES = 10  # that head the ledger


@watching
@require_safe
def ledger(request: HttpRequest, visit: Visit) -> HttpResponse:
    if _has_just_come(request, visit):
        return redirect(visit.url("table_hand"))
    page = {"links": list(_links(request, visit)), "attempt": new_key()}
    page["back"] = recents.way_back(request, visit)
    response = render(request, "table/ledger.html", _ledger(visit, LOADED) | page)
    recents.remember_visit(request, response, visit)
    return response


def _has_just_come(request: HttpRequest, visit: Visit) -> bool:
    """Whoever follows the scoring link for the first time has come to play."""
    is_ready = visit.key == visit.table.key and visit.may[Action.PLAY] and visit.state.can_play
    is_from_here = url_has_allowed_host_and_scheme(
        request.headers.get("Referer"), request.get_host()
    )
    return is_ready and not is_from_here and not recents.scores_at(request, visit.table)


def ledger_news(visit: Visit, is_unfolded: bool) -> str:
    """Folded rows are most of the work, so a phone asks for them only once it shows them."""
    context = _ledger(visit, LOADED if is_unfolded else LATEST + 1)
    return render_to_string("table/ledger.html#outputs", context)


def _links(request: HttpRequest, visit: Visit) -> Iterator[dict[str, Any]]:
    """No link shows one that can do more, except to the phone that opened the table."""
    table, roles = visit.table, visit.roles
    for name, key, shown in (
        (_("Can score"), table.key, Role.OWNER in roles if visit.club_key else visit.scores),
        (_("Watch only"), visit.watch_key, True),
        (
            _("Referee"),
            table.referee_key,
            not table.club_id and roles & {Role.REFEREE, Role.OPENER},
        ),
    ):
        if shown:
            url = absolute(request, Visit(table, key).url())
            yield {
                "name": name,
                "url": url,
                "qr_code": qr_code(url),
                "rules": key == table.referee_key,
            }


def _ledger(visit: Visit, loaded: int) -> dict[str, Any]:
    table, state = visit.table, visit.state
    return rows_before(visit, table.entry_count, loaded, LATEST) | {
        "table": table,
        "state": state,
        "house": state.house,
        "totals": [(x, name, state.total(x)) for x, name in entries.column_names(state)],
        "dues": [(due, *state.names([due.payer, due.payee])) for due in state.dues],
        "left_to_pay": len(state.transfers),
        "fee_shares": listed(entries.fee_shares(state)),
        "lasted": _lasted(table) if table.closed else "",
        "reopened_accounts": entries.reopened_accounts(state),
        "disputed": [
            (item, trail.dispute_text(item.number)) for item in disputed_items(table, MOST_DISPUTES)
        ],
        "in_play": _in_play(state) if state.taps else None,
        "undoable": _undoable(visit),
    }


def _lasted(table: Table) -> str:
    last = table.entries.filter(counts=True).order_by("-position").first()
    minutes = round((last.entry.played_at - table.opened_at).total_seconds() / 60) if last else 0
    if minutes >= 90:
        return _("%(count)s hours") % {"count": round(minutes / 60)}
    return _("%(count)s min") % {"count": minutes} if minutes > 0 else ""


def _undoable(visit: Visit) -> Entry | None:
    table = visit.table
    if not (visit.scores and table.closed and table.tournament_id):
        return None
    last = table.entries.filter(counts=True).order_by("-position")[:1]
    state = replace(table.state, entries=tuple(row.entry for row in last))
    return undoable_last_hand(state, venue_of(table))


def _in_play(state: State) -> dict[str, Any]:
    names, totals = state.names(state.seats), taps.so_far(state.house, state.taps).totals
    return {
        "events": entries.taps_text(state, state.taps),
        "totals": [
            (short_name(name, names), total) for name, total in zip(names, totals, strict=False)
        ],
    }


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
