"""Many tables at once."""

import asyncio
import gc
import random
from collections.abc import Awaitable, Iterable, Iterator
from statistics import median, quantiles
from time import perf_counter

from benchmarks import heavy_work
from benchmarks.client import Phone, Reply, Server
from benchmarks.figures import Figure
from benchmarks.player import Player
from benchmarks.tables import open_table

TABLES, HANDS_BEFORE = 250, 10
HAND, TAP = 60, 1  # seconds from one to the next
SECONDS, TRIAL_SECONDS, QUIET_SECONDS = 120, 30, 15
SLOWEST_SAVE, SLOWEST_NEWS = 500, 2000  # ms, at p99
STEP, AIM = 250, 1250  # tables


def p99(milliseconds: list[float]) -> float:
    return quantiles(milliseconds, n=100, method="inclusive")[98]


class Evening:
    """Each request is timed from when it was due, so a stalled server cannot hide."""

    def __init__(self, port: int, tables: int, seconds: int) -> None:
        self.port, self.seconds, self.rng = port, seconds, random.Random(4)
        self.start = perf_counter() + 2 + tables / 200  # once every phone has connected
        self.taps, self.saves, self.news = list[float](), list[float](), list[float]()
        self.errors = 0

    @property
    def is_held(self) -> bool:
        is_quick = p99(self.saves) <= SLOWEST_SAVE and p99(self.news) <= SLOWEST_NEWS
        return is_quick and not self.errors

    async def play(self, tables: list[list[Player]]) -> None:
        await asyncio.gather(*map(self._sit, tables))

    async def _sit(self, players: list[Player]) -> None:
        """The first keeps the score."""
        saved_at: dict[int, float] = {}
        await asyncio.sleep(self.rng.uniform(0, self.start - perf_counter() - 1))
        listening = [
            asyncio.create_task(self._listen(player, saved_at if place else None))
            for place, player in enumerate(players)
        ]
        await self._score(players[0], saved_at)
        await asyncio.sleep(self.start + self.seconds + 2 * SLOWEST_NEWS / 1000 - perf_counter())
        self.errors += sum(x.news["number"] < players[0].news["number"] for x in players)
        for task in listening:
            task.cancel()

    async def _listen(self, player: Player, saved_at: dict[int, float] | None) -> None:
        async with Phone(self.port) as phone:
            while True:
                known = player.news["number"]
                self.errors += (await player.hear(phone)).status not in (200, 204)
                if saved_at and player.news["number"] > known:
                    self.news.append((perf_counter() - saved_at[known]) * 1000)
                    if not player.reads_the_ledger:
                        self.errors += (await player.show(phone, 0)).status != 200

    async def _score(self, player: Player, saved_at: dict[int, float]) -> None:
        due = self.start + self.rng.uniform(0, HAND)
        while due + 3 * TAP < self.start + self.seconds:
            await asyncio.sleep(due - perf_counter())
            async with Phone(self.port) as phone:
                for taps in range(3):
                    await self._timed(due + taps * TAP, player.show(phone, taps + 1), self.taps)
                saved_at[player.news["number"]] = due + 3 * TAP
                await self._timed(due + 3 * TAP, player.save(phone), self.saves, 201)
                await player.show(phone, 0)
            due += HAND

    async def _timed(
        self, due: float, request: Awaitable[Reply], times: list[float], status: int = 200
    ) -> None:
        await asyncio.sleep(due - perf_counter())
        reply = await request
        times.append((perf_counter() - due) * 1000)
        self.errors += reply.status != status


async def add_tables(port: int, tables: list[list[Player]], count: int) -> None:
    """At each, two phones are on the entry page and two on the ledger."""
    async with Phone(port) as phone:
        while len(tables) < count:
            key = await open_table(phone, HANDS_BEFORE)
            tables.append([Player(key, reads_the_ledger=place > 1) for place in range(4)])
            for player in tables[-1]:
                await player.open(phone)


async def _with_heavy_work(port: int, tables: list[list[Player]]) -> tuple[Evening, list[float]]:
    """Also how long each piece of that work took."""
    export, sheet = await heavy_work.long_export(port), heavy_work.long_sheet()
    await add_tables(port, tables, TABLES)
    evening = Evening(port, TABLES, SECONDS)

    async def timed(work: Awaitable[object]) -> float:
        await asyncio.sleep(evening.start + QUIET_SECONDS - perf_counter())
        await work
        return perf_counter() - evening.start - QUIET_SECONDS

    _, importing, checking = await asyncio.gather(
        evening.play(tables),
        timed(heavy_work.import_table(port, export)),
        timed(heavy_work.check_sheet(port, sheet)),
    )
    return evening, [importing, checking]


async def most_tables(port: int, tables: list[list[Player]], counts: Iterable[int]) -> Figure:
    held, tried = 0, []
    for count in counts:
        await add_tables(port, tables, count)
        trial = Evening(port, count, TRIAL_SECONDS)
        await trial.play(tables)
        tried.append(f"{p99(trial.saves):.0f} and {p99(trial.news):.0f} ms at {count:,}")
        if not trial.is_held:
            break
        held = count
    work = f"The most tables within both, of an aim of {AIM:,}"
    return Figure(work, held, "", detail="; ".join(tried))


def measure(server: Server) -> Iterator[Figure]:
    tables = list[list[Player]]()
    gc.disable()  # a pause of the client's own would count against the server
    evening, (importing, checking) = asyncio.run(_with_heavy_work(server.port, tables))
    work = f"{TABLES} tables of 4 phones, with an import and a check: a save's p99"
    detail = (
        f"median {median(evening.saves):.0f} ms; import {importing:.0f} s, check {checking:.0f} s"
    )
    yield Figure(work, p99(evening.saves), "ms", SLOWEST_SAVE, detail=detail)
    for work, times, most in (
        ("A tap's", evening.taps, None),
        ("News on the other phones:", evening.news, SLOWEST_NEWS),
    ):
        yield Figure(f"{work} p99", p99(times), "ms", most, detail=f"median {median(times):.0f} ms")
    yield Figure("Failed requests among those", evening.errors, "", most=0)
    yield asyncio.run(most_tables(server.port, tables, range(2 * TABLES, 2 * AIM + 1, STEP)))
    gc.enable()
