"""How much one request may send, and one address make. `docs/hosting.md` lists every limit."""

from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address, ip_network
from typing import Any, TypeVar

from django.conf import settings
from django.db.models import F
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from calculator.models import Quota
from calculator.scoring.wording import words
from calculator.web.problems import problem
from rules.core.messages import Unreadable, say

View = TypeVar("View", bound=Callable[..., object])

LARGEST_BODY = 64 * 1024
LARGEST_LIST = 1024 * 1024  # a club's most members, with the longest names that a form can send


class OverQuota(Unreadable):
    """This address has made too many today."""


def takes_a_file(view: View) -> View:
    view.largest_body = settings.FILE_UPLOAD_MAX_MEMORY_SIZE  # type: ignore[attr-defined]
    return view


def takes_a_list(view: View) -> View:
    view.largest_body = LARGEST_LIST  # type: ignore[attr-defined]
    return view


def largest_body(view: object) -> int:
    return getattr(view, "largest_body", LARGEST_BODY)


def body_size(request: HttpRequest) -> int:
    length = request.META.get("CONTENT_LENGTH") or "0"
    return int(length) if length.isdecimal() else 0


class BodyLimits(MiddlewareMixin):
    """A body is measured before anything reads it. The API refuses in its own format."""

    def process_view(self, request: HttpRequest, view: object, *_args: Any) -> HttpResponse | None:
        if body_size(request) <= (most := largest_body(view)):
            return None
        # A proxy has the whole body already, and takes an answer that cuts it short for a failure.
        while settings.TRUSTED_PROXIES and request.read(LARGEST_BODY):
            pass
        if request.path.startswith("/api/"):
            return None
        if most <= LARGEST_LIST:
            return problem(
                request, 413, _("That is more than this page can take. Go back and shorten it.")
            )
        too_heavy = say("sheet.too_heavy", megabytes=settings.LARGEST_FILE // 2**20)
        return problem(request, 413, words(too_heavy))

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        """For a value past its limit that no form has dealt with."""
        if not isinstance(error, Unreadable):
            return None
        return problem(request, 429 if isinstance(error, OverQuota) else 422, words(error.message))


def address_of(request: HttpRequest) -> str:
    """Each trusted proxy adds whom it heard from to the header. Anything before that is hearsay."""
    hops = filter(None, request.headers.get("X-Forwarded-For", "").split(","))
    heard = [*hops, request.META.get("REMOTE_ADDR", "")][-1 - settings.TRUSTED_PROXIES :][0].strip()
    with suppress(ValueError):
        if (address := ip_address(heard)).version == 6:  # one subscriber has a whole /64
            return str(address.ipv4_mapped or ip_network((address, 64), strict=False))
    return heard


def spend(request: HttpRequest, kind: str) -> None:
    """Count one more of `kind` for this address today, in the database that all servers share."""
    most, today = settings.DAILY_QUOTAS[kind], timezone.localdate()
    holder = salted_hmac(kind, f"{today} {address_of(request)}", algorithm="sha256").hexdigest()
    Quota.objects.get_or_create(holder=holder, defaults={"day": today})
    if not Quota.objects.filter(holder=holder, used__lt=most).update(used=F("used") + 1):
        raise OverQuota(say("limit.daily", most=most))
