"""The places for heavy work in a child process. All of a server's workers share them."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import cycle

from django.conf import settings
from filelock import FileLock, Timeout

PAUSE = 0.1  # seconds spent waiting for one before the next is tried


@contextmanager
def a_place(kind: str, places: int) -> Iterator[None]:
    """Waits for one. It is a lock on a file, so a worker that is killed gives its place up."""
    locks = [FileLock(settings.DATA_FOLDER / f"{kind}-{place}.lock") for place in range(places)]
    for lock in cycle(locks):
        try:
            held = lock.acquire(timeout=PAUSE)
        except Timeout:
            continue
        with held:
            yield
        return
