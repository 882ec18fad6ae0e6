"""A whole club as JSON, a table at a time. The file holds no key."""

import json
from collections.abc import Iterable, Iterator
from io import BytesIO
from typing import TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Manager, Model

from calculator.club.core.sums import COUNTS
from calculator.club.standings import Standing
from calculator.club.tournaments.export import as_json
from calculator.models import Club, PaperSheet, Table
from calculator.sheets.writing import excel
from calculator.table.exports import archive

Row = TypeVar("Row", bound=Model)

HEADER = ("名次", "牌友", "总分", "场", "局", "胡牌", "自摸", "点炮", "最大一局")


def club_as_json(club: Club) -> Iterator[bytes]:
    fields = {
        name: getattr(club, name)
        for name in ("name", "founded_at", "variant", "rules", "hides_standings")
    }
    fields["table_count"] = club.wall_codes.count()
    fields["members"] = list(club.members.order_by("pk").values("id", "name"))
    yield _json({"suanhu_club": 1, **fields})[:-1]
    yield from _list("tables", map(_table, _one_at_a_time(club.tables)))
    yield from _list("sheets", map(_sheet, _one_at_a_time(club.sheets)))
    yield from _list("tournaments", map(_json, map(as_json, _one_at_a_time(club.tournaments))))
    yield b"}"


def _one_at_a_time(rows: Manager[Row]) -> Iterator[Row]:
    for pk in list(rows.order_by("pk").values_list("pk", flat=True)):
        yield from rows.filter(pk=pk)


def _list(name: str, items: Iterable[bytes]) -> Iterator[bytes]:
    yield f',"{name}":['.encode()
    for place, item in enumerate(items):
        yield b"," + item if place else item
    yield b"]"


def _table(table: Table) -> bytes:
    members = dict(table.sittings.values_list("player", "member"))
    fields: dict[str, object] = {"number": table.number, "day": table.day}
    fields["members"] = [members.get(player) for player in range(len(table.state.players))]
    if table.tournament:
        fields |= {"tournament": table.tournament.client_id, "round": table.tournament_round}
        fields["entrants"] = table.entrants
    return _json(fields)[:-1] + b',"table":' + archive.export(table) + b"}"


def _sheet(sheet: PaperSheet) -> bytes:
    results = sheet.results.order_by("pk").values(
        "member", "day", "variant", "total", "best", *COUNTS
    )
    return _json(
        {
            "name": sheet.name,
            "added_at": sheet.added_at,
            "hands": sheet.hands,
            "results": list(results),
        }
    )


def _json(data: object) -> bytes:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False).encode()


def standings_workbook(rows: Iterable[Standing], title: str) -> bytes:
    output = BytesIO()
    cells = (
        (
            place,
            name,
            sums.total,
            evenings,
            sums.hands,
            sums.wins,
            sums.self_draws,
            sums.discards_paid,
            sums.best,
        )
        for place, _member, name, evenings, sums in rows
    )
    with excel.workbook(output) as book:
        excel.add_list(book, "排行", HEADER, (*cells, (), [title]))
    return output.getvalue()
