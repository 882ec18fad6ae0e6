"""A club's members, by what they have won over some days."""

from collections import defaultdict
from datetime import date, timedelta
from decimal import Decimal
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from calculator.club.core.sums import COUNTS, Sums
from calculator.models import Club, Result
from calculator.models.club import club_day

TONIGHT, WEEK, MONTH, ALL_TIME = ("tonight", "week", "month", "all")


class Standing(NamedTuple):
    place: int  # equal totals share one
    member: int
    name: str
    evenings: int
    sums: Sums


def period_names() -> dict[str, str]:
    return {
        TONIGHT: _("Tonight"),
        WEEK: _("This week"),
        MONTH: _("This month"),
        ALL_TIME: _("All time"),
    }


def first_day(period: str) -> date | None:
    """A week starts on Monday."""
    today = club_day()
    monday = today - timedelta(days=today.weekday())
    return {TONIGHT: today, WEEK: monday, MONTH: today.replace(day=1)}.get(period)


def results_of(club: Club, period: str = ALL_TIME, variant: str = "") -> QuerySet[Result]:
    results = club.results.filter(variant=variant) if variant else club.results.all()
    return results.filter(day__gte=start) if (start := first_day(period)) else results


def standings(club: Club, period: str = ALL_TIME, variant: str = "") -> list[Standing]:
    """Best first. They are added up here, as SQLite would sum the points as floats."""
    rows = defaultdict(list)
    for row in results_of(club, period, variant).values_list(
        "member", "evening", "total", "best", *COUNTS
    ):
        rows[row[0]].append(row)
    names = dict(club.members.values_list("pk", "name"))
    unplaced = []
    for member, own in rows.items():
        _member, evenings, totals, bests, *counts = zip(*own, strict=True)
        total, best = sum(map(Decimal, totals), Decimal(0)), max(map(Decimal, set(bests)))
        sums = Sums(total, best, **dict(zip(COUNTS, map(sum, counts), strict=True)))
        unplaced.append(Standing(0, member, names.get(member, ""), len(set(evenings)), sums))
    unplaced.sort(key=lambda each: (-each.sums.total, -each.sums.wins, each.member))
    places: dict[Decimal, int] = {}
    return [
        each._replace(place=places.setdefault(each.sums.total, place))
        for place, each in enumerate(unplaced, start=1)
    ]
