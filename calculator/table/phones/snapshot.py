"""What a phone is told of its table: with a page, as news, or in answer to its outbox."""

from django.template.loader import render_to_string
from django.utils import timezone

from calculator.digest import digest
from calculator.scoring.typed import Json
from calculator.scoring.wording import gain_or_loss, signed, width
from calculator.table.hand.drafts import offered_turn, stakes_told, usual_mode
from calculator.table.hand.receipt import receipt_of
from calculator.table.visit import Visit


def snapshot(visit: Visit) -> Json:
    state = visit.state
    receipt = receipt_of(visit)
    return {
        "mark": visit.mark,
        "version": state.version,
        "at": timezone.now().timestamp(),
        "totals": [(signed(x), gain_or_loss(x) + width(x)) for x in state.totals_by_player],
        "mode": usual_mode(visit.table),
        "number": state.hand_count + 1,
        **state.turn.at(state.seats),
        "turn": offered_turn(state),
        "follows": state.last_hands,
        "setup": state.setup,
        "seats": f"{state.variant} {''.join(map(str, state.seats))}",
        # The rest of what an entry page is drawn from: when this changes, it loads again.
        "look": digest(state.names(state.seats), state.closed, state.pays_at_once)[:8],
        "stakes": stakes_told(state),
        "at_once": int(state.hand_is_paid_at_once),
        "taps": list(map(vars, state.taps)),
        "untapped": state.untapped,
        "after_a_draw": receipt.get("is_drawn", False),
        "last": receipt.get("known"),
        "receipt": render_to_string("table/receipt.html", receipt) if visit.scores else "",
    }
