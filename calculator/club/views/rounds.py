"""The owner's buttons on a tournament's page."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from calculator.club.access import for_the_owner, locked_club
from calculator.club.core.visit import ClubVisit
from calculator.club.suggestions import likely_names
from calculator.club.tournaments import entering, schedule
from calculator.club.tournaments.forms import ChangesForm
from calculator.club.views.tournaments import tournament_of
from calculator.ledger.commands import Close
from calculator.ledger.events import JoinedByCode
from calculator.ledger.rights import Role
from calculator.ledger.stored import kind_of
from calculator.models import Tournament
from calculator.scoring.wording import first_words, listed, words
from calculator.table.phrases.entries import table_name
from calculator.table.storage import store
from calculator.web.confirmation import Confirmation
from calculator.web.limits import spend
from rules import Refusal


@for_the_owner
@require_POST
def seat_next(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    """The button names its round, so that two taps seat one."""
    with locked_club(visit.club):
        tournament = tournament_of(visit, id)
        round = tournament.round + 1
        if request.POST.get("round") == str(round) and round <= tournament.rounds:
            schedule.check_finished(tournament, round)
            _ask_about_disputes(request, tournament)
            schedule.seat_round(tournament, round)
            spend(request, "tables")
    return redirect(visit.url("tournament", id))


def _ask_about_disputes(request: HttpRequest, tournament: Tournament) -> None:
    waiting = schedule.open_disputes(tournament)
    if waiting and tournament.seating == Tournament.BY_STANDING:
        text = _("Disputes still open: %(count)s. A ruling will change no seat.")
        title, accept = _("Seat the round now?"), _("Seat it")
        Confirmation(title, accept, text % {"count": waiting}, decline=_("Not yet")).require(
            request
        )


@for_the_owner
@require_POST
def seat_again(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    """The button names the seating that it was under, so that two taps seat once."""
    with locked_club(visit.club):
        tournament = tournament_of(visit, id)
        if (
            tournament.seeds
            and request.POST.get("seated") == f"{tournament.round} {tournament.seeds[-1]}"
        ):
            schedule.check_not_begun(tournament)
            _seating_again(tournament).require(request)
            schedule.seat_again(tournament)
            spend(request, "tables")
    return redirect(visit.url("tournament", id))


def _seating_again(tournament: Tournament) -> Confirmation:
    said = [_("Everyone gets a new table, and scans its code. Be sure that no table has begun.")]
    tables = schedule.tables_of(tournament, tournament.round)
    if joined := [x for x in tables if x.state.taps or x.log.filter(kind=kind_of(JoinedByCode()))]:
        text = _(
            "Phones have joined at %(tables)s. A hand that they still send goes to the referee."
        )
        said.append(text % {"tables": listed(map(table_name, joined))})
    title, accept = _("Seat this round again?"), _("Seat it again")
    return Confirmation(title, accept, "\n".join(said), decline=_("Never mind"))


@for_the_owner
@require_http_methods(["GET", "HEAD", "POST"])
def changes(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    """A latecomer, and more or fewer rounds."""
    found = tournament_of(visit, id)
    form = ChangesForm(request.POST or None, initial={"rounds": found.rounds})
    if form.is_valid():
        try:
            with locked_club(visit.club):
                return redirect(_change(request, visit, tournament_of(visit, id), form))
        except Refusal as refusal:
            form.add_error(None, first_words(refusal))
        except schedule.NotNow as not_now:
            form.add_error(None, words(not_now.message))
    context = {"visit": visit, "tournament": found, "form": form}
    context["members"] = likely_names(visit.club)
    return render(request, "club/tournaments/changes.html", context)


def _change(
    request: HttpRequest, visit: ClubVisit, tournament: Tournament, form: ChangesForm
) -> str:
    """Gives the page to show next."""
    name, rounds = form.cleaned_data["latecomer"], form.cleaned_data["rounds"]
    if request.POST.get("was") != str(rounds):  # or it would undo another phone's change
        schedule.set_rounds(tournament, rounds)
    if name:
        (entrant,) = entering.join(tournament, [name])
        return visit.url("tournament_entrant", tournament.client_id, entrant.number)
    return visit.url("tournament", tournament.client_id)


@for_the_owner
@require_POST
def close_table(request: HttpRequest, visit: ClubVisit, id: str, table: int) -> HttpResponse:
    with locked_club(visit.club):
        slow = get_object_or_404(tournament_of(visit, id).tables, pk=table)
        if not slow.closed:
            text = _("Hands that it will not play: %(count)s. Its totals count as they stand.")
            text %= {"count": slow.hands_left}
            text += (
                "\n" + _("The sets of its hand in play are not paid.") if slow.state.taps else ""
            )
            title = _("Close table %(number)s?") % {"number": slow.number}
            Confirmation(title, _("Close it anyway"), text, decline=_("Not yet")).require(request)
        store.carry_out(slow, store.by(Role.OWNER), Close(abandons=True))
    return redirect(visit.url("tournament", id))


@for_the_owner
@require_POST
def delete(request: HttpRequest, visit: ClubVisit, id: str) -> HttpResponse:
    with locked_club(visit.club) as club:
        if tournament := club.tournaments.filter(client_id=id).first():
            text = _("Its standings and penalties go. Hands that were played stay in the club.")
            Confirmation(
                _("Delete this tournament?"), _("Delete it"), text, decline=_("Never mind")
            ).require(request)
            schedule.delete(tournament)
    return redirect(visit.url("tournaments"))
