"""What every API view does with a request's body, language and refusal."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils import translation
from django.views.decorators.csrf import csrf_exempt

from calculator.scoring.records.as_json import as_json
from calculator.scoring.records.decoding import read_one
from calculator.scoring.records.outcome import Refused
from calculator.scoring.typed import Json, refusal
from calculator.scoring.wording import words
from calculator.web.limits import OverQuota, body_size, largest_body
from calculator.web.outages import OUTAGES, log_outage
from calculator.web.responses import keep_private
from rules.core.messages import Message, quote, say
from rules.core.refusal import Refusal, malformed, refuse

View = Callable[..., HttpResponse]


class Problem(Exception):
    """A request that is turned away for another reason than its content."""

    def __init__(self, status: int, code: str, message: Message | str) -> None:
        super().__init__(status, code, message)
        self.status, self.code, self.message = status, code, message


def api_view(view: View) -> View:
    """No cookie grants anything here, so there is no CSRF token to check."""

    @wraps(view)
    def answered(request: HttpRequest, **kwargs: str) -> HttpResponse:
        with translation.override(translation.get_language_from_request(request)):
            try:
                return view(request, **kwargs)
            except Refusal as refusal:
                return reply(as_json(Refused(refusal)), 422)
            except Problem as problem:
                return _turn_away(problem.status, problem.code, problem.message)
            except OverQuota as over:
                return _turn_away(429, "too_many", over.message)
            except OUTAGES as error:
                log_outage(error)
                return _turn_away(503, "not_saved", say("api.not_saved"))

    return csrf_exempt(answered)


def _turn_away(status: int, code: str, message: Message | str) -> HttpResponse:
    error = {"code": code, "clause": None, "path": (), "text": words(message)}
    return reply({"errors": [error]}, status)


def body_of(request: HttpRequest) -> Any:
    """The body's data, or a `Refusal`."""
    most = largest_body(request.resolver_match and request.resolver_match.func)
    if body_size(request) > most or len(body := _bytes_of(request, most)) > most:
        return Refusal(malformed((), say("json.body_too_big", kilobytes=most // 1024)))
    return read_one(body)


def check_fields(data: object, required: tuple[str, ...], optional: tuple[str, ...] = ()) -> Json:
    if isinstance(data, Refusal):
        raise data
    if not isinstance(data, dict):
        raise refusal((), say("table.not_an_object"))
    refuse(
        malformed((name,), say("format.missing", field=name))
        for name in required
        if name not in data
    )
    unknown = (quote(name) for name in data if name not in required + optional)
    refuse(malformed((name,), say("table.unknown_field", field=name)) for name in unknown)
    return data


def _bytes_of(request: HttpRequest, most: int) -> bytes:
    """Django takes a body that is sent in chunks, with no length, for an empty one."""
    if "Transfer-Encoding" in request.headers:
        return bytes(request.META["wsgi.input"].read(most + 1))
    return request.body


def reply(data: Mapping[str, object], status: int = 200) -> HttpResponse:
    return keep_private(
        JsonResponse(data, status=status, json_dumps_params={"ensure_ascii": False})
    )
