"""How an evening changes: its players, seats, game and rules, and its end."""

import re
from dataclasses import asdict
from decimal import Decimal
from urllib.parse import urlencode

from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from calculator.house.forms import HouseForm
from calculator.house.house import House
from calculator.house.memory import own_rules
from calculator.house.rows import rows_context
from calculator.live import render_live
from calculator.models import Table
from calculator.models.table import new_key
from calculator.problems import problem
from calculator.records.as_json import exact
from calculator.table import play, recents, telling
from calculator.table.access import Visit, keep_private, scoring, visit_of
from calculator.table.forms import PlayersForm
from calculator.table.ledger import Ledger
from calculator.table.opening import digest, house_of
from calculator.table.saving import Doubt, ask
from calculator.table.transfers import Transfer
from calculator.table.turns import turn_of
from calculator.table.writing import Change, check_open, locked, write
from calculator.wording import SEATS, listed, words
from rules.games import GAMES


def _mid_hand(table: Table) -> str:
    """Why the table cannot be changed or closed just now, if it cannot."""
    if any(not row.undone for row in play.rows_in_play(table)):
        return _("A hand is in play. Save it, or undo its sets, and then make this change.")
    return ""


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
        "streak": turn["streak"] if "streak" in table.game.record.model_fields else None,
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
    elif form.seating != table.seating and (why := _mid_hand(table)):
        form.add_error(None, why)
    else:
        table.round += form.seating != table.seating
        table.turn = asdict(form.turn(table))
        table.players, table.seating = wanted
    return not form.errors


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, error = visit.table, ""
    sent = request.POST if request.method == "POST" else request.GET
    game = GAMES.get(sent.get("switch") or sent.get("game", "")) or table.game
    fresh = "switch" in sent or "v" not in sent
    present = (
        QueryDict(urlencode(house_of(table).fields))
        if game is table.game
        else own_rules(request, game)
    )
    form = HouseForm(game, present if fresh else sent)
    if request.method == "POST" and not fresh and form.is_valid():
        with locked(table) as table:
            if not (error := _change_rules(table, form.house, sent.get("seen"))):
                return redirect(visit.url())
    context = {
        "visit": visit,
        "error": error,
        "seen": _rules_seen(table),
        "here": visit.url("table_rules"),
    }
    return render_live(request, "table/rules.html", rows_context(form) | context)


def _rules_seen(table: Table) -> str:
    return digest(table.variant, table.options)[:8]


def _change_rules(table: Table, house: House, seen: str | None) -> str:
    """Why not, if they cannot be changed."""
    check_open(table)
    if (table.variant, table.options) == (house.game.id, exact(house.chosen)):
        return ""
    if seen != _rules_seen(table):
        now = listed(
            map(words, [table.game.name, *(rule for rule, _differs in house_of(table).summary)])
        )
        return _("Another phone has just changed this to: %(rules)s. Check, and save again.") % {
            "rules": now
        }
    if why := _mid_hand(table):
        return why
    table.variant, table.options, table.round = house.game.id, exact(house.chosen), table.round + 1
    return ""


@scoring
@require_POST
def leave(request: HttpRequest, visit: Visit, player: int) -> HttpResponse:
    """Note what a player pays or is paid on leaving, so that the last transfers leave them out."""
    with locked(visit.table) as table:
        check_open(table)
        if player >= len(table.players):
            raise Http404
        stands = player in table.seating and len(table.seating) > 2
        if stands and (why := _mid_hand(table)):
            return problem(request, 409, why, back=visit.url())
        own = [x for x in Ledger(table).transfers if player in (x.payer, x.payee)]
        text = "\n".join(telling.transfer_text(table, x) for x in own) or _("Nobody pays anything.")
        title = _("%(name)s settles up and leaves") % {"name": table.players[player]}
        doubt = Doubt(title, _("It is paid"), text)
        if not doubt.is_confirmed(request) and (own or stands):
            return ask(request, visit, doubt)
        if own:
            write(table, Change(new_key()[:12], {"payment": _payment(table, own)}))
        if stands:
            table.seating, table.round = [x for x in table.seating if x != player], table.round + 1
    return redirect(visit.url())


def _payment(table: Table, transfers: list[Transfer]) -> list[Decimal]:
    """By player, what the payment takes off their debt."""
    figures = [Decimal(0)] * len(table.players)
    for payer, payee, amount in transfers:
        figures[payer] += amount
        figures[payee] -= amount
    return figures


@scoring
@require_POST
def close(request: HttpRequest, visit: Visit) -> HttpResponse:
    with locked(visit.table) as table:
        if "reopen" not in request.POST and (why := _mid_hand(table)):
            return problem(request, 409, why, back=visit.url())
        table.closed = "reopen" not in request.POST
    return redirect(visit.url())


@csrf_exempt
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    """The question carries the new key, so that a second tap, whose old key is dead, finds it."""
    if done := visit_of(request.POST.get("new_key", "")):
        return keep_private(redirect(done.url() + "#invite"))
    return _replace_link(request, key)


@scoring
@require_POST
def _replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    text = _(
        "The present scoring link stops working on every phone. Send the new one to the players."
    )
    doubt = Doubt(
        _("Replace the scoring link?"), _("Replace it"), text, answer=("new_key", new_key())
    )
    key = request.POST.get("new_key", "")
    if not doubt.is_confirmed(request) or not re.fullmatch("[0-9a-f]{32}", key):
        return ask(request, visit, doubt)
    with locked(visit.table) as table:
        table.key = key
    return redirect(Visit(table, key).url() + "#invite")


@scoring
@require_POST
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    if not recents.opened_here(request, visit.table):
        text = _("Only the phone that opened this table can delete it.")
        return problem(request, 403, text, back=visit.url())
    text = _(
        "Every hand goes, for everyone, and cannot be brought back. Export it first if in doubt."
    )
    doubt = Doubt(_("Delete this table?"), _("Delete it"), text)
    if not doubt.is_confirmed(request):
        return ask(request, visit, doubt)
    visit.table.delete()
    return redirect("tables")
