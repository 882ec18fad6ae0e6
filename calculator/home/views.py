"""The first page: what the site is, or for a phone that returns, its table or its hand."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from calculator.models.table import new_key
from calculator.scoring.games import FORMS
from calculator.scoring.house import memory
from calculator.table import recents
from calculator.table.visit import Visit
from calculator.web.outages import OUTAGES
from calculator.web.phone import phone_secret, remember_opener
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
    games = [
        (game, FORMS[id].pitch, game.deck.read(FORMS[id].emblem)) for id, game in GAMES.items()
    ]
    context = {"games": games, "attempt": new_key(), "open_table": _open_table(request)}
    response = render(request, "home/start.html", context)
    # Set now, so that a double tap on 开一桌 comes from one phone and opens one table.
    remember_opener(response, phone_secret(request))
    return response


def _open_table(request: HttpRequest) -> Visit | None:
    try:
        return recents.open_visit(request)
    except OUTAGES:  # the calculator works without the database
        return None
