"""Who is at a table: joining, changing seats, and leaving."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods

from calculator.ledger.commands import Command
from calculator.ledger.deciding.players import players_seen
from calculator.ledger.rights import Action
from calculator.scoring.wording import SEATS
from calculator.table import recents
from calculator.table.access import needs
from calculator.table.phrases.denials import hand_in_play
from calculator.table.sending import Sent, give_from_a_page, is_a_command, require_valid
from calculator.table.setup.players_form import PlayersForm
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved


def read_players(sent: Sent) -> Command:
    require_valid(form := PlayersForm(sent.visit.state, sent.args))
    return form.command


@needs(Action.SEAT)
@require_http_methods(["GET", "HEAD", "POST"])
def players(
    request: HttpRequest, visit: Visit, template: str = "table/players.html"
) -> HttpResponse:
    state, waits = visit.state, "vacant" in request.GET
    if waits and (state.can_play or state.closed):  # another phone has seen to the empty seat
        return redirect(visit.url("table_hand"))
    form = PlayersForm(state, request.POST or QueryDict(urlencode(PlayersForm.blank(state))))
    status = 200
    if is_a_command(request) and form.is_valid():
        try:
            return give_from_a_page(request, visit, read_players)
        except NotSaved as refused:
            form.add_error(None, refused.text)
            status = refused.status
    turn = state.turn.at(state.seats)
    context = {
        "visit": visit,
        "form": form,
        "seats": list(zip(SEATS, form.seat_fields, strict=True)),
        "empty_seats": tuple(SEATS[n] for n, player in enumerate(state.seats) if player is None),
        "newcomer": next((row for row in form.rows if not row["was"] and None in state.seats), {}),
        "dealer": state.names(state.seats)[turn["dealer"]] or "–",
        "streak": turn["streak"] if state.game.streak else None,
        "in_play": request.method != "POST" and state.taps and hand_in_play(),
        "expected": players_seen(state),
        "used_names": recents.used_names(request),
        "then": request.GET.get("then") or request.POST.get("then", ""),
        "waits": waits,
    }
    return render(request, template, context, status=status)
