"""Tables over HTTP. Fields may be added, never renamed or removed."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.views.decorators.http import require_http_methods, require_POST

from calculator.api.replies import Problem, api_view, body_of, check_fields, reply
from calculator.digest import digest
from calculator.ledger.commands import Close, Command, Entered, Figures, Hand, Open, Save, Sender
from calculator.ledger.entries import ID, Kind, Revision, record_of, settlement_of
from calculator.ledger.rights import Action, Denied
from calculator.ledger.state import State
from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.records.as_json import as_json, exact
from calculator.scoring.records.outcome import Settled
from calculator.scoring.typed import Json, refusal
from calculator.scoring.wording import seated
from calculator.table.phrases.denials import status_of, why_denied
from calculator.table.storage import store
from calculator.table.storage.reading import Ledger
from calculator.table.visit import Visit, visit_of
from calculator.web.limits import spend
from calculator.web.responses import keep_private
from rules.core.messages import say
from rules.core.settlement import ZERO


@api_view
@require_POST
def tables(request: HttpRequest) -> HttpResponse:
    spend(request, "tables")
    body = check_fields(body_of(request), ("variant", "players"), ("options",))
    command, owner_key = Open(body["variant"], body.get("options", {}), body["players"]), new_key()
    table = store.open_table(command, _as_opener(owner_key))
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
    state = (ledger := Ledger(_visit(key).table)).state
    return reply(
        {
            name: getattr(state, name)
            for name in ("variant", "players", "options", "closed", "removed")
        }
        | {
            "seating": state.seats,
            "next": state.turn.at(state.seats),
            "side_stakes": exact(state.stakes_of(range(len(state.players)))),
            "totals": exact(state.totals_by_player),
            "transfers": [exact(transfer._asdict()) for transfer in state.transfers],
            "fee": exact([state.fee_parts.get(x, ZERO) for x in range(len(state.players))]),
            "hands": [_hand(state, item.id, item.current) for item in ledger.hands],
        }
    )


@api_view
@require_http_methods(["PUT"])
def hand(request: HttpRequest, key: str, id: str) -> HttpResponse:
    visit = _visit(key)
    with _denials_of(visit):
        visit.require(Action.PLAY)  # before anything is said of its body
    if not re.fullmatch(ID, id):
        raise refusal(("id",), say("api.bad_id"))
    save = _save(id, body := body_of(request))
    # A program gives one id for its hand and its command, and a retry is the same request.
    command_id = digest(id, json.dumps(exact(body), sort_keys=True))
    with transaction.atomic():
        is_a_retry = store.is_carried_out(store.locked(visit.table), command_id)
        table = _give(visit, save, command_id)
    first = table.entries.get(client_id=id).entry.revisions[0]
    return reply(_hand(table.state, id, first), 200 if is_a_retry else 201)


def _save(id: str, sent: object) -> Save:
    if isinstance(sent, dict) and "points" in sent:
        body = check_fields(sent, ("points",), ("note",))
        return Save(id, Entered(Figures(body["points"], body.get("note"))), is_a_hand=False)
    body = check_fields(sent, ("record",), ("seating",))
    seating = body["seating"] or () if "seating" in body else None
    return Save(id, Entered(Hand(body["record"], seating)), sets_the_table=True)


@api_view
@require_POST
def close(request: HttpRequest, key: str) -> HttpResponse:
    _give(_visit(key), Close())
    return reply({"closed": True})


def _give(visit: Visit, command: Command, id: str = "") -> Table:
    with _denials_of(visit):
        return store.carry_out(visit.table, Sender(visit.roles, timezone.now(), id), command)


@contextmanager
def _denials_of(visit: Visit) -> Iterator[None]:
    try:
        yield
    except Denied as denied:
        raise Problem(status_of(denied), denied.denial, why_denied(denied, visit)) from None


def _visit(key: str) -> Visit:
    if visit := visit_of(key):
        return visit
    raise Problem(404, "no_table", say("api.no_table"))


def _hand(state: State, id: str, revision: Revision) -> Json:
    totals = exact([revision.figures.get(player, ZERO) for player in range(len(state.players))])
    fields = {"id": id, "seating": revision.seating, "totals": totals}
    if revision.kind != Kind.HAND:
        agreed = fields | {"record": None, "settlement": None, "note": revision.note}
        return agreed | ({"won": revision.won} if revision.won else {})
    with seated(state.names(revision.seating)):
        settled = Settled(record_of(revision), settlement_of(revision), readings=())
        return fields | {"record": revision.record, "settlement": as_json(settled)}
