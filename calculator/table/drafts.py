"""What an entry at a table is for: a new hand, a forgotten one or a correction.

It travels in the entry's own fields, with the seating and rules that the phone is showing, so
that a change made on another phone meanwhile never alters what is being entered.
"""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django import forms
from django.core.exceptions import BadRequest
from django.http import QueryDict

from calculator.models import Revision, Table
from calculator.models.ledger import ENTRY_ID
from calculator.models.table import new_id
from calculator.scoring.games import FORMS
from calculator.scoring.hand.form import turn_fields
from calculator.scoring.hand.house_answers import side_stake_fields
from calculator.scoring.house.forms import house_in
from calculator.scoring.house.house import House, house_of_record
from calculator.scoring.links import VERSION, Fields
from calculator.table import play
from calculator.table.creation import house_of
from calculator.table.ledger import Item, item_or_404, record_of, settlement_of
from calculator.table.requests import read_seating
from calculator.table.side_stakes import stakes_of, stakes_seen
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
    stakes: str = ""

    @property
    def is_new_hand(self) -> bool:
        return not self.replaces and not self.before

    @property
    def fields(self) -> Fields:
        named = ("id", "replaces", "before", "round", "setup", "since", "stakes")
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
    stakes = forms.CharField(required=False)
    replaces = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    round = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    since = forms.IntegerField(min_value=0, max_value=10**9, required=False)


def read_draft(table: Table, query: QueryDict) -> Draft:
    form = DraftForm(query)
    if not form.is_valid():
        raise BadRequest("not a draft")
    given = {name: value for name, value in form.cleaned_data.items() if value}
    house = house_in(GAMES[given.pop("game")], query)
    try:
        seating = read_seating(table, list(map(int, given.pop("seating"))))
    except Refusal:
        raise BadRequest("not this table's players") from None
    if not house or house.seats != len(seating):
        raise BadRequest("not a draft's rules")
    return Draft(house, seating, **given)


def new_draft(table: Table) -> Draft:
    return Draft(
        house_of(table),
        table.seating,
        new_id(),
        setup=play.setup_of(table),
        round=table.round,
        since=table.version,
        stakes=stakes_seen(table),
    )


def asked_draft(table: Table, asked: QueryDict) -> tuple[Draft, Item | None]:
    """The draft that `?correct=ID`, `?before=ID` or no query at all opens, and that entry."""
    if not (id := asked.get("correct") or asked.get("before")):
        return new_draft(table), None
    item = item_or_404(table, id)
    draft = _beside(table, item.contested)
    if "correct" in asked:
        return replace(draft, id=id, replaces=item.current.number), item
    return replace(draft, before=id), item


def _beside(table: Table, revision: Revision) -> Draft:
    """Under the seating and rules of a saved hand."""
    draft, seating = new_draft(table), revision.seating
    house = house_of_record(record_of(revision)) if revision.record else draft.house
    return replace(draft, seating=seating, house=replace(house, seats=len(seating)))


def initial_query(table: Table, asked: QueryDict) -> QueryDict:
    draft, item = asked_draft(table, asked)
    if item is None:
        return draft.query(_turn_fields(draft, turn_of(table)) + _in_play(table))
    saved = item.contested
    if draft.replaces and saved.record:
        settlement = settlement_of(saved) if saved.settlement else None
        return draft.query(FORMS[draft.house.game.id].answers_for(record_of(saved), settlement))
    # A forgotten hand starts with the side stakes of the hand that it goes before.
    stakes = record_of(saved).side_stakes if saved.record else stakes_of(table, saved.seating)
    turn = turn_before(table, item.entry.position)
    return draft.query(_turn_fields(draft, turn) + side_stake_fields(stakes or ()))


def _in_play(table: Table) -> Fields:
    rows = play.rows_in_play(table)
    return [
        *side_stake_fields(stakes_of(table, table.seating)),
        *(("e", event.token) for event in play.events_of(table, rows)),
        *(("pay", payment.token) for payment in play.payments_of(table, rows)),
    ]


def _turn_fields(draft: Draft, turn: Turn) -> Fields:
    return turn_fields(draft.house.game, **turn.at(draft.seating))
