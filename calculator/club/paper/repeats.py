"""Which rows a club has counted already: that day has the same members with the same figures."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain

from django.utils import timezone

from calculator.club.core.members import members_known, persons
from calculator.club.paper.rows import PaperRow
from calculator.models import Club, EntryRow, Sitting
from calculator.models.club import club_day
from rules.core.settlement import ZERO

Paid = Iterable[tuple[int | None, Decimal]]  # by member, and with None for nobody
Counted = tuple[set[date], Paid]  # with the dates that a sheet may give it
Mark = tuple[date, tuple[tuple[int, Decimal], ...]]

NEWCOMER = -1


def are_counted(club: Club, rows: Sequence[PaperRow]) -> list[bool]:
    """One hand that was counted stands for one here, as the same figures do come up again."""
    now, days = persons(club.pk), {row.day for row in rows}
    if all(row.is_a_night for row in rows):
        counted = _nights(club, days)
    else:
        counted = chain(_on_paper(club, days), _at_tables(club, days))
    hands = defaultdict[Mark, set[int]](set)
    for number, (dates, paid) in enumerate(counted):
        figures = _by_person(paid, now)
        for day in dates:
            hands[day, figures].add(number)
    known = members_known(club.pk, {name for row in rows for name in row.names})
    members = {"": None} | {name: member.pk for name, member in known.items()}
    matched = set[int]()
    return [_match(_marks(row, members), hands, matched) for row in rows]


def _by_person(paid: Paid, now: Mapping[int, int]) -> tuple[tuple[int, Decimal], ...]:
    return tuple(sorted((now.get(member, member), points) for member, points in paid if member))


def _marks(row: PaperRow, members: Mapping[str, int | None]) -> Iterator[Mark]:
    people = [members.get(name.casefold(), NEWCOMER) for name in row.names]
    for figures in filter(None, (row.figures, row.other_figures)):
        yield row.day, _by_person(zip(people, figures, strict=True), {})


def _match(marks: Iterable[Mark], hands: Mapping[Mark, set[int]], matched: set[int]) -> bool:
    for mark in marks:
        while twins := hands.get(mark):
            if (twin := twins.pop()) not in matched:
                matched.add(twin)
                return True
    return False


def _nights(club: Club, days: set[date]) -> Iterator[Counted]:
    """Each evening's totals, at a table or on paper."""
    nights = defaultdict[tuple[date, str], dict[int, Decimal]](lambda: defaultdict(Decimal))
    results = club.results.counted().filter(day__in=days)
    for day, evening, member, total in results.values_list("day", "evening", "member", "total"):
        nights[day, evening][member] += Decimal(total)
    for (day, _evening), totals in nights.items():
        yield {day}, totals.items()


def _on_paper(club: Club, days: set[date]) -> Iterator[Counted]:
    sheets = club.sheets.filter(first_day__lte=max(days), last_day__gte=min(days))
    for sheet in sheets.filter(unfinished_since=None).iterator(1):
        for hand in sheet.hands:
            if (day := date.fromisoformat(hand["day"])) in days:
                members = map(sheet.members.get, hand["names"])
                yield {day}, zip(members, map(Decimal, hand["figures"]), strict=True)


def _at_tables(club: Club, days: set[date]) -> Iterator[Counted]:
    """A table's own Excel export can be checked like any sheet, and dates hands by the calendar."""
    tables = club.tables.filter(day__in=days | {day - timedelta(1) for day in days})
    sittings = Sitting.objects.filter(table__in=tables).values_list("table", "player", "member")
    members = {(table, player): member for table, player, member in sittings}
    opened = dict(tables.values_list("pk", "day"))
    for row in EntryRow.objects.filter(table__in=tables, counts=True).iterator():
        hand, day = row.entry.current, opened.get(row.table_id) or club_day()
        dates = {day, day + timedelta(1)} if timezone.localdate(hand.saved_at) > day else {day}
        players = {*hand.seating, *hand.figures}
        yield dates, [(members.get((row.table_id, x)), hand.figures.get(x, ZERO)) for x in players]
