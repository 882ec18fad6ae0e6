"""A stretch of the ledger as its pages list it."""

from heapq import merge
from operator import itemgetter
from typing import Any

from calculator.models import Table
from calculator.scoring.hand.settlement import TemplateData
from calculator.table import phrases, trail
from calculator.table.ledger import (
    Item,
    hands_before,
    items_between,
)
from calculator.table.visit import Visit

PAGE = 50  # on a page of earlier ones


def rows_before(visit: Visit, end: int, size: int, in_sight: int) -> dict[str, Any]:
    """The entries before a position, latest first. All but the first few are folded."""
    table, start = visit.table, max(end - size, 0)
    items = items_between(table, start, end)
    rows = _with_notes(table, items, start, end)
    folded = items[:-in_sight]
    is_folded = (bool(folded) and row.get("item") is folded[-1] for row in rows)
    fold = next((place for place, found in enumerate(is_folded) if found), len(rows))
    earlier = hands_before(table, start) if start else 0
    return {
        "visit": visit,
        "visit_url": visit.url(),
        "names": [name for _player, name in phrases.column_names(table)],
        "rows": rows[:fold],
        "folded_rows": rows[fold:],
        "folded": earlier + sum(item.current.counts for item in folded),
        "start": start,
        "earlier": earlier,
    }


def _with_notes(table: Table, items: list[Item], start: int, end: int) -> list[TemplateData]:
    """Latest first, with the trail's notes in their places."""
    notes = table.trail.order_by("-made_at", "-pk")
    if start and items:
        notes = notes.filter(made_at__gte=items[0].entry.played_at)
    if end < table.entry_count:
        notes = notes.filter(made_at__lt=table.entries.get(position=end).played_at)
    entries = ((item.entry.played_at, phrases.row(table, item)) for item in reversed(items))
    changes = ((note.made_at, {"note": trail.text_of(note)}) for note in notes[:PAGE])
    return [row for _time, row in merge(entries, changes, key=itemgetter(0), reverse=True)]
