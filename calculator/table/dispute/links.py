"""Where a dispute at a table leads: to the keypad, to a saved hand, or to the fouls."""

from django.http import HttpRequest, HttpResponse, QueryDict

from calculator.dispute.start import LinkTo, on_the_keypad, render_start, start_links
from calculator.scoring.hand.form import DRAWN, HandForm
from calculator.table.hand.drafts import Draft, answers_of, initial_query, read_draft
from calculator.table.storage.reading import Item, find_item
from calculator.table.visit import Visit


def keypad_for(visit: Visit, item: Item) -> str:
    return _to_correct(visit, item)(on_the_keypad(answers_of(item.entry.contested)))


def edit_for(visit: Visit, item: Item) -> str:
    return _to_correct(visit, item)([*answers_of(item.entry.contested), ("about", "paid")])


def _to_correct(visit: Visit, item: Item) -> LinkTo:
    query = initial_query(visit.table, QueryDict(f"correct={item.id}")) or QueryDict()
    return link_to("table_hand", visit, read_draft(visit.table, query))


def link_to(route: str, visit: Visit, draft: Draft) -> LinkTo:
    return lambda fields: f"{visit.url(route)}?{draft.query(fields).urlencode()}"


def render_table_start(
    request: HttpRequest, visit: Visit, draft: Draft, entry: HandForm
) -> HttpResponse:
    """Points that are argued over between hands are those of the hand just saved."""
    to_entry, to_dispute = (link_to(to, visit, draft) for to in ("table_hand", "table_dispute"))
    links = start_links(entry.hand_fields, to_entry, to_dispute)
    more = {"visit": visit, "links": links, "rules_link": draft.house.rules_link}
    if entry.winner is None or entry.hand_fields.count(("w", DRAWN)):
        # The keypad is for one player's tiles.
        rest = [field for field in entry.hand_fields if field[0] != "w"]
        more["claimants"] = [
            (name, to_entry(on_the_keypad([*rest, ("w", str(seat))])))
            for seat, name in enumerate(visit.state.names(draft.place.seating))
        ]
    last = find_item(visit.table, visit.state.last_hands[0])
    if draft.place.is_new and entry.winner is None and last and last.number:
        links["figures"] = visit.url("table_entry_dispute", last.id)
        more["last_hand"] = last.number
    return render_start(request, draft.house, more)
