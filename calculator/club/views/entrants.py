"""One player of a tournament: their rounds, a penalty, a substitute, a seat, and withdrawing."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from calculator.club.access import for_referees, for_the_owner, locked_club, with_standings
from calculator.club.core.visit import ClubVisit
from calculator.club.tournaments import entering, substitutes
from calculator.club.tournaments.forms import PenaltyForm
from calculator.club.tournaments.schedule import entrants_at
from calculator.club.tournaments.standings import standings
from calculator.club.views.tournaments import tournament_of
from calculator.digest import digest
from calculator.models import Entrant
from calculator.models.keys import new_key
from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.web.confirmation import Confirmation, NotSaved

MOST_PENALTIES = 50  # for one player


def _entrant(visit: ClubVisit, id: str, number: int) -> Entrant:
    return get_object_or_404(tournament_of(visit, id).entrants, number=number)


@with_standings
@require_safe
def entrant(request: HttpRequest, visit: ClubVisit, id: str, number: int) -> HttpResponse:
    return _page(request, visit, _entrant(visit, id, number))


def _page(
    request: HttpRequest, visit: ClubVisit, entrant: Entrant, error: str = ""
) -> HttpResponse:
    tournament = entrant.tournament
    row = next(row for row in standings(tournament) if row.entrant == entrant)
    seated = tournament.tables.filter(is_set_aside=False)
    theirs = (
        x for x in seated if entrant.number in x.entrants and entrant.number in entrants_at(x)
    )
    tables = {table.tournament_round: table for table in theirs}
    rounds = [
        {
            "number": round,
            "table": (table := tables.get(round)),
            "url": visit.table_url(table.pk) if table else "",
            "total": row.by_round.get(round),
            "substitute": entrant.substitutes.get(str(round)),
        }
        for round in range(1, tournament.rounds + 1)
        if round <= tournament.round or str(round) in entrant.substitutes
    ]
    context = {"visit": visit, "tournament": tournament, "row": row, "rounds": rounds}
    context |= {"open_rounds": substitutes.open_rounds(entrant), "attempt": new_key()}
    context["with_room"] = entering.tables_with_room(entrant) if visit.owns else ()
    context |= {"penalties": entrant.penalties.order_by("pk"), "error": error, "sent": request.POST}
    return render(request, "club/tournaments/entrant.html", context, status=422 if error else 200)


@for_referees
@require_POST
def penalise(request: HttpRequest, visit: ClubVisit, id: str, number: int) -> HttpResponse:
    form = PenaltyForm(request.POST)
    if "lift" not in request.POST and not form.is_valid():
        error = " ".join(str(errors[0]) for errors in form.errors.values())
        return _page(request, visit, _entrant(visit, id, number), error)
    with locked_club(visit.club):
        penalties = (found := _entrant(visit, id, number)).penalties
        if "lift" in request.POST:
            for penalty in (x for x in penalties.all() if str(x.pk) == request.POST["lift"]):
                title, accept = _("Lift this penalty?"), _("Lift it")
                Confirmation(
                    title, accept, f"−{penalty.points} {penalty.reason}", decline=_("Never mind")
                ).require(request)
                penalty.delete()
        elif penalties.count() < MOST_PENALTIES:
            attempt = digest(request.POST.get("attempt") or new_key(), found.pk, form.cleaned_data)
            penalties.get_or_create(attempt=attempt, defaults=form.cleaned_data)
        else:
            raise NotSaved(
                _("One player can have %(most)s penalties.") % {"most": MOST_PENALTIES}, 422
            )
    return redirect(visit.url("tournament_entrant", id, number))


@for_the_owner
@require_POST
def change(request: HttpRequest, visit: ClubVisit, id: str, number: int) -> HttpResponse:
    try:
        with locked_club(visit.club):
            _change(request, _entrant(visit, id, number))
    except NotSaved as refused:
        return _page(request, visit, _entrant(visit, id, number), refused.text)
    return redirect(visit.url("tournament_entrant", id, number))


def _change(request: HttpRequest, entrant: Entrant) -> None:
    if request.POST.get("withdrawn") == "1":
        entering.withdraw(entrant)
    elif "withdrawn" in request.POST:
        entrant.withdrawn = False
        entrant.save()
    elif "sit_at" in request.POST:
        _sit_down(entrant, request.POST["sit_at"])
    else:
        _substitute(request, entrant)


def _sit_down(entrant: Entrant, id: str) -> None:
    with_room = {str(table.pk): table for table in entering.tables_with_room(entrant)}
    if id in with_room:
        entering.sit_down(entrant, with_room[id])
    elif not entering.table_of(entrant, entrant.tournament.round):  # or else it is a second tap
        raise NotSaved(_("That table has begun, or is full. They play from the next round."))


def _substitute(request: HttpRequest, entrant: Entrant) -> None:
    rounds = {str(round): round for round in range(1, entrant.tournament.rounds + 1)}
    name = read_text(request.POST.get("substitute", ""), LONGEST_NAME)
    if not name and "plays" not in request.POST:
        raise NotSaved(_("Type a name."))
    round = request.POST.get("plays") or request.POST.get("round", "")
    substitutes.substitute(entrant, rounds.get(round, 0), "" if "plays" in request.POST else name)
