"""Entering a hand at a table, with the calculator's own screens."""

from dataclasses import dataclass, replace
from decimal import Decimal
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.functional import cached_property
from django.views.decorators.http import require_http_methods

from calculator.models import Revision, Table
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.hand.display import Display
from calculator.scoring.hand.house_answers import as_played_in
from calculator.scoring.hand.views import adding_to, render_hand_form
from calculator.scoring.live import is_partial
from calculator.scoring.wording import seated
from calculator.table import play
from calculator.table.access import Visit, scoring
from calculator.table.creation import house_of
from calculator.table.drafts import Draft, initial_query, read_draft
from calculator.table.entered_hand import changed_meanwhile, entered_change
from calculator.table.requests import Json
from calculator.table.saving import save
from calculator.table.turns import turn_of
from calculator.table.writing import RefereeOnly


@dataclass(frozen=True)
class TableDisplay(Display):
    visit: Visit
    draft: Draft

    frame = "table/hand_form.html"
    actions = "table/actions.html"
    under_totals = "table/evening.html"
    at_a_table = True

    @property
    def here(self) -> str:
        return self.visit.url("table_hand")

    @property
    def readings(self) -> list[dict[str, Any]]:
        """A table agreed on its rules before it began."""
        return []

    @cached_property
    def rules_link(self) -> str:
        return self.form.house.rules_link

    @cached_property
    def dispute_link(self) -> str:
        hand = self.draft.query(self.form.hand_fields)
        return f"{self.visit.url('table_dispute')}?{hand.urlencode()}"

    @property
    def evening(self) -> list[Decimal]:
        """By seat, with the hand in play."""
        if not self.draft.is_new_hand or self.draft.round != self.visit.table.round:
            return []
        totals = self.visit.table.totals
        return [
            Decimal(totals.get(str(player), 0)) + (points or 0)
            for player, (_seat, _role, points) in zip(self.draft.seating, self.totals, strict=True)
        ]

    @property
    def under_present_rules(self) -> str:
        """For a hand that was saved under the wrong stake or house rules."""
        draft, present = self.draft, house_of(self.visit.table)
        if present.game is not draft.house.game or draft.is_new_hand:
            return ""
        house = replace(present, seats=draft.house.seats)
        query = replace(draft, house=house).query(as_played_in(house, self.form.hand_fields))
        return "" if house.fields == draft.house.fields else f"{self.here}?{query.urlencode()}"


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def hand(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    query: QueryDict = request.POST if request.method == "POST" else request.GET
    if "v" not in query:
        if table.closed:
            return redirect(visit.url())
        query = initial_query(table, request.GET)
    draft = read_draft(table, query)
    if (
        draft.replaces
        and not visit.referees
        and table.entries.filter(client_id=draft.id, ruled=True).exists()
    ):
        raise RefereeOnly
    with seated(table.names(draft.seating)):
        form = FORMS[draft.house.game.id](draft.house, query)
        display = TableDisplay(request, form, answer(form), visit, draft)
        if request.method == "POST" and display.settlement:
            change = entered_change(draft, form)
            return save(request, visit, change, lambda now: changed_meanwhile(now, draft, form))
        if (adding := adding_to(request, form)) and adding.has_changed() and adding.is_valid():
            return redirect(f"{display.here}?{draft.query(adding.hand_fields).urlencode()}")
        page = {} if is_partial(request) else _page(table, draft)
        return render_hand_form(display, adding, {"visit": visit, "draft": draft, **page})


def _page(table: Table, draft: Draft) -> Json:
    counted = table.entries.filter(current__kind__in=(Revision.HAND, Revision.POINTS))
    if draft.is_new_hand:
        dealer = table.players[table.seating[turn_of(table).at(table.seating)["dealer"]]]
        return {"number": counted.count() + 1, "play": play.snapshot(table), "dealer": dealer}
    return {}
