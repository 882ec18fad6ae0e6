"""Running Django for a page, whose request and answer are each held whole.

A streaming adapter would hand over to the event loop for each part, at a fifth of a tap's cost.
"""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from typing import Any

from a2wsgi.wsgi import build_environ

Scope = dict[str, Any]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]


class Pages:
    def __init__(self, django: Any, threads: int) -> None:
        self._django, self._threads = django, ThreadPoolExecutor(threads)

    async def answer(self, scope: Scope, body: bytearray, send: Send) -> None:
        environ = build_environ(scope, BytesIO(body))  # type: ignore[arg-type]
        loop = asyncio.get_running_loop()
        start, content = await loop.run_in_executor(self._threads, self._run, environ)
        await send(start)
        await send({"type": "http.response.body", "body": content})

    def _run(self, environ: object) -> tuple[dict[str, Any], bytes]:
        start: dict[str, Any] = {"type": "http.response.start"}

        def start_response(status: str, headers: list[tuple[str, str]]) -> None:
            encoded = [
                (name.lower().encode(), text.strip().encode("latin1")) for name, text in headers
            ]
            start.update(status=int(status[:3]), headers=encoded)

        response = self._django(environ, start_response)
        try:
            return start, b"".join(response)
        finally:
            getattr(response, "close", lambda: None)()
