"""The first page: what the site is to a new phone, and its last game to one that returns."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calculator.models.table import new_key
from calculator.scoring.games import FORMS
from calculator.scoring.hand.views import calculator
from calculator.scoring.house import memory
from calculator.table import recents
from calculator.web.outages import OUTAGES
from rules.games import GAMES


def home(request: HttpRequest) -> HttpResponse:
    game = memory.last_game(request)
    is_returning = memory.has_a_last_game(request) and not memory.must_ask(request, game)
    if is_returning and "v" not in request.GET:  # a hand's link names its game in its path
        return calculator(request, game, **_tables(request))
    return start(request)


@never_cache
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    games = [
        (game, FORMS[id].pitch, game.deck.read(FORMS[id].emblem)) for id, game in GAMES.items()
    ]
    context = {"games": games, "attempt": new_key(), **_tables(request)}
    response = render(request, "home/start.html", context)
    # Set now, so that a double tap on 开一桌 comes from one phone and opens one table.
    recents.remember_opener(response, recents.phone_secret(request))
    return response


def _tables(request: HttpRequest) -> dict[str, object]:
    known: dict[str, object] = {"has_tables": "tables" in request.COOKIES}
    try:
        return known | {"open_table": recents.open_visit(request)}
    except OUTAGES:  # the calculator works without the database
        return known
