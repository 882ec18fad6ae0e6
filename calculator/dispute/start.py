"""A dispute's first question, where no finished hand has been entered: what is it about?"""

from collections.abc import Callable, Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.dispute.games import CHECKS
from calculator.scoring.hand.form import DRAWN
from calculator.scoring.house.house import House
from calculator.scoring.links import Fields

LinkTo = Callable[[Fields], str]  # a page's address, with a hand's answers in it


def on_the_keypad(hand: Fields) -> Fields:
    """The same answers, with the win to be entered by its tiles."""
    kept = [field for field in hand if field[0] not in ("m", "h") and field != ("w", DRAWN)]
    return [*kept, ("m", "tiles"), ("about", "win")]


def start_links(hand: Fields, to_entry: LinkTo, to_dispute: LinkTo) -> dict[str, str]:
    laid = [field for field in hand if field[0] not in ("w", "by", "m", "h", "t", "x")]
    return {
        "back": to_entry(hand),
        "keypad": to_entry(on_the_keypad(hand)),
        "figures": to_entry([*hand, ("about", "paid")]),
        "start": to_dispute(hand),
        "foul": to_dispute([*hand, ("about", "foul")]),
        "without_a_win": to_dispute([*laid, ("w", DRAWN)]) + "#rule",
    }


def render_start(request: HttpRequest, house: House, more: Mapping[str, Any]) -> HttpResponse:
    page = "dispute/foul.html" if request.GET.get("about") == "foul" else "dispute/start.html"
    game = house.game
    context = {"game": game, "house": house, "check": CHECKS.get(game.id)}
    context["questions"] = game.referee.fouls
    return render(request, page, {**context, **more})
