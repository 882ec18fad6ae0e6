"""Who may do what. A key in the address is the only credential."""

from collections.abc import Callable
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from calculator.scoring.wording import first_words, words
from calculator.table import outbox
from calculator.table.drafts import TooFewSeated
from calculator.table.sender import item_of
from calculator.table.visit import Visit, visit_of
from calculator.table.writing import Closed, RefereeOnly
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.limits import OverQuota
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules import Refusal
from rules.core.messages import Unreadable

TableView = Callable[Concatenate[HttpRequest, Visit, ...], HttpResponse]
View = Callable[..., HttpResponse]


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
    if item_of(request):
        return outbox.deliver(request, visit, lambda now: _run(view, request, now, kwargs))
    try:
        return _run(view, request, visit, kwargs)
    except Closed:
        text = _("Not saved: this table has been closed. Reopen it, then go back and try again.")
        if not visit.manages:
            text = _("Not saved: this table has been closed. Ask the club’s referee to reopen it.")
        return problem(request, 409, text, back=visit.url())
    except TooFewSeated:
        return redirect(visit.url("table_players"))
    except Confirmation as confirmation:
        return ask(request, confirmation, visit.url(), visit)
    except NotSaved as refused:
        return problem(request, refused.status, refused.text, back=visit.url())


def _run(view: TableView, request: HttpRequest, visit: Visit, kwargs: Any) -> HttpResponse:
    """Whatever a view leaves to refuse, such as a full ledger, is put into words here."""
    try:
        return view(request, visit, **kwargs)
    except RefereeOnly:
        text = _(
            "Only the referee’s link can rule on a hand, or change one that has been ruled on."
        )
        raise NotSaved(text, 403) from None
    except Refusal as refusal:
        raise NotSaved(first_words(refusal), 422) from None
    except Unreadable as error:
        raise NotSaved(words(error.message), 429 if isinstance(error, OverQuota) else 422) from None


def scoring(view: TableView) -> View:
    """For the scoring key and the referee's."""

    @wraps(view)
    def checked(request: HttpRequest, visit: Visit, /, **kwargs: Any) -> HttpResponse:
        if not visit.scores:
            raise NotSaved(_("This link is for watching only."), 403)
        # Better now than after a form has been filled in. An entry under way keeps its page.
        if visit.table.closed and request.method == "GET" and not request.GET:
            return redirect(visit.url())
        return view(request, visit, **kwargs)

    return watching(checked)
