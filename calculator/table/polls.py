"""Nearly every request is a poll that finds nothing new, so that is answered before all else."""

import re
from contextlib import suppress
from typing import NamedTuple

from django.db import connection
from django.http import HttpRequest, HttpResponse

from calculator.web.language import View
from calculator.web.outages import OUTAGES

_PAGE = re.compile(r"/t/([0-9a-f]{32})/(?:play/)?")
_QUERY = re.compile(r"version=([0-9]{1,9})")
# In plain SQL, as building the query took three times as long as the rest of the request.
_UNCHANGED = (
    "SELECT 1 FROM calculator_table"
    " WHERE (key = %s OR watch_key = %s OR referee_key = %s) AND version = %s"
)


class Poll(NamedTuple):
    key: str
    version: int


def poll_in(method: str, path: str, query: str) -> Poll | None:
    asked = _QUERY.fullmatch(query)
    page = _PAGE.fullmatch(path) if asked and method != "POST" else None
    return Poll(page[1], int(asked[1])) if asked and page else None


def is_unchanged(poll: Poll) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(_UNCHANGED, [poll.key, poll.key, poll.key, poll.version])
        return cursor.fetchone() is not None


def unchanged_polls(get_response: View) -> View:
    """Middleware. Under `suanhu serve`, `config/lanes.py` has answered these already."""

    def middleware(request: HttpRequest) -> HttpResponse:
        poll = poll_in(request.method or "", request.path, request.META.get("QUERY_STRING", ""))
        with suppress(*OUTAGES):  # the view will meet it too, and say so
            if poll and is_unchanged(poll):
                return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware
