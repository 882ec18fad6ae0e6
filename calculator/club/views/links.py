"""The wall codes to print, and replacing any link."""

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST, require_safe

from calculator.club import links
from calculator.club.access import for_the_owner, locked_club
from calculator.club.core.visit import ClubVisit, club_visit_of
from calculator.scoring.links import absolute, qr_code
from calculator.table import recents
from calculator.web.confirmation import Confirmation
from calculator.web.replacement_keys import is_a_replacement, replacement_for
from calculator.web.responses import keep_private


@for_the_owner
@require_safe
def wall_codes(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    codes = [
        {"number": code.number, "path": path, "qr_code": qr_code(absolute(request, path))}
        for code in visit.club.wall_codes.order_by("number")
        for path in [reverse("wall", args=[code.key])]
    ]
    context = {"visit": visit, "codes": codes, "owners_link": absolute(request, visit.url())}
    context["replaced"] = request.GET.get("replaced")
    return render(request, "club/wall_codes.html", context)


@for_the_owner
@require_safe
def owners_card(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    url = absolute(request, visit.url())
    context = {"visit": visit, "url": url, "qr_code": qr_code(url)}
    context["replaced"] = request.GET.get("replaced")
    return render(request, "club/owners_card.html", context)


def _confirmed_key(request: HttpRequest, old: str, title: str, text: str, other: str = "") -> str:
    confirmation = Confirmation(title, _("Replace it"), text, decline=_("Never mind"))
    confirmation.answer = ("new_key", replacement_for(old))
    confirmation.other = (other, "new_key_alone", confirmation.answer[1]) if other else None
    if not confirmation.is_confirmed(request) or not is_a_replacement(_new_key(request), old):
        raise confirmation
    return _new_key(request)


def _new_key(request: HttpRequest) -> str:
    key = request.POST.get("new_key") or request.POST.get("new_key_alone", "")
    return key if key.isalnum() else ""


@for_the_owner
@require_POST
def replace_wall_code(request: HttpRequest, visit: ClubVisit, number: int) -> HttpResponse:
    with locked_club(visit.club) as club:
        code = get_object_or_404(club.wall_codes, number=number)
        if code.key != _new_key(request):
            title = _("Replace the code of table %(number)s?") % {"number": number}
            text = _(
                "The printed code stops working at once, and so do the links to that table’s "
                "evenings. Anyone who is playing there scans the new code and goes on."
            )
            links.replace_wall_code(code, _confirmed_key(request, code.key, title, text))
    return redirect(visit.url("club_wall_codes") + f"?replaced={number}#code-{number}")


@csrf_exempt
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    """The question carries the new key, so that a second tap, whose old key is dead, finds it."""
    done = club_visit_of(_new_key(request)) if is_a_replacement(_new_key(request), key) else None
    return keep_private(_to_the_links(request, done)) if done else _replace_link(request, key)


def _to_the_links(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """The new one is shown at once, with a word to save it."""
    if (field := request.POST.get("link")) in ("referee_key", "watch_key"):
        response = redirect(f"{visit.url('club_settings')}?replaced={field}#{field}")
    else:
        replaced = "one" if "new_key_alone" in request.POST else "all"
        response = redirect(f"{visit.url('club_card')}?replaced={replaced}")
    recents.remember_club(request, response, visit.key)
    return response


@for_the_owner
@require_POST
def _replace_link(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    field = request.POST.get("link", "")
    if field not in ("key", "referee_key", "watch_key"):
        raise BadRequest("no such link")
    with locked_club(visit.club) as club:
        if (old := getattr(club, field)) != _new_key(request):
            links.replace_link(club, field, _confirmed_key(request, old, *_question(field)))
            if field == "key" and "new_key_alone" not in request.POST:
                links.replace_all_that_the_owner_sees(club)
    return _to_the_links(request, ClubVisit(club, club.key))


def _question(field: str) -> tuple[str, ...]:
    if field == "watch_key":
        return _("Replace the members’ link?"), _(
            "The members’ present link stops working at once."
        )
    if field == "referee_key":
        text = _("The present one stops working at once, at every table and in every check.")
        return _("Replace the referee’s link?"), text
    text = _(
        "Whoever had it could see every other link, so those are replaced too: the referee’s, "
        "the members’, each table’s, and the wall codes, which must be printed again."
    )
    return (
        _("Replace the owner’s link?"),
        text,
        _("Nobody else has seen it: replace this one alone"),
    )
