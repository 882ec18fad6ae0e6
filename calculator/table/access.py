"""Who may do what. A key in the address is the only credential."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from calculator.models import Entry, Table
from calculator.models.table import with_a_key_in
from calculator.table.writing import Closed, RefereeOnly
from calculator.web.problems import problem
from calculator.web.responses import keep_private


@dataclass(frozen=True)
class Visit:
    """A table, as seen through the key that was used. Pages build every link from that key."""

    table: Table
    key: str

    @property
    def scores(self) -> bool:
        return self.key == self.table.key or self.referees

    @property
    def referees(self) -> bool:
        return self.key == self.table.referee_key

    @property
    def writes(self) -> bool:
        return self.scores and not self.table.closed

    def may_change(self, entry: Entry) -> bool:
        return self.writes and (self.referees or not entry.ruled)

    def url(self, route: str = "table", *args: object) -> str:
        return reverse(route, args=[self.key, *args])


TableView = Callable[Concatenate[HttpRequest, Visit, ...], HttpResponse]
View = Callable[..., HttpResponse]


def visit_of(key: str) -> Visit | None:
    table = Table.objects.filter(with_a_key_in([key])).first()
    return Visit(table, key) if table else None


def watching(view: TableView) -> View:
    """For any key. Another site does not know the key, so there is no CSRF token to check."""

    @wraps(view)
    def checked(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        return keep_private(_respond(view, request, visit_of(key), kwargs))

    return csrf_exempt(checked)


def _respond(
    view: TableView, request: HttpRequest, visit: Visit | None, kwargs: Any
) -> HttpResponse:
    if visit is None:
        text = _("This link opens no table. It may have been replaced, or the table deleted.")
        return problem(request, 404, text, back=reverse("tables"), label=_("This phone’s tables"))
    try:
        return view(request, visit, **kwargs)
    except Closed:
        text = _("Not saved: this table has been closed. Reopen it, then go back and try again.")
        return problem(request, 409, text, back=visit.url())
    except RefereeOnly:
        text = _(
            "Only the referee’s link can rule on a hand, or change one that has been ruled on."
        )
        return problem(request, 403, text, back=visit.url())


def scoring(view: TableView) -> View:
    """For the scoring key and the referee's."""

    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, /, **kwargs: Any) -> HttpResponse:
        if not visit.scores:
            return problem(request, 403, _("This link is for watching only."), back=visit.url())
        # Better now than after a form has been filled in. An entry under way keeps its page.
        if visit.table.closed and request.method == "GET" and not request.GET:
            return redirect(visit.url())
        return view(request, visit, **kwargs)

    return watching(checked)
