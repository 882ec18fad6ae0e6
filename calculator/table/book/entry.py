"""One entry of the ledger, with its history."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from calculator.dispute.rulings import sentence
from calculator.ledger.deciding.revisions import by_todays_rules
from calculator.ledger.entries import Entry, Kind, record_of
from calculator.ledger.rights import Action
from calculator.scoring.house.house import house_of_record
from calculator.scoring.wording import seated
from calculator.table.access import watching
from calculator.table.hand.typed_win import view_of_saved
from calculator.table.phrases import entries
from calculator.table.storage.reading import Item, item_or_404
from calculator.table.visit import Visit


@watching
@require_safe
def entry(request: HttpRequest, visit: Visit, id: str) -> HttpResponse:
    """Shows the settlement as it was stored, never one worked out again."""
    state, item = visit.state, item_or_404(visit.table, id)
    saved, today = item.entry.last_standing, by_todays_rules(item.current)
    context = standing_of(visit, item) | {
        "saved": saved,
        "may_mend": visit.may_mend(item.entry),
        "history": list(entries.history(state, item.entry)),
        "today": entries.card(state, "", today, item.current) if today else None,
    }
    if saved.moves_the_deal:
        record = record_of(saved)
        context |= {"house": (house := house_of_record(record)), "rules_link": house.rules_link}
        context |= {
            "shown": view_of_saved(saved),
            "dealer": state.players[saved.seating[record.dealer]],
        }
    with seated(state.names(saved.seating), saved.seating):
        return render(request, "table/entry.html", context)


def standing_of(visit: Visit, item: Item) -> dict[str, Any]:
    """What both its page and its dispute's say of an entry."""
    rulings = visit.table.rulings.filter(entry=item.id, revision=len(item.entry.revisions))
    ruling = rulings.first() if item.current.ruling else None
    return {
        "visit": visit,
        "item": item,
        "ruling": ruling,
        "ruling_sentence": ruling and sentence(ruling),
        "overruled": ruling if item.current.overrules else None,
        "still_owed": entries.still_owed(item.current),
        "edit": _editor(visit, item.entry),
    }


def _editor(visit: Visit, entry: Entry) -> str:
    hand = entry.contested
    if not visit.may_mend(entry) or hand.kind == Kind.PAYMENT:
        return ""
    is_a_hand = hand.record or not visit.may[Action.AGREE_FIGURES]
    return f"{visit.url('table_hand' if is_a_hand else 'table_points')}?correct={entry.id}"
