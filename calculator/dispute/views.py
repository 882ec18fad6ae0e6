from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.middleware.csrf import get_token
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from calculator.digest import digest
from calculator.dispute.case import Case
from calculator.dispute.games import CHECKS
from calculator.dispute.page import OtherWay, Patch, from_the_next_hand, render_dispute
from calculator.dispute.ruling_form import RulingForm
from calculator.dispute.start import LinkTo, on_the_keypad, render_start, start_links
from calculator.dispute.told import told_in
from calculator.models import Ruling
from calculator.models.table import new_key
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.form import DRAWN
from calculator.scoring.house import memory
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import House
from calculator.scoring.links import VERSION, Fields, absolute, fields_of, link
from calculator.scoring.names import name_fields, names_in
from calculator.scoring.wording import seated
from calculator.web.limits import spend
from calculator.web.phone import phone_secret, remember_opener
from rules.core.game import Game


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def dispute(request: HttpRequest, game: Game) -> HttpResponse:
    """The hand is in the query, as in the calculator. Posting rules on it."""
    posted, secret = request.method == "POST", phone_secret(request)
    rules = HouseForm(game, request.POST if posted else memory.rules_query(request, game))
    entry = FORMS[game.id](rules.house, rules.query)
    if not answer(entry).record or not rules.is_valid():
        return _start(request, game, rules.house)
    names = names_in(rules.query, rules.house.seats)
    fields = entry.house.fields + entry.hand_fields + name_fields(names)
    with seated(names):
        response = _respond(request, Case(entry.record(), names), fields, rules.query, secret)
    remember_opener(response, secret)
    return response


def _respond(
    request: HttpRequest, case: Case, fields: Fields, query: QueryDict, secret: str
) -> HttpResponse:
    house, hidden = case.view.house, [("v", VERSION), *fields]
    told = told_in(request, query, case, hidden)
    form = RulingForm(case, told, request.POST if request.method == "POST" else None)
    if form.is_valid():
        spend(request, "rulings")
        return redirect("ruling", _saved_once(form.ruling, query.get("attempt", ""), secret).key)

    def other_way(patch: Patch) -> OtherWay:
        action = link("house", house.game, house.patched(patch).fields)
        return from_the_next_hand(action, [("csrfmiddlewaretoken", get_token(request))])

    page = {
        "form": form,
        "attempt": new_key(),
        "hidden": hidden,
        "back": link("calculator", house.game, fields),
        "edit": link("calculator", house.game, [*fields, ("about", "paid")]),
        "keypad": link("calculator", house.game, on_the_keypad(fields)),
        "share_link": absolute(request, link("dispute", house.game, fields)),
    }
    return render_dispute(request, case, told, other_way, page)


def _start(request: HttpRequest, game: Game, house: House) -> HttpResponse:
    """With no version in its address, the phone's own rules go on being used."""

    def to(route: str) -> LinkTo:
        return lambda fields: f"{reverse(route, args=[game])}?{urlencode(fields)}".rstrip("?")

    given = [field for field in fields_of(request.GET) if field[0] != "about"]
    links = start_links(given, to("calculator"), to("dispute"))
    if request.GET.get("w", DRAWN) in ("", DRAWN):
        links["keypad"] += "&w=0"  # away from a table, a seat is only a label
    return render_start(request, house, {"links": links, "rules_link": house.rules_link})


def _saved_once(ruling: Ruling, attempt: str, secret: str) -> Ruling:
    """A double tap sends the same attempt twice."""
    ruling.maker = digest(secret)
    ruling.attempt = digest(attempt or ruling.key, ruling.content)
    Ruling.objects.bulk_create([ruling], ignore_conflicts=True)
    return Ruling.objects.get(attempt=ruling.attempt)


@require_safe
def check(request: HttpRequest, game: Game) -> HttpResponse:
    if game.id not in CHECKS:
        raise Http404
    return CHECKS[game.id].view(request, game)
