from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.rulebook.clauses import clause_rows
from calculator.rulebook.glossary import glossary
from calculator.rulebook.guide import read_guide
from calculator.rulebook.price_card import card_rules, multiplier_note, prices, type_size
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.memory import must_ask, rules_query
from calculator.scoring.links import absolute, fields_of, link, qr_code
from calculator.scoring.wording import words
from rules.core.game import Game

LONGEST_IN_A_SMALL_CODE = 500  # characters. A longer link's code must be larger, to be scanned


@require_safe
def rulebook(request: HttpRequest, game: Game) -> HttpResponse:
    """Its link carries the hand that it was opened from, so that the way back loses nothing."""
    form = HouseForm(game, rules_query(request, game))
    house = form.house
    context = {
        "game": game,
        "house": house,
        "clauses": list(clause_rows(house)),
        "glossary": list(glossary(game)),
        "back": _back(request, form),
        "price_card": link("price_card", game, [*house.fields, ("back", "there")]),
    }
    if must_ask(request, game):
        context["price_card"] = reverse("price_card", args=[game])
    return render(request, "rulebook/page.html", context)


@require_safe
def price_card(request: HttpRequest, game: Game) -> HttpResponse:
    """A card for the wall is never made from rules that could not be read."""
    form = HouseForm(game, query := rules_query(request, game))
    if must_ask(request, game):
        return redirect(link("house", game, [("ask", "1"), ("then", "prices")]))
    if not form.is_valid():
        return redirect(
            link("house", game, (field for field in fields_of(query) if field[0] != "v"))
        )
    house = form.house
    card = {
        "title": _("%(game)s: our prices") % {"game": words(house.name)},
        "prices": prices(house),
        "multiplier": multiplier_note(house),
        "rules": list(card_rules(house)),
        "legend": "" if house.is_default else _("★ marks this house’s own."),
        "scan": _("Scan this to score by these rules"),
        "code": qr_code(address := absolute(request, link("house", game, house.fields))),
    }
    context = {"house": house, "card": card, "back": _back(request, form)}
    context["is_dense"] = is_dense = len(address) > LONGEST_IN_A_SMALL_CODE
    context["size"] = type_size(house, is_dense)
    context["edit"] = link("house", game, house.fields)
    return render(request, "rulebook/price_card.html", context)


@require_safe
def guide(request: HttpRequest) -> HttpResponse:
    context = {"guide": read_guide(), "back": _referrer(request) or reverse("start")}
    return render(request, "rulebook/guide.html", context)


def _referrer(request: HttpRequest) -> str:
    referrer = request.headers.get("Referer", "")
    is_ours = url_has_allowed_host_and_scheme(referrer, request.get_host())
    return referrer if is_ours and urlsplit(referrer).path != request.path else ""


def _back(request: HttpRequest, form: HouseForm) -> str:
    """A table's key stays out of this page's address, so the way back to one is the referrer."""
    back, referrer = request.GET.getlist("back"), _referrer(request)
    view = "#result" if "result" in back else ""
    # The price card's own way back leads here.
    if (
        "there" in back
        and referrer
        and urlsplit(referrer).path != reverse("price_card", args=[form.game])
    ):
        return referrer + view
    return link("calculator", form.game, form.house.fields + form.hand) + view
