"""News of a table. Under `suanhu serve`, `config/waiting.py` holds a request until it has some."""

import re
from collections.abc import Callable, Collection
from threading import Lock
from typing import Any

from django.core.cache import cache
from django.db.models import Q
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from calculator.digest import digest
from calculator.ledger import events
from calculator.ledger.entries import ID
from calculator.models import Table
from calculator.scoring.typed import Json
from calculator.table.access import watching
from calculator.table.book.views import ledger_news
from calculator.table.phones.snapshot import snapshot
from calculator.table.phrases.changes import change_told
from calculator.table.visit import Visit

MOST_TOLD = 4  # of the latest events
_MAKING = Lock()


@watching
@require_safe
def news(request: HttpRequest, visit: Visit) -> HttpResponse:
    asked = request.GET
    version = (
        int(asked["version"]) if re.fullmatch("[0-9]{1,9}", asked.get("version", "")) else None
    )
    # A phone that was waiting when the table moved on cannot have missed a restore.
    has_moved_on = (
        asked.get("wait") == "1" and version is not None and version < visit.state.version
    )
    left = {} if has_moved_on else hands_left_of(visit.table, asked.get("knows", ""))
    if asked.get("seen") == visit.mark and not left:
        return HttpResponse(status=204)
    told = _once(_news, visit, version) | left
    if "ledger" in asked:
        told["ledger"] = _once(ledger_news, visit, asked["ledger"] == "all")
    return JsonResponse(told, json_dumps_params={"ensure_ascii": False})


def _once(make: Callable[[Visit, Any], Any], visit: Visit, asked: object) -> Any:
    """Every phone at a table asks for the same change at the same moment."""
    key = digest(make.__name__, visit.key, visit.mark, sorted(visit.roles), get_language(), asked)
    with _MAKING:
        if (made := cache.get(key)) is None:
            cache.set(key, made := make(visit, asked), timeout=5)
    return made


def _news(visit: Visit, version: int | None) -> Json:
    """With each change since that version, and its phone. The latest are in words."""
    now = visit.state.version
    latest = Q(number__gt=now - MOST_TOLD)
    rows = visit.table.log.filter(
        latest | Q(kind=events.Revised.__name__),
        number__gt=now if version is None else version,
        number__lte=now,
    )
    changes = []
    for row in rows.order_by("number"):
        event = row.logged.event
        text = change_told(visit.state, event) if row.number > now - MOST_TOLD else ""
        if text or isinstance(event, events.Revised):
            revised = {"revised": event.entry} if isinstance(event, events.Revised) else {}
            changes.append({"text": text, "phone": row.phone} | revised)
    return snapshot(visit) | {"changes": changes}


def hands_left_of(table: Table, known: str) -> Json:
    """No entry ever leaves a ledger. If one that a phone knows has, a backup has been restored."""
    if not re.fullmatch(ID, known) or known in table.state.last_hands:
        return {}
    if table.entries.filter(client_id=known).exists():
        return {}
    return {"entries": list(table.entries.values_list("client_id", flat=True))}


def marks_of(tables: Collection[int]) -> dict[int, str]:
    return dict(Table.objects.filter(pk__in=tables).values_list("pk", "mark"))
