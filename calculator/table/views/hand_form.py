"""Entering a hand at a table, with the calculator's own screens."""

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.views.decorators.http import require_http_methods

from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.views import adding_to, render_hand_form
from calculator.scoring.live import is_partial
from calculator.scoring.typed import Json
from calculator.scoring.wording import seated
from calculator.table import recents
from calculator.table.access import scoring
from calculator.table.direct_form import DirectForm
from calculator.table.drafts import (
    Draft,
    initial_query,
    read_draft,
    under_new_rules,
    with_its_place,
)
from calculator.table.entered_hand import EnteredHand
from calculator.table.hand_display import TableDisplay
from calculator.table.saving import save
from calculator.table.sender import item_of
from calculator.table.snapshot import snapshot
from calculator.table.views.ledger import page_showing
from calculator.table.visit import Visit
from calculator.table.writing import RefereeOnly
from calculator.web.confirmation import NotSaved


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def hand(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    query: QueryDict = request.POST if request.method == "POST" else request.GET
    if "v" not in query:
        if table.closed and not (visit.club_key and {"correct", "before"} & request.GET.keys()):
            return redirect(visit.url())
        query = initial_query(table, request.GET)
    if "new_rules" in request.GET:
        return redirect(f"{request.path}?{under_new_rules(table, query).urlencode()}")
    query = with_its_place(table, query)
    draft = read_draft(table, query)
    saved = table.entries.filter(client_id=draft.id)
    if draft.replaces and not visit.referees and saved.filter(ruled=True).exists():
        raise RefereeOnly
    # Back can lead to the address of a hand that has been saved since.
    if "id" in request.GET and draft.is_new_hand and not is_partial(request) and saved.exists():
        return redirect(visit.url("table_hand"))
    with seated(table.names(draft.seating)):
        form = FORMS[draft.house.game.id](draft.house, query)
        direct = DirectForm(form)
        said = direct.answer() if form.is_valid() and direct.is_used else answer(form)
        display = TableDisplay(request, form, said, visit, draft, direct)
        return _save(request, display) or _show(request, display)


def _save(request: HttpRequest, display: TableDisplay) -> HttpResponse | None:
    visit, draft, said = display.visit, display.draft, display.answer
    if item_of(request) and not display.settlement:
        raise NotSaved("\n".join(objection.text for objection in said.objections) or said.question)
    if request.method != "POST" or not display.settlement:
        return None
    entered = EnteredHand(request, visit.table, draft, display.form)
    save(request, visit, entered.change(), entered)
    return redirect(visit.url("table_hand") if draft.is_new_hand else page_showing(visit, draft.id))


def _show(request: HttpRequest, display: TableDisplay) -> HttpResponse:
    visit, draft, adding = display.visit, display.draft, adding_to(request, display.form)
    if adding and adding.has_changed() and adding.is_valid():
        return redirect(f"{display.here}?{draft.query(adding.hand_fields).urlencode()}")
    context = {"visit": visit, "draft": draft}
    if is_partial(request):
        return render_hand_form(display, adding, context)
    response = render_hand_form(display, adding, context | _page(visit, draft))
    recents.remember_visit(request, response, visit)
    return response


def _page(visit: Visit, draft: Draft) -> Json:
    table = visit.table
    if not draft.is_new_hand:
        return {"sitters": [(player, table.players[player]) for player in table.present]}
    play = snapshot(visit)
    return {"play": play, "dealer": table.players[table.seating[play["dealer"]]]}
