"""今晚: one live page, and the check of all its tables."""

from datetime import date
from typing import Any

from django.db.models import Max, Min
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from calculator.audit.handing_in import check_tables
from calculator.club.access import for_members, for_referees
from calculator.club.core.keys import staff_key
from calculator.club.core.visit import ClubVisit
from calculator.club.day_book import has_fees
from calculator.club.live import is_unchanged, render_news
from calculator.club.periods import day_asked
from calculator.club.tonight import cards, differences, named, queue, tables_on
from calculator.models.club import club_day
from calculator.scoring.live import is_partial
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved


@for_members
@require_safe
def tonight(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if is_unchanged(request, visit.club):
        return HttpResponse(status=204)
    context = _tonight(visit, _day(request.GET.get("day", ""), visit))
    context["has_fees"] = visit.owns and not is_partial(request) and has_fees(visit.club)
    return render_news(request, visit.club, "club/tonight.html", context)


def _day(asked: str, visit: ClubVisit) -> date:
    """The members' link has today alone."""
    return day_asked(asked) if visit.referees else club_day()


def _tonight(visit: ClubVisit, day: date) -> dict[str, Any]:
    club, shown, is_today = visit.club, cards(visit, day), day == club_day()
    codes = list(club.wall_codes.order_by("number"))
    in_use = {card["table"].number for card in shown if not card["table"].closed}
    context = {
        "visit": visit,
        "tab": "tonight",
        "day": day,
        "is_today": is_today,
        "cards": shown,
        "opened": len({card["table"].number for card in shown if not card["is_left_open"]}),
        "table_count": len(codes),
        "queue": queue(visit),
        "free": [code for code in codes if code.number not in in_use and visit.owns and is_today],
    }
    if visit.referees:
        context |= club.tables.filter(day__lt=day).aggregate(earlier=Max("day"))
        context |= club.tables.filter(day__gt=day).aggregate(later=Min("day"))
    return context


@for_referees
@require_POST
def check(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    club, day = visit.club, _day(request.POST.get("day", ""), visit)
    played = tables_on(club, day).filter(entry_count__gt=0)
    labels = [(Visit(x, staff_key(visit.key, x.pk)), name) for x, name in named(played).items()]
    if not labels:
        raise NotSaved(_("No hand has been saved yet."))
    audit = check_tables(
        request, club, f"{club.name} {day}", labels, list(differences(club, played))
    )
    return redirect("audit", audit.key)
