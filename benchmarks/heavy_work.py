"""The longest things that one user can ask for: a table's import, and a sheet's check."""

import asyncio
from collections.abc import Iterator
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory

from benchmarks.client import FORM, Phone, Server
from benchmarks.figures import Figure
from benchmarks.sheets import write_sheet
from benchmarks.tables import api_save, open_table

HANDS, ROWS = 2000, 10_000


async def long_export(port: int) -> bytes:
    async with Phone(port) as phone:
        return (await phone.ask("GET", f"/t/{await open_table(phone, HANDS)}/export.json")).body


def long_sheet() -> bytes:
    with TemporaryDirectory() as folder:
        return write_sheet(Path(folder) / "long.csv", ROWS).read_bytes()


async def import_table(port: int, export: bytes) -> None:
    async with Phone(port) as phone:
        await phone.upload("/tables/", "table.json", export)


async def check_sheet(port: int, sheet: bytes) -> None:
    async with Phone(port) as phone:
        audit = await phone.upload("/audits/", "long.csv", sheet)
        await _until_it_answers(phone, f"{audit}confirm/")
        await phone.ask("POST", f"{audit}confirm/", FORM)
        await _until_it_answers(phone, f"{audit}findings.csv")


async def _until_it_answers(phone: Phone, path: str) -> None:
    for _ in range(900):
        if (await phone.ask("GET", path)).status == 200:
            return
        await asyncio.sleep(1)
    raise TimeoutError(path)


async def _saves_beside_an_import(port: int) -> tuple[list[float], list[float]]:
    export = await long_export(port)
    async with Phone(port) as phone:
        key = await open_table(phone, 0)

        async def save() -> float:
            await asyncio.sleep(0.1)
            reply = await api_save(phone, key)
            assert reply.status == 201, reply.status
            return reply.seconds * 1000

        idle, busy = [await save() for _ in range(50)], list[float]()
        importing = asyncio.create_task(import_table(port, export))
        while not importing.done():
            busy.append(await save())
        await importing
    return idle, busy


def measure(server: Server) -> Iterator[Figure]:
    idle, busy = asyncio.run(_saves_beside_an_import(server.port))
    detail = f"{mean(busy):.0f} and {mean(idle):.0f} ms; the slowest {max(busy):.0f} ms"
    work = f"A save while {HANDS:,} hands are imported, beside an idle one"
    yield Figure(work, mean(busy) / mean(idle), "×", most=5, detail=detail)
