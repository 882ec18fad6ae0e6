"""Reading a table's ledger: the whole of it, or a few entries at a cost that does not grow."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from django.core.exceptions import BadRequest
from django.db.models import Q
from django.http import Http404
from django.utils.functional import cached_property

import rules
from calculator.dispute.rulings import sentence
from calculator.models import Entry, Revision, Table
from calculator.scoring.records.stored import from_stored
from calculator.table.requests import settled_revision
from rules import Record, Refusal, Settlement
from rules.core.transfers import Transfer, fewest_transfers
from rules.games import VERSION


@dataclass(frozen=True)
class Item:
    """An entry with its history, oldest first."""

    id: str
    revisions: list[Revision]
    number: int | None  # among the hands that count

    @property
    def current(self) -> Revision:
        return self.revisions[-1]

    @property
    def last_standing(self) -> Revision:
        """For a voided entry, what it was."""
        return next(
            revision for revision in reversed(self.revisions) if revision.kind != Revision.VOID
        )

    @property
    def entry(self) -> Entry:
        return self.current.entry

    @property
    def contested(self) -> Revision:
        """The hand itself, whatever has been ruled about it."""
        ruled_out = (
            revision for revision in self.revisions if revision.ruling and revision.ruling.overrules
        )
        set_aside = [
            *ruled_out,
            *(revision for revision in self.revisions if revision.kind == Revision.VOID),
        ]
        return next(
            (revision for revision in reversed(self.revisions) if revision not in set_aside),
            self.revisions[0],
        )

    @property
    def ruling_sentence(self) -> str:
        return sentence(self.current.ruling) if self.current.ruling else ""

    def revision(self, number: str | None) -> Revision:
        """The one that a form names."""
        for revision in self.revisions:
            if str(revision.number) == number:
                return revision
        raise BadRequest("no such revision")

    @cached_property
    def by_todays_rules(self) -> Revision | None:
        """What a later fix to the rules makes of this hand, where that is different."""
        saved = self.current
        if saved.kind != Revision.HAND or saved.rules_version >= VERSION:
            return None
        try:
            today = settled_revision(saved.record, saved.seating)
        except Refusal:
            return Revision(kind=Revision.VOID, seating=saved.seating, figures={})
        return today if today.figures != saved.figures else None


def record_of(revision: Revision) -> Record:
    return rules.parse(revision.hand_record or revision.record)


def settlement_of(revision: Revision) -> Settlement:
    settlement: Settlement = from_stored(revision.hand_settlement)
    return settlement


class Ledger:
    def __init__(self, table: Table) -> None:
        self.table = table
        self.items = list(_numbered(_histories(table, Q(entry__table=table)), 0))

    @cached_property
    def hands(self) -> list[Item]:
        return [item for item in self.items if item.current.counts]

    @cached_property
    def running_totals(self) -> list[list[Decimal]]:
        """By player: before the first hand, and after each."""
        rows = [[Decimal(0)] * len(self.table.players)]
        for item in self.hands:
            points = item.current.points
            rows.append([total + points.get(player, 0) for player, total in enumerate(rows[-1])])
        return rows

    @property
    def totals(self) -> list[Decimal]:
        return self.running_totals[-1]

    @property
    def ranked(self) -> list[tuple[str, Decimal]]:
        present = ((self.table.players[each], self.totals[each]) for each in self.table.present)
        return sorted(present, key=lambda player: -player[1])


def total_of(table: Table, player: int) -> Decimal:
    return Decimal(table.totals.get(str(player), 0))


def has_played(table: Table, player: int) -> bool:
    return str(player) in table.totals


def transfers_of(table: Table) -> list[Transfer]:
    """What is still to pay, after all that has been settled."""
    return fewest_transfers(
        {
            player: total_of(table, player) + Decimal(table.settled.get(str(player), 0))
            for player in range(len(table.players))
        }
    )


def items_between(table: Table, start: int, end: int) -> list[Item]:
    """By position, without `end`. They are numbered back from the latest hand."""
    entries = table.entries.filter(position__gte=start, position__lt=end)
    histories = _histories(table, Q(entry__in=entries))
    counted = sum(history[-1].counts for history in histories)
    return list(_numbered(histories, hands_before(table, end) - counted))


def hands_before(table: Table, position: int) -> int:
    if position >= table.entry_count:
        return table.hand_count
    later = table.entries.filter(position__gte=position)
    return table.hand_count - later.filter(current__kind__in=Revision.COUNTED).count()


def find_item(table: Table, id: str) -> Item | None:
    histories = _histories(table, Q(entry__table=table, entry__client_id=id))
    if not histories:
        return None
    current = histories[0][-1]
    number = hands_before(table, current.entry.position + 1) if current.counts else None
    return Item(id, histories[0], number)


def item_or_404(table: Table, id: str) -> Item:
    if item := find_item(table, id):
        return item
    raise Http404


def _histories(table: Table, wanted: Q) -> list[list[Revision]]:
    # Up to the table's own version, so that a save in between cannot set the two at odds.
    revisions = Revision.objects.filter(wanted, table_version__lte=table.version)
    ordered = revisions.select_related("entry", "ruling").order_by("entry__position", "number")
    return [list(group) for _, group in groupby(ordered, key=lambda each: each.entry_id)]


def _numbered(histories: list[list[Revision]], counted: int) -> Iterator[Item]:
    for history in histories:
        current = history[-1]
        counted += current.counts
        yield Item(current.entry.client_id, history, counted if current.counts else None)
