"""What an entry at a table is for: a new hand, a forgotten one or a correction.

It travels in the entry's own fields, with the seating and rules that the phone is showing, so
that a change made on another phone meanwhile never alters what is being entered.
"""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.http import Http404, QueryDict

from calculator.hand.games import FORMS
from calculator.house.forms import HouseForm
from calculator.house.house import House
from calculator.links import VERSION, Fields
from calculator.models import Revision, Table
from calculator.models.ledger import ENTRY_ID
from calculator.models.table import new_key
from calculator.table import play
from calculator.table.ledger import Item, Ledger, record_of, settlement_of
from calculator.table.opening import house_of
from calculator.table.requests import read_seating
from calculator.table.turns import Turn, turn_before, turn_of
from rules import Refusal
from rules.games import GAMES

ID = rf"\A{ENTRY_ID}\Z"


@dataclass(frozen=True)
class Draft:
    house: House
    seating: list[int]
    id: str
    replaces: int = 0
    before: str = ""
    # The table as the phone found it.
    round: int = 0
    setup: str = ""
    since: int = 0

    @property
    def is_new_hand(self) -> bool:
        return not self.replaces and not self.before

    @property
    def fields(self) -> Fields:
        named = ("id", "replaces", "before", "round", "setup", "since")
        own = [(name, str(getattr(self, name))) for name in named if getattr(self, name)]
        return [("game", self.house.game.id), ("seating", "".join(map(str, self.seating))), *own]

    def query(self, entry: Fields) -> QueryDict:
        return QueryDict(urlencode([("v", VERSION), *self.house.fields, *self.fields, *entry]))


class DraftForm(forms.Form):
    game = forms.ChoiceField(choices=[(id, id) for id in GAMES])
    seating = forms.RegexField(r"\A[0-7]{2,4}\Z")
    id = forms.RegexField(ID)
    before = forms.RegexField(ID, required=False)
    setup = forms.CharField(required=False)
    replaces = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    round = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    since = forms.IntegerField(min_value=0, max_value=10**9, required=False)


def read_draft(table: Table, query: QueryDict) -> Draft:
    form = DraftForm(query)
    if not form.is_valid():
        raise BadRequest("not a draft")
    given = {name: value for name, value in form.cleaned_data.items() if value}
    rules = HouseForm(GAMES[given.pop("game")], query)
    try:
        seating = read_seating(table, list(map(int, given.pop("seating"))))
    except Refusal:
        raise BadRequest("not this table's players") from None
    if not rules.is_valid() or rules.house.seats != len(seating):
        raise BadRequest("not a draft's rules")
    return Draft(rules.house, seating, **given)


def new_draft(table: Table) -> Draft:
    found = {"round": table.round, "since": table.version}
    return Draft(
        house_of(table),
        table.seating,
        new_key()[:12],
        setup=play.setup_of(table),
        before="",
        **found,
    )


def opening_query(table: Table, asked: QueryDict) -> QueryDict:
    """The entry that `?correct=ID`, `?before=ID` or no query at all opens."""
    if id := asked.get("correct") or asked.get("before"):
        if not (item := Ledger(table).item(id)):
            raise Http404
        return _correction(table, item) if "correct" in asked else _forgotten(table, item)
    draft = new_draft(table)
    events = play.events_of(table, play.rows_in_play(table))
    return draft.query(_turn_fields(draft, turn_of(table)) + [("e", x.token) for x in events])


def draft_beside(table: Table, revision: Revision) -> Draft:
    """Under the seating and rules of a saved hand."""
    draft = new_draft(table)
    if revision.kind != Revision.HAND:
        return replace(
            draft, seating=revision.seating, house=replace(draft.house, seats=len(revision.seating))
        )
    house = House(
        GAMES[revision.record["variant"]], len(revision.seating), revision.record["options"]
    )
    return replace(draft, house=house, seating=revision.seating)


def _correction(table: Table, item: Item) -> QueryDict:
    saved = item.last_standing
    draft = replace(draft_beside(table, saved), id=item.id, replaces=item.current.number)
    if saved.kind != Revision.HAND:
        return draft.query(_turn_fields(draft, turn_before(table, saved.entry.position)))
    return draft.query(FORMS[draft.house.game.id].entry_of(record_of(saved), settlement_of(saved)))


def _forgotten(table: Table, item: Item) -> QueryDict:
    draft = replace(draft_beside(table, item.last_standing), before=item.id)
    return draft.query(_turn_fields(draft, turn_before(table, item.current.entry.position)))


def _turn_fields(draft: Draft, turn: Turn) -> Fields:
    return FORMS[draft.house.game.id].turn_fields(**turn.at(draft.seating))
