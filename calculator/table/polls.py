"""Nearly every request is a poll that finds nothing new, so that is answered before all else."""

import re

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


def unchanged_polls(get_response: View) -> View:
    """Middleware."""

    def middleware(request: HttpRequest) -> HttpResponse:
        asked = _QUERY.fullmatch(request.META.get("QUERY_STRING", ""))
        page = _PAGE.fullmatch(request.path) if asked and request.method != "POST" else None
        if asked and page and _is_unchanged(page[1], int(asked[1])):
            return HttpResponse(status=204, headers={"Cache-Control": "no-store"})
        return get_response(request)

    return middleware


def _is_unchanged(key: str, version: int) -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute(_UNCHANGED, [key, key, key, version])
            return cursor.fetchone() is not None
    except OUTAGES:
        return False  # the view will meet it too, and say so
