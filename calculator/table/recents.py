"""What a phone remembers of tables and clubs: the keys that it has used, and what it opened."""

from collections.abc import Iterable
from datetime import timedelta

from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.urls import reverse
from django.utils import timezone

from calculator.club.core.visit import ClubVisit
from calculator.ledger.names import is_wind_name
from calculator.models import Club, Table
from calculator.models.table import with_a_key_in
from calculator.scoring.house.memory import keep
from calculator.table.visit import Visit
from calculator.web.phone import opener_of

MOST_KEYS = 40  # of each kind. They travel with every request
MOST_RECENT = 12
MOST_NAMES = 16
LONGEST_EVENING = timedelta(hours=36)


def _keys(request: HttpRequest, cookie: str = "tables") -> list[str]:
    keys = request.COOKIES.get(cookie, "").split(".")
    return [key for key in keys if key.isascii() and key.isalnum()][:MOST_KEYS]


def _remember(request: HttpRequest, response: HttpResponse, cookie: str, key: str) -> None:
    keys = dict.fromkeys([key, *_keys(request, cookie)])
    keep(response, cookie, ".".join(list(keys)[:MOST_KEYS]))


def remember_visit(request: HttpRequest, response: HttpResponse, visit: Visit) -> None:
    """A club's owner and referee find its tables through the club."""
    if visit.is_the_tables_own:
        _remember(request, response, "tables", visit.key)


def remember_club(request: HttpRequest, response: HttpResponse, key: str) -> None:
    _remember(request, response, "clubs", key)


def scores_at(request: HttpRequest, table: Table) -> bool:
    return table.key in _keys(request)


def way_back(request: HttpRequest, visit: Visit) -> str:
    """A table's address may be forwarded, so only a phone that knows its club is led there."""
    is_known = visit.club_key in _keys(request, "clubs")
    return reverse("club", args=[visit.club_key]) if is_known else reverse("tables")


def known_clubs(request: HttpRequest) -> list[ClubVisit]:
    """Each through the best key that this phone has used."""
    keys = _keys(request, "clubs")
    return [
        ClubVisit(club, next(x for x in (club.key, club.referee_key, club.watch_key) if x in keys))
        for club in Club.objects.filter(with_a_key_in(keys), deleted=False).order_by("-pk")
    ]


def known_tables(request: HttpRequest) -> QuerySet[Table]:
    known = with_a_key_in(_keys(request)) | Q(opener=opener_of(request))
    return Table.objects.filter(known).select_related("club").order_by("-opened_at")


def visits_to(request: HttpRequest, tables: Iterable[Table]) -> list[Visit]:
    """Whoever opened a table always gets its present scoring key, even if another replaced it."""
    keys, opener = _keys(request), opener_of(request)
    return [Visit(table, _best_key(table, keys, opener)) for table in tables]


def recent_visits(request: HttpRequest) -> list[Visit]:
    return visits_to(request, known_tables(request)[:MOST_RECENT])


def _best_key(table: Table, keys: list[str], opener: str) -> str:
    if table.opener == opener:
        return table.key
    return next(key for key in (table.referee_key, table.key, table.watch_key) if key in keys)


def used_names(request: HttpRequest) -> list[str]:
    """The latest first."""
    tables = (visit.table for visit in recent_visits(request) if visit.scores)
    names = (name for table in tables for name in table.state.present_names)
    return [name for name in dict.fromkeys(names) if not is_wind_name(name)][:MOST_NAMES]


def open_visit(request: HttpRequest) -> Visit | None:
    """The table that this phone is probably still at."""
    if not {"tables", "opener"} & request.COOKIES.keys():
        return None
    since = timezone.now() - LONGEST_EVENING
    visits = recent_visits(request)
    return next((v for v in visits if not v.table.closed and v.table.opened_at > since), None)
