"""A live page: one template, whose `outputs` partial answers each change of its form."""

from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django_htmx.http import trigger_client_event


def is_partial(request: HttpRequest) -> bool:
    """Whether HTMX is asking, for a part of the page."""
    return "HTTP_HX_REQUEST" in request.META


def target_of(request: HttpRequest) -> str:
    """The id of the element that HTMX is asking to fill."""
    return request.headers.get("HX-Target", "")


def render_live(
    request: HttpRequest,
    template: str,
    context: Mapping[str, Any],
    facts: dict[str, Any] | None = None,
) -> HttpResponse:
    """The `answered` event carries `facts`, and tells the page that its outputs are current."""
    if not is_partial(request):
        return render(request, template, {**context, "facts": facts or {}})
    response = render(request, f"{template}#outputs", context)
    return trigger_client_event(response, "answered", {"facts": facts or {}}, after="swap")
