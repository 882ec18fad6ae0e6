"""The first page: what the site is, or for a phone that returns, its table or its hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calculator.models.table import new_key
from calculator.scoring.games import FORMS
from calculator.scoring.house import memory
from calculator.scoring.house.game_rules import own_house
from calculator.scoring.house.house import House
from calculator.table import recents
from calculator.table.visit import Visit
from calculator.web.outages import OUTAGES
from calculator.web.phone import phone_secret, remember_opener
from rules.core.tiles import Tiles
from rules.games import GAMES


@never_cache
@require_safe
def home(request: HttpRequest) -> HttpResponse:
    game = memory.last_game(request)
    if visit := _open_table(request):
        return redirect(visit.url("table_hand" if visit.scores else "table"))
    if memory.has_a_last_game(request) and not memory.must_ask(request, game):
        return redirect("calculator", game)
    return start(request)


@never_cache
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    context = _games(request) | {"attempt": new_key(), "open_table": _open_table(request)}
    response = render(request, "home/start.html", context)
    # Set now, so that a double tap on 开一桌 comes from one phone and opens one table.
    remember_opener(response, phone_secret(request))
    return response


def _games(request: HttpRequest) -> dict[str, object]:
    """Cards for the phone's last games and those that take tiles, and buttons for the rest."""
    first = [*memory.last_games(request), *(x for x in GAMES.values() if x.takes_tiles)]
    houses = [own_house(request, game) for game in dict.fromkeys([*first, *GAMES.values()])]
    priced = [house for house in houses if house.options.prices_a_win]
    return {
        "cards": [_card(house) for house in priced if house.game in first],
        "others": [house for house in priced if house.game not in first],
        "only_scores": next(game for game in GAMES.values() if not game.options().prices_a_win),
        "leads_with_scores": not houses[0].options.prices_a_win,
    }


def _card(house: House) -> tuple[House, object, Tiles]:
    form = FORMS[house.game.id]
    return house, form.pitch, house.game.deck.read(form.emblem)


def _open_table(request: HttpRequest) -> Visit | None:
    try:
        return recents.open_visit(request)
    except OUTAGES:  # the calculator works without the database
        return None
