"""A stretch of the ledger as its pages list it."""

from heapq import merge
from operator import itemgetter
from typing import Any

import rules
from calculator.ledger.deciding.revisions import by_todays_rules
from calculator.ledger.entries import Kind, Revision, Why, settlement_of
from calculator.ledger.state import State
from calculator.ledger.turns import streak_in, with_turn
from calculator.models import Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.table.phrases import entries, trail
from calculator.table.storage.reading import Item, hands_before, items_between
from calculator.table.visit import Visit
from rules.pricing import totals_if_allowed

PAGE = 50  # on a page of earlier ones


def rows_before(visit: Visit, end: int, size: int, in_sight: int) -> dict[str, Any]:
    """The entries before a position, latest first. All but the first few are folded."""
    table, start = visit.table, max(end - size, 0)
    items = items_between(table, start, end)
    rows, folded = _with_notes(table, items, start, end), items[:-in_sight]
    is_folded = (bool(folded) and row.get("item") is folded[-1] for row in rows)
    fold = next((place for place, found in enumerate(is_folded) if found), len(rows))
    earlier = hands_before(table, end) - sum(item.current.counts for item in items)
    return {
        "visit": visit,
        "visit_url": visit.url(),
        "names": [name for _player, name in entries.column_names(table.state)],
        "rows": rows[:fold],
        "folded_rows": rows[fold:],
        "folded": earlier + sum(item.current.counts for item in folded),
        "start": start,
        "earlier": earlier,
    }


def _with_notes(table: Table, items: list[Item], start: int, end: int) -> list[TemplateData]:
    """Latest first, with the trail's lines in their places."""
    notes = trail.trail_of(table).order_by("-at", "-number")
    if start and items:
        notes = notes.filter(at__gte=items[0].entry.played_at)
    if end < table.entry_count:
        notes = notes.filter(at__lt=table.entries.get(position=end).entry.played_at)
    hands = ((item.entry.played_at, _row(table.state, item)) for item in reversed(items))
    lines = ((x.at, {"note": text}) for x in notes[:PAGE] if (text := trail.line_of(x.logged)))
    return [row for _time, row in merge(hands, lines, key=itemgetter(0), reverse=True)]


def _row(state: State, item: Item) -> TemplateData:
    """A corrected entry keeps the figures that it had before."""
    first, *later = revisions = item.entry.revisions
    now, shown = item.current, item.entry.contested if item.entry.is_void else item.current
    before = next((x for x in reversed(revisions) if x.counts and x.figures != now.figures), None)
    # A later hand that only has another dealer is in its own history, and no news here.
    changed = [revision for revision in later if revision.why != Why.FOLLOWS or before]
    title, was = entries.headline(state, shown), entries.headline(state, first) if changed else ""
    return {
        "item": item,
        "kind": now.kind,
        "is_payment": shown.kind == Kind.PAYMENT,
        "headline": title,
        "was": was if was != title else "",
        "streak": now.kind == Kind.HAND and _won_on_a_streak(now),
        "figures": entries.figures(state, now),
        "old_figures": entries.figures(state, before),
        "change": entries.change_text(changed[-1]) if changed else "",
        "differs_today": by_todays_rules(now),
    }


def _won_on_a_streak(hand: Revision) -> bool:
    """Whether the dealer's streak changed what was paid, which some houses never let it."""
    if not hand.record or not streak_in(hand.record):
        return False
    without = with_turn(hand.record, {"dealer": hand.record["dealer"], "streak": 0}, ())
    return totals_if_allowed(rules.parse(without)) != settlement_of(hand).totals
