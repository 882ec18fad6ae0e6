"""Who may do what. A key in the address is the only credential."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from calculator.models import Table
from calculator.problems import problem
from calculator.table.writing import Closed


@dataclass(frozen=True)
class Visit:
    """A table, as seen through the key that was used. Pages build every link from that key."""

    table: Table
    key: str

    @property
    def scores(self) -> bool:
        return self.key == self.table.key

    @property
    def writes(self) -> bool:
        return self.scores and not self.table.closed

    def url(self, route: str = "table", *args: object) -> str:
        return reverse(route, args=[self.key, *args])


TableView = Callable[Concatenate[HttpRequest, Visit, ...], HttpResponse]
View = Callable[..., HttpResponse]


def visit_of(key: str) -> Visit | None:
    table = Table.objects.filter(Q(key=key) | Q(watch_key=key)).first()
    return Visit(table, key) if table else None


def keep_private(response: HttpResponse) -> HttpResponse:
    add_never_cache_headers(response)
    response["X-Robots-Tag"] = "noindex, nofollow"
    return response


def watching(view: TableView) -> View:
    """For either key. Another site does not know the key, so there is no CSRF token to check."""

    @wraps(view)
    def checked(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        return keep_private(_respond(view, request, visit_of(key), kwargs))

    return csrf_exempt(checked)


def _respond(
    view: TableView, request: HttpRequest, visit: Visit | None, kwargs: Any
) -> HttpResponse:
    if visit is None:
        text = _("This link opens no table. It may have been replaced, or the table deleted.")
        return problem(request, 404, text, back=reverse("tables"))
    try:
        return view(request, visit, **kwargs)
    except Closed:
        text = _("Not saved: this table has been closed. Reopen it, then go back and try again.")
        return problem(request, 409, text, back=visit.url())


def scoring(view: TableView) -> View:
    """For the scoring key alone."""

    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, /, **kwargs: Any) -> HttpResponse:
        if not visit.scores:
            return problem(request, 403, _("This link is for watching only."), back=visit.url())
        # Better now than after a form has been filled in. An entry under way keeps its page.
        if visit.table.closed and request.method == "GET" and not request.GET:
            return redirect(visit.url())
        return view(request, visit, **kwargs)

    return watching(checked)
