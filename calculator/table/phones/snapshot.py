"""What a phone is told of its table: with a page, as news, or in answer to its outbox."""

from urllib.parse import urlencode

from django.template.loader import render_to_string
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.digest import digest
from calculator.ledger import taps
from calculator.ledger.entries import Why, record_of
from calculator.ledger.names import is_wind_name
from calculator.ledger.state import State
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import house_of_record
from calculator.scoring.links import Fields
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import Json
from calculator.table.hand.drafts import answers_of, offered_turn, stakes_told
from calculator.table.phrases import entries
from calculator.table.storage.reading import Item, find_item
from calculator.table.visit import Visit


def snapshot(visit: Visit) -> Json:
    state = visit.state
    receipt = _receipt(visit)
    return {
        "mark": visit.mark,
        "version": state.version,
        "at": timezone.now().timestamp(),
        "totals": exact(state.totals_by_player),
        "number": state.hand_count + 1,
        **state.turn.at(state.seats),
        "turn": offered_turn(state),
        "follows": state.last_hands,
        "setup": state.setup,
        "seats": f"{state.variant} {''.join(map(str, state.seats))}",
        # The rest of what an entry page is drawn from: when this changes, it loads again.
        "look": digest(state.names(state.seats), state.closed)[:8],
        "stakes": stakes_told(state),
        "at_once": int(state.hand_is_paid_at_once),
        "taps": list(map(vars, state.taps)),
        "untapped": state.untapped,
        "last": receipt.get("known"),
        "receipt": render_to_string("table/receipt.html", receipt) if visit.scores else "",
    }


def _receipt(visit: Visit) -> TemplateData:
    state = visit.state
    if not (item := _last_hand(visit)):
        return {"visit": visit, "is_unnamed": any(map(is_wind_name, state.names(state.seats)))}
    shown = item.entry.last_standing
    headline = entries.headline(state, shown)
    number = _("Hand %(number)s") % {"number": item.number}
    return {
        "visit": visit,
        "item": item,
        "headline": headline,
        "known": item.number and {"entry": item.id, "label": f"{number} {headline}"},
        "figures": [(state.players[x], shown.figures.get(x, 0)) for x in shown.seating],
        "can_undo": item.current.counts and not item.entry.is_ruled,
        "answers": urlencode(_answers(state, item)),
    }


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
