"""Which of a sheet's hands a club has counted already, from another sheet or at a table."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain

from django.utils import timezone

from calculator.club.paper.reading import PaperHand
from calculator.digest import digest
from calculator.models import Club, EntryRow, Sitting
from calculator.models.club import club_day
from calculator.sheets.cells import plain
from rules.core.points import write_points


def _mark(day: object, names: Iterable[str], figures: Iterable[Decimal]) -> str:
    paid = zip(map(plain, names), figures, strict=True)
    return digest(
        str(day), sorted((name, write_points(points)) for name, points in paid if points)
    )[:20]


def mark_of(hand: PaperHand, day: date) -> str:
    """The same whatever the layout, the order of the columns, or whom the names are taken for."""
    return _mark(day, hand.names, hand.paid)


def sheets_mark(hands: Sequence[PaperHand], days: Sequence[object]) -> str:
    """`days` has what the sheet itself says, so that choosing another date does not hide it."""
    return digest([_mark(day, x.names, x.paid) for x, day in zip(hands, days, strict=True)])


def are_counted(
    club: Club, hands: Sequence[PaperHand], days: Sequence[date], people: Mapping[str, str]
) -> list[bool]:
    """One hand that was counted stands for one here, as the same figures do come up again."""
    unmatched = defaultdict(set)
    counted = list(chain(_on_paper(club, set(days)), _at_tables(club, set(days))))
    for number, marks in enumerate(counted):
        for mark in marks:
            unmatched[mark].add(number)
    found = []
    for hand, day in zip(hands, days, strict=True):
        as_members = _mark(day, map(people.__getitem__, hand.names), hand.paid)
        twins = unmatched[mark_of(hand, day)] or unmatched[as_members]
        found.append(bool(twins))
        if twins:
            for mark in counted[twin := min(twins)]:
                unmatched[mark].discard(twin)
    return found


def _on_paper(club: Club, days: set[date]) -> Iterator[set[str]]:
    """Each hand's marks: under the names as written, and as they were taken."""
    for sheet in club.sheets.filter(first_day__lte=max(days), last_day__gte=min(days)):
        for hand in (each for each in sheet.hands if date.fromisoformat(each["day"]) in days):
            yield {hand["mark"], _mark(hand["day"], hand["names"], map(Decimal, hand["figures"]))}


def _at_tables(club: Club, days: set[date]) -> Iterator[set[str]]:
    """A table's own Excel export can be checked like any sheet, and dates hands by the calendar."""
    tables = club.tables.filter(day__in=days | {day - timedelta(1) for day in days})
    sittings = Sitting.objects.filter(table__in=tables).values_list(
        "table", "player", "member__name"
    )
    members = {(table, player): name for table, player, name in sittings}
    by_pk = {table.pk: table for table in tables}
    for row in EntryRow.objects.filter(table__in=list(by_pk), counts=True).iterator():
        table, hand = by_pk[row.table_id], row.entry.current
        as_members = [members.get((table.pk, player), "") for player in hand.figures]
        day = table.day or club_day(table.opened_at)
        dates = {day, day + timedelta(1)} if timezone.localdate(hand.saved_at) > day else {day}
        both = (table.state.names(hand.figures), as_members)
        yield {_mark(each, names, hand.figures.values()) for each in dates for names in both}
