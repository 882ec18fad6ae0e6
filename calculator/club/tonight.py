"""A club's tables on one day, and who is waiting for the referee."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Func, OuterRef, QuerySet, Subquery
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from calculator.club.core.visit import ClubVisit
from calculator.club.evenings import left_open
from calculator.models import Club, Entry, Revision, Table
from calculator.models.club import club_day
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.typed import Json
from calculator.scoring.wording import listed, words
from calculator.table.ledger import total_of
from calculator.table.phrases import column_names
from rules.games import GAMES

MOST_WAITING = 100


class Waiting(NamedTuple):
    since: datetime
    title: str
    note: str
    url: str


def tables_on(club: Club, day: date) -> QuerySet[Table]:
    return _with_counts(club.tables.filter(day=day))


def _with_counts(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Of its `disputes`, and of the hands that were `voided` with no ruling."""
    entries = Entry.objects.filter(table=OuterRef("pk"))
    voided = entries.filter(current__kind=Revision.VOID, ruled=False, disputed=False)
    counts = {"disputes": _count(entries.filter(disputed=True)), "voided": _count(voided)}
    return tables.annotate(**counts).order_by("number", "pk")


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.annotate(count=Func("pk", function="COUNT")).values("count"))


def table_name(table: Table) -> str:
    return pgettext("in a club", "Table %(number)s") % {"number": table.number}


def own_rules(club: Club, table: Table) -> list[str]:
    """Where the table differs from its club, or any of its hands did."""
    played = ([table.variant, table.options], *table.rules_played)
    return list(dict.fromkeys(text for rules in played for text in _differing(club, *rules)))


def _differing(club: Club, variant: str, options: Json) -> list[str]:
    if options == (usual := club.rules.get(variant, {})):
        return []
    mine, clubs = (House(GAMES[variant], USUAL_SEATS, each) for each in (options, usual))
    added = (each.description for each in mine.additions if each not in clubs.additions)
    dropped = (each.name for each in clubs.additions if each not in mine.additions)
    return [
        *map(words, (*mine.differences_from(clubs), *added)),
        *(_("without the club’s %(name)s") % {"name": name} for name in dropped),
    ]


def differences(club: Club, tables: Iterable[Table]) -> Iterator[str]:
    for table in tables:
        if own := own_rules(club, table):
            yield f"{table_name(table)} · {listed(own)}"


def cards(visit: ClubVisit, day: date) -> list[dict[str, Any]]:
    """Today's also has what was left open on an earlier day."""
    earlier = _with_counts(left_open(visit.club)) if day == club_day() else ()
    return [
        {
            "table": table,
            "url": visit.table_url(table.pk),
            "is_left_open": table.day != day,
            "own_rules": own_rules(visit.club, table),
            "totals": [(name, total_of(table, player)) for player, name in column_names(table)],
        }
        for table in (*tables_on(visit.club, day), *earlier)
    ]


def queue(visit: ClubVisit) -> list[Waiting]:
    """The longest waiting first, whatever day it is from."""
    return sorted([*_calls(visit), *_disputes(visit)])[:MOST_WAITING]


def _calls(visit: ClubVisit) -> Iterator[Waiting]:
    for table in visit.club.tables.filter(called_at__isnull=False):
        assert table.called_at
        note = table.call or _("Called the referee")
        yield Waiting(table.called_at, table_name(table), note, visit.table_url(table.pk))


def _disputes(visit: ClubVisit) -> Iterator[Waiting]:
    counted = Entry.objects.filter(
        table=OuterRef("table"),
        position__lte=OuterRef("position"),
        current__kind__in=Revision.COUNTED,
    )
    entries = Entry.objects.filter(table__club=visit.club, disputed=True)
    for entry in entries.select_related("table", "current").annotate(number=_count(counted)):
        hand = _("Hand %(number)s") % {"number": entry.number}
        if not (entry.current and entry.current.counts):
            hand = _("A hand is waiting for a ruling")
        url = visit.table_url(entry.table_id, "table_entry_dispute", entry.client_id)
        title = f"{table_name(entry.table)} · {hand}"
        yield Waiting(entry.disputed_at or entry.played_at, title, entry.dispute, url)
