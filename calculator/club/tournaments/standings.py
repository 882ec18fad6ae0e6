"""A tournament's players, by total, then by wins, then by their best round."""

from collections import defaultdict
from decimal import Decimal
from typing import NamedTuple

from calculator.models import Entrant, Penalty, Result, Tournament
from rules.core.settlement import ZERO


class EntrantStanding(NamedTuple):
    place: int | None  # for one who has played a hand
    entrant: Entrant
    by_round: dict[int, Decimal]  # those that they played themselves
    wins: int
    penalties: Decimal

    @property
    def name(self) -> str:
        return self.entrant.name

    @property
    def total(self) -> Decimal:
        return sum(self.by_round.values(), ZERO) - self.penalties

    @property
    def merit(self) -> tuple[Decimal, int, Decimal]:
        return self.total, self.wins, max(self.by_round.values(), default=ZERO)


def entrants_of(tournament: Tournament) -> list[Entrant]:
    """By number."""
    return list(tournament.entrants.select_related("member__same_as").order_by("number"))


def standings(tournament: Tournament) -> list[EntrantStanding]:
    entrants = entrants_of(tournament)
    by_round = [defaultdict[int, Decimal](Decimal) for _entrant in entrants]
    wins, penalties = [0] * len(entrants), [ZERO] * len(entrants)
    results = Result.objects.filter(table__tournament=tournament)
    fields = ("table__tournament_round", "table__entrants", "player", "total", "wins")
    for round, numbers, player, total, won in results.values_list(*fields):
        if str(round) not in entrants[number := numbers[player]].substitutes:
            by_round[number][round] += Decimal(total)
            wins[number] += won
    given = Penalty.objects.filter(entrant__tournament=tournament)
    for number, points in given.values_list("entrant__number", "points"):
        penalties[number] += Decimal(points)
    rows = [
        EntrantStanding(None, each, dict(by_round[n]), wins[n], penalties[n])
        for n, each in enumerate(entrants)
    ]
    rows.sort(key=lambda row: (bool(row.by_round), row.merit), reverse=True)
    places: dict[object, int] = {}
    return [
        row._replace(place=places.setdefault(row.merit, n)) if row.by_round else row
        for n, row in enumerate(rows, start=1)
    ]
