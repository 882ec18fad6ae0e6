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
from calculator.table.visit import Visit
from calculator.web.outages import OUTAGES
from rules.games import GAMES

LINK_FIELDS = ("v", "n", "w", "e", "m", "d")


def home(request: HttpRequest) -> HttpResponse:
    """A chat app adds its own fields to a link, so only those of a hand make it a hand's link."""
    game = memory.last_game(request)
    returning = memory.has_a_last_game(request) and not memory.must_ask(request, game)
    if returning or {*LINK_FIELDS, *game.options.declared()} & request.GET.keys():
        return calculator(request, game, open_table=_open_table(request))
    return start(request)


@never_cache
@require_safe
def start(request: HttpRequest) -> HttpResponse:
    games = [
        (game, FORMS[id].pitch, game.deck.read(FORMS[id].emblem)) for id, game in GAMES.items()
    ]
    context = {"games": games, "attempt": new_key(), "open_table": _open_table(request)}
    response = render(request, "home/start.html", context)
    # Set now, so that a double tap on 开一桌 comes from one phone and opens one table.
    recents.remember_opener(response, recents.phone_secret(request))
    return response


def _open_table(request: HttpRequest) -> Visit | None:
    """The calculator works without the database."""
    try:
        return recents.open_visit(request)
    except OUTAGES:
        return None
