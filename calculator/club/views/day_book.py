"""The day book, and a month's statement."""

from itertools import groupby

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from calculator.club import day_book
from calculator.club.access import for_the_owner, locked_club
from calculator.club.core.visit import ClubVisit
from calculator.club.periods import DAY, MONTH, Period, day_asked
from calculator.club.reports import fees_pictured, fees_text, pictured, standings_workbook
from calculator.club.standings import standings
from calculator.ledger.commands import CollectFee
from calculator.ledger.rights import Role
from calculator.models import PaperFee
from calculator.sheets.writing.excel import XLSX
from calculator.table.storage import store
from calculator.web.responses import download
from rules.core.points import read_points


def _period(request: HttpRequest, kind: str) -> Period:
    return Period(kind, day_asked(request.GET.get("day", "")))


@for_the_owner
@require_safe
def day(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    period = _period(request, DAY)
    evenings = day_book.evenings_in(visit.club, period.days)
    fees = day_book.fees_of(evenings)
    context = {
        "visit": visit,
        "period": period,
        "evenings": [(x, visit.table_url(x.table.pk) if x.table else "") for x in evenings],
        "fees": fees_text(fees) if any(fees) else "",
        "has_fees": day_book.has_fees(visit.club),
    }
    return render(request, "club/day_book.html", context)


@for_the_owner
@require_POST
def collect(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    """The button names all that is then paid, so that two taps are one."""
    table = get_object_or_404(visit.club.tables, pk=id)
    store.carry_out(
        table, store.by(Role.OWNER), CollectFee(read_points(request.POST.get("paid", "")))
    )
    return redirect(f"{visit.url('club_day_book')}?day={table.day}#table-{table.pk}")


@for_the_owner
@require_POST
def collect_on_paper(request: HttpRequest, visit: ClubVisit, id: int) -> HttpResponse:
    with locked_club(visit.club) as club:
        fee = get_object_or_404(PaperFee, sheet__club=club, pk=id)
        fee.is_paid = request.POST.get("paid") != "0"
        fee.save()
    return redirect(f"{visit.url('club_day_book')}?day={fee.day}#paper-{fee.pk}")


@for_the_owner
@require_safe
def statement(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    month, club = _period(request, MONTH), visit.club
    evenings = day_book.evenings_in(club, month.days)
    cards = [{"title": _title(visit, month), "rows": pictured(standings(club, month.days))}]
    if any(day_book.fees_of(evenings)):
        cards.insert(0, {"title": cards[0]["title"], "rows": fees_pictured(evenings)})
        cards[1]["title"] = _("Standings")
    days = ((day, day_book.fees_of(list(own))) for day, own in groupby(evenings, lambda x: x.day))
    context = {"visit": visit, "period": month, "cards": cards, "heading": _("Monthly statement")}
    context["owing"] = [(day, fees_text(fees)) for day, fees in days if fees.owed]
    context["back"] = visit.url("club_day_book")
    return render(request, "club/statement.html", context)


@for_the_owner
@require_safe
def workbook(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    month, club = _period(request, MONTH), visit.club
    evenings = day_book.evenings_in(club, month.days)
    fees = evenings if any(day_book.fees_of(evenings)) else []
    content = standings_workbook(standings(club, month.days), _title(visit, month), fees)
    return download(content, XLSX, f"suanhu-statement-{month.day:%Y-%m}.xlsx")


def _title(visit: ClubVisit, month: Period) -> str:
    return f"{visit.club.name} · {month.name}"
