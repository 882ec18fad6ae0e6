"""A dispute at a table: any scorer calls the referee, and the referee's link rules on it."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.page import OtherWay, Patch, from_the_next_hand, render_dispute
from calculator.dispute.ruling_form import RulingForm
from calculator.dispute.rulings import claim_of
from calculator.dispute.start import on_the_keypad
from calculator.dispute.told import told_in
from calculator.ledger.deciding.disputes import players_in
from calculator.ledger.entries import Entry, Kind
from calculator.ledger.rights import Action, Role
from calculator.models import Ruling
from calculator.scoring.hand.claim import claim_fields, is_told
from calculator.scoring.house.house import spell_patch
from calculator.scoring.links import Fields, fields_of
from calculator.scoring.live import is_partial
from calculator.scoring.wording import seated
from calculator.table.access import needs, watching
from calculator.table.book.entry import standing_of
from calculator.table.dispute.cases import entered_case, read_mark, read_ruling, saved_case
from calculator.table.dispute.links import edit_for, keypad_for, link_to, render_table_start
from calculator.table.hand.drafts import initial_query
from calculator.table.hand.entered import entered_hand
from calculator.table.phrases.entries import card
from calculator.table.sending import Sent, give_from_a_page, is_a_command
from calculator.table.storage.reading import item_or_404
from calculator.table.visit import Visit


@watching
@require_http_methods(["GET", "HEAD", "POST"])
def saved(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """An entry of the ledger. Watchers can read the verdict too."""
    item = item_or_404(visit.table, id)
    # A page that is open keeps to the hand that it has shown, and says if that has changed.
    seen = Sent(request, visit, request.GET).number("replaces") if is_partial(request) else 0
    entry = item.entry.as_of(seen)
    if (hand := entry.contested).kind == Kind.PAYMENT:
        return redirect(visit.url("table_entry", id))
    is_open_to_it = entry.current.counts and not entry.is_ruled
    page = standing_of(visit, item) | {
        "hidden": [
            ("entry", id),
            ("replaces", len(entry.revisions)),
            ("since", visit.state.version),
        ],
        "seating": players_in(hand),
        "card": card(visit.state, "", hand),
        "back": visit.url("table_entry", id),
        "has_changed": entry != item.entry,
        "may_mark": visit.may[Action.MARK] and is_open_to_it and not entry.dispute,
        "may_withdraw": visit.may[Action.WITHDRAW] and entry.current.counts and entry.dispute,
        "may_rule": visit.may[Action.RULE],
    }
    if page["edit"] and hand.record and not hand.won:
        page |= {"keypad": keypad_for(visit, item), "edit": edit_for(visit, item)}
    case, query = saved_case(visit.state, hand), request.POST or request.GET
    told = query if any(map(is_told, query)) else _told_earlier(entry)
    return _respond(request, visit, case, page, told, partial(_other_way, visit, hand.variant, []))


def _told_earlier(entry: Entry) -> QueryDict:
    """What was said when the referee was called, or when the hand was last ruled on."""
    if entry.current.ruling:
        claim = claim_of(ruling := Ruling(**entry.current.ruling))
        paid, sides = claim.remedy.paid if claim else (), ruling.sides or {}
    else:
        paid, sides = (entry.dispute.claim, entry.dispute.sides) if entry.dispute else ((), {})
    return QueryDict(urlencode([*claim_fields(paid), *sides.items()]))


def _other_way(visit: Visit, variant: str, unsaved: Fields, patch: Patch) -> OtherWay | None:
    """A hand that is `unsaved` goes in first, under the rules that it was played by."""
    options, action = visit.state.house.options, visit.url("table_commands")
    if variant != visit.state.variant or not visit.may[Action.SET_RULES]:
        return None
    if options.patched(patch) == options:
        return OtherWay(_("The table now plays “%(rule)s”."))
    rule = ("rule", spell_patch(patch))
    if unsaved:
        text = _("Save this hand, and from the next play “%(rule)s”")
        return OtherWay(text, action, [*unsaved, ("do", "hand"), rule])
    return from_the_next_hand(action, [("do", "one_rule"), rule], stays=True)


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
    hidden = fields_of(hand.draft.query(fields))

    def other_way(patch: Patch) -> OtherWay | None:
        is_ready = hand.draft.place.is_new and hand.answer.can_be_saved
        return _other_way(visit, hand.form.game.id, hidden, patch) if is_ready else None

    page = {
        "visit": visit,
        "hidden": hidden,
        "seating": hand.draft.place.seating,
        "back": to_entry(fields),
        "edit": to_entry([*fields, ("about", "paid")]),
        "keypad": to_entry(on_the_keypad(fields)),
        "may_mark": visit.may[Action.PLAY],
        "may_rule": visit.may[Action.PLAY] and visit.may[Action.RULE],
    }
    return _respond(request, visit, case, page, sent, other_way)


def _respond(
    request: HttpRequest,
    visit: Visit,
    case: Case | AgreedCase,
    page: dict[str, Any],
    query: QueryDict,
    other_way: Callable[[Patch], OtherWay | None],
) -> HttpResponse:
    if request.POST.get("do") == "mark":
        return give_from_a_page(request, visit, read_mark)
    with seated(case.names, page["seating"]):
        told = told_in(request, query, case, page["hidden"])
        form = RulingForm(case, told, request.POST or None)
        if is_a_command(request) and (form.is_valid() or not visit.may[Action.RULE]):
            return give_from_a_page(request, visit, read_ruling)
        if Role.OPENER in visit.roles and not visit.referees:
            here = request.path.replace(visit.key, visit.table.referee_key, 1)
            page["referee_link"] = f"{here}?{urlencode(page['hidden'])}"
        page["form"] = page["may_rule"] and form
        return render_dispute(request, case, told, other_way, page)
