"""A dispute at a table: any scorer marks it, and the referee's link rules on it."""

from dataclasses import replace
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.page import render_dispute
from calculator.dispute.rulings import RulingForm, decided
from calculator.models import Revision, Ruling, Table
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.links import Fields, fields_of
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NOTE, digest, read_text
from calculator.scoring.wording import seated
from calculator.table import recents
from calculator.table.access import scoring, watching
from calculator.table.direct_form import DirectForm
from calculator.table.drafts import is_a_hand, read_draft, with_its_place
from calculator.table.entered_hand import EnteredHand
from calculator.table.ledger import Item, item_or_404
from calculator.table.phrases import card
from calculator.table.requests import Json
from calculator.table.saving import save
from calculator.table.sender import report_errors
from calculator.table.visit import Visit
from calculator.table.writing import Change, RefereeOnly, check_open, locked
from rules.core.settlement import ZERO


@watching
@require_http_methods(["GET", "HEAD", "POST"])
def saved(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """An entry of the ledger. Watchers can read the verdict too."""
    table, item = visit.table, item_or_404(visit.table, id)
    if (contested := item.contested).kind == Revision.PAYMENT:
        return redirect(visit.url("table_entry", id))
    if "mark" in request.POST:
        return _mark(request, visit, id)
    players = list(dict.fromkeys([*contested.seating, *contested.points]))
    case = _saved_case(table, contested, players)
    with seated(case.names):
        form = _ruling_form(request, visit, case)
        if form and form.is_valid():
            as_saved = _as_saved(table, contested)
            change = Change(id, as_saved, item.revision(request.POST.get("replaces")).number)
            return _rule(request, visit, _ruled(table, change, players, form.ruling))
        editor = visit.url("table_hand" if is_a_hand(contested) else "table_points")
        page = {
            "item": item,
            "card": card(table, "", contested),
            "back": visit.url("table_entry", id),
            "edit": f"{editor}?correct={id}" if visit.may_change(item.entry) else "",
            "may_mark": _may_mark(visit, item),
        }
        return _render(request, visit, case, [("replaces", str(item.current.number))], form, page)


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def entered(request: HttpRequest, visit: Visit) -> HttpResponse:
    """A hand as it stands on the entry page: a new one, or a correction."""
    query: QueryDict = request.POST if request.method == "POST" else request.GET
    query = with_its_place(visit.table, query)
    table, draft = visit.table, read_draft(visit.table, query)
    with seated(names := table.names(draft.seating)):
        entry = FORMS[draft.house.game.id](draft.house, query)
        whole = answer(entry).record
        hand = draft.query(entry.hand_fields)
        edit = f"{visit.url('table_hand')}?{hand.urlencode()}"
        if not whole or DirectForm(entry).is_used:
            return redirect(edit)
        entered = EnteredHand(request, visit.table, draft, entry)
        change = entered.change(disputed=True)
        if "mark" in request.POST:
            save(request, visit, replace(change, dispute=_note(request)), entered)
            return redirect(visit.url())
        case = Case(change.request["record"], names)
        form = _ruling_form(request, visit, case)
        if form and form.is_valid():
            ruled = _ruled(table, change, draft.seating, form.ruling)
            if form.ruling.outcome != Ruling.STANDS:  # the hand goes in first, to stay in sight
                ruled = replace(ruled, replaces=change.replaces + 1, first=change)
            return _rule(request, visit, ruled, entered)
        page = {"back": edit, "edit": edit, "may_mark": visit.writes}
        return _render(request, visit, case, fields_of(hand), form, page)


def _saved_case(table: Table, revision: Revision, players: list[int]) -> Case | AgreedCase:
    if revision.record:
        return Case(revision.record, table.names(players))
    return AgreedCase(
        tuple(revision.points.get(player, ZERO) for player in players), table.names(players)
    )


def _as_saved(table: Table, revision: Revision) -> Json:
    """The request that would save this revision again."""
    if revision.record:
        return {"record": revision.record, "seating": revision.seating}
    if direct := revision.direct:
        return {"record": direct["record"], "won": direct["won"], "seating": revision.seating}
    points = revision.by_player(table)
    return {"points": points, "note": revision.request.get("note"), "seating": revision.seating}


def _ruling_form(request: HttpRequest, visit: Visit, case: Case | AgreedCase) -> RulingForm | None:
    if request.method == "POST":
        if not visit.referees:
            raise RefereeOnly
        return RulingForm(case, request.POST)
    return RulingForm(case, None) if visit.referees and visit.writes else None


def _ruled(table: Table, standing: Change, players: list[int], ruling: Ruling) -> Change:
    """`standing` is the change that lets the hand stand."""
    sent = standing.request
    if ruling.outcome == Ruling.VOID:
        sent = {"void": True}
    if ruling.outcome == Ruling.PENALTY:
        figures = dict(zip(players, ruling.points, strict=True))
        points = exact([figures.get(player, ZERO) for player in range(len(table.players))])
        sent = {"points": points, "note": ruling.reason, "seating": sent["seating"]}
    # The digest tells a retry from another ruling that comes to the same figures.
    return replace(standing, request=sent | {"ruling": digest(decided(ruling))}, ruling=ruling)


def _rule(
    request: HttpRequest, visit: Visit, change: Change, entered: EnteredHand | None = None
) -> HttpResponse:
    save(request, visit, change, entered)
    return redirect(visit.url("table_entry", change.id))


def _may_mark(visit: Visit, item: Item) -> bool:
    return visit.writes and item.current.counts and not (item.entry.ruled or item.entry.disputed)


def _mark(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """A mark changes no figure, so it is no revision."""
    marked = request.POST["mark"] == "1"
    with locked(visit.table) as table:
        check_open(table)
        entry = table.entries.get(client_id=id)
        if not visit.may_change(entry):
            raise RefereeOnly
        latest = entry.revisions.latest("number")  # which may have been voided meanwhile
        entry.disputed = (marked and latest.counts) or latest.kind == Revision.REFUSED
        entry.dispute = _note(request) if marked and entry.disputed else ""
        entry.save()
    return redirect(visit.url())


def _note(request: HttpRequest) -> str:
    return read_text(request.POST.get("dispute", ""), LONGEST_NOTE)


def _render(
    request: HttpRequest,
    visit: Visit,
    case: Case | AgreedCase,
    hidden: Fields,
    form: RulingForm | None,
    page: dict[str, Any],
) -> HttpResponse:
    if form:
        report_errors(request, form)
    page |= {"visit": visit, "form": form}
    if visit.scores and recents.opened_here(request, visit.table):
        here = request.get_full_path().replace(visit.key, visit.table.referee_key, 1)
        page["referee_link"] = f"{here}#rule"
    return render_dispute(request, case, hidden, page)
