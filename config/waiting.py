"""Phones that are waiting for news of their tables, held with no thread.

One query for all of them finds what has changed, whichever worker or machine changed it.
"""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple
from weakref import WeakValueDictionary

from django.core import signals

from calculator.table.phones.news import marks_of
from calculator.web.outages import OUTAGES

LONGEST_WAIT = 20  # seconds. Proxies and mobile networks give up on a silence of 30 to 60
PAUSE = 0.3  # seconds from one look at the database to the next
LONGEST_LOOK = 5

_PATH = re.compile(r"/t/[0-9a-f]{32}/news/")
_QUERY = re.compile(r"wait=1&seen=([0-9]{1,15})\.([0-9a-f]{1,32})(?:&|$)")


class Seen(NamedTuple):
    table: int
    mark: str


def waits_on(path: str, query: str) -> Seen | None:
    found = _QUERY.match(query) if _PATH.fullmatch(path) else None
    return Seen(int(found[1]), found[2]) if found else None


class Waiting:
    def __init__(self) -> None:
        self._held: WeakValueDictionary[Seen, asyncio.Future[int | None]] = WeakValueDictionary()
        self._thread = ThreadPoolExecutor(1)
        self._watcher: asyncio.Task[None] | None = None

    async def for_news(self, seen: Seen) -> int | None:
        """None once there is some, and Django then checks the key. Otherwise a status."""
        outcome = self._held.setdefault(seen, asyncio.get_running_loop().create_future())
        if not self._watcher or self._watcher.done():
            self._watcher = asyncio.create_task(self._watch())
        await asyncio.wait([outcome], timeout=LONGEST_WAIT)
        return outcome.result() if outcome.done() else 204

    async def _watch(self) -> None:
        while self._held:
            await self._look()
            await asyncio.sleep(PAUSE)

    async def _look(self) -> None:
        # A phone that comes meanwhile may have seen a later mark than this look finds.
        held, status = dict(self._held), None
        try:
            async with asyncio.timeout(LONGEST_LOOK):
                marks = await asyncio.get_running_loop().run_in_executor(
                    self._thread, _marks, {seen.table for seen in held}
                )
        except (TimeoutError, *OUTAGES):
            marks, status = {}, 503
        for seen, outcome in held.items():
            if marks.get(seen.table) != seen.mark:
                del self._held[seen]
                outcome.set_result(status)


def _marks(tables: set[int]) -> dict[int, str]:
    """The signals are how Django looks after a thread's connection."""
    signals.request_started.send(Waiting)
    try:
        return marks_of(tables)
    finally:
        signals.request_finished.send(Waiting)
