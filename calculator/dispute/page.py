"""The dispute page, with or without a table."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.games import CHECKS
from calculator.models.table import new_key
from calculator.scoring.hand.claim import Claim, asks_for_causes, render_causes
from calculator.scoring.links import Fields


def claim_on(
    request: HttpRequest, case: Case | AgreedCase, hidden: Fields, query: QueryDict | None = None
) -> Claim | None:
    """`hidden` is what the page's address needs to find the hand again."""
    if not isinstance(case, Case):
        return None
    query = query or (request.POST if request.method == "POST" else request.GET)
    rules_link = case.view.house.rules_link
    return Claim(request, query, case.record, case.hearing.settlement, hidden, rules_link)


def render_dispute(
    request: HttpRequest, case: Case | AgreedCase, claim: Claim | None, more: Mapping[str, Any]
) -> HttpResponse:
    if claim and asks_for_causes(request):
        return render_causes(request, claim)
    context = {"case": case, "claim": claim, "here": request.path, **more}
    if isinstance(case, Case):
        house = case.view.house
        context |= {"view": case.view, "house": house, "rules_link": house.rules_link}
        context |= {"check": CHECKS.get(house.game.id)}
    return render(request, "dispute/page.html", {"attempt": new_key(), **context})
