"""Which threads answer a request. Pages and files each have their own, and wait apart.

Django's own ASGI handler would start a thread, and so open the database, for every request.
"""

import re
from contextlib import suppress
from string import punctuation
from typing import Any
from urllib.parse import quote_from_bytes

from django.urls import Resolver404, resolve

from calculator.web.limits import LARGEST_BODY, LARGEST_LIST, largest_body
from calculator.web.offline import OUR_MARK
from config.bodies import Bodies, Gone, NoRoom, Receive
from config.threads import Scope, Send, Threads
from config.waiting import Waiting, waits_on

THREADS = 2  # for pages, and again for files. More only fight over the interpreter
LONG_WORK = re.compile(r"/export\.|/sheets/add/")  # beside uploads
FRAMING = (b"content-length", b"transfer-encoding")

# No language has been chosen yet, so these are in both.
STALLED = (
    "没保存上：传到一半断了，请退回去再试。 Not saved: it stopped arriving. Go back and try again."
)
BUSY = "没保存上：正在传的文件太多，请稍后再试。 Not saved: too many files at once. Try again soon."


class Lanes:
    def __init__(self, django: Any) -> None:
        self._waiting = Waiting()
        self._pages, self._files = Threads(django, THREADS), Threads(django, THREADS)
        self._bodies = Bodies()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":  # an ASGI server may announce its start
            return
        if status := await self._without_news(scope):
            await _answer(send, status)
        else:
            await self._to_django(scope, receive, send)

    async def _without_news(self, scope: Scope) -> int | None:
        """The status for a phone that has waited for news, and needs no page."""
        seen = waits_on(scope["path"], scope["query_string"].decode("latin1"))
        return await self._waiting.for_news(seen) if seen and scope["method"] == "GET" else None

    async def _to_django(self, scope: Scope, receive: Receive, send: Send) -> None:
        framing = {name: value for name, value in scope["headers"] if name in FRAMING}
        most = _largest_body(scope["path"]) if framing else LARGEST_BODY
        declared = int(framing.get(b"content-length", 0))
        with suppress(Gone), self._bodies.room_for_one(most > LARGEST_BODY) as body:
            try:
                size = await self._bodies.read(receive, body, declared, most) if framing else 0
            except TimeoutError:
                await _answer(send, 408, STALLED)
            except NoRoom:
                await _answer(send, 503, BUSY)
            else:
                is_long = most > LARGEST_LIST or LONG_WORK.search(scope["path"])
                threads = self._files if is_long else self._pages
                await threads.answer(_whole(scope, size), body, send)


def _largest_body(path: str) -> int:
    try:
        return largest_body(resolve(path).func)
    except Resolver404:
        return LARGEST_BODY


def _whole(scope: Scope, size: int) -> Scope:
    """As a request that came with its length, and with a query in ASCII."""
    headers = [header for header in scope["headers"] if header[0] not in FRAMING]
    return scope | {
        "headers": [*headers, (b"content-length", b"%d" % size)],
        "query_string": quote_from_bytes(scope["query_string"], punctuation).encode(),
    }


async def _answer(send: Send, status: int, text: str = "") -> None:
    headers = [(b"cache-control", b"no-store"), (OUR_MARK.lower().encode(), b"1")]
    if text:
        headers += [(b"content-type", b"text/plain; charset=utf-8"), (b"connection", b"close")]
    await send({"type": "http.response.start", "status": status, "headers": headers})
    await send({"type": "http.response.body", "body": text.encode()})
