from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.hand.own_hand import VISITS
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import House
from calculator.scoring.house.memory import has_other_rules, own_rules, remember_house, rules_query
from calculator.scoring.house.rows import rows_context
from calculator.scoring.links import VERSION, Fields, absolute, link, qr_code
from calculator.scoring.live import render_live
from rules.core.game import Game


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def house_rules(request: HttpRequest, game: Game) -> HttpResponse:
    """Shows a set of rules. Posting it remembers it, and goes back to the hand."""
    posted = request.method == "POST"
    # 我们就这样打 posts to the link of the rules that it adopts.
    query = request.POST if "v" in request.POST else rules_query(request, game)
    form = HouseForm(game, query)
    if posted and form.is_valid():
        hand = as_played_in(form.house, form.hand) if "v" in request.POST else form.hand
        hand = [] if ("then", "calculator") in hand else hand  # the rest was a new table's form
        then = "price_card" if ("then", "prices") in hand else "calculator"
        response = redirect(
            link(then, game, form.house.fields + [x for x in hand if x[0] != "then"])
        )
        if "once" not in request.POST:
            remember_house(response, form.house)
        return response
    context = _context(request, form) | {"posted": posted}
    return render_live(request, "scoring/house/page.html", context)


def _context(request: HttpRequest, form: HouseForm) -> dict[str, Any]:
    context, game = rows_context(form), form.game
    if "ask" in form.query:
        asked = context["every_row" if game.price_list else "agreed_first"]
        return context | {"asking": True, "every_row": asked}
    wall_link = absolute(request, link("house", game, form.house.fields))
    # The address follows every edit, so the rules that the page was opened with travel apart.
    opened_with = form.query.get("was")
    was = HouseForm(game, QueryDict(opened_with)).house if opened_with else form.house
    was_field = urlencode([("v", VERSION), *was.fields])
    own = HouseForm(game, own_rules(request, game)).house
    is_a_visit = any(map(form.query.get, VISITS))
    return context | {
        "was": was_field,
        "own_house": own if is_a_visit or has_other_rules(request, was) else None,
        "back": _back(was, form.hand),
        "defaults": link("house", game, [("was", was_field), *form.hand]),
        "wall_link": wall_link,
        "price_card": link("price_card", game, [*form.house.fields, ("back", "there")]),
        "qr_code": qr_code(wall_link),
    }


def _back(was: House, hand: Fields) -> str:
    """The hand under the rules that it came with. With no hand, this phone's own calculator."""
    if hand:
        return link("calculator", was.game, was.fields + hand)
    return reverse("calculator", args=[was.game])
