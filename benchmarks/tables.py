"""What a phone does at a table, and a long table beside a short one."""

import asyncio
from collections.abc import Iterator
from itertools import count, product
from statistics import median

from benchmarks.client import HOST, Phone, Reply, Server
from benchmarks.figures import Figure
from benchmarks.player import Player

_ids = count()


async def open_table(phone: Phone, hands: int) -> str:
    opening = {"variant": "nanxian", "players": ["东", "南", "西", "北"]}
    key: str = (await phone.send("POST", "/api/tables", opening))["key"]
    for number in range(hands):
        win = {"seat": number % 4, "by": "self_draw", "declared": ["all_pungs"]}
        record = {"wins": [win], "birds": [number % 9 + 1]}
        await phone.send("PUT", f"/api/tables/{key}/hands/{number}", {"record": record})
    return key


async def page_save(phone: Phone, key: str) -> Reply:
    """As an outbox sends it. Gives the save alone."""
    player = Player(key)
    await player.open(phone)
    return await player.save(phone)


async def api_save(phone: Phone, key: str) -> Reply:
    body = b'{"record": {"wins": [{"seat": 0, "by": "self_draw", "declared": ["flush"]}]}}'
    return await phone.ask("PUT", f"/api/tables/{key}/hands/new{next(_ids)}", body=body)


async def _long_and_short(port: int) -> dict[str, list[list[float]]]:
    times: dict[str, list[list[float]]] = {}
    async with Phone(port) as phone:
        long = await open_table(phone, 1000)
        for _ in range(40):
            for size, key in enumerate((long, await open_table(phone, 10))):
                watcher = Player(key, reads_the_ledger=True)
                await phone.ask("GET", "/health")
                for work, status, reply in (
                    ("News for the ledger", 200, await watcher.hear(phone)),
                    ("Saving a hand over the API", 201, await api_save(phone, key)),
                    ("Saving a hand from its page", 201, await page_save(phone, key)),
                ):
                    assert reply.status == status, (work, reply.status)
                    times.setdefault(work, [[], []])[size].append(reply.seconds * 1000)
    return times


async def _pages_of_two_lengths(port: int) -> dict[str, list[list[float]]]:
    pages = {"The ledger": "", "The next hand's page": "hand/", "A saved hand's page": "hands/25/"}
    times: dict[str, list[list[float]]] = {work: [[], []] for work in pages}
    async with Phone(port) as phone:
        keys = [await open_table(phone, hands) for hands in (1000, 50)]
        for _, (work, page), (size, key) in product(range(40), pages.items(), enumerate(keys)):
            reply = await phone.ask("GET", f"/t/{key}/{page}", f"Referer: http://{HOST}/\r\n")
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
