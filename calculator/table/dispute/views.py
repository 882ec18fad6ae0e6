"""A dispute at a table: any scorer marks it, and the referee's link rules on it."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.page import claim_on, render_dispute
from calculator.dispute.rulings import RulingForm, claim_of
from calculator.dispute.start import on_the_keypad
from calculator.ledger.entries import Entry, Kind
from calculator.ledger.rights import Action, Role
from calculator.models import Ruling
from calculator.scoring.hand.claim import claim_fields, has_a_claim
from calculator.scoring.links import fields_of
from calculator.scoring.wording import seated
from calculator.table.access import needs, watching
from calculator.table.book.entry import standing_of
from calculator.table.dispute.cases import entered_case, read_mark, read_ruling, saved_case
from calculator.table.dispute.links import keypad_for, link_to, render_table_start
from calculator.table.hand.drafts import initial_query
from calculator.table.hand.entered import entered_hand
from calculator.table.phrases.entries import card
from calculator.table.sending import give_from_a_page, is_a_command
from calculator.table.storage.reading import item_or_404
from calculator.table.visit import Visit


@watching
@require_http_methods(["GET", "HEAD", "POST"])
def saved(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """An entry of the ledger. Watchers can read the verdict too."""
    item = item_or_404(visit.table, id)
    entry, hand = item.entry, item.entry.contested
    if hand.kind == Kind.PAYMENT:
        return redirect(visit.url("table_entry", id))
    is_open_to_it = entry.current.counts and not entry.is_ruled
    page = standing_of(visit, item) | {
        "hidden": [
            ("entry", id),
            ("replaces", len(entry.revisions)),
            ("since", visit.state.version),
        ],
        "card": card(visit.state, "", hand),
        "back": visit.url("table_entry", id),
        "may_mark": visit.may[Action.MARK] and is_open_to_it and not entry.dispute,
        "may_withdraw": visit.may[Action.WITHDRAW] and entry.current.counts and entry.dispute,
        "may_rule": visit.may[Action.RULE],
    }
    if page["edit"] and hand.record and not hand.won:
        page["keypad"] = keypad_for(visit, item)
    return _respond(
        request, visit, saved_case(visit.state, hand), page, _earlier_claim(request, entry)
    )


def _earlier_claim(request: HttpRequest, entry: Entry) -> QueryDict | None:
    """What was said to have been paid when the hand was marked, or last ruled on."""
    if request.method == "POST" or "paid0" in request.GET or has_a_claim(request.GET):
        return None
    ruled = claim_of(Ruling(**entry.current.ruling)) if entry.current.ruling else None
    marked = entry.dispute.claim if entry.dispute else ()
    return QueryDict(urlencode(claim_fields(ruled.remedy.paid if ruled else marked)))


@needs(Action.PLAY)
@require_http_methods(["GET", "HEAD", "POST"])
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A hand as it stands on the entry page: a new one, or a correction."""
    sent = request.POST or request.GET
    if not (query := sent if "v" in sent else initial_query(visit.table, sent)):
        return redirect(visit.url("table_hand"))
    hand = entered_hand(visit.table, query)
    fields, to_entry = hand.form.hand_fields, link_to("table_hand", visit, hand.draft)
    if not (case := entered_case(hand)):
        if request.method == "POST":
            return redirect(to_entry(fields))
        with seated(hand.names):
            return render_table_start(request, visit, hand.draft, hand.form)
    page = {
        "visit": visit,
        "hidden": fields_of(hand.draft.query(fields)),
        "back": to_entry(fields),
        "edit": to_entry(fields),
        "keypad": to_entry(on_the_keypad(fields)),
        "may_mark": visit.may[Action.PLAY],
        "may_rule": visit.may[Action.PLAY] and visit.may[Action.RULE],
    }
    return _respond(request, visit, case, page)


def _respond(
    request: HttpRequest,
    visit: Visit,
    case: Case | AgreedCase,
    page: dict[str, Any],
    earlier_claim: QueryDict | None = None,
) -> HttpResponse:
    if request.POST.get("do") == "mark":
        return give_from_a_page(request, visit, read_mark)
    with seated(case.names):
        claim = claim_on(request, case, page["hidden"], earlier_claim)
        form = RulingForm(case, claim, request.POST if "referee" in request.POST else None)
        if is_a_command(request) and (form.is_valid() or not visit.may[Action.RULE]):
            return give_from_a_page(request, visit, read_ruling)
        if Role.OPENER in visit.roles:
            here = request.get_full_path().replace(visit.key, visit.table.referee_key, 1)
            page["referee_link"] = f"{here}#rule"
        return render_dispute(request, case, claim, page | {"form": page["may_rule"] and form})
