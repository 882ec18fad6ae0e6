from decimal import Decimal

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculator.house.forms import HouseForm
from calculator.house.house import House
from calculator.house.memory import rules_query
from calculator.links import link
from rules.game import Game
from rules.messages import Message


@require_safe
def rulebook(request: HttpRequest, game: Game) -> HttpResponse:
    """Its link carries the hand that it was opened from, so that the way back loses nothing."""
    form = HouseForm(game, rules_query(request, game))
    house = form.house
    view = "#result" if "back" in request.GET else ""
    context = {
        "game": game,
        "house": house,
        "clauses": [(id, clause, _prices(house, id)) for id, clause in game.clauses.items()],
        "back": link("calculator", game, house.fields + form.hand) + view,
    }
    return render(request, "rulebook.html", context)


def _prices(house: House, clause: str) -> list[tuple[Message, Decimal]]:
    priced = house.game.prices.items()
    return [(x.name, house.options.price(id)) for id, x in priced if x.clause == clause]
