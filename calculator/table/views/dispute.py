"""A dispute at a table: any scorer marks it, and the referee's link rules on it."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.page import claim_on, render_dispute
from calculator.dispute.ruled_claim import figures_from, stored_figures
from calculator.dispute.rulings import RulingForm, claim_of
from calculator.dispute.start import on_the_keypad
from calculator.models import Revision
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.claim import Claim, claim_fields, has_a_claim
from calculator.scoring.links import fields_of
from calculator.scoring.typed import LONGEST_NOTE, read_text
from calculator.scoring.wording import seated
from calculator.table import recents
from calculator.table.access import scoring, watching
from calculator.table.direct_form import DirectForm
from calculator.table.dispute_links import keypad_for, link_to, render_table_start
from calculator.table.drafts import (
    initial_query,
    is_a_hand,
    read_draft,
    with_its_place,
)
from calculator.table.entered_hand import EnteredHand
from calculator.table.ledger import Item, item_or_404
from calculator.table.phrases import card, still_owed
from calculator.table.rulings import as_saved_again, ruled_change, saved_case
from calculator.table.saving import save
from calculator.table.sender import report_errors
from calculator.table.visit import Visit
from calculator.table.writing import Change, RefereeOnly, check_open, locked
from calculator.web.confirmation import NotSaved


@watching
@require_http_methods(["GET", "HEAD", "POST"])
def saved(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """An entry of the ledger. Watchers can read the verdict too."""
    table, item = visit.table, item_or_404(visit.table, id)
    if (contested := item.contested).kind == Revision.PAYMENT:
        return redirect(visit.url("table_entry", id))
    players = list(dict.fromkeys([*contested.seating, *contested.points]))
    case, hidden = saved_case(table, contested, players), [("replaces", str(item.current.number))]
    claim = claim_on(request, case, hidden, _earlier_claim(request, item))
    if "mark" in request.POST:
        return _mark(request, visit, id, claim)
    with seated(case.names):
        form = _ruling_form(request, visit, case, claim, may_rule=visit.referees)
        if form and form.is_valid():
            as_saved = as_saved_again(table, contested)
            change = Change(id, as_saved, item.revision(request.POST.get("replaces")).number)
            return _rule(request, visit, ruled_change(table, change, players, form.ruling))
        editor = visit.url("table_hand" if is_a_hand(contested) else "table_points")
        ruling = item.current.ruling
        page = {
            "item": item,
            "hidden": hidden,
            "card": card(table, "", contested),
            "back": visit.url("table_entry", id),
            "may_mark": _may_mark(visit, item),
            "still_owed": still_owed(item.current),
            "overruled": ruling if ruling and ruling.overrules else None,
        }
        if visit.may_change(item.entry):
            page["edit"] = f"{editor}?correct={id}"
            page["keypad"] = keypad_for(visit, item) if contested.record else ""
        return _render(request, visit, case, claim, form, page)


def _earlier_claim(request: HttpRequest, item: Item) -> QueryDict | None:
    """What was said to have been paid when the hand was marked, or last ruled on."""
    if request.method == "POST" or "paid0" in request.GET or has_a_claim(request.GET):
        return None
    ruled = item.current.ruling and claim_of(item.current.ruling)
    paid = ruled.remedy.paid if ruled else figures_from(item.entry.claim)
    return QueryDict(urlencode(claim_fields(paid)))


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A hand as it stands on the entry page: a new one, or a correction."""
    table = visit.table
    query: QueryDict = request.POST if request.method == "POST" else request.GET
    query = with_its_place(table, query if "v" in query else initial_query(table, query))
    draft = read_draft(table, query)
    with seated(names := table.names(draft.seating)):
        entry = FORMS[draft.house.game.id](draft.house, query)
        whole, to_entry = answer(entry).record, link_to("table_hand", visit, draft)
        edit = to_entry(entry.hand_fields)
        if not whole or DirectForm(entry).is_used:
            if request.method == "POST":
                return redirect(edit)
            return render_table_start(request, visit, draft, entry)
        entered = EnteredHand(request, visit.table, draft, entry)
        change, hidden = entered.change(disputed=True), fields_of(draft.query(entry.hand_fields))
        case = Case(change.request["record"], names)
        claim = claim_on(request, case, hidden)
        if "mark" in request.POST:
            marked = replace(change, dispute=_note(request), claim=_claimed(claim))
            save(request, visit, marked, entered)
            return redirect(visit.url())
        form = _ruling_form(request, visit, case, claim, visit.referees and visit.writes)
        if form and form.is_valid():
            ruled = ruled_change(table, change, draft.seating, form.ruling)
            if form.ruling.overrules:  # the hand goes in first, to stay in sight
                ruled = replace(ruled, replaces=change.replaces + 1, first=change)
            return _rule(request, visit, ruled, entered)
        page = {"back": edit, "edit": edit, "may_mark": visit.writes, "hidden": hidden}
        page["keypad"] = to_entry(on_the_keypad(entry.hand_fields))
        return _render(request, visit, case, claim, form, page)


def _ruling_form(
    request: HttpRequest, visit: Visit, case: Case | AgreedCase, claim: Claim | None, may_rule: bool
) -> RulingForm | None:
    if request.method == "POST":
        if not visit.referees:
            raise RefereeOnly
        return RulingForm(case, claim, request.POST)
    return RulingForm(case, claim, None) if may_rule else None


def _rule(
    request: HttpRequest, visit: Visit, change: Change, entered: EnteredHand | None = None
) -> HttpResponse:
    save(request, visit, change, entered)
    return redirect(visit.url("table_entry", change.id))


def _may_mark(visit: Visit, item: Item) -> bool:
    """A club's referee can be called about a hand after the table has closed."""
    is_heard = visit.scores if visit.table.club_id else visit.writes
    return is_heard and item.current.counts and not (item.entry.ruled or item.entry.disputed)


def _mark(request: HttpRequest, visit: Visit, id: str, claim: Claim | None) -> HttpResponse:
    """A mark changes no figure, so it is no revision."""
    marked = request.POST["mark"] == "1"
    with locked(visit.table) as table:
        if not (table.club_id and marked):
            check_open(table)
        entry = table.entries.get(client_id=id)
        if not visit.scores or (entry.ruled and not visit.referees):
            raise RefereeOnly
        latest = entry.revisions.latest("number")  # which may have been voided meanwhile
        is_waiting = latest.kind == Revision.REFUSED or latest.cause == Revision.LATE
        entry.disputed = (marked and latest.counts) or is_waiting
        entry.dispute = _note(request) if marked and entry.disputed else ""
        entry.claim = _claimed(claim) if marked and entry.disputed else []
        entry.disputed_at = timezone.now() if entry.disputed else None
        entry.save()
    return redirect(visit.url())


def _claimed(claim: Claim | None) -> list[str | None]:
    if not claim or not claim.is_made:
        return []
    for errors in claim.form.errors.values():
        raise NotSaved(str(errors[0]), 422)
    return stored_figures(claim.paid)


def _note(request: HttpRequest) -> str:
    return read_text(request.POST.get("dispute", ""), LONGEST_NOTE)


def _render(
    request: HttpRequest,
    visit: Visit,
    case: Case | AgreedCase,
    claim: Claim | None,
    form: RulingForm | None,
    page: dict[str, Any],
) -> HttpResponse:
    if form:
        report_errors(request, form)
    page |= {"visit": visit, "form": form}
    if visit.scores and recents.opened_here(request, visit.table):
        here = request.get_full_path().replace(visit.key, visit.table.referee_key, 1)
        page["referee_link"] = f"{here}#rule"
    return render_dispute(request, case, claim, page)
