"""A club's live pages. Each has a `live` partial, which its script polls for."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.club.core.visit import ClubVisit
from calculator.models.club import club_day
from calculator.scoring.live import is_partial


def _seen_by(visit: ClubVisit) -> str:
    """A new day is news too."""
    return f"{visit.club.version}.{club_day():%Y%m%d}"


def is_unchanged(request: HttpRequest, visit: ClubVisit) -> bool:
    return request.GET.get("seen") == _seen_by(visit)


def render_news(
    request: HttpRequest, visit: ClubVisit, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    name = f"{template}#live" if is_partial(request) else template
    return render(request, name, {**context, "visit": visit, "seen": _seen_by(visit)})
