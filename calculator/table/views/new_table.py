"""This phone's tables, and the ways to open another."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import last_game, own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.scoring.records.decoding import read_one
from calculator.scoring.typed import digest
from calculator.sheets.limits import LARGEST_FILE
from calculator.table import archive, phrases, recents
from calculator.table.access import Visit, scoring
from calculator.table.creation import open_table
from calculator.table.forms import NamesForm
from calculator.table.requests import first_words
from calculator.web.limits import spend, takes_a_file
from calculator.web.responses import keep_private
from rules import Refusal
from rules.games import GAMES


def _enter(table: Table, secret: str) -> HttpResponse:
    response = redirect(Visit(table, table.key).url())
    recents.remember_opener(response, secret)
    return response


@takes_a_file
@require_http_methods(["GET", "HEAD", "POST"])
def tables(request: HttpRequest) -> HttpResponse:
    """Posting imports a table."""
    error, secret = "", recents.phone_secret(request)
    if request.method == "POST":
        file = request.FILES.get("file")
        if file is None or (file.size or 0) > LARGEST_FILE:
            error = _("Choose an exported JSON file of at most 20 MB.")
        else:
            try:
                spend(request, "uploads")
                attempt = request.POST.get("attempt", "")
                return _enter(
                    archive.restore(read_one(file.read()), digest(secret), attempt), secret
                )
            except Refusal as refusal:
                error = first_words(refusal)
    visits = [(visit, phrases.title(visit.table)) for visit in recents.recent_visits(request)]
    context = {"visits": visits, "error": error, "attempt": new_key()}
    return keep_private(render(request, "table/recents.html", context))


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    sent = request.POST if request.method == "POST" else request.GET
    game = GAMES.get(sent.get("switch") or sent.get("game", "")) or last_game(request)
    fresh = "switch" in sent or "v" not in sent
    rules = HouseForm(game, own_rules(request, game) if fresh else sent)
    names, secret = NamesForm(sent), recents.phone_secret(request)
    opening = request.method == "POST" and not fresh
    if opening and rules.is_valid() and names.is_valid():
        spend(request, "tables")
        setup = {
            "variant": game.id,
            "options": rules.house.chosen,
            "players": list(names.names.values()),
        }
        return _enter(open_table(setup, digest(secret), sent.get("attempt", "")), secret)
    context = {
        "names": names,
        "posted": opening,
        "attempt": sent.get("attempt") or new_key(),
        "here": reverse("new_table"),
    }
    response = render_live(request, "table/new.html", rows_context(rules) | context)
    # Set now, so that a double tap on the button comes from one phone and opens one table.
    recents.remember_opener(response, secret)
    return response


@scoring
@require_POST
def again(request: HttpRequest, visit: Visit) -> HttpResponse:
    setup = {
        name: getattr(visit.table, name) for name in ("variant", "options", "players", "seating")
    }
    spend(request, "tables")
    secret = recents.phone_secret(request)
    return _enter(open_table(setup, digest(secret), request.POST.get("attempt", "")), secret)
