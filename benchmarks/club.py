"""A large club: its standings, a save at one of its tables, and seating a tournament."""

import asyncio
import json
import os
import random
import subprocess
import sys
from collections.abc import Iterator
from datetime import timedelta
from decimal import Decimal
from statistics import median

from django.db import transaction
from django.utils import timezone

from benchmarks.client import Phone, Server
from benchmarks.figures import Figure
from benchmarks.tables import api_save, open_table, page_save
from calculator.club.core.sums import Sums, Won
from calculator.club.periods import ALL_TIME, DAY, MONTH, WEEK
from calculator.ledger.entries import Entry, Kind, Revision
from calculator.ledger.events import Logged, Opened
from calculator.ledger.fold import fold
from calculator.models import Club, EntryRow, Result, Sitting, Table
from calculator.models.club import club_day
from calculator.table.storage.rows import entry_fields, table_fields

MEMBERS, HANDS, HANDS_AN_EVENING, TABLES = 500, 200_000, 20, 30
_FILL = "import django, sys; django.setup(); from benchmarks.club import fill; fill(sys.argv[1])"


@transaction.atomic
def fill(key: str) -> None:
    """Straight into the database, as so many saves would take an hour."""
    club, rng = Club.objects.get(key=key), random.Random(1)
    members = list(club.members.all())
    for evening in range(HANDS // HANDS_AN_EVENING):
        four, day = rng.sample(members, 4), club_day() - timedelta(1 + evening // TABLES)
        place = {"club": club, "number": evening % TABLES + 1, "day": day, "closed": True}
        opened = Opened(club.variant, {}, tuple(member.name for member in four), (0, 1, 2, 3))
        state = fold([Logged(opened, timezone.now())])
        table = Table.objects.create(**table_fields(state) | place)
        sums = _play(table, rng)
        Sitting.objects.bulk_create(
            Sitting(table=table, player=player, member=member, name=member.name)
            for player, member in enumerate(four)
        )
        where = {
            "club": club,
            "table": table,
            "evening": table.pk,
            "day": day,
            "variant": club.variant,
        }
        Result.objects.bulk_create(
            Result(**where, player=player, member=member, **sums[player].stored)
            for player, member in enumerate(four)
        )


def _play(table: Table, rng: random.Random) -> list[Sums]:
    sums, rows = [Sums() for _seat in range(4)], []
    for position in range(HANDS_AN_EVENING):
        winner, share = rng.randrange(4), Decimal(rng.randint(2, 16))
        figures = {seat: 3 * share if seat == winner else -share for seat in range(4)}
        revision = Revision(Kind.POINTS, table.state.variant, table.state.seating, figures)
        entry = Entry(str(position), (revision,), table.opened_at, False, (), "", position)
        rows.append(EntryRow(table=table, **entry_fields(entry, position)))
        for seat, points in figures.items():
            sums[seat].add_hand(points, seat, [Won(winner, "self_draw", None)])
    EntryRow.objects.bulk_create(rows)
    return sums


async def _found(port: int) -> str:
    names = [f"牌友{number}" for number in range(MEMBERS)]
    async with Phone(port) as phone:
        founding = {"name": "棋牌室", "variant": "nanxian", "tables": TABLES, "members": names}
        return str((await phone.send("POST", "/api/clubs", founding))["key"])


async def _slowest_period(phone: Phone, key: str) -> Figure:
    days = [club_day() - timedelta(ago) for ago in (1, 40, 300)]
    periods = [f"{kind}&day={day}" for kind in (DAY, WEEK, MONTH) for day in days]
    paths = [f"/c/{key}/standings/?period={period}" for period in (ALL_TIME, *periods)]
    turns = [[await phone.ask("GET", path) for path in paths] for _ in range(7)]
    assert {reply.status for turn in turns for reply in turn} == {200}
    whole, *parts = (median(x.seconds * 1000 for x in own) for own in zip(*turns, strict=True))
    detail = f"{max(parts):.0f} and {whole:.0f} ms"
    return Figure(
        "The slowest day, week or month, beside all time", max(parts) / whole, "×", 1, detail=detail
    )


async def _figures(port: int, key: str) -> list[Figure]:
    async with Phone(port) as phone:

        async def milliseconds(path: str) -> float:
            replies = [await phone.ask("GET", path) for _ in range(15)]
            assert {reply.status for reply in replies} == {200}
            return median(reply.seconds for reply in replies) * 1000

        size = f"{MEMBERS} members and {HANDS:,} hands"
        figures = [
            Figure(
                f"The standings of {size}",
                await milliseconds(f"/c/{key}/standings/?period=all"),
                "ms",
                300,
            ),
            Figure("The same over the API", await milliseconds(f"/api/clubs/{key}"), "ms", 300),
        ]
        figures.append(await _slowest_period(phone, key))
        opening = {"number": 1, "players": [f"牌友{number}" for number in range(4)]}
        inside = (await phone.send("POST", f"/api/clubs/{key}/tables", opening))["key"]
        tables = (inside, await open_table(phone, 0))
        for way, save in (("over the API", api_save), ("from its page", page_save)):
            turns = [[await save(phone, table) for table in tables] for _ in range(60)]
            assert {reply.status for turn in turns for reply in turn} == {201}
            within, without = (
                median(x.seconds * 1000 for x in side) for side in zip(*turns, strict=True)
            )
            work, detail = (
                f"A save {way} in that club, beside one outside",
                f"{within:.1f} and {without:.1f} ms",
            )
            figures.append(Figure(work, within / without, "×", most=1.5, detail=detail))
    return figures


async def _seating(port: int) -> Figure:
    names = [f"选手{number}" for number in range(240)]
    async with Phone(port) as phone:
        club = await phone.send(
            "POST", "/api/clubs", {"name": "大赛", "variant": "nanxian", "tables": 60}
        )
        path, seconds = f"/api/clubs/{club['key']}/tournaments/cup", []
        await phone.send(
            "PUT", path, {"players": names, "rounds": 12, "hands": 1, "seating": "mixed"}
        )
        for round in range(1, 13):
            reply = await phone.ask("PUT", f"{path}/rounds/{round}", body=b"{}")
            seconds.append(reply.seconds)
            for table in json.loads(reply.body)["tables"]:
                await api_save(phone, table["key"])
    return Figure(
        "Seating 240 players and opening their tables: the slowest of 12 rounds",
        max(seconds),
        "s",
        2,
    )


def measure(server: Server) -> Iterator[Figure]:
    key, env = asyncio.run(_found(server.port)), os.environ | {"SUANHU_DATA_DIR": str(server.data)}
    subprocess.run([sys.executable, "-c", _FILL, key], env=env, check=True)
    yield from asyncio.run(_figures(server.port, key))
    yield asyncio.run(_seating(server.port))
