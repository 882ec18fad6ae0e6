"""The dispute page, with or without a table."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.games import CHECKS
from calculator.models.table import new_key
from calculator.scoring.hand.claim import Claim, asks_for_causes, render_causes
from calculator.scoring.links import Fields


def render_dispute(
    request: HttpRequest, case: Case | AgreedCase, hidden: Fields, more: Mapping[str, Any]
) -> HttpResponse:
    """`hidden` is what this page's address needs to find the hand again."""
    context = {"case": case, "hidden": hidden, "here": request.path, **more}
    if isinstance(case, Case):
        house = case.view.house
        claim = Claim(request, case.record, case.due, request.path, hidden, house.rules_link)
        if asks_for_causes(request):
            return render_causes(request, claim)
        context |= {"view": case.view, "house": house, "rules_link": house.rules_link}
        context |= {"claim": claim, "check": CHECKS.get(house.game.id)}
    return render(request, "dispute/page.html", {"attempt": new_key(), **context})
