"""Tables over HTTP. Fields may be added, never renamed or removed."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.api.replies import Problem, api_view, body_of, reply
from calculator.models import Revision, Table
from calculator.models.ledger import ENTRY_ID
from calculator.scoring.records.as_json import as_json, exact
from calculator.scoring.records.outcome import Settled
from calculator.scoring.wording import seated
from calculator.table.creation import open_table
from calculator.table.ledger import Ledger, record_of, settlement_of, transfers_of
from calculator.table.requests import Json, check_fields, refusal
from calculator.table.side_stakes import stakes_of
from calculator.table.turns import turn_of
from calculator.table.visit import Visit, visit_of
from calculator.table.writing import Change, Closed, Conflict, locked, write
from calculator.web.limits import spend
from rules.core.messages import say


@api_view
@require_POST
def tables(request: HttpRequest) -> HttpResponse:
    spend(request, "tables")
    table = open_table(check_fields(body_of(request), ("variant", "players"), ("options",)))
    return reply({name: getattr(table, name) for name in ("key", "watch_key", "referee_key")}, 201)


@api_view
@require_safe
def table(request: HttpRequest, key: str) -> HttpResponse:
    table = _visit(key).table
    ledger = Ledger(table)
    return reply(
        {
            name: getattr(table, name)
            for name in ("variant", "players", "options", "seating", "closed", "removed")
        }
        | {
            "next": turn_of(table).at(table.seating),
            "side_stakes": exact(stakes_of(table, range(len(table.players)))),
            "totals": exact(ledger.totals),
            "transfers": [exact(transfer._asdict()) for transfer in transfers_of(table)],
            "hands": [_hand(table, item.id, item.current) for item in ledger.hands],
        }
    )


@api_view
@require_http_methods(["PUT"])
def hand(request: HttpRequest, key: str, id: str) -> HttpResponse:
    visit = _visit(key)
    if not visit.scores:
        raise Problem(403, "watch_only", say("api.watch_only"))
    if not re.fullmatch(ENTRY_ID, id):
        raise refusal(("id",), say("api.bad_id"))
    body = body_of(request)
    if isinstance(body, dict) and "points" in body:
        check_fields(body, ("points",), ("note",))
    else:
        check_fields(body, ("record",), ("seating",))
    try:
        with locked(visit.table) as table:
            written = write(table, Change(id, body, ends=table.round if "record" in body else None))
    except Conflict:
        raise Problem(409, "id_taken", say("api.id_taken")) from None
    except Closed:
        raise Problem(409, "closed", say("api.closed")) from None
    return reply(_hand(table, id, written.revision), 200 if written.repeat else 201)


def _visit(key: str) -> Visit:
    if visit := visit_of(key):
        return visit
    raise Problem(404, "no_table", say("api.no_table"))


def _hand(table: Table, id: str, revision: Revision) -> Json:
    totals = revision.by_player(table)
    fields = {"id": id, "seating": revision.seating, "totals": totals, "record": revision.record}
    if revision.kind != Revision.HAND:
        agreed = fields | {"settlement": None, "note": revision.request.get("note") or ""}
        return agreed | ({"won": revision.direct["won"]} if revision.direct else {})
    with seated(table.names(revision.seating)):
        settled = Settled(record_of(revision), settlement_of(revision), readings=())
        return fields | {"settlement": as_json(settled)}
