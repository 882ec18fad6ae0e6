"""Many tables at once."""

import asyncio
import gc
import random
from collections.abc import Awaitable, Callable, Iterator
from statistics import median, quantiles
from time import perf_counter
from typing import NamedTuple

from benchmarks import heavy_work
from benchmarks.client import Phone, Server
from benchmarks.figures import Figure
from benchmarks.tables import open_table, page_save, poll

TABLES, PHONES, HANDS_BEFORE = 250, 4, 10
POLL, HAND = 1.5, 60  # seconds from one to the next
SECONDS, TRIAL_SECONDS, QUIET_SECONDS = 120, 30, 15
SLOWEST = 200  # ms, at p99
STEP, AIM = 100, 1250  # tables


class Timed(NamedTuple):
    milliseconds: float
    is_right: bool


class Evening:
    """Each request is timed from when it was due, so a stalled server cannot hide."""

    def __init__(self, port: int, tables: int, seconds: int) -> None:
        self.port, self.seconds, self.rng = port, seconds, random.Random(4)
        self.start = perf_counter() + 2 + tables / 100  # once every phone has connected
        self.polls, self.saves = list[Timed](), list[Timed]()

    @property
    def times(self) -> list[float]:
        return [each.milliseconds for each in self.polls + self.saves]

    @property
    def p99(self) -> float:
        return quantiles(self.times, n=100)[98]

    @property
    def errors(self) -> int:
        return sum(not each.is_right for each in self.polls + self.saves)

    async def play(self, versions: dict[str, str]) -> None:
        seats = ((key, seat) for key in versions for seat in range(PHONES))
        await asyncio.gather(*(self._sit(key, versions[key], not seat) for key, seat in seats))

    async def _sit(self, key: str, version: str, scores: bool) -> None:
        async with Phone(self.port) as phone:
            busy = asyncio.Lock()

            async def look() -> bool:
                nonlocal version
                async with busy:
                    reply, version = await poll(phone, key, version)
                return reply.status in (200, 204)

            async def save() -> bool:
                async with busy:
                    return (await page_save(phone, key)).status == 201

            saving = [self._every(HAND, save, self.saves)] if scores else []
            await asyncio.gather(self._every(POLL, look, self.polls), *saving)

    async def _every(
        self, pause: float, act: Callable[[], Awaitable[bool]], results: list[Timed]
    ) -> None:
        due = self.start + self.rng.uniform(0, pause)
        while due < self.start + self.seconds:
            await asyncio.sleep(due - perf_counter())
            is_right = await act()
            results.append(Timed((perf_counter() - due) * 1000, is_right))
            due += pause


async def _tables_ready(port: int, keys: list[str], count: int) -> dict[str, str]:
    """Adds to `keys`, and gives each table's version."""
    async with Phone(port) as phone:
        keys += [await open_table(phone, HANDS_BEFORE) for _ in range(count - len(keys))]
        return {key: (await poll(phone, key, ""))[1] for key in keys}


async def _with_heavy_work(port: int, keys: list[str]) -> tuple[Evening, list[float]]:
    """Also how long each piece of that work took."""
    export, sheet = await heavy_work.long_export(port), heavy_work.long_sheet()
    versions = await _tables_ready(port, keys, TABLES)
    evening = Evening(port, TABLES, SECONDS)

    async def timed(work: Awaitable[None]) -> float:
        await asyncio.sleep(evening.start + QUIET_SECONDS - perf_counter())
        await work
        return perf_counter() - evening.start - QUIET_SECONDS

    _, importing, checking = await asyncio.gather(
        evening.play(versions),
        timed(heavy_work.import_table(port, export)),
        timed(heavy_work.check_sheet(port, sheet)),
    )
    return evening, [importing, checking]


async def _most_tables(port: int, keys: list[str]) -> Figure:
    held, tried = 0, []
    for count in range(TABLES, 2 * AIM + 1, STEP):
        versions = await _tables_ready(port, keys, count)
        trial = Evening(port, count, TRIAL_SECONDS)
        await trial.play(versions)
        tried.append(f"{trial.p99:.0f} ms at {count:,}")
        if trial.p99 > SLOWEST or trial.errors:
            break
        held = count
    work = f"The most tables at that p99, of an aim of {AIM:,}"
    return Figure(work, held, "", detail="; ".join(tried))


def measure(server: Server) -> Iterator[Figure]:
    keys = list[str]()
    gc.disable()  # a pause of the client's own would count against the server
    evening, (importing, checking) = asyncio.run(_with_heavy_work(server.port, keys))
    detail = f"median {median(evening.times):.0f} ms; {len(evening.times):,} requests, "
    detail += (
        f"{len(evening.saves)} of them saves; import {importing:.0f} s, check {checking:.0f} s"
    )
    work = f"{TABLES} tables of {PHONES} phones, with an import and a check: p99"
    yield Figure(work, evening.p99, "ms", SLOWEST, detail=detail)
    yield Figure("Failed requests among those", evening.errors, "", most=0)
    yield asyncio.run(_most_tables(server.port, keys))
    gc.enable()
