"""One entry of the ledger: reading it, voiding it, and agreed figures."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.models import Revision, Table
from calculator.scoring.hand.settlement import SettlementView
from calculator.scoring.house.house import house_of_record
from calculator.scoring.wording import seated
from calculator.table import phrases, play
from calculator.table.access import Visit, scoring, watching
from calculator.table.drafts import Draft, asked_draft, read_draft
from calculator.table.forms import PointsForm
from calculator.table.ledger import item_or_404, record_of, settlement_of
from calculator.table.requests import first_words
from calculator.table.saving import card, save
from calculator.table.turns import turn_field_ids
from calculator.table.writing import Change
from rules import Refusal
from rules.core.points import write_points


@watching
@require_safe
def entry(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """Shows the settlement as it was stored, never one worked out again."""
    table, item = visit.table, item_or_404(visit.table, id)
    saved, today = item.last_standing, item.by_todays_rules
    context: dict[str, Any] = {
        "visit": visit,
        "item": item,
        "saved": saved,
        "may_change": visit.may_change(item.entry),
        "history": [
            card(table, phrases.change_text(revision), revision)
            for revision in reversed(item.revisions)
        ],
        "today": card(table, "", today, item.current) if today else None,
    }
    if saved.kind == Revision.HAND:
        house = house_of_record(record_of(saved))
        context |= {
            "house": house,
            "shown": SettlementView(record_of(saved), settlement_of(saved)),
            "rules_link": house.rules_link,
            "dealer": table.players[saved.seating[saved.record["dealer"]]],
        }
    with seated(table.names(saved.seating)):
        return render(request, "table/entry.html", context)


@scoring
@require_POST
def revise(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """Void an entry, or accept what a fix to the rules makes of it."""
    saved = item_or_404(visit.table, id).revision(request.POST.get("replaces"))
    change = Change(id, {"void": True}, saved.number)
    if "settle_again" in request.POST and saved.kind == Revision.HAND:
        ids = turn_field_ids(saved.record["variant"])
        derived = [id for part, id in ids.items() if part in saved.derived]
        record = {name: value for name, value in saved.record.items() if name not in derived}
        again = {"record": record, "seating": saved.seating}
        change = replace(change, request=again, cause=Revision.RULES_FIX)
    try:
        return save(request, visit, change)
    except Refusal:
        raise BadRequest("today's rules refuse it") from None


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def points(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, posted = visit.table, request.method == "POST"
    query = request.POST if posted else _blank_points(table, request.GET)
    draft, form = read_draft(table, query), PointsForm(table, query)
    if posted and form.is_valid():
        sent = form.request | {"seating": draft.seating}
        ends = draft.round if form.cleaned_data["ends"] else None
        try:
            return save(
                request,
                visit,
                Change(draft.id, sent, draft.replaces, draft.before, ends=ends, since=draft.since),
            )
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
    context = {
        "visit": visit,
        "form": form,
        "posted": posted,
        "hidden": [*draft.house.fields, *draft.fields],
        "rows": [
            (player, table.players[player], form[f"sign{player}"], form[f"points{player}"])
            for player in _order(table, draft)
        ],
        "in_play": draft.is_new_hand and play.mid_hand(table),
    }
    return render(request, "table/points.html", context)


def _order(table: Table, draft: Draft) -> list[int]:
    return list(dict.fromkeys([*draft.seating, *range(len(table.players))]))


def _blank_points(table: Table, asked: QueryDict) -> QueryDict:
    (draft, item), fields = asked_draft(table, asked), {}
    if item and draft.replaces:
        saved = item.last_standing
        fields["note"] = saved.request.get("note") or ""
        for player, amount in saved.points.items():
            fields[f"points{player}"] = write_points(abs(amount))
            fields[f"sign{player}"] = "gets" if amount > 0 else "pays"
    fields["rest"] = str(draft.seating[-1])
    return QueryDict(f"{draft.query([]).urlencode()}&{urlencode(fields)}")
