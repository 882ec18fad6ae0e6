"""Reading a request's body without a thread, so that a phone that stalls holds nobody up."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from django.conf import settings

Receive = Callable[[], Awaitable[Mapping[str, Any]]]

LONGEST_SILENCE, LONGEST_UPLOAD = 20, 15 * 60  # seconds
MOST_HELD = 100 * 2**20  # bytes, of all the files that a worker has yet to deal with


class Gone(Exception):
    """The client has hung up."""


class NoRoom(Exception):
    """Too many files are waiting already."""


class Bodies:
    def __init__(self) -> None:
        self._files: dict[int, bytearray] = {}

    @contextmanager
    def room_for_one(self, is_a_file: bool) -> Iterator[bytearray]:
        body = bytearray()
        if is_a_file:
            self._files[id(body)] = body
        try:
            yield body
        finally:
            self._files.pop(id(body), None)

    async def read(self, receive: Receive, body: bytearray, declared: int, most: int) -> int:
        """Gives the body's size. Of one past `most` nothing is kept, and Django refuses it.

        Raises `TimeoutError`, `Gone` or `NoRoom`.
        """
        size, has_more = 0, True
        async with asyncio.timeout(LONGEST_UPLOAD):
            # A proxy has the whole body already, and takes an early answer for a failure.
            while has_more and (max(size, declared) <= most or settings.TRUSTED_PROXIES):
                chunk, has_more = await _next_chunk(receive)
                size += len(chunk)
                if max(size, declared) <= most:
                    self._keep(body, chunk)
        if size < declared <= most:
            raise Gone
        return max(size, declared)

    def _keep(self, body: bytearray, chunk: bytes) -> None:
        if id(body) in self._files and sum(map(len, self._files.values())) > MOST_HELD:
            raise NoRoom
        body += chunk


async def _next_chunk(receive: Receive) -> tuple[bytes, bool]:
    async with asyncio.timeout(LONGEST_SILENCE):
        message = await receive()
    if message["type"] != "http.request":
        raise Gone
    return message.get("body", b""), message.get("more_body", False)
