"""What a phone remembers of tables: the keys that it has used, and which tables it opened."""

from datetime import timedelta

from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from calculator.models import Table
from calculator.models.table import new_key, with_a_key_in
from calculator.scoring.house.memory import keep
from calculator.scoring.typed import digest
from calculator.table.creation import is_wind_name
from calculator.table.visit import Visit

MOST_RECENT = 12
MOST_NAMES = 16
LONGEST_EVENING = timedelta(hours=36)


def phone_secret(request: HttpRequest) -> str:
    return request.COOKIES.get("opener") or new_key()


def remember_opener(response: HttpResponse, secret: str) -> None:
    keep(response, "opener", secret)


def opened_here(request: HttpRequest, table: Table) -> bool:
    return table.opener == digest(phone_secret(request))


def _keys(request: HttpRequest) -> list[str]:
    keys = request.COOKIES.get("tables", "").split(".")
    return [key for key in keys if key.isascii() and key.isalnum()][:MOST_RECENT]


def remember_visit(request: HttpRequest, response: HttpResponse, visit: Visit) -> None:
    keys = dict.fromkeys([visit.key, *_keys(request)])
    keep(response, "tables", ".".join(list(keys)[:MOST_RECENT]))


def recent_visits(request: HttpRequest) -> list[Visit]:
    """Whoever opened a table always gets its present scoring key, even if another replaced it."""
    keys, opener = _keys(request), digest(phone_secret(request))
    used = with_a_key_in(keys)
    known = Table.objects.filter(used | Q(opener=opener)).order_by("-opened_at")[:MOST_RECENT]
    return [Visit(table, _best_key(table, keys, opener)) for table in known]


def _best_key(table: Table, keys: list[str], opener: str) -> str:
    if table.opener == opener:
        return table.key
    return next(key for key in (table.referee_key, table.key, table.watch_key) if key in keys)


def used_names(request: HttpRequest) -> list[str]:
    """The latest first."""
    tables = (visit.table for visit in recent_visits(request) if visit.scores)
    names = (name for table in tables for name in table.names(table.present))
    return [name for name in dict.fromkeys(names) if not is_wind_name(name)][:MOST_NAMES]


def open_visit(request: HttpRequest) -> Visit | None:
    """The table that this phone is probably still at."""
    if not {"tables", "opener"} & request.COOKIES.keys():
        return None
    since = timezone.now() - LONGEST_EVENING
    visits = recent_visits(request)
    return next((v for v in visits if not v.table.closed and v.table.opened_at > since), None)
