"""The longest things that one user can ask for: a table's import, and a long sheet."""

import asyncio
import re
from collections.abc import Coroutine, Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from benchmarks.client import FORM, Phone, Server
from benchmarks.figures import Figure
from benchmarks.sheets import write_sheet
from benchmarks.tables import api_save, open_table
from calculator.club.paper.reading import MOST_HANDS

HANDS, ROWS = 2000, 10_000
_FIELD = re.compile(r'<input[^>]*? name="([^"]+)"\s+value="([^"]*)"')


async def long_export(port: int) -> bytes:
    async with Phone(port) as phone:
        return (await phone.ask("GET", f"/t/{await open_table(phone, HANDS)}/export.json")).body


def long_sheet(rows: int = ROWS) -> bytes:
    with TemporaryDirectory() as folder:
        return write_sheet(Path(folder) / "long.csv", rows).read_bytes()


async def import_table(port: int, export: bytes) -> None:
    async with Phone(port) as phone:
        page = await phone.upload("/tables/", "table.json", export)
        while page.startswith("/imports/"):
            await asyncio.sleep(1)
            reply = await phone.ask("GET", page)
            page = page if reply.status == 200 else reply.location


async def check_sheet(port: int, sheet: bytes) -> str:
    async with Phone(port) as phone:
        audit = await phone.upload("/audits/", "long.csv", sheet)
        await _until_it_answers(phone, f"{audit}confirm/")
        await phone.ask("POST", f"{audit}confirm/", FORM)
        await _until_it_answers(phone, f"{audit}findings.csv")
    return audit


async def _until_it_answers(phone: Phone, path: str) -> None:
    for _ in range(900):
        if (await phone.ask("GET", path)).status == 200:
            return
        await asyncio.sleep(1)
    raise TimeoutError(path)


async def sheet_for_a_club(port: int) -> str:
    """The address that adds a long sheet, which has been checked."""
    async with Phone(port) as phone:
        club = await phone.send(
            "POST", "/api/clubs", {"name": "店", "variant": "nanxian", "tables": 1}
        )
    audit = await check_sheet(port, long_sheet(MOST_HANDS))
    return f"/c/{club['key']}/sheets/add/{audit.split('/')[2]}/"


async def add_sheet(port: int, path: str) -> None:
    """Its form, its preview, and the addition, each as the page before offers it."""
    async with Phone(port) as phone:
        reply = await phone.ask("GET", path)
        while reply.status == 200:
            fields = _FIELD.findall(re.sub(r'<input type="checkbox"[^>]*', "", reply.body.decode()))
            reply = await phone.ask("POST", path, FORM, urlencode(fields).encode())
        assert reply.status == 302, reply.status


async def _saves_beside(port: int, work: Coroutine[None, None, None], name: str) -> Figure:
    async with Phone(port) as phone:
        key = await open_table(phone, 0)

        async def save() -> float:
            await asyncio.sleep(0.1)
            reply = await api_save(phone, key)
            assert reply.status == 201, reply.status
            return reply.seconds * 1000

        idle, busy = [await save() for _ in range(50)], list[float]()
        working = asyncio.create_task(work)
        while not working.done():
            busy.append(await save())
        await working
    detail = f"{mean(busy):.0f} and {mean(idle):.0f} ms; the slowest {max(busy):.0f} ms"
    return Figure(
        f"A save while {name}, beside an idle one", mean(busy) / mean(idle), "×", 5, detail=detail
    )


def measure(server: Server) -> Iterator[Figure]:
    port = server.port
    work = import_table(port, asyncio.run(long_export(port)))
    yield asyncio.run(_saves_beside(port, work, f"{HANDS:,} hands are imported"))
    work = add_sheet(port, asyncio.run(sheet_for_a_club(port)))
    yield asyncio.run(_saves_beside(port, work, f"a club adds a sheet of {MOST_HANDS:,} hands"))
