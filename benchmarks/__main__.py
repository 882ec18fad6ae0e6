"""Prints a table of figures, and exits with 1 if any misses its target. It needs Linux."""

import os
import resource
import secrets
import sys
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "benchmarks.settings"
os.environ["SUANHU_SECRET_KEY"] = secrets.token_urlsafe()
os.environ.pop("DATABASE_URL", None)
django.setup()

from benchmarks import caches, club, engine, heavy_work, load, screen, sheets, tables, taps  # noqa: E402
from benchmarks.client import serving  # noqa: E402
from benchmarks.figures import Figure  # noqa: E402

SERVED = {
    "taps": taps.measure,
    "screen": screen.measure,
    "ledger": tables.long_beside_short,
    "import": heavy_work.measure,
    "load": load.measure,
    "club": club.measure,
}
PARTS = ("engine", *SERVED, "sheets", "caches")


def figures(parts: list[str], folder: Path) -> Iterator[Figure]:
    if "engine" in parts:
        yield from engine.measure()
    if served := [SERVED[part] for part in parts if part in SERVED]:
        with serving(folder) as server:
            yield taps.memory(server, "The idle server's memory", 250)
            for measure in served:
                yield from measure(server)
            yield taps.memory(server, "The server's memory after its work", None)
    if "sheets" in parts:
        yield from sheets.measure(folder)
    if "caches" in parts:
        yield from caches.measure()


def main() -> int:
    parser = ArgumentParser(prog="python -m benchmarks")
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS)
    parts, missed = list(parser.parse_args().only), False
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    print("| Work | Measured | Target | |\n|---|---|---|---|")
    with TemporaryDirectory() as folder:
        for figure in figures(parts, Path(folder)):
            print(figure, flush=True)
            missed |= not figure.is_met
    return missed


sys.exit(main())
