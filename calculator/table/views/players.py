"""Who is at a table: joining, changing seats, and leaving."""

from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_http_methods, require_POST

from calculator.scoring.wording import SEATS
from calculator.table import play, recents
from calculator.table.access import scoring
from calculator.table.forms import PlayersForm
from calculator.table.in_a_club.rights import check_corrected_names, refuse_in_a_tournament
from calculator.table.players import change_players, let_leave, players_seen
from calculator.table.sender import item_of, report_errors
from calculator.table.turns import turn_of
from calculator.table.visit import Visit
from calculator.table.writing import check_open, locked
from calculator.web.confirmation import NotSaved


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def players(request: HttpRequest, visit: Visit) -> HttpResponse:
    refuse_in_a_tournament(visit)
    if request.method == "POST":
        return _save(request, visit)
    blank = QueryDict(urlencode(PlayersForm.blank(visit.table)))
    return _render(request, visit, PlayersForm(visit.table, blank))


@scoring
@require_POST
def leave(request: HttpRequest, visit: Visit, player: int) -> HttpResponse:
    """Its button is in the players' form, so whatever else was changed there is saved with it."""
    refuse_in_a_tournament(visit)
    if player not in visit.table.present:
        raise Http404
    return _save(request, visit, leaver=player)


def _save(request: HttpRequest, visit: Visit, leaver: int | None = None) -> HttpResponse:
    form = PlayersForm(visit.table, request.POST)
    has_form = leaver is None or "seen" in request.POST
    check_open(visit.table)
    if has_form and not form.is_valid():
        report_errors(request, form)
        return _render(request, visit, form)
    try:
        with locked(visit.table) as table:
            check_open(table)
            if has_form:
                change_players(request, table, form)
                check_corrected_names(visit, table)
            if leaver in table.present and leaver is not None:
                let_leave(request, table, leaver)
    except NotSaved as refused:
        if item_of(request) or not has_form:
            raise
        form.add_error(None, refused.text)
        return _render(request, visit, form)
    wants_hand = request.POST.get("then") == "hand" and leaver is None
    return redirect(visit.url("table_hand" if wants_hand else "table"))


def _render(request: HttpRequest, visit: Visit, form: PlayersForm) -> HttpResponse:
    table = visit.table
    turn = turn_of(table).at(table.seating)
    context = {
        "visit": visit,
        "table": table,
        "form": form,
        "seats": list(zip(SEATS, form.seat_fields, strict=True)),
        "dealer": table.players[table.seating[turn["dealer"]]],
        "streak": turn["streak"] if table.game.streak else None,
        "in_play": request.method != "POST" and play.mid_hand(table),
        "seen": players_seen(table),
        "used_names": recents.used_names(request),
        "then": request.GET.get("then") or request.POST.get("then", ""),
    }
    return render(request, "table/players.html", context)
