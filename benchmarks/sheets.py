"""`suanhu audit` on long sheets, one row in twenty of which is wrong."""

import csv
import os
import subprocess
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path
from random import Random
from time import perf_counter

from benchmarks.figures import Figure
from benchmarks.hands import a_clubs_hands
from calculator.sheets.columns import HEADINGS
from calculator.sheets.writing import excel
from calculator.sheets.writing.rows import Values, hand_row

SUANHU = Path(sys.executable).with_name("suanhu")


def rows(how_many: int) -> Iterator[Values]:
    for number, (record, settlement) in enumerate(a_clubs_hands(how_many)):
        table = number // 40
        row = hand_row(
            record, settlement, [f"{surname}{chr(0x5000 + table % 60)}" for surname in "张李王赵"]
        )
        if number % 20 == 0:
            row |= {"east_points": row["east_points"] + 2, "south_points": row["south_points"] - 2}
        yield row | {"date": "2026-12-24", "table": table + 1, "number": number % 40 + 1}


def write_sheet(path: Path, how_many: int) -> Path:
    if path.suffix == ".xlsx":
        with excel.workbook(output := BytesIO()) as book:
            excel.add_hands(book, rows(how_many))
        path.write_bytes(output.getvalue())
        return path
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(
            [HEADINGS.values(), *(map(row.get, HEADINGS) for row in rows(how_many))]
        )
    return path


def _audit(path: Path, count: int, right: str = "ok") -> tuple[float, float]:
    """Seconds, and the megabytes of its largest process."""
    start, output = perf_counter(), path.with_suffix(".jsonl")
    with output.open("wb") as findings:
        child = subprocess.Popen([SUANHU, "audit", path, "--json"], stdout=findings)
        _, _, usage = os.wait4(child.pid, 0)
    seconds, found = perf_counter() - start, output.read_bytes()
    assert (found.count(f'"{right}"'.encode()), found.count(b'"wrong"')) == (
        count - count // 20,
        count // 20,
    )
    return seconds, usage.ru_maxrss / 1024


def _grid(path: Path, count: int) -> float:
    """Under headings that say nothing, with a cost beside the players and a bare total."""
    rng = Random(count)
    hands = [rng.sample([3 * x, -x, -x, -x], 4) for x in rng.choices(range(1, 17), k=count)]
    for hand in hands[::20]:
        hand[0] += 1
    lines = [(number, *hand, 5) for number, hand in enumerate(hands, start=1)]
    total = ("", *map(sum, zip(*hands, strict=True)))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(["序张李王赵茶", *lines, total])
    return _audit(path, count, "unchecked")[0]


def measure(folder: Path) -> Iterator[Figure]:
    for kind in ("csv", "xlsx"):
        short, _ = _audit(write_sheet(folder / f"short.{kind}", 10_000), 10_000)
        yield Figure(f"`suanhu audit`, 10,000 rows of {kind}", short, "s", most=10)
    long, megabytes = _audit(write_sheet(folder / "long.xlsx", 100_000), 100_000)
    yield Figure(
        "100,000 rows of xlsx, beside 10,000", long / short, "×", most=12, detail=f"{long:.0f} s"
    )
    yield Figure("Its largest process", megabytes, "MB", most=500)
    short, long = (_grid(folder / "grid.csv", count) for count in (10_000, 100_000))
    yield Figure("`suanhu audit`, a grid of 10,000 rows", short, "s", most=10)
    yield Figure(
        "A grid of 100,000, beside that", long / short, "×", most=12, detail=f"{long:.1f} s"
    )
