"""Changing a table's game or house rules."""

from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, QueryDict
from django.views.decorators.http import require_http_methods

from calculator.ledger.commands import Command, SetRules
from calculator.ledger.deciding.evening import rules_seen
from calculator.ledger.rights import Action
from calculator.scoring.house.game_rules import GameRules, game_rules
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.house.memory import own_rules
from calculator.scoring.house.rows import rows_context
from calculator.scoring.live import render_live
from calculator.table.access import needs
from calculator.table.phrases.denials import hand_in_play
from calculator.table.sending import Sent, give_from_a_page, is_a_command, require_valid
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved
from rules.core.game import Game


def read_rules(sent: Sent) -> Command:
    if not (chosen := _chosen(sent)).is_entered:
        raise BadRequest("no rules were sent")
    require_valid(form := chosen.form)
    return SetRules(sent.args.get("expected", ""), form.game.id, dict(form.house.chosen))


@needs(Action.SET_RULES)
@require_http_methods(["GET", "HEAD", "POST"])
def rules(request: HttpRequest, visit: Visit) -> HttpResponse:
    chosen = _chosen(Sent(request, visit, request.POST or request.GET))
    saving = is_a_command(request) and chosen.is_entered
    error = hand_in_play() if visit.state.taps else ""
    if saving and chosen.form.is_valid():
        try:
            return give_from_a_page(request, visit, read_rules)
        except NotSaved as refused:
            error = refused.text
    context = {
        "visit": visit,
        "error": error,
        "kept": chosen.kept,
        "posted": saving,
        "then": (request.POST or request.GET).get("then", ""),
        "expected": rules_seen(visit.state),
        "here": visit.url("table_rules"),
    }
    return render_live(request, "table/rules.html", rows_context(chosen.form) | context)


def _chosen(sent: Sent) -> GameRules:
    state, club = sent.visit.state, sent.visit.table.club
    known = (club.rules if club else {}) | state.earlier_rules | {state.variant: state.options}

    def last_played(game: Game) -> QueryDict:
        if game.id not in known:
            return own_rules(sent.request, game)
        return QueryDict(urlencode(House(game, USUAL_SEATS, known[game.id]).fields))

    return game_rules(sent.args, state.game, last_played)
