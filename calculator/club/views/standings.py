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
from calculator.club.live import is_unchanged, render_news
from calculator.club.periods import ALL_TIME, MONTH, Period, day_asked, kind_names
from calculator.club.reports import pictured, standings_workbook
from calculator.club.standings import Standing, standings
from calculator.models import Club
from calculator.scoring.house.house import game_among
from calculator.sheets.writing.excel import XLSX
from calculator.web.responses import download
from rules.games import GAMES

PAGE = 100


class Selection(NamedTuple):
    period: Period
    game: str

    @property
    def day(self) -> str:
        """Empty for the present period, so that its address moves on with the days."""
        return "" if self.period.is_now else str(self.period.day)

    @property
    def without_a_day(self) -> str:
        return urlencode({"period": self.period.kind, "game": self.game}) + "&"

    @property
    def query(self) -> str:
        return f"{self.without_a_day}day={self.day}"

    def title(self, club: Club) -> str:
        game = game_among(self.game, club.rules) if self.game else _("All games")
        return f"{club.name} · {game} · {self.period.name}"

    def standings(self, club: Club) -> list[Standing]:
        return standings(club, self.period.days, self.game)


def _choice(request: HttpRequest) -> Selection:
    kind, game = request.GET.get("period", MONTH), request.GET.get("game", "")
    day = day_asked(request.GET.get("day", ""))
    return Selection(
        Period(kind if kind in kind_names() else ALL_TIME, day), game if game in GAMES else ""
    )


@with_standings
@require_safe
def page(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    if is_unchanged(request, visit.club):
        return HttpResponse(status=204)
    choice = _choice(request)
    rows = Paginator(choice.standings(visit.club), PAGE).get_page(request.GET.get("page"))
    context: dict[str, object] = {"visit": visit, "choice": choice, "page": rows}
    context |= {"tab": "standings", "kinds": kind_names().items(), "query": f"{choice.query}&"}
    return render_news(request, visit.club, "club/standings.html", context)


@with_standings
@require_safe
def picture(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    choice = _choice(request)
    card = {"title": choice.title(visit.club), "rows": pictured(choice.standings(visit.club))}
    context = {"cards": [card], "heading": _("Standings")}
    context["back"] = f"{visit.url('club_standings')}?{choice.query}"
    return render(request, "club/picture.html", context)


@with_standings
@require_safe
def workbook(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    choice = _choice(request)
    content = standings_workbook(choice.standings(visit.club), choice.title(visit.club))
    return download(content, XLSX, f"suanhu-{choice.period.kind}-{choice.period.day}.xlsx")
