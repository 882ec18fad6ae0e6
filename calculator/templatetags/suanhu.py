"""Filters and tags that every template has. Like `calculator.scoring`, they import no model."""

from collections.abc import Mapping
from typing import Any

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import QueryDict
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString

from calculator.scoring import wording
from calculator.scoring.games import FORMS
from calculator.scoring.house import memory
from calculator.scoring.house.game_rules import own_name
from calculator.scoring.house.house import game_among
from calculator.scoring.house.price_list import in_brief
from calculator.scoring.links import absolute, link
from rules.core.game import Game
from rules.core.messages import Message, Seat
from rules.core.tiles import Tile
from rules.games import GAMES

register = template.Library()
register.filter("width", wording.width)
register.filter("initial", wording.initial)
register.filter("colour", wording.colour)
register.filter("in_brief", in_brief)
register.filter("words", wording.words)
register.filter("signed", wording.signed)
register.filter("gain_or_loss", wording.gain_or_loss)


@register.filter
def checked(field: BoundField, value: object = "1") -> str:
    """The attribute for an input whose value was sent."""
    sent = field.form.data
    was_sent = isinstance(sent, QueryDict) and str(value) in sent.getlist(field.html_name)
    return " checked" if was_sent else ""


@register.filter
def selected(field: BoundField, value: object) -> str:
    return " selected" if checked(field, value) else ""


@register.simple_tag(takes_context=True)
def manifest_url(context: template.Context) -> str:
    request = getattr(context, "request", None)
    return reverse("manifest", query={"start": request.path if request else "/"})


@register.simple_tag
def icp_number() -> str:
    return str(settings.ICP_NUMBER)


@register.simple_tag
def games() -> list[Game]:
    return list(GAMES.values())


@register.filter
def name_in(game: Game, houses: Mapping[str, Any]) -> str:
    return game_among(game.id, houses)


@register.simple_tag(takes_context=True)
def own_games(context: template.RequestContext) -> list[tuple[Game, Message]]:
    """Each by the name that this phone has for it."""
    return [(game, own_name(context.request, game)) for game in GAMES.values()]


@register.simple_tag(takes_context=True)
def last_game(context: template.RequestContext) -> Game:
    return memory.last_game(context.request)


@register.simple_tag
def example(game: Game, route: str = "calculator") -> str:
    return f"{link(route, game, ())}&{FORMS[game.id].example_of(game)}&example=1#result"


@register.simple_tag
def script(name: str) -> SafeString:
    """Has the page run a module of `static/js/`: see `site.js` there."""
    return format_html('<template data-script="{}"></template>', name)


@register.simple_tag
def icon(name: str) -> SafeString:
    picture = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(picture, static("icons.svg"), name)


@register.simple_tag(takes_context=True)
def objections(context: template.Context, place: str) -> SafeString:
    """The slot beside a question for whatever is wrong with its answer."""
    found = [objection for objection in context["answer"].objections if objection.place == place]
    slot = {"place": place, "found": found, "rules_link": context["house"].rules_link}
    return render_to_string("scoring/hand/objections.html", slot)


@register.filter
def face(tile: Tile) -> SafeString:
    """A tile's picture. Unicode's mahjong characters are empty boxes on many phones."""
    picture = '<svg role="img" aria-label="{}"><use href="{}#{}"/></svg>'
    return format_html(picture, wording.words(tile), static("faces.svg"), tile)


@register.filter
def short(seat: Seat) -> str:
    return wording.short_name(wording.words(seat), wording.seat_names())


@register.simple_tag(takes_context=True)
def absolute_static(context: template.RequestContext, path: str) -> str:
    return absolute(context.request, static(path))
