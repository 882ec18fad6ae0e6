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
from calculator.scoring.links import VERSION, Fields, fields_of
from calculator.table import play
from calculator.table.creation import house_of
from calculator.table.direct_form import answers_for_direct
from calculator.table.ledger import Item, item_or_404, record_of, settlement_of
from calculator.table.requests import read_seating
from calculator.table.side_stakes import stakes_of, stakes_seen
from calculator.table.turns import Turn, turn_before, turn_of
from rules import Refusal
from rules.games import GAMES

ID = rf"\A{ENTRY_ID}\Z"
OWN_FIELDS = ("id", "replaces", "before", "round", "after", "setup", "since", "stakes", "turn")
NO_ROUND = -1  # of a hand that is no longer the one in play


@dataclass(frozen=True)
class Draft:
    house: House
    seating: list[int]
    id: str
    replaces: int = 0
    before: str = ""
    # The table as the phone found it.
    round: int = 0
    after: str = ""  # its last hand
    setup: str = ""
    since: int = 0
    stakes: str = ""
    turn: str = ""  # the dealer and streak that followed from that hand, unless set by hand

    @property
    def is_new_hand(self) -> bool:
        return not self.replaces and not self.before

    @property
    def fields(self) -> Fields:
        own = [(name, str(getattr(self, name) or "")) for name in OWN_FIELDS]
        return [("game", self.house.game.id), ("seating", "".join(map(str, self.seating))), *own]

    def query(self, entry: Fields) -> QueryDict:
        fields = [("v", VERSION), *self.house.fields, *self.fields, *entry]
        return QueryDict(urlencode([(name, value) for name, value in fields if value]))


class TooFewSeated(Exception):
    """No new hand can begin until another player sits down."""


class DraftForm(forms.Form):
    game = forms.ChoiceField(choices=[(id, id) for id in GAMES])
    seating = forms.RegexField(r"\A[0-7]{2,4}\Z")
    id = forms.RegexField(ID)
    before = forms.RegexField(ID, required=False)
    after = forms.RegexField(ID, required=False)
    setup = forms.CharField(required=False)
    turn = forms.CharField(required=False)
    stakes = forms.CharField(required=False)
    replaces = forms.IntegerField(min_value=0, max_value=10**9, required=False)
    round = forms.IntegerField(min_value=NO_ROUND, max_value=10**9, required=False)
    since = forms.IntegerField(min_value=0, max_value=10**9, required=False)


def read_draft(table: Table, query: QueryDict) -> Draft:
    form = DraftForm(query)
    if not form.is_valid():
        raise BadRequest("not a draft")
    given = {name: value for name, value in form.cleaned_data.items() if value}
    house = house_in(GAMES[given.pop("game")], query)
    try:
        seating = read_seating(table, _reseated(list(map(int, given.pop("seating"))), query))
    except Refusal:
        raise BadRequest("not this table's players") from None
    if not house or house.seats != len(seating):
        raise BadRequest("not a draft's rules")
    return Draft(house, seating, **given)


def _reseated(seating: list[int], query: QueryDict) -> list[int]:
    """A correction can say who sat where. Choosing somebody who is seated swaps the two."""
    chosen = {seat: query.get(f"sat{seat}", "") for seat in range(len(seating))}
    moved = {
        seat: int(player)
        for seat, player in chosen.items()
        if player in tuple("01234567") and int(player) != seating[seat]
    }
    for seat, player in moved.items():
        seating = [seating[seat] if other == player else other for other in seating]
        seating[seat] = player
    return seating


def offered_turn(table: Table) -> str:
    turn = turn_of(table)
    return "" if turn.by_hand else _spelled(turn_fields(table.game, **turn.at(table.seating)))


def _spelled(turn: Fields) -> str:
    return "-".join(value for _name, value in turn)


def keeps_offered_turn(query: QueryDict) -> bool:
    """Whether the entry's dealer and streak are just those that followed from the hand before."""
    offered = query.get("turn", "").split("-")
    entered = [query.get("d", "none"), query.get("k") or "0"]
    return offered == entered[: len(offered)]


def with_its_place(table: Table, query: QueryDict) -> QueryDict:
    """A hand that was begun with no signal is `blind`: it knows only which hand it followed."""
    if not query.get("blind"):
        return query
    draft, placed = read_draft(table, query), query.copy()
    in_play = draft.after == table.last_hand and draft.setup == play.setup_of(table)
    placed["round"] = str(table.round if in_play else NO_ROUND)
    followed = None if in_play else table.entries.filter(client_id=draft.after).first()
    turn = turn_before(table, followed.position + 1) if followed else turn_of(table)
    if keeps_offered_turn(query):
        fields = _turn_fields(draft, turn)
        for name, value in [*fields, ("turn", _spelled(fields))]:
            placed[name] = value
    return placed


def under_new_rules(table: Table, query: QueryDict) -> QueryDict:
    """The same answers as the table's next hand, where only its rules have changed since."""
    old, new = read_draft(table, query), new_draft(table)
    fits = (old.house.game, old.seating) == (new.house.game, new.seating)
    return (new if fits else old).query(_answers_in(query, old))


def _answers_in(query: QueryDict, draft: Draft) -> Fields:
    own = {"v", "new_rules", "blind", *dict(draft.fields), *dict(draft.house.fields)}
    return [(name, value) for name, value in fields_of(query) if name not in own]


def new_draft(table: Table) -> Draft:
    return Draft(
        house_of(table),
        table.seating,
        new_id(),
        setup=play.setup_of(table),
        round=table.round,
        after=table.last_hand,
        turn=offered_turn(table),
        since=table.version,
        stakes=stakes_seen(table),
    )


def asked_draft(table: Table, asked: QueryDict) -> tuple[Draft, Item | None]:
    """The draft that `?correct=ID`, `?before=ID` or no query at all opens, and that entry."""
    if not (id := asked.get("correct") or asked.get("before")):
        if len(table.seating) < 2:
            raise TooFewSeated
        return new_draft(table), None
    item = item_or_404(table, id)
    draft = _beside(table, item.contested)
    if "correct" in asked:
        return replace(draft, id=id, replaces=item.current.number), item
    return replace(draft, before=id), item


def _beside(table: Table, revision: Revision) -> Draft:
    """Under the seating and rules of a saved hand."""
    draft, seating = new_draft(table), revision.seating
    house = house_of_record(record_of(revision)) if is_a_hand(revision) else draft.house
    return replace(draft, seating=seating, house=replace(house, seats=len(seating)), turn="")


def is_a_hand(revision: Revision) -> bool:
    """Whether it is entered on the hand's page, and not as agreed figures."""
    return bool(revision.record or revision.direct)


def answers_of(saved: Revision) -> Fields:
    """The answers that enter a saved hand again."""
    record = record_of(saved)
    settlement = settlement_of(saved) if saved.settlement else None
    fields = FORMS[record.variant].answers_for(record, settlement)
    if not saved.direct:
        return fields
    return [field for field in fields if field[0] != "w"] + answers_for_direct(saved.direct["won"])


def initial_query(table: Table, asked: QueryDict) -> QueryDict:
    draft, item = asked_draft(table, asked)
    if item is None:
        return draft.query(_turn_fields(draft, turn_of(table)) + _in_play(table))
    saved = item.contested
    if draft.replaces and is_a_hand(saved):
        return draft.query(answers_of(saved))
    # A forgotten hand starts with the side stakes of the hand that it goes before.
    stakes = record_of(saved).side_stakes if is_a_hand(saved) else stakes_of(table, saved.seating)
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
