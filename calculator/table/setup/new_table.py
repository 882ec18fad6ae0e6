"""This phone's tables, and the ways to open another."""

from functools import partial

from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.db import transaction
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST
from django_htmx.http import HttpResponseClientRedirect

from calculator.digest import digest
from calculator.ledger.commands import Entered, Hand, Open, Save
from calculator.ledger.names import wind_names
from calculator.ledger.rights import Action, Role
from calculator.models import Table
from calculator.models.table import new_id, new_key
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.house.forms import house_in
from calculator.scoring.house.game_rules import game_rules
from calculator.scoring.house.house import House
from calculator.scoring.house.memory import last_game, must_ask, own_rules, remember_game
from calculator.scoring.house.rows import rows_context
from calculator.scoring.links import link
from calculator.scoring.live import is_partial, render_live
from calculator.scoring.wording import first_words
from calculator.table import recents
from calculator.table.access import needs
from calculator.table.exports.importing import SHORT_FILE, import_table
from calculator.table.phrases.entries import title
from calculator.table.setup.players_form import NamesForm
from calculator.table.storage import store
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved
from calculator.web.limits import spend, takes_a_file
from calculator.web.long_imports import import_in_the_background, uploaded_export
from calculator.web.phone import phone_secret, remember_opener
from calculator.web.responses import keep_private
from rules import Refusal
from rules.core.game import Game

LISTED = 50  # tables on one page


def _enter(request: HttpRequest, table: Table, secret: str, route: str = "table") -> HttpResponse:
    visit = Visit(table, table.key)
    response = (HttpResponseClientRedirect if is_partial(request) else redirect)(visit.url(route))
    remember_opener(response, secret)
    recents.remember_visit(request, response, visit)
    remember_game(request, response, table.state.game)
    return response


@takes_a_file
@require_http_methods(["GET", "HEAD", "POST"])
def tables(request: HttpRequest) -> HttpResponse:
    """Posting imports a table."""
    error, status, secret = "", 200, phone_secret(request)
    if request.method == "POST":
        try:
            return _import(request, uploaded_export(request), secret)
        except Refusal as refusal:
            error, status = first_words(refusal), 422
        except NotSaved as refused:
            error, status = refused.text, refused.status
    page = Paginator(recents.known_tables(request), LISTED).get_page(request.GET.get("page"))
    visits = [(visit, title(visit.table)) for visit in recents.visits_to(request, page)]
    context = {"visits": visits, "page": page, "error": error, "attempt": new_key()}
    context["clubs"] = recents.known_clubs(request)
    return keep_private(render(request, "table/recents.html", context, status=status))


def _import(request: HttpRequest, content: bytes, secret: str) -> HttpResponse:
    work = partial(import_table, content, digest(secret), request.POST.get("attempt", ""))
    if len(content) < SHORT_FILE:
        return _enter(request, work(), secret)
    response = import_in_the_background(request, lambda: reverse("table", args=[work().key]))
    remember_opener(response, secret)
    return response


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def new_table(request: HttpRequest) -> HttpResponse:
    """With no names, the players are called by their winds."""
    sent = request.POST if request.method == "POST" else request.GET
    chosen = game_rules(sent, last_game(request), lambda game: own_rules(request, game))
    rules, names, secret = chosen.form, NamesForm(sent), phone_secret(request)
    at_once = "at_once" in sent and _needs_no_form(request, rules.house)
    opening = request.method == "POST" and (chosen.is_entered or at_once)
    has_names = any(sent.get(field.name, "").strip() for field in names.name_fields)
    if opening and rules.is_valid() and (not has_names or names.is_valid()):
        players = list(names.names.values()) if has_names else wind_names(rules.house.seats)
        table = _open(request, rules.house, players, secret)
        return _enter(request, table, secret, "table_hand")
    if "at_once" in sent and is_partial(request):
        return HttpResponseClientRedirect(f"{request.path}?switch={rules.game.id}")
    context = {
        "names": names if has_names else NamesForm(QueryDict()),
        "has_names": has_names,
        "kept": chosen.kept,
        "posted": opening,
        "attempt": sent.get("attempt") or new_key(),
        "here": reverse("new_table"),
    }
    response = render_live(request, "table/new.html", rows_context(rules) | context)
    # Set now, so that a double tap on the button comes from one phone and opens one table.
    remember_opener(response, secret)
    return response


def _needs_no_form(request: HttpRequest, house: House) -> bool:
    """Each table agrees its price list, if it has one. Other rules a phone agrees only once."""
    if house.game.price_list:
        return not house.options.prices_a_win
    return not must_ask(request, house.game)


def _open(request: HttpRequest, house: House, players: list[str], secret: str) -> Table:
    spend(request, "tables")
    command = Open(house.game.id, house.chosen, players)
    return store.open_table(command, digest(secret), request.POST.get("attempt", ""))


@require_POST
def from_hand(request: HttpRequest, game: Game) -> HttpResponse:
    """接着记账: the hand in the calculator's link becomes a new table's first."""
    house = house_in(game, request.GET)
    form = FORMS[game.id](house, request.GET) if house else None
    if not form or not (said := answer(form)).settled:
        raise BadRequest("not a finished hand")
    if said.still_open:
        return redirect(link("calculator", game, form.house.fields + form.hand_fields))
    secret = phone_secret(request)
    with transaction.atomic():
        table = store.locked(_open(request, form.house, wind_names(form.house.seats), secret))
        if not table.entry_count:
            save = Save(new_id(), Entered(Hand(form.record())), sets_the_table=True)
            store.carry_out(table, store.by(Role.SCORER), save)
    return _enter(request, table, secret, "table_hand")


@needs(Action.PLAY_AGAIN)
@require_POST
def again(request: HttpRequest, visit: Visit) -> HttpResponse:
    """With whoever left early back in their seat."""
    old, secret = visit.state, phone_secret(request)
    seating = [old.present.index(player) for player in old.usual_seating if player in old.present]
    command = Open(
        old.variant,
        old.options,
        old.present_names,
        tuple(seating),
        old.pays_at_once,
        old.earlier_rules,
    )
    spend(request, "tables")
    table = store.open_table(command, digest(secret), request.POST.get("attempt", ""))
    return _enter(request, table, secret, "table_hand")
