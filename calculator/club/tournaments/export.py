"""A tournament as a workbook, and as its part of a club's export."""

from collections.abc import Iterator
from decimal import Decimal
from io import BytesIO

from django.utils import translation

from calculator.club.tonight import in_sight
from calculator.club.tournaments.standings import entrants_of, standings
from calculator.models import Penalty, Tournament
from calculator.scoring.wording import SEATS, words
from calculator.sheets.writing import excel

Row = list[object]


def workbook(tournament: Tournament) -> bytes:
    output, rounds = BytesIO(), range(1, tournament.round + 1)
    header = [
        "名次",
        "选手",
        "总分",
        "胡牌",
        *(f"第 {round} 轮" for round in rounds),
        "罚分",
        "备注",
    ]
    with translation.override("zh-hans"), excel.workbook(output) as book:
        excel.add_list(book, "排名", header, _standings(tournament, rounds))
        excel.add_list(
            book, "座位", ("轮", "桌", "座位", "选手", "得分", "随机数"), _seats(tournament)
        )
        excel.add_list(book, "罚分", ("选手", "罚分", "原因"), _penalties(tournament))
    return output.getvalue()


def _standings(tournament: Tournament, rounds: range) -> Iterator[Row]:
    for row in standings(tournament):
        notes = [f"第 {round} 轮{name}替补" for round, name in row.entrant.substitutes.items()]
        notes += ["退赛"] if row.entrant.withdrawn else []
        by_round = map(row.by_round.get, rounds)
        yield [
            row.place,
            row.name,
            row.total,
            row.wins,
            *by_round,
            row.penalties or None,
            "；".join(notes),
        ]


def _seats(tournament: Tournament) -> Iterator[Row]:
    tables = in_sight(tournament.club).filter(tournament=tournament)
    for table in tables.order_by("tournament_round", "number"):
        seed = tournament.seeds[(table.tournament_round or 1) - 1]
        state = table.state
        for player, name in zip(state.present, state.present_names, strict=True):
            yield [
                table.tournament_round,
                table.number,
                words(SEATS[state.seats.index(player)]) if player in state.seats else "",
                name,
                state.total(player),
                seed,
            ]


def _penalties(tournament: Tournament) -> Iterator[Row]:
    given = Penalty.objects.filter(entrant__tournament=tournament).order_by("pk")
    for penalty in given.select_related("entrant__member"):
        yield [penalty.entrant.name, Decimal(penalty.points), penalty.reason]


def as_json(tournament: Tournament) -> dict[str, object]:
    names = ("name", "made_at", "variant", "options", "rounds", "hands", "seating", "seed", "seeds")
    entrants = [
        {
            "member": entrant.member_id,
            "withdrawn": entrant.withdrawn,
            "substitutes": entrant.substitutes,
            "penalties": list(entrant.penalties.values("given_at", "points", "reason")),
        }
        for entrant in entrants_of(tournament)
    ]
    fields = {name: getattr(tournament, name) for name in names}
    return {"id": tournament.client_id, **fields, "entrants": entrants}
