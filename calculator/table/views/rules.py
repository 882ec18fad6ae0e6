"""Changing a table's game or house rules, and when it pays."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from calculator.digest import digest
from calculator.models import Table, TrailNote
from calculator.scoring.house.game_rules import game_rules
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.house.memory import own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.scoring.records.as_json import exact
from calculator.table import play, trail
from calculator.table.access import scoring
from calculator.table.creation import house_of
from calculator.table.in_a_club.rights import refuse_in_a_tournament
from calculator.table.sender import item_of, report_errors
from calculator.table.visit import Visit
from calculator.table.writing import check_open, locked
from calculator.web.confirmation import NotSaved
from rules.core.game import Game


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    refuse_in_a_tournament(visit)
    table, error = visit.table, play.mid_hand(visit.table)
    sent = request.POST if request.method == "POST" else request.GET
    chosen = game_rules(sent, table.game, lambda game: _rules_for(request, table, game))
    saving = request.method == "POST" and chosen.is_entered
    if saving and chosen.form.is_valid():
        with locked(table) as table:
            if not (error := _change_rules(table, chosen.form.house, sent.get("seen"))):
                return redirect(visit.url())
    report_errors(request, chosen.form)
    if item_of(request):
        raise NotSaved(error)
    context = {
        "visit": visit,
        "error": error,
        "kept": chosen.kept,
        "posted": saving,
        "seen": _rules_seen(table),
        "here": visit.url("table_rules"),
    }
    return render_live(request, "table/rules.html", rows_context(chosen.form) | context)


def _rules_for(request: HttpRequest, table: Table, game: Game) -> QueryDict:
    """Those that this table last played the game by, or else this phone's own."""
    known = (table.club.rules if table.club else {}) | table.earlier_rules
    known |= {table.variant: table.options}
    if game.id not in known:
        return own_rules(request, game)
    return QueryDict(urlencode(House(game, USUAL_SEATS, known[game.id]).fields))


def _rules_seen(table: Table) -> str:
    return digest(table.variant, table.options)[:8]


def _change_rules(table: Table, house: House, seen: str | None) -> str:
    """Why not, if they cannot be changed."""
    check_open(table)
    if (table.variant, table.options) == (house.game.id, exact(house.chosen)):
        return ""
    if seen != _rules_seen(table):
        text = _("Another phone has just changed this to: %(rules)s. Check, and save again.")
        return text % {"rules": trail.rules_text(house_of(table))}
    if why := play.mid_hand(table):
        return why
    if house.game is not table.game or not house.options.side_stakes:
        table.side_stakes = {}
    table.earlier_rules[table.variant] = table.options
    table.variant, table.options, table.round = house.game.id, exact(house.chosen), table.round + 1
    trail.note(table, TrailNote.RULES, variant=table.variant, options=table.options)
    return ""


@scoring
@require_POST
def paying(request: HttpRequest, visit: Visit) -> HttpResponse:
    """当场结清, from the next hand on. What is owed for earlier hands stays owed."""
    with locked(visit.table) as table:
        check_open(table)
        if (at_once := request.POST.get("at_once") == "1") != table.pays_at_once:
            trail.note(table, TrailNote.PAYING, at_once=at_once)
            table.pays_at_once = at_once
    return redirect(visit.url())
