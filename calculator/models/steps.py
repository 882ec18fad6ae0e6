"""Writing many rows a few at a time, as every table's saves wait for each write."""

from collections.abc import Iterable, Iterator
from itertools import islice
from time import perf_counter, sleep
from typing import TypeVar

from django.db.models import Model

T = TypeVar("T")


def with_gaps(steps: Iterable[T]) -> Iterator[T]:
    """SQLite keeps no queue for its lock, so a waiting save gets it only in a gap."""
    for step in steps:
        start = perf_counter()
        yield step
        sleep(perf_counter() - start)


def in_steps(rows: Iterable[T], size: int) -> Iterator[list[T]]:
    rest = iter(rows)
    return with_gaps(iter(lambda: list(islice(rest, size)), []))


def create_in_steps(rows: Iterable[Model], size: int) -> None:
    """The rows are all of one model."""
    for step in in_steps(rows, size):
        type(step[0])._default_manager.bulk_create(step)
