"""Running Django on a few threads, none of which ever waits for a phone.

A page is worked out in one step, and a long download in many, with no thread held between them.
"""

import asyncio
from collections.abc import Awaitable, Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ
from django.db import close_old_connections

Scope = dict[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]

STEP = 256 * 1024  # bytes of a download
LONGEST_UNREAD = 120  # seconds


class Threads:
    def __init__(self, django: Any, count: int) -> None:
        self._django, self._pool = django, ThreadPoolExecutor(count)

    async def answer(self, scope: Scope, body: bytearray, send: Send) -> None:
        start: dict[str, Any] = {"type": "http.response.start"}
        steps = self._steps(build_environ(scope, BytesIO(body)), start)  # type: ignore[arg-type]
        in_a_thread = asyncio.get_running_loop().run_in_executor
        content, has_more = await in_a_thread(self._pool, next, steps)
        try:
            await send(start)
            with suppress(TimeoutError):
                while has_more:
                    async with asyncio.timeout(LONGEST_UNREAD):
                        await send(
                            {"type": "http.response.body", "body": content, "more_body": True}
                        )
                    content, has_more = await in_a_thread(self._pool, next, steps)
                await send({"type": "http.response.body", "body": content})
        finally:
            if has_more:
                self._pool.submit(steps.close)

    def _steps(
        self, environ: object, start: dict[str, Any]
    ) -> Generator[tuple[bytes, bool], None, None]:
        """Each part of the body, and whether more follows. The first also fills in `start`."""

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [(name.lower().encode(), x.strip().encode("latin1")) for name, x in headers]
            start.update(status=int(status[:3]), headers=encoded)

        response, parts, size = self._django(environ, start_response), list[bytes](), 0
        try:
            for part in response:
                if size > STEP:
                    close_old_connections()  # the next step may be on another thread
                    yield b"".join(parts), True
                    parts, size = [], 0
                parts.append(part)
                size += len(part)
        finally:
            getattr(response, "close", lambda: None)()
        yield b"".join(parts), False
