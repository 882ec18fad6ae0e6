"""One entry of the ledger: reading it, voiding it, and agreed figures."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.models import Revision, Table
from calculator.scoring.hand.settlement import SettlementView
from calculator.scoring.house.house import house_of_record
from calculator.scoring.wording import first_words, seated
from calculator.table import phrases, play
from calculator.table.access import scoring, watching
from calculator.table.direct_form import DirectView
from calculator.table.drafts import Draft, asked_draft, is_a_hand, read_draft
from calculator.table.entered_hand import played_in
from calculator.table.forms import PointsForm
from calculator.table.in_a_club.rights import require_staff
from calculator.table.ledger import find_item, item_or_404, record_of, settlement_of
from calculator.table.phrases import card
from calculator.table.saving import save
from calculator.table.sender import report_errors
from calculator.table.turns import turn_field_ids
from calculator.table.views.ledger import page_showing
from calculator.table.visit import Visit
from calculator.table.writing import Change, locked, write
from calculator.web.confirmation import Confirmation
from rules import Refusal
from rules.core.points import write_points


@watching
@require_safe
def entry(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """Shows the settlement as it was stored, never one worked out again."""
    table, item = visit.table, item_or_404(visit.table, id)
    saved, today, ruling = item.last_standing, item.by_todays_rules, item.current.ruling
    context: dict[str, Any] = {
        "visit": visit,
        "item": item,
        "saved": saved,
        "editor": "table_hand" if is_a_hand(item.contested) else "table_points",
        "still_owed": phrases.still_owed(item.current),
        "overruled": ruling if ruling and ruling.overrules else None,
        "may_change": visit.may_change(item.entry),
        "history": [
            card(table, phrases.change_text(revision), revision)
            for revision in reversed(item.revisions)
        ],
        "today": card(table, "", today, item.current) if today else None,
    }
    if saved.hand_record:
        house = house_of_record(record_of(saved))
        context |= {
            "house": house,
            "shown": _view_of(saved),
            "rules_link": house.rules_link,
            "dealer": table.players[saved.seating[saved.hand_record["dealer"]]],
        }
    with seated(table.names(saved.seating)):
        return render(request, "table/entry.html", context)


def _view_of(saved: Revision) -> SettlementView:
    if saved.direct:
        return DirectView(record_of(saved), settlement_of(saved), won=saved.direct["won"])
    return SettlementView(record_of(saved), settlement_of(saved))


@scoring
@require_POST
def undo(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """撤销 on a receipt. A hand that never arrived needs no undoing."""
    with locked(visit.table) as table:
        item = find_item(table, id)
        if item and item.current.kind != Revision.VOID:
            change = Change(id, {"void": True}, item.current.number, by_referee=visit.referees)
            is_as_saved = all(revision.cause for revision in item.revisions[1:])
            if id != table.last_hand or not is_as_saved:
                cards = [card(table, phrases.change_text(item.current), item.current)]
                text = _("The ledger has changed since this hand was saved.")
                Confirmation(_("Void this?"), _("Void it"), text, cards).require(request)
            write(table, change)
    return redirect(visit.url("table_hand"))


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
    save(request, visit, change)
    return redirect(page_showing(visit, id))


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def points(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, posted = visit.table, request.method == "POST"
    query = request.POST if posted else _blank_points(table, request.GET)
    draft, form = read_draft(table, query), PointsForm(table, query)
    if table.tournament_id and not draft.replaces:
        require_staff(visit)  # as it would use up one of the round's hands
    if posted and form.is_valid():
        sent = form.request | {"seating": draft.seating}
        ends = draft.round if form.cleaned_data["ends"] else None
        change = Change(draft.id, sent, draft.replaces, draft.before, ends=ends)
        try:
            save(request, visit, replace(change, played=played_in(request, draft)))
            return redirect(page_showing(visit, draft.id))
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
    report_errors(request, form)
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
    return list(dict.fromkeys([*draft.seating, *table.present]))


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
