"""A club's live pages. Each has a `live` partial, which its script polls for."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from calculator.models import Club
from calculator.models.club import club_day
from calculator.scoring.live import is_partial


def _seen_of(club: Club) -> str:
    """A new day is news too."""
    return f"{club.version}.{club_day():%Y%m%d}"


def is_unchanged(request: HttpRequest, club: Club) -> bool:
    return request.GET.get("seen") == _seen_of(club)


def render_news(
    request: HttpRequest, club: Club, template: str, context: Mapping[str, Any]
) -> HttpResponse:
    name = f"{template}#live" if is_partial(request) else template
    return render(request, name, {**context, "seen": _seen_of(club)})
