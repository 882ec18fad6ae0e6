"""From a key in the address, the only credential, to a visit; and from a refusal to a page."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from calculator.ledger.questions import Asked
from calculator.ledger.rights import Action, Denied
from calculator.scoring.wording import first_words, words
from calculator.table.phrases.denials import status_of, why_denied
from calculator.table.phrases.questions import worded
from calculator.table.visit import Visit, visit_of
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.limits import OverQuota
from calculator.web.phone import opener_of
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
        return keep_private(_respond(view, request, visit_of(key, opener_of(request)), kwargs))

    return csrf_exempt(checked)


def needs(action: Action) -> Callable[[TableView], View]:
    """For a page that leads to nothing else. `decide` checks the command itself."""

    def decorate(view: TableView) -> View:
        @wraps(view)
        def checked(request: HttpRequest, visit: Visit, /, **kwargs: Any) -> HttpResponse:
            visit.require(action)
            # Better now than after a form has been filled in. An entry under way keeps its page.
            if not visit.may[action] and request.method == "GET" and not request.GET:
                return redirect(visit.url())
            return view(request, visit, **kwargs)

        return watching(checked)

    return decorate


def _respond(
    view: TableView, request: HttpRequest, visit: Visit | None, kwargs: Any
) -> HttpResponse:
    if visit is None:
        text = _("This link opens no table. It may have been replaced, or the table deleted.")
        return problem(request, 404, text, back=reverse("tables"), label=_("This phone’s tables"))
    try:
        with in_words(visit):
            return view(request, visit, **kwargs)
    except Confirmation as confirmation:
        return ask(request, confirmation, visit.url())
    except NotSaved as refused:
        return problem(request, refused.status, refused.text, back=visit.url())


@contextmanager
def in_words(visit: Visit) -> Iterator[None]:
    """Turns whatever stops a command into a `Confirmation` or a `NotSaved`."""
    try:
        yield
    except Asked as asked:
        raise worded(asked.question, asked.state) from None
    except Denied as denied:
        raise NotSaved(why_denied(denied, visit), status_of(denied)) from None
    except Refusal as refusal:
        raise NotSaved(first_words(refusal), 422) from None
    except Unreadable as error:
        raise NotSaved(words(error.message), 429 if isinstance(error, OverQuota) else 422) from None
