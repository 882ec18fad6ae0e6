from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import remember_house, rules_query
from calculator.scoring.house.rows import rows_context
from calculator.scoring.links import absolute, link, qr_code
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
        response = redirect(link("calculator", game, form.house.fields + hand))
        remember_house(response, form.house)
        return response
    return render_live(request, "scoring/house/page.html", _context(request, form))


def _context(request: HttpRequest, form: HouseForm) -> dict[str, Any]:
    context, game = rows_context(form), form.game
    if "ask" in form.query:
        return context | {"asking": True, "every_row": context["agreed_first"]}
    wall_link = absolute(request, link("house", game, form.house.fields))
    return context | {
        "back": _back(form),
        "defaults": link("house", game, form.hand),
        "wall_link": wall_link,
        "qr_code": qr_code(wall_link),
    }


def _back(form: HouseForm) -> str:
    """The hand under the rules that it came with. With no hand, this phone's own calculator."""
    if form.hand:
        return link("calculator", form.game, form.house.fields + form.hand)
    return reverse("calculator", args=[form.game])
