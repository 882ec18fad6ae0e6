"""A club's members, by what they have won over some days."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from calculator.club.core.members import persons
from calculator.club.core.sums import COUNTS, Sums
from calculator.club.periods import Days
from calculator.models import Club

EVERY_DAY = Days()


class Standing(NamedTuple):
    place: int  # equal totals share one
    member: int
    name: str
    evenings: int
    sums: Sums


def standings(club: Club, days: Days = EVERY_DAY, variant: str = "") -> list[Standing]:
    """Best first. They are added up here, as SQLite would sum the points as floats."""
    results = club.results.counted().filter(day__range=days)
    results = results.filter(variant=variant) if variant else results
    rows, now = defaultdict(list), persons(club.pk)
    for row in results.values_list("member", "evening", "total", "best", *COUNTS):
        rows[now.get(row[0], row[0])].append(row)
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
