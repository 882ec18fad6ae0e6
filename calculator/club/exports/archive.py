"""A whole club as JSON, a table at a time. The file holds no key."""

import json
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.core.serializers.json import DjangoJSONEncoder
from django.db.models import Model, QuerySet

from calculator.club.core.sums import COUNTS
from calculator.club.tonight import in_sight
from calculator.club.tournaments.export import as_json
from calculator.models import Club, PaperSheet, Table
from calculator.table.exports import archive

Row = TypeVar("Row", bound=Model)


def club_as_json(club: Club) -> Iterator[bytes]:
    fields = {
        name: getattr(club, name)
        for name in ("name", "founded_at", "variant", "rules", "hides_standings", "usual_fee")
    }
    fields["table_count"] = club.wall_codes.count()
    members = _members(club)
    yield _json({"suanhu_club": 2, **fields})[:-1]
    yield from _list("tables", map(_table, _one_at_a_time(in_sight(club))))
    sheets = club.sheets.filter(unfinished_since=None)
    yield from _list("sheets", map(_sheet, _one_at_a_time(sheets)))
    tournaments = club.tournaments.all()
    yield from _list("tournaments", map(_json, map(as_json, _one_at_a_time(tournaments))))
    # Last, so that it has any guest who sat down while the tables were being written.
    yield from _list("members", map(_json, (members | _members(club)).values()))
    yield b"}"


def _members(club: Club) -> dict[int, object]:
    rows = club.members.order_by("pk").values("id", "name", "same_as", "is_a_guest", "last_sat")
    return {row["id"]: row for row in rows}


def _one_at_a_time(rows: QuerySet[Row]) -> Iterator[Row]:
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
        fields |= {"entrants": table.entrants, "is_set_aside": table.is_set_aside}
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
            "mark": sheet.mark,
            "members": sheet.members,
            "answers": sheet.answers,
            "fees": list(sheet.fees.order_by("pk").values("evening", "day", "amount", "is_paid")),
        }
    )


def _json(data: object) -> bytes:
    return json.dumps(data, cls=DjangoJSONEncoder, ensure_ascii=False).encode()
