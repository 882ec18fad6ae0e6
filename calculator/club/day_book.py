"""A club's evenings, at its tables and on paper: when each was played, and its 台费."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import date, datetime
from decimal import Decimal
from typing import NamedTuple

from django.db.models import OuterRef, Q, Subquery

from calculator.club.core.members import persons
from calculator.club.periods import Days
from calculator.club.tonight import in_sight
from calculator.ledger import events
from calculator.models import Club, LogRow, PaperFee, Table
from rules.core.settlement import ZERO


class Fees(NamedTuple):
    due: Decimal = ZERO
    paid: Decimal = ZERO
    owed: Decimal = ZERO


class Evening(NamedTuple):
    day: date
    names: Sequence[str]
    fees: Fees
    table: Table | None = None
    ended: datetime | None = None
    paper_fee: PaperFee | None = None

    @property
    def number(self) -> int | None:
        return self.table.number if self.table else None

    @property
    def began(self) -> datetime | None:
        return self.table.opened_at if self.table else None


def _fees(due: str, paid: str) -> Fees:
    """What was paid stands, even if a player has lowered the fee since."""
    return Fees(
        max(Decimal(due), Decimal(paid)), Decimal(paid), max(Decimal(due) - Decimal(paid), ZERO)
    )


def fees_of(evenings: Sequence[Evening]) -> Fees:
    return Fees(*(sum(figures, ZERO) for figures in zip(*(x.fees for x in evenings), strict=True)))


def has_fees(club: Club) -> bool:
    at_tables = club.tables.exclude(fee="0", fee_paid="0")
    on_paper = PaperFee.objects.filter(sheet__club=club, sheet__unfinished_since=None)
    return bool(club.usual_fee) or at_tables.exists() or on_paper.exists()


def evenings_in(club: Club, days: Days) -> list[Evening]:
    """In order, with a day's paper nights after its tables."""
    return sorted([*_at_tables(club, days), *_on_paper(club, days)], key=lambda each: each.day)


def _at_tables(club: Club, days: Days) -> Iterator[Evening]:
    """One that was left for the next group to close ended with its last hand."""
    endings = Q(kind=events.Saved.__name__) | Q(kind=events.Closed.__name__, data__by_code=False)
    latest = LogRow.objects.filter(endings, table=OuterRef("pk")).order_by("-number")
    tables = (
        in_sight(club).filter(day__range=days).annotate(ended=Subquery(latest.values("at")[:1]))
    )
    for table in tables.order_by("opened_at", "pk"):
        assert table.day
        ended = (table.ended or table.opened_at) if table.closed else None
        fees = _fees(table.fee, table.fee_paid)
        yield Evening(table.day, table.state.present_names, fees, table, ended)


def _on_paper(club: Club, days: Days) -> Iterator[Evening]:
    now, names = persons(club.pk), dict(club.members.values_list("pk", "name"))
    nights = defaultdict[tuple[date, int, str], dict[str, None]](dict)
    results = club.results.counted().filter(day__range=days, table=None).order_by("pk")
    for day, sheet, evening, member in results.values_list("day", "sheet", "evening", "member"):
        nights[day, sheet, evening][names[now.get(member, member)] or "—"] = None
    found = PaperFee.objects.filter(sheet__club=club, day__range=days)
    fees = {(fee.day, fee.sheet_id, fee.evening): fee for fee in found}
    for night, players in nights.items():
        fee = fees.get(night)
        owed = _fees(fee.amount, fee.amount if fee.is_paid else "0") if fee else Fees()
        yield Evening(night[0], list(players), owed, paper_fee=fee)
