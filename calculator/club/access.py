"""Who may do what in a club. As at a table, a key in the address is the only credential."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any, Concatenate

from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt

from calculator.club.core.visit import ClubVisit, club_visit_of
from calculator.club.tournaments.schedule import NotNow
from calculator.models import Club
from calculator.scoring.wording import first_words, words
from calculator.table import recents
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.problems import problem
from calculator.web.responses import keep_private
from rules import Refusal

ClubView = Callable[Concatenate[HttpRequest, ClubVisit, ...], HttpResponse]
View = Callable[..., HttpResponse]


def for_members(view: ClubView) -> View:
    """For any of its keys."""

    @wraps(view)
    def checked(request: HttpRequest, key: str, **kwargs: Any) -> HttpResponse:
        if not (visit := club_visit_of(key)):
            return no_such_club(request)
        response = answered(request, visit.url(), lambda: view(request, visit, **kwargs))
        if response.status_code == 200 and request.method == "GET":
            recents.remember_club(request, response, key)
        return response

    return csrf_exempt(checked)


def no_such_club(request: HttpRequest) -> HttpResponse:
    text = _("This link opens no club. It may have been replaced, or the club deleted.")
    back, label = reverse("tables"), _("This phone’s tables")
    return keep_private(problem(request, 404, text, back, label))


def answered(request: HttpRequest, back: str, view: Callable[[], HttpResponse]) -> HttpResponse:
    try:
        response = view()
    except Confirmation as confirmation:
        response = ask(request, confirmation, back)
    except NotSaved as refused:
        response = problem(request, refused.status, refused.text, back, _("Back"))
    except NotNow as not_now:
        response = problem(request, 409, words(not_now.message), back, _("Back"))
    except Refusal as refusal:
        response = problem(request, 422, first_words(refusal), back, _("Back"))
    return keep_private(response)


def _only_if(right: str, why: Callable[[], str]) -> Callable[[ClubView], View]:
    def decorate(view: ClubView) -> View:
        @wraps(view)
        def checked(request: HttpRequest, visit: ClubVisit, /, **kwargs: Any) -> HttpResponse:
            if not getattr(visit, right):
                raise NotSaved(why(), 403)
            return view(request, visit, **kwargs)

        return for_members(checked)

    return decorate


for_the_owner = _only_if("owns", lambda: _("Only the owner’s link can do that."))
for_referees = _only_if("referees", lambda: _("Only the owner or the referee can do that."))
with_standings = _only_if("sees_standings", lambda: _("The owner has hidden the standings."))


@contextmanager
def locked_club(club: Club) -> Iterator[Club]:
    """The club as it now is, held until the block ends."""
    with transaction.atomic():
        Club.lock(club.pk)
        # By its key too: a link that was replaced a moment ago must not get in.
        if not (fresh := Club.objects.filter(pk=club.pk, key=club.key, deleted=False).first()):
            raise Http404
        yield fresh
