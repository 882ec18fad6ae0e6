"""Answering a phone's outbox: each item is carried out once, or comes back with a question."""

from collections.abc import Callable

from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from calculator.models import Table
from calculator.scoring.typed import Json
from calculator.table.in_a_club.rights import check_reopening
from calculator.table.sender import item_of
from calculator.table.snapshot import snapshot
from calculator.table.visit import Visit, visit_of
from calculator.table.writing import Closed, locked_row
from calculator.web.confirmation import Confirmation, NotSaved


def deliver(
    request: HttpRequest, visit: Visit, write: Callable[[Visit], HttpResponse]
) -> HttpResponse:
    """`write` is a table's view, which redirects once it has saved."""
    try:
        done = _carry_out(request, visit, write)
    except Closed:
        return _reply(visit, _asked(_reopening(visit)))
    except Confirmation as confirmation:
        return _reply(visit, _asked(confirmation))
    except NotSaved as refused:
        return _reply(visit, {"outcome": "refused", "text": refused.text, "field": refused.field})
    return saved_reply(done, visit)


@transaction.atomic
def _carry_out(
    request: HttpRequest, visit: Visit, write: Callable[[Visit], HttpResponse]
) -> HttpResponse:
    table, item = locked_row(visit.table), item_of(request)
    if table.deliveries.filter(item=item).exists():
        return redirect(visit.url())
    table.deliveries.create(item=item)
    if "reopen_first" in request.POST and visit.manages:
        check_reopening(Visit(table, visit.key))
        table.closed = False
        Table.objects.filter(pk=table.pk).update(closed=False)
    response = write(Visit(table, visit.key))
    if not isinstance(response, HttpResponseRedirect):
        raise NotSaved(_("That could not be saved."))
    return response


def _reopening(visit: Visit) -> Confirmation:
    if not visit.manages:
        text = _("Not saved: this table has been closed. Ask the club’s referee to reopen it.")
        return Confirmation(_("The table has changed"), _("It is open now: save"), text)
    text = _("Not saved: this table has been closed.")
    accept = _("Reopen it, and save")
    return Confirmation(_("The table has changed"), accept, text, answer=("reopen_first", "1"))


def _asked(confirmation: Confirmation) -> Json:
    html = render_to_string("table/question.html", {"confirmation": confirmation})
    return {"outcome": "asked", "html": html}


def saved_reply(done: HttpResponse, visit: Visit) -> HttpResponse:
    response = _reply(visit, {"outcome": "saved", "to": done["Location"]})
    response.cookies = done.cookies
    return response


def _reply(visit: Visit, outcome: Json) -> HttpResponse:
    """With the table as it now is, unless this key no longer opens it."""
    now = visit_of(visit.key)
    return JsonResponse(outcome | ({"table": snapshot(now)} if now and now.scores else {}))
