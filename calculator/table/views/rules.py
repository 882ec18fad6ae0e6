"""Changing a table's game or house rules."""

from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from calculator.models import Table
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import House
from calculator.scoring.house.memory import own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import digest
from calculator.scoring.wording import listed, words
from calculator.table import play
from calculator.table.access import Visit, scoring
from calculator.table.creation import house_of
from calculator.table.writing import check_open, locked
from rules.games import GAMES


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    table, error = visit.table, play.mid_hand(visit.table)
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
    if why := play.mid_hand(table):
        return why
    if house.game is not table.game or not house.options.side_stakes:
        table.side_stakes = {}
    table.variant, table.options, table.round = house.game.id, exact(house.chosen), table.round + 1
    return ""
