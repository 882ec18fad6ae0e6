from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.http import require_safe

from calculator.rulebook.clauses import clause_rows
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import rules_query
from calculator.scoring.links import link
from rules.core.game import Game


@require_safe
def rulebook(request: HttpRequest, game: Game) -> HttpResponse:
    """Its link carries the hand that it was opened from, so that the way back loses nothing."""
    form = HouseForm(game, rules_query(request, game))
    house = form.house
    context = {
        "game": game,
        "house": house,
        "clauses": list(clause_rows(house)),
        "back": _back(request, form),
    }
    return render(request, "rulebook/page.html", context)


def _back(request: HttpRequest, form: HouseForm) -> str:
    """A table's key stays out of this page's address, so the way back to one is the referrer."""
    back, referrer = request.GET.getlist("back"), request.headers.get("Referer", "")
    view = "#result" if "result" in back else ""
    if "there" in back and url_has_allowed_host_and_scheme(referrer, request.get_host()):
        return referrer + view
    return link("calculator", form.game, form.house.fields + form.hand) + view
