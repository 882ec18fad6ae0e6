"""Who is at a table: joining, changing seats, and leaving."""

from dataclasses import asdict
from decimal import Decimal
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from calculator.models import Table
from calculator.models.table import new_id
from calculator.scoring.typed import digest
from calculator.scoring.wording import SEATS, listed
from calculator.table import phrases, play
from calculator.table.access import Visit, scoring
from calculator.table.forms import PlayersForm
from calculator.table.ledger import Ledger
from calculator.table.saving import Confirmation, ask
from calculator.table.turns import turn_of
from calculator.table.writing import Change, check_open, locked, write
from calculator.web.problems import problem
from rules.core.transfers import Transfer


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def players(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, posted = visit.table, request.method == "POST"
    if posted:
        with locked(table) as table:
            form = PlayersForm(table, request.POST)
            if _change_players(table, form, request.POST.get("seen")):
                return redirect(visit.url())
    else:
        form = PlayersForm(table, QueryDict(urlencode(PlayersForm.blank(table))))
    turn = turn_of(table).at(table.seating)
    context = {
        "visit": visit,
        "table": table,
        "form": form,
        "seats": list(zip(SEATS, form.seat_fields, strict=True)),
        "dealer": table.players[table.seating[turn["dealer"]]],
        "streak": turn["streak"] if table.game.streak else None,
        "in_play": not posted and play.mid_hand(table),
        "seen": digest(table.players, table.seating),
    }
    return render(request, "table/players.html", context)


def _change_players(table: Table, form: PlayersForm, seen: str | None) -> bool:
    check_open(table)
    if not form.is_valid():
        return False
    wanted = (list(form.names.values()), form.seating)
    if seen != digest(table.players, table.seating) and wanted != (table.players, table.seating):
        names = {"names": listed(table.names(table.seating))}
        form.add_error(
            None,
            _("Another phone has just changed this; now seated: %(names)s. Check, and save again.")
            % names,
        )
    elif form.seating != table.seating and (why := play.mid_hand(table)):
        form.add_error(None, why)
    else:
        table.round += form.seating != table.seating
        table.turn = asdict(form.turn(table))
        table.players, table.seating = wanted
    return not form.errors


@scoring
@require_POST
def leave(request: HttpRequest, visit: Visit, player: int) -> HttpResponse:
    """Note what a player pays or is paid on leaving, so that the last transfers leave them out."""
    with locked(visit.table) as table:
        check_open(table)
        if player >= len(table.players):
            raise Http404
        stands = player in table.seating and len(table.seating) > 2
        if stands and (why := play.mid_hand(table)):
            return problem(request, 409, why, back=visit.url())
        own = [
            transfer
            for transfer in Ledger(table).transfers
            if player in (transfer.payer, transfer.payee)
        ]
        text = "\n".join(phrases.transfer_text(table, transfer) for transfer in own) or _(
            "Nobody pays anything."
        )
        title = _("%(name)s settles up and leaves") % {"name": table.players[player]}
        confirmation = Confirmation(title, _("It is paid"), text)
        if not confirmation.is_confirmed(request) and (own or stands):
            return ask(request, visit, confirmation)
        if own:
            write(table, Change(new_id(), {"payment": _payment(table, own)}))
        if stands:
            table.seating, table.round = (
                [other for other in table.seating if other != player],
                table.round + 1,
            )
    return redirect(visit.url())


def _payment(table: Table, transfers: list[Transfer]) -> list[Decimal]:
    """By player, what the payment takes off their debt."""
    figures = [Decimal(0)] * len(table.players)
    for payer, payee, amount in transfers:
        figures[payer] += amount
        figures[payee] -= amount
    return figures
