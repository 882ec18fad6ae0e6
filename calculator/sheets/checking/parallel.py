"""Sharing a long sheet's rows among the machine's cores."""

import os
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from multiprocessing import get_context
from sys import platform
from typing import Any, TypeVar

from calculator.processes import end_with_parent

T = TypeVar("T")

BATCH = 200
WORTH_SHARING = 2000
MOST_CORES = 2  # each process has its own caches, and all must fit in the memory limit

_work: Callable[[int], Any]


def in_order(work: Callable[[int], T], count: int) -> Iterator[T]:
    """`work` for each number up to `count`. Forked processes already have what it needs."""
    cores = min(os.cpu_count() or 1, MOST_CORES)
    if count < WORTH_SHARING or cores == 1 or platform != "linux":
        yield from map(work, range(count))
        return
    waiting: deque[Future[list[T]]] = deque()
    with ProcessPoolExecutor(cores, get_context("fork"), _take_up, (work,)) as pool:
        for start in range(0, count, BATCH):
            waiting.append(pool.submit(_batch, range(start, min(start + BATCH, count))))
            if len(waiting) > 2 * cores:  # or results would pile up ahead of their reader
                yield from waiting.popleft().result()
        for future in waiting:
            yield from future.result()


def _take_up(work: Callable[[int], Any]) -> None:
    global _work
    _work = work
    end_with_parent()


def _batch(numbers: range) -> list[Any]:
    return list(map(_work, numbers))
