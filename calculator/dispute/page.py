"""The dispute page, with or without a table."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.games import CHECKS
from calculator.dispute.phrases import rule_in, what_each_says
from calculator.dispute.told import Told
from calculator.scoring.links import Fields
from calculator.scoring.live import target_of
from calculator.scoring.wording import words

PARTS = ("causes", "findings")  # that are fetched again as figures are typed
Patch = Mapping[str, Any]


class OtherWay(NamedTuple):
    """A form that has the next hand played by another reading. With no `action`, only a remark."""

    text: str  # with a place for the rule
    action: str = ""
    fields: Fields | tuple[()] = ()
    stays: bool = False


def from_the_next_hand(action: str, fields: Fields, stays: bool = False) -> OtherWay:
    return OtherWay(_("From the next hand, play “%(rule)s”"), action, fields, stays)


def render_dispute(
    request: HttpRequest,
    case: Case | AgreedCase,
    told: Told,
    other_way: Callable[[Patch], OtherWay | None],
    more: Mapping[str, Any],
) -> HttpResponse:
    context = {"case": case, "told": told, "claim": told.claim, "sides": told.sides, **more}
    context |= {"here": request.path, "told_query": urlencode(told.fields)}
    context["what_each_says"] = what_each_says(told.said)
    if isinstance(case, Case):
        house = case.view.house
        context |= {"view": case.view, "house": house, "rules_link": house.rules_link}
        context["check"] = CHECKS.get(house.game.id)
        context["sources"] = [
            (source, source.patch and _worded(other_way(source.patch), case, source.patch))
            for source in (told.sides.sources if told.sides else ())
        ]
    part = f"#{target_of(request)}_answer" if target_of(request) in PARTS else ""
    return render(request, f"dispute/page.html{part}", context)


def _worded(way: OtherWay | None, case: Case, patch: Patch) -> OtherWay | None:
    rule = rule_in(case.record.options.patched(patch), case.record.variant, patch)
    return way and way._replace(text=way.text % {"rule": words(rule)})
