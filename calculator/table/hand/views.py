"""Entering a hand at a table, with the calculator's own screens."""

from dataclasses import replace

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils import timezone
from django.views.decorators.http import require_http_methods

from calculator.digest import digest
from calculator.ledger.commands import Sender, SetSideStake
from calculator.ledger.rights import Action, Role
from calculator.scoring.hand.views import adding_to, render_hand_form
from calculator.scoring.house.game_rules import own_house
from calculator.scoring.house.memory import remember_house
from calculator.scoring.live import is_partial
from calculator.scoring.typed import Json
from calculator.scoring.wording import seated
from calculator.table import recents
from calculator.table.access import needs
from calculator.table.hand.destination import Destination, may_begin
from calculator.table.hand.display import TableDisplay
from calculator.table.hand.drafts import initial_query, under_new_rules
from calculator.table.hand.entered import EnteredHand, entered_hand, read_hand
from calculator.table.phones.snapshot import snapshot
from calculator.table.sending import give_from_a_page, is_a_command
from calculator.table.setup.first_rules import first_rules
from calculator.table.storage import store
from calculator.table.storage.reading import find_item
from calculator.table.visit import Visit


@needs(Action.PLAY)
@require_http_methods(["GET", "HEAD", "POST"])
def hand(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    query: QueryDict | None = request.POST if request.method == "POST" else request.GET
    if not query or "v" not in query:
        if not may_begin(visit, request.GET):
            return redirect(visit.url())
        query = initial_query(table, request.GET)
    if query is None:
        return redirect(visit.url("table_players") + "?then=hand&vacant=1")
    if "new_rules" in request.GET:
        return redirect(f"{request.path}?{under_new_rules(table, query).urlencode()}")
    entered = entered_hand(table, query)
    if is_a_command(request) and entered.answer.can_be_saved:
        _pass_on_stakes(visit, entered)
        return give_from_a_page(request, visit, read_hand)
    if not is_partial(request) and _is_saved(request, visit, entered.draft.place):
        return redirect(visit.url("table_hand"))
    with seated(entered.names, entered.draft.place.seating):
        return _show(request, visit, entered)


def _is_saved(request: HttpRequest, visit: Visit, place: Destination) -> bool:
    """Back can lead to the address of a new hand that has been saved since."""
    item = find_item(visit.table, place.id) if "id" in request.GET or place.replaces else None
    if item and place.replaces and item.entry.is_ruled:
        visit.require(Action.MEND_RULED)
    return bool(item and place.is_new and not item.entry.is_void and place.after != place.id)


def _pass_on_stakes(visit: Visit, entered: EnteredHand) -> None:
    """With JavaScript, each goes to the table as it is typed."""
    draft = entered.draft
    if not draft.stakes or not draft.place.is_new or not visit.state.plays_side_stakes:
        return
    stakes = zip(
        draft.place.seating, draft.stakes.split("-"), entered.form.customs.stakes, strict=False
    )
    for player, told, typed in stakes:
        if (typed or "0") != told and visit.may[Action.PLAY]:
            sender = Sender(visit.roles, timezone.now(), digest(draft.place.id, player, typed)[:24])
            store.carry_out(visit.table, sender, SetSideStake(player, typed))


def _show(request: HttpRequest, visit: Visit, entered: EnteredHand) -> HttpResponse:
    draft, adding = entered.draft, adding_to(request, entered.form)
    display = TableDisplay(request, entered.form, entered.answer, visit, draft, entered.typed)
    if adding and adding.has_changed() and adding.is_valid():
        return redirect(f"{display.here}?{draft.query(adding.hand_fields).urlencode()}")
    context = {"visit": visit, "draft": draft, "place": draft.place}
    if is_partial(request):
        return render_hand_form(display, adding, context)
    response = render_hand_form(display, adding, context | _page(visit, draft.place))
    recents.remember_visit(request, response, visit)
    _remember_the_list(request, response, visit)
    return response


def _remember_the_list(request: HttpRequest, response: HttpResponse, visit: Visit) -> None:
    """The list that a table starts on becomes that of the phone that opened it."""
    house = visit.state.house
    is_starting = Role.OPENER in visit.roles and not visit.state.entry_count
    if is_starting and house.game.price_list and house.options.prices_a_win:
        remember_house(response, replace(house, seats=own_house(request, house.game).seats))


def _page(visit: Visit, place: Destination) -> Json:
    state = visit.state
    if not place.is_new:
        return {"sitters": [(player, state.players[player]) for player in state.present]}
    shows_its_list = bool(state.game.price_list) and not state.entry_count
    first = {"first_rules": list(first_rules(visit)), "shows_its_list": shows_its_list}
    return {"news": snapshot(visit), **first}
