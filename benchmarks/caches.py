"""What each cache saves in something that a user waits for. One that saves little has to go."""

import csv
import gc
import random
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from importlib import import_module
from io import StringIO
from statistics import median
from time import process_time
from typing import Any
from unittest.mock import patch

from django.test import Client

from benchmarks import hands, sheets, taps
from benchmarks.figures import Figure
from calculator.sheets.checking.rows import Choices, check
from calculator.sheets.columns import HEADINGS
from calculator.sheets.files.reading import read_file
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import find_shape
from rules.games import GAMES
from rules.games.enshi.splits import find_splits

TURNS = 21
LEAST_SAVED = 1.03  # the time without a cache, beside the time with it
FORGET_SPLITS = find_splits.cache_clear

Work = Callable[[int], object]  # does one turn's share


def _tapping(paths: Sequence[str]) -> Work:
    client = Client(headers={"HX-Request": "true"})

    def work(turn: int) -> None:
        for path in paths[turn::TURNS]:
            assert client.get(path).status_code == 200

    return work


def _taps() -> Work:
    return _tapping(taps.links(30 * TURNS))


def _waits() -> Work:
    """The tap that lists a hand's waits, and then the tap on its winning tile."""
    rng, waiting, won = random.Random(6), [], []
    for tiles in hands.concealed_hands(5 * TURNS):
        data = hands.enshi(tiles, rng, wilds=2)
        (win,) = data["wins"]
        waiting.append(f"/enshi/?v=1&w=0&by=self&p={data['indicator']}&t={win['hand']}")
        won.append(f"{waiting[-1]}&x={win['tile']}")
    return _tapping(waiting + won)


def _rules_pages() -> Work:
    return lambda turn: [Client().get(f"/{id}/rules/") for id in GAMES]


def _sheet() -> Work:
    rows = [list(map(row.get, HEADINGS)) for row in sheets.rows(200 * TURNS)]

    def work(turn: int) -> None:
        text = StringIO()
        csv.writer(text).writerows([HEADINGS.values(), *rows[turn::TURNS]])
        assert (
            len(list(check(find_shape(read_file(text.getvalue().encode()), Roles()), Choices())))
            == 200
        )

    return work


WORKS = {"taps": _taps, "恩施 by tiles": _waits, "the rules pages": _rules_pages, "a sheet": _sheet}

# Every cache that outlasts a call, and the work that it is kept for.
CACHES = {
    "rules.games.enshi.splits.find_splits": "恩施 by tiles",
    "rules.games.enshi.splits._first_groups": "恩施 by tiles",
    "calculator.scoring.house.forms._house": "taps",
    "calculator.rulebook.examples.heard_examples": "the rules pages",
    "calculator.sheets.cells.plain": "a sheet",
    "calculator.sheets.columns.says_total": "a sheet",
    "calculator.sheets.vocabulary.vocabulary": "a sheet",
    "calculator.sheets.vocabulary._game_words": "a sheet",
    "calculator.sheets.checking.houses.read_options": "a sheet",
}


@contextmanager
def _without(name: str) -> Iterator[None]:
    """Modules import a function by name, so it is replaced in each of them."""
    module, _, function = name.rpartition(".")
    cached: Any = getattr(import_module(module), function)
    uncached = cached.__wrapped__
    with ExitStack() as stack:
        for user in list(sys.modules.values()):
            if vars(user).get(function) is cached:
                stack.enter_context(patch.object(user, function, uncached))
        yield


def _seconds(work: Work, turn: int) -> float:
    """No hand comes twice in real use, and a collection must not fall on one side alone."""
    FORGET_SPLITS()
    gc.collect(1)
    start = process_time()
    work(turn)
    return process_time() - start


def _slowdown(work: Work, turn: int, cache: str) -> float:
    with _without(cache):
        without_it = _seconds(work, turn)
    return without_it / _seconds(work, turn)


def measure() -> Iterator[Figure]:
    works = {name: make() for name, make in WORKS.items()}
    gc.disable()
    for cache, used_for in CACHES.items():
        ratio = median(_slowdown(works[used_for], turn, cache) for turn in range(TURNS))
        yield Figure(f"Without `{cache}`: {used_for}", ratio, "×", least=LEAST_SAVED)
    gc.enable()
