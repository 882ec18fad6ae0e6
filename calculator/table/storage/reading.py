"""A table's entries: one, a stretch, or all of them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import chain

from django.db.models import Q
from django.http import Http404
from django.utils.functional import cached_property

from calculator.ledger.entries import Entry, Revision
from calculator.models import EntryRow, Table
from rules.core.settlement import ZERO


@dataclass(frozen=True)
class Item:
    """An entry in its place."""

    entry: Entry
    position: int
    number: int | None  # among the hands that count

    @property
    def id(self) -> str:
        return self.entry.id

    @property
    def current(self) -> Revision:
        return self.entry.current


class Ledger:
    """The whole of a table, at one moment."""

    def __init__(self, table: Table) -> None:
        while True:
            rows = list(table.entries.order_by("position"))
            # A save between the two readings would set the totals and the hands at odds.
            if not (changed := Table.objects.filter(pk=table.pk).exclude(mark=table.mark).first()):
                break
            table = changed
        self.table, self.state, self.items = table, table.state, list(_numbered(rows, 0))

    @cached_property
    def hands(self) -> list[Item]:
        return [item for item in self.items if item.current.counts]

    @cached_property
    def running_totals(self) -> list[list[Decimal]]:
        """By player: before the first hand, and after each."""
        rows = [[ZERO] * len(self.state.players)]
        for figures in (item.current.figures for item in self.hands):
            rows.append([total + figures.get(player, 0) for player, total in enumerate(rows[-1])])
        return rows


def items_between(table: Table, start: int, end: int) -> list[Item]:
    """By position, without `end`. They are numbered back from the latest hand."""
    rows = list(table.entries.filter(position__gte=start, position__lt=end).order_by("position"))
    return list(_numbered(rows, hands_before(table, end) - sum(row.counts for row in rows)))


def hands_before(table: Table, position: int) -> int:
    if position >= table.entry_count:
        return table.hand_count
    later = table.entries.filter(position__gte=position, position__lt=table.entry_count)
    return table.hand_count - later.filter(counts=True).count()


def item_of(table: Table, row: EntryRow) -> Item:
    return Item(
        row.entry, row.position, hands_before(table, row.position + 1) if row.counts else None
    )


def find_item(table: Table, id: str) -> Item | None:
    return next((item_of(table, row) for row in table.entries.filter(client_id=id)), None)


def item_or_404(table: Table, id: str) -> Item:
    if item := find_item(table, id):
        return item
    raise Http404


def disputed_items(table: Table, most: int) -> list[Item]:
    found = filter(None, (find_item(table, id) for id in table.state.disputed[:most]))
    return sorted(found, key=lambda item: item.position)


def entries_from(table: Table, start: int) -> list[Entry]:
    """To the end, after whatever those depend on. That is nearly always just the one before."""
    rows = list(table.entries.filter(position__gte=start - 1).order_by("position"))
    earlier = [] if start < 2 or _is_enough(rows[0]) else entries_before(table, start - 1)
    return [*earlier, *(row.entry for row in rows)]


def _is_enough(row: EntryRow) -> bool:
    return row.is_a_hand and row.moves_the_deal


def entries_before(table: Table, position: int) -> list[Entry]:
    """Those that a later one depends on: the hands back to one that stands and says who deals."""
    rows = table.entries.filter(Q(is_a_hand=True) | Q(moves_the_deal=True), position__lt=position)
    found: list[Entry] = []
    # The very first is nearly always enough.
    latest_first = rows.order_by("-position")
    for row in chain(latest_first[:1], latest_first[1:]) if position > 0 else ():
        found.insert(0, row.entry)
        if _is_enough(row):
            break
    return found


def _numbered(rows: Iterable[EntryRow], counted: int) -> Iterator[Item]:
    for row in rows:
        counted += row.counts
        yield Item(row.entry, row.position, counted if row.counts else None)
