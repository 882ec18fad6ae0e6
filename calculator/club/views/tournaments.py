"""比赛: the list, a new one, and its live pages."""

from typing import Any

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.views.decorators.http import require_http_methods, require_safe

from calculator.club.access import for_members, for_the_owner, locked_club, with_standings
from calculator.club.core.keys import TO_SHOW, staff_key
from calculator.club.core.visit import ClubVisit
from calculator.club.forms import must_agree
from calculator.club.live import is_unchanged, render_news
from calculator.club.tonight import with_counts
from calculator.club.tournaments import export, schedule
from calculator.club.tournaments.forms import TournamentForm
from calculator.club.tournaments.standings import standings
from calculator.digest import digest
from calculator.models import Table, Tournament
from calculator.models.table import new_id
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.house.rows import rows_context
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.records.as_json import exact
from calculator.scoring.wording import SEATS, first_words
from calculator.sheets.writing.excel import XLSX
from calculator.web.limits import takes_a_list
from calculator.web.responses import download
from rules import Refusal
from rules.games import GAMES

LISTED = 100


def tournament_of(visit: ClubVisit, id: str) -> Tournament:
    return get_object_or_404(visit.club.tournaments, client_id=id)


@for_members
@require_safe
def tournaments(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    page = Paginator(visit.club.tournaments.order_by("-pk"), LISTED).get_page(
        request.GET.get("page")
    )
    context = {"visit": visit, "tab": "tournaments", "page": page, "here": request.path}
    return render(request, "club/tournaments/list.html", context)


@takes_a_list
@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def new(request: HttpRequest, visit: ClubVisit) -> HttpResponse:
    """A list that had to be tidied is shown as it was read, before anything is made of it."""
    usual = {"rounds": 4, "hands": 8, "seating": Tournament.MIXED, "variant": visit.club.variant}
    form = TournamentForm(request.POST or None, initial=usual)
    attempt = request.POST.get("attempt") or new_id()
    game = GAMES.get(request.POST.get("variant", ""))
    rules = HouseForm(game, request.POST) if game and must_agree(visit.club, game) else None
    is_agreed = not rules or (request.POST.get("agreed") == rules.game.id and rules.is_valid())
    if form.is_valid() and form.pasted.is_plain and is_agreed:
        try:
            with locked_club(visit.club) as club:
                if rules:
                    club.rules.setdefault(rules.game.id, exact(rules.house.chosen))
                    club.save()
                plan = form.plan(club.variant)
                made, _is_new = schedule.make(club, digest(attempt, plan)[:12], plan)
            return redirect(visit.url("tournament", made.client_id))
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
    context: dict[str, object] = {"visit": visit, "form": form, "attempt": attempt}
    context["pasted"] = form.pasted if form.is_bound and "players" in form.cleaned_data else None
    if rules:
        rows = rows_context(rules)
        context |= {name: rows.get(name) for name in ("game", "house", "agreed_first", "list_card")}
        context["rules"] = rules
    return render(request, "club/tournaments/new.html", context)


def round_context(tournament: Tournament) -> dict[str, Any]:
    tables = list(with_counts(schedule.tables_of(tournament, tournament.round)))
    playing = sum(not table.closed for table in tables)
    return {
        "tournament": tournament,
        "seated": tables,
        "playing": playing,
        "disputes": schedule.open_disputes(tournament),
        "is_over": tournament.round == tournament.rounds and not playing,
    }


def _round(visit: ClubVisit, tournament: Tournament) -> dict[str, Any]:
    context = round_context(tournament)
    tables = context["seated"]
    seated = {number for table in tables for number in schedule.entrants_at(table)}
    resting = (
        x for x in schedule.playing_in(tournament, tournament.round) if x.number not in seated
    )
    return context | {
        "visit": visit,
        "house": House(GAMES[tournament.variant], USUAL_SEATS, tournament.options),
        "seed": tournament.seeds[-1] if tables else tournament.seed,
        "tables": [_table(visit, table) for table in tables],
        "resting": [entrant.name for entrant in resting if tables],
        "can_seat_again": schedule.can_be_seated_again(tables),
    }


def _table(visit: ClubVisit, table: Table) -> dict[str, Any]:
    state = table.state
    seats = [
        (wind, state.players[x], state.total(x))
        for wind, x in zip(SEATS, state.seating, strict=False)
    ]
    return {"table": table, "url": visit.table_url(table.pk), "seats": seats}


def _members_page(request: HttpRequest, visit: ClubVisit, id: str) -> str:
    """A QR code for the players. Only the owner's link may show the members'."""
    if visit.referees and not visit.owns:
        return ""
    return qr_code(
        absolute(request, ClubVisit(visit.club, visit.club.watch_key).url("tournament", id))
    )


@for_members
@require_safe
def tournament(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    if is_unchanged(request, visit.club):
        return HttpResponse(status=204)
    found = tournament_of(visit, id)
    context = _round(visit, found) | {"tab": "tournaments"}
    context["standings"] = standings(found) if visit.sees_standings else None
    context["screen_url"] = reverse("screen", args=[staff_key(visit.key, found.pk, TO_SHOW)])
    return render_news(request, visit.club, "club/tournaments/page.html", context)


@for_members
@require_safe
def seating(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    context = _round(visit, tournament_of(visit, id)) | {
        "qr_code": _members_page(request, visit, id)
    }
    return render(request, "club/tournaments/seating.html", context | {"winds": SEATS})


@with_standings
@require_safe
def workbook(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    found = tournament_of(visit, id)
    return download(export.workbook(found), XLSX, f"{found.name}.xlsx")
