"""What a phone's entry page is told of its table, by a poll or in answer to its outbox."""

from urllib.parse import urlencode

from django.template.loader import render_to_string

from calculator.digest import digest
from calculator.models import Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.typed import Json
from calculator.table import phrases, play
from calculator.table.creation import is_wind_name
from calculator.table.drafts import answers_of, offered_turn
from calculator.table.ledger import find_item
from calculator.table.side_stakes import stakes_seen
from calculator.table.turns import turn_of
from calculator.table.visit import Visit


def snapshot(visit: Visit) -> Json:
    table = visit.table
    rows = [
        {"id": row.client_id, "token": row.token, "on": row.on, "undone": row.undone}
        for row in play.rows_in_play(table)
    ]
    return {
        **{name: getattr(table, name) for name in ("version", "round", "totals")},
        **turn_of(table).at(table.seating),
        "turn": offered_turn(table),
        "after": table.last_hand,
        "number": table.hand_count + 1,
        "setup": play.setup_of(table),
        "seats": f"{table.variant} {''.join(map(str, table.seating))}",
        # The rest of what an entry page is drawn from: when this changes, it loads again.
        "look": digest(table.names(table.seating), table.closed)[:8],
        "stakes": stakes_seen(table),
        "rows": rows,
        "receipt": render_to_string("table/receipt.html", {"visit": visit, **_receipt(table)}),
    }


def _receipt(table: Table) -> TemplateData:
    if not table.last_hand or not (item := find_item(table, table.last_hand)):
        return {"is_unnamed": any(map(is_wind_name, table.names(table.seating)))}
    shown, seating = item.last_standing, item.last_standing.seating
    # A hand comes back into the entry only if that is still for the same seats and game.
    fits = shown.hand_record and shown.hand_record["variant"] == table.variant
    answers = [*answers_of(shown), ("took", " ".join(item.entry.events))] if fits else []
    return {
        "item": item,
        "headline": phrases.headline(table, shown),
        "figures": [(table.players[player], shown.points.get(player, 0)) for player in seating],
        "can_undo": item.current.counts and not item.entry.ruled,
        "answers": urlencode(answers) if seating == table.seating else "",
    }
