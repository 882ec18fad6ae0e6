"""Which rows a club has counted already: that day has the same people with the same figures.

People are the same if they are the same members, or have the same names, as a name may since have
been removed, parted or taken for somebody else.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date, timedelta
from decimal import Decimal
from itertools import chain, product
from typing import NamedTuple

from django.utils import timezone

from calculator.club.core.members import is_nobody, members_known, persons
from calculator.club.paper.rows import PaperRow
from calculator.models import Club, EntryRow, Sitting
from calculator.models.club import club_day
from calculator.sheets.cells import plain
from rules.core.settlement import ZERO

Mark = tuple[date, tuple[tuple[int | str, Decimal], ...]]

NEWCOMER = -1


class Played(NamedTuple):
    """A hand or a night, in each way that it may have been written."""

    days: Iterable[date]
    members: Sequence[int | None]  # None for a column that is nobody's
    names: Iterable[Sequence[str]]
    figures: Iterable[Sequence[Decimal]]

    def marks(self, now: Mapping[int, int]) -> Iterator[Mark]:
        ways: list[Sequence[int | str | None]] = [[x and now.get(x, x) for x in self.members]]
        ways += (list(map(plain, names)) for names in self.names if names)
        for day, people, figures in product(self.days, ways, self.figures):
            paid = zip(people, figures, strict=True)
            yield day, tuple(sorted((person, points) for person, points in paid if person))


def are_counted(club: Club, rows: Sequence[PaperRow]) -> list[bool]:
    """One hand that was counted stands for one here, as the same figures do come up again."""
    now, days = persons(club.pk), {row.day for row in rows}
    if all(row.is_a_night for row in rows):
        counted = _nights(club, days)
    else:
        counted = chain(_on_paper(club, days), _at_tables(club, days))
    hands = defaultdict[Mark, set[int]](set)
    for number, played in enumerate(counted):
        for mark in played.marks(now):
            hands[mark].add(number)
    known = members_known(club.pk, {name for row in rows for name in row.names})
    members = {"": None} | {name: member.pk for name, member in known.items()}
    seats, matched = set(filter(is_nobody, {x for row in rows for x in row.written})), set[int]()
    return [_match(_in_a_row(row, members, seats).marks(now), hands, matched) for row in rows]


def _in_a_row(row: PaperRow, members: Mapping[str, int | None], seats: set[str]) -> Played:
    """The names of `seats`, such as 东家, tell nobody apart."""
    names = [row.written] if seats.isdisjoint(row.written) else []
    people = [members.get(name.casefold(), NEWCOMER) for name in row.names]
    return Played([row.day], people, names, filter(None, (row.figures, row.other_figures)))


def _match(marks: Iterable[Mark], hands: Mapping[Mark, set[int]], matched: set[int]) -> bool:
    for mark in marks:
        while twins := hands.get(mark):
            if (twin := twins.pop()) not in matched:
                matched.add(twin)
                return True
    return False


def _nights(club: Club, days: set[date]) -> Iterator[Played]:
    """Each evening's totals, at a table or on paper."""
    nights = defaultdict[tuple[date, str], dict[int, Decimal]](lambda: defaultdict(Decimal))
    results = club.results.counted().filter(day__in=days)
    for day, evening, member, total in results.values_list("day", "evening", "member", "total"):
        nights[day, evening][member] += Decimal(total)
    for (day, _evening), totals in nights.items():
        yield Played([day], list(totals), [], [list(totals.values())])


def _on_paper(club: Club, days: set[date]) -> Iterator[Played]:
    sheets = club.sheets.filter(first_day__lte=max(days), last_day__gte=min(days))
    for sheet in sheets.filter(unfinished_since=None).iterator(1):
        for hand in sheet.hands:
            if (day := date.fromisoformat(hand["day"])) in days:
                members = list(map(sheet.members.get, hand["names"]))
                names = [hand["names"], hand.get("written", ())]
                yield Played([day], members, names, [list(map(Decimal, hand["figures"]))])


def _at_tables(club: Club, days: set[date]) -> Iterator[Played]:
    """A table's own Excel export can be checked like any sheet, and dates hands by the calendar."""
    tables = club.tables.filter(day__in=days | {day - timedelta(1) for day in days})
    sittings = Sitting.objects.filter(table__in=tables).values_list("table", "player", "member")
    members = {(table, player): member for table, player, member in sittings}
    by_pk = {table.pk: table for table in tables}
    for row in EntryRow.objects.filter(table__in=list(by_pk), counts=True).iterator():
        table, hand = by_pk[row.table_id], row.entry.current
        day, players = table.day or club_day(), sorted({*hand.seating, *hand.figures})
        yield Played(
            {day, day + timedelta(1)} if timezone.localdate(hand.saved_at) > day else {day},
            [members.get((table.pk, player)) for player in players],
            [table.state.names(players)],
            [[hand.figures.get(player, ZERO) for player in players]],
        )
