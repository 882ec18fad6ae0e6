"""The list of members, and each one's page."""

from decimal import Decimal
from itertools import accumulate, groupby
from typing import Any
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from calculator.club import people
from calculator.club.access import for_the_owner, locked_club, with_standings
from calculator.club.core.members import members_called
from calculator.club.core.sums import sums_of
from calculator.club.core.visit import ClubVisit
from calculator.club.forms import MembersForm
from calculator.models import Member
from calculator.scoring.house.house import game_among
from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.scoring.wording import first_words, listed, signed
from calculator.table.book.chart import chart_of
from calculator.web.confirmation import Confirmation, NotSaved
from rules import Refusal

PAGE = 60


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    form = MembersForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            with locked_club(visit.club) as club:
                members_called(club.pk, form.cleaned_data["members"])
            return redirect(visit.url("club_members"))
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
    search = "".join(filter(str.isprintable, request.GET.get("q", ""))).strip()
    found = visit.club.members.exclude(name="").filter(folded__contains=search.casefold())
    page = Paginator(found.order_by("-pk"), PAGE).get_page(request.GET.get("page"))
    context = {"visit": visit, "form": form, "page": page, "search": search}
    return render(request, "club/members.html", context | {"query": urlencode({"q": search}) + "&"})


@with_standings
@require_safe
def member(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    return _page(request, visit, get_object_or_404(visit.club.members, pk=id))


def _page(request: HttpRequest, visit: ClubVisit, member: Member, error: str = "") -> HttpResponse:
    evenings = _evenings(visit, member)
    totals = accumulate((evening["sums"].total for evening in evenings), initial=Decimal(0))
    context = {
        "visit": visit,
        "member": member,
        "error": error,
        "sent": request.POST,
        "sums": sums_of(member.results.all()),
        "chart": chart_of([[total] for total in totals], [(0, member.name)]) if evenings else None,
        "page": Paginator(evenings[::-1], PAGE).get_page(request.GET.get("page")),
        "here": visit.url("club_member", member.pk),
    }
    if visit.owns:
        others = visit.club.members.exclude(name="").exclude(pk=member.pk)
        context["others"] = others.values_list("name", flat=True)
    return render(request, "club/member.html", context, status=422 if error else 200)


def _evenings(visit: ClubVisit, member: Member) -> list[dict[str, Any]]:
    """The earliest first."""
    results = member.results.order_by("day", "table", "evening", "pk")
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
            found = club.members.filter(pk=id).exclude(name="").first()
            shown = _change(request, found) if found else None
    except NotSaved as refused:
        return _page(request, visit, visit.club.members.get(pk=id), refused.text)
    return redirect(visit.url("club_member", shown.pk) if shown else visit.url("club_members"))


def _change(request: HttpRequest, member: Member) -> Member | None:
    """Gives who is to be shown next."""
    if "remove" in request.POST:
        _removing(member).require(request)
        people.remove(member)
        return None
    if "into" in request.POST:
        name = read_text(request.POST["into"], LONGEST_NAME)
        others = member.club.members.exclude(pk=member.pk).exclude(name="")
        if not (kept := others.filter(folded=name.casefold()).first()):
            raise NotSaved(_("No other member is called “%(name)s”.") % {"name": name})
        _merging(member, kept).require(request)
        people.merge(member, kept)
        return kept
    people.rename(member, read_text(request.POST.get("name", ""), LONGEST_NAME))
    return member


def _removing(member: Member) -> Confirmation:
    text = _(
        "Their figures stay in the standings under a blank name. Ledgers keep their own names."
    )
    title = _("Remove %(name)s?") % {"name": member.name}
    return Confirmation(title, _("Remove"), text, decline=_("Never mind"))


def _merging(gone: Member, kept: Member) -> Confirmation:
    line = _("%(name)s: %(total)s in %(hands)s hands")
    lines = [
        line % {"name": name, "total": signed(sums.total), "hands": sums.hands}
        for name, sums in (
            (gone.name, sums_of(gone.results.all())),
            (kept.name, sums_of(kept.results.all())),
            (
                _("Together, as %(name)s") % {"name": kept.name},
                sums_of(gone.results.all() | kept.results.all()),
            ),
        )
    ]
    if shared := people.shared_evenings(gone, kept):
        text = _("They sat at the same table on %(count)s evenings, so they may be two people.")
        lines.append(text % {"count": shared})
    lines.append(_("This cannot be undone."))
    return Confirmation(
        _("Merge these two?"), _("Merge"), "\n".join(lines), decline=_("Never mind")
    )
