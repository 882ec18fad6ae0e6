"""Which of a sheet's hands a club has counted already, from another sheet or at a table."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, timedelta
from decimal import Decimal

from django.db.models import F
from django.utils import timezone

from calculator.club.paper.reading import PaperHand
from calculator.models import Club, Revision
from calculator.scoring.typed import digest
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
    return digest(
        sorted(_mark(day, hand.names, hand.paid) for hand, day in zip(hands, days, strict=True))
    )


def are_counted(club: Club, hands: Sequence[PaperHand], days: Sequence[date]) -> list[bool]:
    """One hand that was counted stands for one here, as the same figures do come up again."""
    counted, found = Counter(_marks_on(club, set(days))), []
    for mark in map(mark_of, hands, days):
        found.append(counted[mark] > 0)
        counted[mark] -= 1
    return found


def _marks_on(club: Club, days: set[date]) -> Iterator[str]:
    if not days:
        return
    for sheet in club.sheets.filter(first_day__lte=max(days), last_day__gte=min(days)):
        yield from (hand["mark"] for hand in sheet.hands)
    # A table's own Excel export can be checked like any sheet. It dates hands by the calendar.
    at_tables = Revision.objects.filter(
        entry__table__club=club,
        entry__table__day__range=(min(days) - timedelta(1), max(days)),
        entry__current=F("pk"),
        kind__in=Revision.COUNTED,
    )
    for played_at, players, figures in at_tables.values_list(
        "entry__played_at", "entry__table__players", "figures"
    ):
        names = (players[int(player)] for player in figures)
        yield _mark(timezone.localdate(played_at), names, map(Decimal, figures.values()))
