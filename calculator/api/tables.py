"""Tables over HTTP. Fields may be added, never renamed or removed."""

import re

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_http_methods, require_POST

from calculator.api.replies import Problem, api_view, body_of, check_fields, reply
from calculator.digest import digest
from calculator.models import Revision, Table
from calculator.models.ledger import ENTRY_ID
from calculator.models.table import new_key
from calculator.scoring.records.as_json import as_json, exact
from calculator.scoring.records.outcome import Settled
from calculator.scoring.typed import Json, refusal
from calculator.scoring.wording import seated
from calculator.table import play
from calculator.table.creation import open_table
from calculator.table.ledger import Ledger, record_of, settlement_of, transfers_of
from calculator.table.side_stakes import stakes_of
from calculator.table.turns import turn_of
from calculator.table.visit import Visit, visit_of
from calculator.table.writing import Change, Closed, Conflict, locked, write
from calculator.web.limits import spend
from calculator.web.responses import keep_private
from rules.core.messages import say


@api_view
@require_POST
def tables(request: HttpRequest) -> HttpResponse:
    spend(request, "tables")
    setup = check_fields(body_of(request), ("variant", "players"), ("options",))
    owner_key = new_key()
    table = open_table(setup, _as_opener(owner_key))
    keys = {name: getattr(table, name) for name in ("key", "watch_key", "referee_key")}
    return reply(keys | {"owner_key": owner_key}, 201)


def _as_opener(owner_key: str) -> str:
    """It stands in for the cookie of a phone that opens a table."""
    return digest("owner", owner_key)


@api_view
@require_http_methods(["GET", "HEAD", "DELETE"])
def table(request: HttpRequest, key: str) -> HttpResponse:
    return _delete(key) if request.method == "DELETE" else _read(key)


def _delete(key: str) -> HttpResponse:
    deleted, _kinds = Table.objects.filter(opener=_as_opener(key)).delete()
    if not deleted and _visit(key):
        raise Problem(403, "owner_only", say("api.owner_only"))
    return keep_private(HttpResponse(status=204))


def _read(key: str) -> HttpResponse:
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
    visit = _scorers_visit(key)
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


@api_view
@require_POST
def close(request: HttpRequest, key: str) -> HttpResponse:
    with locked(_scorers_visit(key).table) as table:
        if not table.closed and play.mid_hand(table):
            raise Problem(409, "hand_in_play", say("api.hand_in_play"))
        table.closed = True
    return reply({"closed": True})


def _scorers_visit(key: str) -> Visit:
    if (visit := _visit(key)).scores:
        return visit
    raise Problem(403, "watch_only", say("api.watch_only"))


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
