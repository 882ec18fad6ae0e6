"""What each cache saves in something that a user waits for. One that saves little has to go."""

import csv
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from io import StringIO
from time import process_time
from typing import Any
from unittest.mock import patch

from django.test import Client

from benchmarks import hands, sheets, taps
from benchmarks.figures import Figure
from calculator.sheets.columns import HEADINGS
from calculator.sheets.files import read_file
from calculator.sheets.findings import Choices, check
from calculator.sheets.layout import read_blocks

TURNS = 12
LEAST_SAVED = 1.05  # the time without a cache, beside the time with it

Work = Callable[[int], object]  # does one turn's share


def _tapping(paths: Sequence[str]) -> Work:
    client = Client(headers={"HX-Request": "true"})

    def work(turn: int) -> None:
        for path in paths[turn :: 2 * TURNS]:
            assert client.get(path).status_code == 200

    return work


def _taps() -> Work:
    return _tapping(taps.links(2400))


def _waits() -> Work:
    """The tap that completes a 恩施 hand but for its winning tile, and the tap on that tile."""
    rng, paths = random.Random(6), []
    for tiles in hands.concealed_hands(240):
        data = hands.enshi(tiles, rng, wilds=2)
        (win,) = data["wins"]
        paths.append(f"/enshi/?v=1&w=0&by=self&p={data['indicator']}&t={win['hand']}")
    return _tapping(paths)


def _sheet() -> Work:
    rows = [list(map(row.get, HEADINGS)) for row in sheets.rows(2 * TURNS * 400)]

    def work(turn: int) -> None:
        text = StringIO()
        csv.writer(text).writerows([HEADINGS.values(), *rows[turn * 400 : turn * 400 + 400]])
        assert len(list(check(read_blocks(read_file(text.getvalue().encode())), Choices()))) == 400

    return work


WORKS = {"taps": _taps, "恩施's waits": _waits, "a sheet": _sheet}

# Every cache that outlasts a call, and the work that it is kept for.
CACHES: dict[str, str] = {}


@contextmanager
def _without(name: str) -> Iterator[None]:
    """Modules import a function by name, so it is replaced in each of them."""
    module, _, function = name.rpartition(".")
    cached: Any = getattr(import_module(module), function)
    with ExitStack() as stack:
        for user in list(sys.modules.values()):
            if vars(user).get(function) is cached:
                stack.enter_context(patch.object(user, function, cached.__wrapped__))
        yield


def _seconds(work: Work, turn: int) -> float:
    start = process_time()
    work(turn)
    return process_time() - start


def measure() -> Iterator[Figure]:
    works = {name: make() for name, make in WORKS.items()}
    for name, used_for in CACHES.items():
        work, with_it, without_it = works[used_for], 0.0, 0.0
        for turn in range(TURNS):
            with_it += _seconds(work, turn)
            with _without(name):
                without_it += _seconds(work, turn)
        yield Figure(f"Without `{name}`: {used_for}", without_it / with_it, "×", least=LEAST_SAVED)
