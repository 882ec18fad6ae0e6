"""The list of members, and each one's page."""

from decimal import Decimal
from itertools import accumulate, groupby
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.club import people
from calculator.club.access import for_the_owner, locked_club, with_standings
from calculator.club.core.members import members_called, members_known
from calculator.club.core.sums import sums_of
from calculator.club.core.visit import ClubVisit
from calculator.club.forms import MembersForm
from calculator.club.suggestions import likely_names
from calculator.models import Club, Member, Result
from calculator.scoring.house.house import game_among
from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.scoring.wording import first_words, listed, signed
from calculator.table.book.chart import chart_of
from calculator.web.confirmation import Confirmation, NotSaved, ask
from calculator.web.limits import takes_a_list
from rules import Refusal

PAGE = 60


@takes_a_list
@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """A list that had to be tidied is shown as it was read, before anybody is added."""
    form = MembersForm(request.POST if request.method == "POST" else None)
    pasted = form.cleaned_data["members"] if form.is_valid() else None
    if pasted and pasted.is_plain:
        try:
            with locked_club(visit.club) as club:
                members_called(club.pk, pasted.names)
            return redirect(visit.url("club_members"))
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
    search = "".join(filter(str.isprintable, request.GET.get("q", ""))).strip()
    page = Paginator(_found(visit.club, search), PAGE).get_page(request.GET.get("page"))
    context = {"visit": visit, "form": form, "pasted": pasted, "page": page, "search": search}
    return render(request, "club/members.html", context | {"query": urlencode({"q": search}) + "&"})


def _found(club: Club, search: str) -> QuerySet[Member]:
    """By any of their names."""
    named = Q(folded__contains=search.casefold())
    earlier = club.members.filter(named, same_as__isnull=False) if search else ()
    known_as = Q(pk__in=[each.person.pk for each in earlier])
    return club.members.listed().filter(named | known_as).order_by("-pk")


@with_standings
@require_safe
def member(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    return _page(request, visit, get_object_or_404(visit.club.members, pk=id).person)


def _results(*members: Member) -> QuerySet[Result]:
    names = [name for member in members for name in member.with_earlier_names()]
    return Result.objects.counted().filter(member__in=names)


def _page(request: HttpRequest, visit: ClubVisit, member: Member, error: str = "") -> HttpResponse:
    evenings = _evenings(visit, member)
    totals = accumulate((evening["sums"].total for evening in evenings), initial=Decimal(0))
    context = {
        "visit": visit,
        "member": member,
        "earlier_names": [each for each in member.with_earlier_names()[1:] if each.name],
        "error": error,
        "sent": request.POST,
        "sums": sums_of(_results(member)),
        "chart": chart_of([[total] for total in totals], [(0, member.name)]) if evenings else None,
        "page": Paginator(evenings[::-1], PAGE).get_page(request.GET.get("page")),
        "here": visit.url("club_member", member.pk),
        "members": likely_names(visit.club) if visit.owns else (),
    }
    return render(request, "club/member.html", context, status=422 if error else 200)


def _evenings(visit: ClubVisit, member: Member) -> list[dict[str, Any]]:
    """The earliest first."""
    results = _results(member).order_by("day", "table", "evening", "pk")
    evenings = [list(rows) for _evening, rows in groupby(results, lambda result: result.evening)]
    return [
        {
            "day": rows[0].day,
            "games": listed(
                dict.fromkeys(game_among(row.variant, visit.club.rules) for row in rows)
            ),
            "is_on_paper": not rows[0].table_id,
            "url": visit.table_url(rows[0].table_id) if rows[0].table_id else "",
            "sums": sums_of(rows),
        }
        for rows in evenings
    ]


@for_the_owner
@require_POST
def change(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    """A second tap finds the member gone, and is shown the list."""
    try:
        with locked_club(visit.club) as club:
            found = club.members.listed().filter(pk=id).first()
            shown = _change(request, found) if found else None
    except NotSaved as refused:
        return _page(request, visit, visit.club.members.get(pk=id), refused.text)
    except Confirmation as question:
        return ask(request, question, visit.url("club_member", id))
    return redirect(visit.url("club_member", shown.pk) if shown else visit.url("club_members"))


def _change(request: HttpRequest, member: Member) -> Member | None:
    """Gives who is to be shown next."""
    if "remove" in request.POST:
        _removing(member).require(request)
        people.remove(member)
        return None
    if "part" in request.POST:
        for earlier in member.with_earlier_names()[1:]:
            if str(earlier.pk) == request.POST["part"]:
                _parting(earlier, member).require(request)
                people.part(earlier)
        return member
    if "into" in request.POST:
        name = read_text(request.POST["into"], LONGEST_NAME)
        if (kept := members_known(member.club_id, [name]).get(name.casefold(), member)) == member:
            raise NotSaved(_("No other member is called “%(name)s”.") % {"name": name})
        people.check_can_merge(member, kept)
        _merging(member, kept).require(request)
        people.merge(member, kept)
        return kept
    return people.rename(member, read_text(request.POST.get("name", ""), LONGEST_NAME))


def _removing(member: Member) -> Confirmation:
    text = _(
        "Their figures stay in the standings under a blank name. Ledgers keep their own names."
    )
    title = _("Remove %(name)s?") % {"name": member.name}
    return Confirmation(title, _("Remove"), text, decline=_("Never mind"))


def _sums_line(name: str, results: QuerySet[Result]) -> str:
    sums = sums_of(results)
    figures = {"name": name, "total": signed(sums.total), "hands": sums.hands}
    figures["nights"] = results.values("evening").distinct().count()
    return _("%(name)s: %(total)s in %(nights)s nights and %(hands)s hands") % figures


def _merging(gone: Member, kept: Member) -> Confirmation:
    lines = [
        _sums_line(gone.name, _results(gone)),
        _sums_line(kept.name, _results(kept)),
        _sums_line(_("Together, as %(name)s") % {"name": kept.name}, _results(gone, kept)),
        _("Both names then stand for this member. They can be parted again."),
    ]
    return Confirmation(
        _("Merge these two?"), _("Merge"), "\n".join(lines), decline=_("Never mind")
    )


def _parting(earlier: Member, member: Member) -> Confirmation:
    own = _results(earlier)
    lines = [
        _sums_line(earlier.name, own),
        _sums_line(member.name, _results(member).exclude(pk__in=own)),
        _("Whatever was played while they were one stays with %(name)s.") % {"name": member.name},
    ]
    title = _("Is %(name)s somebody else?") % {"name": earlier.name}
    return Confirmation(title, _("Part them"), "\n".join(lines), decline=_("Never mind"))
