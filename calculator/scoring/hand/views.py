from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from calculator.scoring.games import FORMS
from calculator.scoring.hand import own_hand
from calculator.scoring.hand.adding import AddEventForm
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.claim import asks_for_causes, render_causes
from calculator.scoring.hand.display import RESULT_CARDS, Display
from calculator.scoring.hand.form import HandForm
from calculator.scoring.house import memory
from calculator.scoring.house.forms import house_in
from calculator.scoring.house.house import House
from calculator.scoring.links import fields_of, link
from calculator.scoring.live import is_partial, render_live, target_of
from calculator.scoring.names import name_fields, names_in
from calculator.scoring.wording import seated
from rules.core.game import Game


@require_safe
def calculator(request: HttpRequest, game: Game) -> HttpResponse:
    if memory.must_ask(request, game):
        return redirect(link("house", game, [("ask", "1"), *fields_of(request.GET)]))
    if not (house := house_in(game, query := memory.rules_query(request, game))):
        return redirect(
            link("house", game, (field for field in fields_of(query) if field[0] != "v"))
        )
    with seated(names := names_in(request.GET, house.seats)):
        return _answer(request, house, {"names": name_fields(names)})


def _answer(request: HttpRequest, house: House, more: Mapping[str, object]) -> HttpResponse:
    game = house.game
    form = FORMS[game.id](house, request.GET)
    if is_partial(request):  # the page has said which it is
        is_a_visit = any(map(request.GET.get, own_hand.VISITS))
    elif not (is_a_visit := own_hand.is_a_visit(request, form)):
        form = own_hand.resumed(request, form)
    display = Display(request, form, answer(form), is_a_visit=is_a_visit)
    if asks_for_causes(request) and (claim := display.claim):
        return render_causes(request, claim)
    if target_of(request) == RESULT_CARDS:
        context = {"display": display, "answer": display.answer}
        return render(request, "scoring/hand/result_cards.html", context)
    if (adding := adding_to(request, form)) and adding.has_changed() and adding.is_valid():
        whose = display.visiting or [("mine", "1")]
        return redirect(link("calculator", game, form.house.fields + adding.hand_fields + whose))
    response = render_hand_form(display, adding, more)
    response["Cache-Control"] = "no-store"
    if not is_a_visit and request.COOKIES.get("game") != game.id:
        memory.remember_game(request, response, game)
    return response


def adding_to(request: HttpRequest, form: HandForm) -> AddEventForm | None:
    """A page with JavaScript has no use for this row."""
    return None if is_partial(request) else AddEventForm(form)


def render_hand_form(
    display: Display, adding: AddEventForm | None, more: Mapping[str, Any]
) -> HttpResponse:
    form = display.form
    context = {"game": form.game, "house": form.house, "form": form, "adding": adding}
    context |= {"answer": display.answer, "display": display, **more}
    return render_live(display.request, form.page, context, _facts(form, display))


def _facts(form: HandForm, display: Display) -> dict[str, Any]:
    """What the page's script cannot work out: the hands won, and what typed tiles were read as."""
    wins = display.settlement.wins if display.settlement else ()
    typed = {form.query.get(name, ""): read for name, read in form.read_tiles.items()}
    won = [id for win in wins for id in win.hands if id in form.game.hands]
    return {"won": won, "read": typed}
