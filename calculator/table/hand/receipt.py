"""The receipt for a table's last hand."""

from urllib.parse import urlencode

from django.utils.translation import gettext as _

from calculator.ledger import taps
from calculator.ledger.entries import Revision, Why, record_of, settlement_of
from calculator.ledger.names import is_wind_name
from calculator.ledger.state import State
from calculator.scoring.games import FORMS
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import house_of_record
from calculator.scoring.links import Fields
from calculator.scoring.wording import seated
from calculator.table.hand.drafts import answers_of
from calculator.table.hand.typed_win import view_of_saved
from calculator.table.phrases import entries
from calculator.table.storage.reading import Item, find_item
from calculator.table.visit import Visit
from rules.games import GAMES


def receipt_of(visit: Visit) -> TemplateData:
    state = visit.state
    if not (item := _last_hand(visit)):
        return {"visit": visit, "is_unnamed": any(map(is_wind_name, state.names(state.seats)))}
    hand = item.entry.last_standing
    headline = entries.headline(state, hand)
    number = _("Hand %(number)s") % {"number": item.number}
    names = dict(entries.column_names(state))
    figures = [(x, names.get(x, state.players[x]), hand.figures.get(x, 0)) for x in hand.seating]
    holds_the_record = (item.id, item.current.best_gain) == (state.record_holder, state.record_gain)
    is_the_biggest = holds_the_record and state.hand_count > 1
    winners = [each for each in figures if {each[0]} == hand.winners]
    is_big = item.current.moves_the_deal and (is_the_biggest or _is_a_big_hand(hand))
    winner = winners[0] if is_big and winners else None
    return {
        "visit": visit,
        "item": item,
        "headline": headline,
        "known": item.number and {"entry": item.id, "label": f"{number} {headline}"},
        "winner": winner,
        "is_the_biggest": is_the_biggest,
        "is_drawn": item.current.moves_the_deal and not item.current.winners,
        "figures": [each for each in figures if each is not winner],
        "due_now": _due_now(state, item.current),
        "can_undo": item.current.counts and not item.entry.is_ruled,
        "answers": urlencode(_answers(state, item)),
    }


def _is_a_big_hand(hand: Revision) -> bool:
    small = FORMS[hand.variant].small_hands
    return any(id not in small for win in settlement_of(hand).wins for id in win.hands)


def _due_now(state: State, hand: Revision) -> str:
    if not hand.moves_the_deal or not GAMES[hand.variant].paid_as_it_goes:
        return ""
    with seated(state.names(hand.seating)):
        return view_of_saved(hand).due_now


def _last_hand(visit: Visit) -> Item | None:
    """A hand that was only another's twin is no news, so the receipt stays with that other."""
    for id in filter(None, reversed(visit.state.last_hands)):
        if (item := find_item(visit.table, id)) and item.current.why != Why.SAME_HAND:
            return item
    return None


def _answers(state: State, item: Item) -> Fields:
    """What 撤销 brings back into the entry, if that is still for the same seats and game."""
    hand = item.entry.last_standing
    if not hand.record or (hand.variant, hand.seating) != (state.variant, state.seats):
        return []
    sets, payments = taps.entered(house_of_record(record_of(hand)), taps.taps_in(item.entry))
    return [
        *(field for field in answers_of(hand) if field[0] not in ("e", "pay")),
        *(("e", event.token) for event in sets),
        *(("pay", payment.token) for payment in payments),
        ("at_once", f"{hand.paid_at_once:d}"),
    ]
