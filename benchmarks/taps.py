"""A tap's settlement beside an empty view, and the idle server's memory."""

import asyncio
import random
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

from benchmarks.client import HTMX, Phone, Server
from benchmarks.figures import Figure
from benchmarks.hands import a_clubs_hands
from calculator.scoring.games import FORMS
from calculator.scoring.house.house import house_of_record
from calculator.scoring.links import link
from rules.games import GAMES

CONNECTIONS, ROUNDS, TAPS = 16, 9, 1000


def links(how_many: int) -> list[str]:
    paths = (
        link(
            "calculator",
            GAMES[record.variant],
            house_of_record(record).fields + FORMS[record.variant].answers_for(record, paid),
        )
        for record, paid in a_clubs_hands(2 * how_many)
    )
    return random.Random(3).sample(sorted(set(paths)), how_many)


async def _rate(port: int, paths: list[str]) -> float:
    waiting = iter(paths)

    async def tap() -> None:
        async with Phone(port) as phone:
            for path in waiting:
                cookies = f"Cookie: csrftoken={'a' * 32}; game={path.split('/')[1]}\r\n"
                assert (await phone.ask("GET", path, HTMX + cookies)).status == 200

    start = perf_counter()
    await asyncio.gather(*(tap() for _ in range(CONNECTIONS)))
    return len(paths) / (perf_counter() - start)


def measure(server: Server) -> Iterator[Figure]:
    taps = links(ROUNDS * TAPS)
    rounds = [
        [
            asyncio.run(_rate(server.port, paths))
            for paths in (taps[n::ROUNDS], ["/empty/"] * 5 * TAPS)
        ]
        for n in range(ROUNDS)
    ]
    detail = "{:.0f} and {:.0f} requests a second".format(*map(median, zip(*rounds, strict=True)))
    ratio = median(tap / empty for tap, empty in rounds)
    yield Figure("A tap's settlement, beside an empty view", ratio, "×", least=0.05, detail=detail)


def _processes(pid: int) -> list[int]:
    """A process, and each below it."""
    tasks = Path(f"/proc/{pid}/task").iterdir()
    children = (child for task in tasks for child in (task / "children").read_text().split())
    return [pid, *(each for child in children for each in _processes(int(child)))]


def _megabytes(pids: list[int], kind: str) -> float:
    """`Rss` counts a shared page in every process, and `Pss` divides it among them."""
    sizes = (Path(f"/proc/{pid}/smaps_rollup").read_text().split() for pid in pids)
    return sum(int(words[words.index(f"{kind}:") + 1]) for words in sizes) / 1024


def memory(server: Server, work: str, most: int | None) -> Figure:
    sleep(3)
    pids = _processes(server.pid)
    detail = f"{len(pids)} processes; {_megabytes(pids, 'Pss'):.0f} MB with shared pages once"
    return Figure(work, _megabytes(pids, "Rss"), "MB", most, detail=detail)
