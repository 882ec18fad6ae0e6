"""A hand being entered at a table, with the seats and rules that its phone is showing.

They travel in its own fields, so that nothing done on another phone meanwhile alters it.
"""

from dataclasses import dataclass, replace
from urllib.parse import urlencode

from django.core.exceptions import BadRequest
from django.http import QueryDict

from calculator.ledger import taps
from calculator.ledger.entries import Revision, record_of, settlement_of
from calculator.ledger.state import State, setup_of
from calculator.ledger.turns import Turn, turn_following
from calculator.models import Table
from calculator.scoring.games import FORMS
from calculator.scoring.hand.form import turn_fields
from calculator.scoring.hand.house_answers import side_stake_fields
from calculator.scoring.house.forms import house_in
from calculator.scoring.house.house import House, house_of_record
from calculator.scoring.links import VERSION, Fields, fields_of
from calculator.table.hand.destination import Destination, asked_place, read_place
from calculator.table.hand.typed_win import typed_answers
from calculator.table.storage.reading import entries_before
from rules.core.points import write_points
from rules.games import GAMES

OWN_FIELDS = ("stakes", "turn", "guessed")


@dataclass(frozen=True)
class Draft:
    place: Destination
    house: House
    stakes: str = ""  # the table's, as it was last told them
    turn: str = ""  # the dealer and streak that followed from the last hand, unless set by hand
    guessed: str = ""  # "1" if the phone guessed those, as that hand had yet to reach the table

    @property
    def setup(self) -> str:
        return setup_of(self.house, self.place.seating)

    @property
    def fields(self) -> Fields:
        own = ((name, getattr(self, name)) for name in (*OWN_FIELDS, "setup"))
        return [("game", self.house.game.id), *self.place.fields, *own]

    def query(self, entry: Fields) -> QueryDict:
        fields = [("v", VERSION), *self.house.fields, *self.fields, *entry]
        return QueryDict(urlencode([(name, value) for name, value in fields if value]))

    def is_in_play(self, state: State) -> bool:
        return (
            self.place.is_new and self.place.after in state.last_hands and self.setup == state.setup
        )

    def turn_fields(self, turn: Turn) -> Fields:
        return turn_fields(self.house.game, **turn.at(self.place.seating))


def read_draft(table: Table, query: QueryDict) -> Draft:
    place, game = read_place(table, query), GAMES.get(query.get("game", ""))
    house = house_in(game, query) if game else None
    if not house or house.seats != len(place.seating):
        raise BadRequest("not a draft's rules")
    return Draft(place, house, *(query.get(name, "") for name in OWN_FIELDS))


def offered_turn(state: State) -> str:
    fields = turn_fields(state.game, **state.turn.at(state.seats))
    return "" if state.turn.by_hand else _spelled(fields)


def _spelled(turn: Fields) -> str:
    return "-".join(value for _name, value in turn)


def usual_mode(table: Table) -> str:
    """A page starts in no way of entering that its game or its scorers do not have."""
    state = table.state
    if state.game.price_list and not state.house.options.prices_a_win:
        return "points"
    is_offered = {"points": not table.tournament_id, "tiles": state.game.takes_tiles}
    return state.usual_mode if is_offered.get(state.usual_mode) else ""


def stakes_told(state: State) -> str:
    stakes = state.stakes_of(state.seats) if state.plays_side_stakes else ()
    return "-".join(map(write_points, stakes))


def keeps_offered_turn(query: QueryDict) -> bool:
    """Whether the entry's dealer and streak are just those that followed from the hand before."""
    offered = query.get("turn", "").split("-")
    entered = [query.get("d", "none"), query.get("k") or "0"]
    return offered == entered[: len(offered)]


def with_its_turn(table: Table, query: QueryDict) -> QueryDict:
    """A guess at the dealer and streak gives way to what did follow from the hand before."""
    if not query.get("guessed") or not keeps_offered_turn(query):
        return query
    draft, turn, mended = read_draft(table, query), table.state.turn, query.copy()
    if not draft.is_in_play(table.state):
        for followed in table.entries.filter(client_id=draft.place.after):
            turn = turn_following(entries_before(table, followed.position + 1))
    for name, value in [*(fields := draft.turn_fields(turn)), ("turn", _spelled(fields))]:
        mended[name] = value
    return mended


def under_new_rules(table: Table, query: QueryDict) -> QueryDict:
    """The same answers as the table's next hand, where only its rules have changed since."""
    old, new = read_draft(table, query), _next_hand(table)
    own = {"v", "new_rules", *dict(old.fields), *dict(old.house.fields)}
    fits = (old.house.game, old.place.seating) == (new.house.game, table.state.seats)
    return (new if fits else old).query([x for x in fields_of(query) if x[0] not in own])


def _next_hand(table: Table) -> Draft:
    state, (place, _item) = table.state, asked_place(table, QueryDict())
    return Draft(place, state.house, stakes_told(state), offered_turn(state))


def answers_of(saved: Revision) -> Fields:
    """The answers that enter a saved hand again."""
    settlement = settlement_of(saved) if saved.settlement and not saved.won else None
    fields = FORMS[saved.variant].answers_for(record_of(saved), settlement)
    if not saved.won:
        return fields
    return [field for field in fields if field[0] != "w"] + typed_answers(saved.won)


def initial_query(table: Table, asked: QueryDict) -> QueryDict | None:
    """None where no hand can be entered until another player sits down."""
    state, (place, item) = table.state, asked_place(table, asked)
    if not item:
        draft = _next_hand(table)
        entry = (
            [("m", usual_mode(table)), *draft.turn_fields(state.turn)] if state.can_play else None
        )
        return None if entry is None else draft.query(entry + _in_play(state))
    if len(place.seating) < 2:
        return None
    saved = item.entry.contested
    house = house_of_record(record_of(saved)) if saved.record else state.house
    draft = Draft(place, replace(house, seats=len(place.seating)))
    if place.replaces and saved.record:
        return draft.query(answers_of(saved))
    # A forgotten hand starts with the side stakes of the hand that it goes before.
    stakes = record_of(saved).side_stakes if saved.record else state.stakes_of(saved.seating)
    turn = turn_following(entries_before(table, item.position))
    return draft.query(draft.turn_fields(turn) + side_stake_fields(stakes or ()))


def _in_play(state: State) -> Fields:
    events, payments = taps.entered(state.house, state.taps)
    return [
        *side_stake_fields(state.stakes_of(state.seats)),
        *(("e", event.token) for event in events),
        *(("pay", payment.token) for payment in payments),
    ]
