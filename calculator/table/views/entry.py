"""Entering a hand at a table, with the calculator's own screens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from functools import cached_property
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods
from django_htmx.middleware import HtmxDetails

from calculator.hand.adding import AddEventForm
from calculator.hand.answer import answer
from calculator.hand.display import Display
from calculator.hand.entry import EntryForm
from calculator.hand.games import FORMS
from calculator.hand.views import render_entry
from calculator.links import link
from calculator.models import Revision, Table
from calculator.table import play
from calculator.table.access import Visit, scoring
from calculator.table.drafts import Draft, opening_query, read_draft
from calculator.table.opening import house_of
from calculator.table.requests import Json
from calculator.table.saving import Doubt, save
from calculator.table.turns import turn_of
from calculator.table.writing import Change
from calculator.wording import listed, seated, words
from rules.messages import Seat


@dataclass(frozen=True)
class TableDisplay(Display):
    visit: Visit
    draft: Draft

    frame = "table/entry.html"
    actions = "table/actions.html"
    shares = False

    @property
    def here(self) -> str:
        return self.visit.url("table_hand")

    @property
    def readings(self) -> list[dict[str, Any]]:
        """A table agreed on its rules before it began."""
        return []

    @cached_property
    def rules_link(self) -> str:
        return link("rulebook", self.form.game, [*self.form.house.fields, ("back", "there")])

    @property
    def house_link(self) -> str:
        return self.visit.url("table_rules")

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
        query = replace(draft, house=house).query(self.form.hand_fields)
        return "" if house.fields == draft.house.fields else f"{self.here}?{query.urlencode()}"


@scoring
@require_http_methods(["GET", "HEAD", "POST"])
def hand(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    query: QueryDict = request.POST if request.method == "POST" else request.GET
    if "v" not in query:
        if table.closed:
            return redirect(visit.url())
        query = opening_query(table, request.GET)
    draft = read_draft(table, query)
    with seated(table.names(draft.seating)):
        form = FORMS[draft.house.game.id](draft.house, query)
        display = TableDisplay(request, form, answer(form), visit, draft)
        if request.method == "POST" and display.settlement:
            return _save(request, visit, draft, form)
        adding = AddEventForm(form)
        if adding.has_changed() and adding.is_valid():
            return redirect(f"{display.here}?{draft.query(adding.hand_fields).urlencode()}")
        page = {} if HtmxDetails(request) else _page(table, draft)
        return render_entry(display, adding, {"visit": visit, "draft": draft, **page})


def _page(table: Table, draft: Draft) -> Json:
    counted = table.entries.filter(current__kind__in=(Revision.HAND, Revision.POINTS))
    if draft.is_new_hand:
        dealer = table.players[table.seating[turn_of(table).at(table.seating)["dealer"]]]
        return {"number": counted.count() + 1, "play": play.snapshot(table), "dealer": dealer}
    return {}


def _save(request: HttpRequest, visit: Visit, draft: Draft, form: EntryForm) -> HttpResponse:
    sent = {"record": _tidy(form.record()), "seating": draft.seating, "follows": True}
    change = Change(draft.id, sent, draft.replaces, draft.before, ends=draft.round)
    return save(request, visit, change, lambda table: _changed_meanwhile(table, draft, form))


def _tidy(record: Json) -> Json:
    """Without the fields that the form left empty."""
    parts = {x: record[x] for x in ("events", "wins") if x in record}
    return record | {
        name: [{field: x for field, x in part.items() if x is not None} for part in some]
        for name, some in parts.items()
    }


def _changed_meanwhile(table: Table, draft: Draft, form: EntryForm) -> Iterator[Doubt]:
    if not draft.is_new_hand:
        return
    # A hand saved meanwhile moves the dealer too, and is asked about by itself.
    saved = table.entries.filter(revisions__table_version__gt=draft.since, revisions__number=1)
    if (
        draft.setup != play.setup_of(table)
        and not saved.filter(current__kind=Revision.HAND).exists()
    ):
        text = _(
            "The seats, rules or dealer were changed after you began. Yours are as you saw them."
        )
        yield Doubt(_("The table has changed"), _("Save it as I entered it"), text)
    rows = play.rows_in_play(table) if draft.round == table.round else []
    mine = {part.id for event in form.events for part in (event, event.fourth) if part}
    if any((row.client_id in mine) == row.undone for row in rows):
        events = play.events_of(table, rows)
        noted = listed(f"{words(Seat(x.seat))} {x.describe(table.game)}" for x in events)
        text = _("The table now has: %(events)s.") % {"events": noted or _("nothing")}
        yield Doubt(_("Another phone has different sets"), _("Save it as I entered it"), text)
