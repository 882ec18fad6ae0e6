"""排行."""

from typing import NamedTuple
from urllib.parse import urlencode

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.club.access import with_standings
from calculator.club.core.visit import ClubVisit
from calculator.club.export import standings_workbook
from calculator.club.live import is_unchanged, render_news
from calculator.club.standings import ALL_TIME, MONTH, Standing, first_day, period_names, standings
from calculator.models import Club
from calculator.models.club import club_day
from calculator.scoring.house.house import game_among
from calculator.scoring.wording import gain_or_loss, signed
from calculator.sheets.writing.excel import XLSX
from calculator.web.responses import download
from rules.games import GAMES

PAGE = 100
MOST_PICTURED = 50  # a phone will not draw a much longer picture


class Choice(NamedTuple):
    period: str
    game: str

    @property
    def query(self) -> str:
        return urlencode(self._asdict())

    def title(self, club: Club) -> str:
        start, today = first_day(self.period), club_day()
        days = today if start == today else f"{start or ''} ～ {today}".strip()
        game = game_among(self.game, club.rules) if self.game else _("All games")
        return f"{club.name} · {game} · {period_names()[self.period]} {days}"


def _choice(request: HttpRequest) -> Choice:
    period, game = request.GET.get("period", MONTH), request.GET.get("game", "")
    return Choice(period if period in period_names() else ALL_TIME, game if game in GAMES else "")


@with_standings
@require_safe
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if is_unchanged(request, visit):
        return HttpResponse(status=204)
    choice = _choice(request)
    rows = Paginator(standings(visit.club, *choice), PAGE).get_page(request.GET.get("page"))
    context: dict[str, object] = {"choice": choice, "page": rows}
    context |= {"tab": "standings", "periods": period_names().items(), "query": f"{choice.query}&"}
    return render_news(request, visit, "club/standings.html", context)


@with_standings
@require_safe
def picture(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    choice = _choice(request)
    rows = standings(visit.club, *choice)
    lines = list(map(_pictured, rows[:MOST_PICTURED]))
    if rest := len(rows) - len(lines):
        lines.append([_("And %(count)s more, who are in the Excel sheet.") % {"count": rest}])
    card = {"title": choice.title(visit.club), "rows": lines}
    return render(request, "club/picture.html", {"visit": visit, "choice": choice, "card": card})


def _pictured(row: Standing) -> list[str]:
    return [f"{row.place}  {row.name or '—'}", signed(row.sums.total), gain_or_loss(row.sums.total)]


@with_standings
@require_safe
def workbook(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    choice = _choice(request)
    content = standings_workbook(standings(visit.club, *choice), choice.title(visit.club))
    return download(content, XLSX, f"suanhu-{choice.period}-{club_day()}.xlsx")
