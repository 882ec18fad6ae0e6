"""Pages for requests that went wrong."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _


def problem(
    request: HttpRequest, status: int, text: str, back: str = "", label: str = ""
) -> HttpResponse:
    """`back` leads to a ledger, unless `label` says otherwise."""
    context = {"text": text, "back": back, "label": label}
    return render(request, "web/problem.html", context, status=status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 400, _("This link cannot be read. Ask for it to be sent again."))


def cookies_needed(request: HttpRequest, reason: str = "") -> HttpResponse:
    return problem(request, 403, _("Not saved. Allow cookies, then go back, reload and try again."))


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 403, _("This link does not allow that."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(request, 404, _("There is no such page. The link may have been cut short."))


def server_error(request: HttpRequest) -> HttpResponse:
    return problem(request, 500, _("Something went wrong on our side. Please try again."))
