"""What is logged. A key in an address is a password, and must never reach a log."""

import logging
import re
from time import perf_counter

from django.http import HttpRequest, HttpResponse

from calculator.web.language import View

SLOW = 1.0  # seconds
_KEY = re.compile(r"[0-9a-f]{32}")

log = logging.getLogger("suanhu.requests")


class WithoutKeys(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return _KEY.sub("KEY", super().format(record))


def log_requests(get_response: View) -> View:
    """Middleware. Every change, failure and slow answer, by its route: no name, hand or address."""

    def middleware(request: HttpRequest) -> HttpResponse:
        start, response = perf_counter(), get_response(request)
        seconds = perf_counter() - start
        if request.method not in ("GET", "HEAD") or response.status_code >= 400 or seconds > SLOW:
            route = f"/{request.resolver_match.route}" if request.resolver_match else "-"
            log.info(
                "%s %s %s %.0f ms", request.method, route, response.status_code, seconds * 1000
            )
        return response

    return middleware
