"""News of a table. Under `suanhu serve`, `config/waiting.py` holds a request until it has some."""

import re
from collections.abc import Collection

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.http import require_safe

from calculator.ledger.entries import ID
from calculator.models import Table
from calculator.scoring.typed import Json
from calculator.table.access import watching
from calculator.table.book.views import ledger_news
from calculator.table.phones.snapshot import snapshot
from calculator.table.phrases.changes import change_told
from calculator.table.visit import Visit

MOST_TOLD = 4  # of the latest events


@watching
@require_safe
def news(request: HttpRequest, visit: Visit) -> HttpResponse:
    asked = request.GET
    left = hands_left_of(visit.table, asked.get("knows", ""))
    if asked.get("seen") == visit.mark and not left:
        return HttpResponse(status=204)
    told = snapshot(visit) | left | {"changes": changes_since(visit, asked.get("version", ""))}
    if "ledger" in asked:
        told["ledger"] = ledger_news(request, visit, is_unfolded=asked["ledger"] == "all")
    return JsonResponse(told, json_dumps_params={"ensure_ascii": False})


def hands_left_of(table: Table, known: str) -> Json:
    """No entry ever leaves a ledger. If one that a phone knows has, a backup has been restored."""
    if not re.fullmatch(ID, known) or known in table.state.last_hands:
        return {}
    if table.entries.filter(client_id=known).exists():
        return {}
    return {"entries": list(table.entries.values_list("client_id", flat=True))}


def changes_since(visit: Visit, version: str) -> list[Json]:
    """Each in a line, with the phone that made it."""
    now = visit.state.version
    first = max(int(version) if re.fullmatch("[0-9]{1,9}", version) else now, now - MOST_TOLD)
    rows = visit.table.log.filter(number__gt=first, number__lte=now).order_by("number")
    lines = ((row, change_told(visit.state, row.logged.event)) for row in rows)
    return [{"text": text, "phone": row.phone} for row, text in lines if text]


def marks_of(tables: Collection[int]) -> dict[int, str]:
    return dict(Table.objects.filter(pk__in=tables).values_list("pk", "mark"))
