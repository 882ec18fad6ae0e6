"""Tables: many at once, and a long one beside a short one."""

import asyncio
import gc
import gzip
import random
import re
from collections.abc import Awaitable, Callable, Iterator
from itertools import count, product
from statistics import median, quantiles
from time import perf_counter
from urllib.parse import urlencode

from benchmarks.client import FORM, HTMX, Phone, Reply, Server
from benchmarks.figures import Figure

TABLES, PHONES, HANDS_BEFORE = 250, 4, 10
POLL, HAND, SECONDS = 1.5, 60, 120

_ids = count()


async def _open_table(phone: Phone, hands: int) -> str:
    opening = {"variant": "nanxian", "players": ["东", "南", "西", "北"]}
    key: str = (await phone.send("POST", "/api/tables", opening))["key"]
    for number in range(hands):
        win = {"seat": number % 4, "by": "self_draw", "declared": ["all_pungs"]}
        record = {"wins": [win], "birds": [number % 9 + 1]}
        await phone.send("PUT", f"/api/tables/{key}/hands/{number}", {"record": record})
    return key


async def _page_save(phone: Phone, key: str) -> Reply:
    """The entry page, for its fields, and the save as an outbox sends it. Gives the save alone."""
    page = (await phone.ask("GET", f"/t/{key}/hand/")).body.decode()
    fields = dict(re.findall(r'<input type="hidden"\s+name="(\w+)"\s+value="(\w*)"', page))
    # Each has its own figures, or it would be taken for the hand before and asked about.
    hand = {
        "w": next(_ids) % 4,
        "by": "self",
        "h": "flush",
        "multiplier": next(_ids) % 9999 / 100 + 0.01,
    }
    hand["multiplier"] = f"{hand['multiplier']:.2f}"
    headers = f"{FORM}Outbox-Item: item{next(_ids)}\r\nOutbox-Phone: phone\r\nOutbox-Age: 0\r\n"
    reply = await phone.ask("POST", f"/t/{key}/hand/", headers, urlencode(fields | hand).encode())
    # An outbox gets a 200 for a question too, so a save is told apart as the API's is.
    return reply._replace(status=201) if b'"outcome": "saved"' in reply.body else reply


async def _api_save(phone: Phone, key: str) -> Reply:
    body = b'{"record": {"wins": [{"seat": 0, "by": "self_draw", "declared": ["plain"]}]}}'
    return await phone.ask("PUT", f"/api/tables/{key}/hands/new{next(_ids)}", body=body)


async def _poll(phone: Phone, key: str, version: str) -> tuple[Reply, str]:
    reply = await phone.ask("GET", f"/t/{key}/?version={version}", HTMX)
    if reply.status == 200:
        version = re.findall(r'name="version" value="(\d+)"', gzip.decompress(reply.body).decode())[
            0
        ]
    return reply, version


async def _evening(port: int) -> list[Reply]:
    async with Phone(port) as phone:
        keys = [await _open_table(phone, HANDS_BEFORE) for _ in range(TABLES)]
    replies, rng, start = list[Reply](), random.Random(4), perf_counter() + 2

    async def on_time(pause: float, offset: float, act: Callable[[], Awaitable[Reply]]) -> None:
        """Timed from when it was due, so that a stalled server cannot hide by being asked less."""
        for step in range(int(SECONDS / pause)):
            due = start + offset + step * pause
            await asyncio.sleep(due - perf_counter())
            replies.append((await act())._replace(body=b"", seconds=perf_counter() - due))

    async def sit(key: str, saves: bool) -> None:
        async with Phone(port) as phone:
            version, busy = str(HANDS_BEFORE), asyncio.Lock()

            async def poll() -> Reply:
                nonlocal version
                async with busy:
                    reply, version = await _poll(phone, key, version)
                return reply

            async def save() -> Reply:
                async with busy:
                    return await _page_save(phone, key)

            saving = [on_time(HAND, rng.uniform(0, HAND), save)] if saves else []
            await asyncio.gather(on_time(POLL, rng.uniform(0, POLL), poll), *saving)

    await asyncio.gather(*(sit(key, not seat) for key in keys for seat in range(PHONES)))
    return replies


def many(server: Server) -> Iterator[Figure]:
    gc.disable()  # a pause of the client's own would count against the server
    replies = asyncio.run(_evening(server.port))
    gc.enable()
    statuses, times = (
        [reply.status for reply in replies],
        [reply.seconds * 1000 for reply in replies],
    )
    saves = statuses.count(201)
    errors = len(replies) - statuses.count(200) - statuses.count(204) - saves
    errors += TABLES * SECONDS // HAND - saves
    detail = f"median {median(times):.0f} ms; {len(replies):,} requests, {saves} of them saves"
    yield Figure(
        f"{TABLES} tables of {PHONES} phones: p99",
        quantiles(times, n=100)[98],
        "ms",
        200,
        detail=detail,
    )
    yield Figure("Their errors", errors, "", most=0)


async def _long_and_short(port: int) -> dict[str, list[list[float]]]:
    times: dict[str, list[list[float]]] = {}
    async with Phone(port) as phone:
        long = await _open_table(phone, 1000)
        for _ in range(40):
            for size, key in enumerate((long, await _open_table(phone, 10))):
                _, version = await _poll(phone, key, "")
                await phone.ask("GET", "/health")
                for work, status, reply in (
                    ("An unchanged poll", 204, (await _poll(phone, key, version))[0]),
                    ("Saving a hand over the API", 201, await _api_save(phone, key)),
                    ("Saving a hand from its page", 201, await _page_save(phone, key)),
                ):
                    assert reply.status == status, (work, reply.status)
                    times.setdefault(work, [[], []])[size].append(reply.seconds * 1000)
    return times


async def _pages_of_two_lengths(port: int) -> dict[str, list[list[float]]]:
    pages = {"The ledger": "", "The next hand's page": "hand/", "A saved hand's page": "hands/25/"}
    times: dict[str, list[list[float]]] = {work: [[], []] for work in pages}
    async with Phone(port) as phone:
        keys = [await _open_table(phone, hands) for hands in (1000, 50)]
        for _, (work, page), (size, key) in product(range(40), pages.items(), enumerate(keys)):
            reply = await phone.ask("GET", f"/t/{key}/{page}")
            assert reply.status == 200, (work, reply.status)
            times[work][size].append(reply.seconds * 1000)
    return times


def long_beside_short(server: Server) -> Iterator[Figure]:
    for measure, hands in ((_long_and_short, 10), (_pages_of_two_lengths, 50)):
        for work, times in asyncio.run(measure(server.port)).items():
            long, short = map(median, times)
            name, detail = (
                f"{work}, at 1,000 hands beside {hands}",
                f"{long:.1f} and {short:.1f} ms",
            )
            yield Figure(name, long / short, "×", most=1.5, detail=detail)
