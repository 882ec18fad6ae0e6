"""Reading a table's ledger, in one query however long it is."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from django.core.exceptions import BadRequest
from django.http import Http404
from django.utils.functional import cached_property

import rules
from calculator.dispute.rulings import sentence
from calculator.models import Entry, Revision, Ruling, Table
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
            revision
            for revision in self.revisions
            if revision.ruling and revision.ruling.outcome != Ruling.STANDS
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
    return rules.parse(revision.record)


def settlement_of(revision: Revision) -> Settlement:
    settlement: Settlement = from_stored(revision.settlement)
    return settlement


class Ledger:
    def __init__(self, table: Table) -> None:
        self.table = table
        # Up to the table's own version, so that a save in between cannot set the two at odds.
        revisions = Revision.objects.filter(entry__table=table, table_version__lte=table.version)
        ordered = revisions.select_related("entry", "ruling").order_by("entry__position", "number")
        self.items = list(_items(list(ordered)))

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
        return sorted(
            zip(self.table.players, self.totals, strict=True), key=lambda player: -player[1]
        )

    @cached_property
    def transfers(self) -> list[Transfer]:
        """What is still to pay, after those who have settled up."""
        balances: dict[int, Decimal] = defaultdict(Decimal)
        for item in self.items:
            for player, points in item.current.points.items():
                balances[player] += points
        return fewest_transfers(balances)


def item_or_404(table: Table, id: str) -> Item:
    for item in Ledger(table).items:
        if item.id == id:
            return item
    raise Http404


def _items(revisions: list[Revision]) -> Iterator[Item]:
    counted = 0
    for id, group in groupby(revisions, key=lambda revision: revision.entry.client_id):
        history = list(group)
        counted += history[-1].counts
        yield Item(id, history, counted if history[-1].counts else None)
