"""A club's tables on one day, and who is waiting for the referee."""

from collections import Counter
from collections.abc import Iterable, Iterator
from datetime import date, datetime
from typing import Any, NamedTuple

from django.db.models import Func, OuterRef, QuerySet, Subquery
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.club.core.visit import ClubVisit
from calculator.club.evenings import left_open
from calculator.models import Club, EntryRow, Table
from calculator.models.club import club_day
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.typed import Json
from calculator.scoring.wording import listed, words
from calculator.table.phrases.entries import column_names, table_name
from calculator.table.phrases.trail import dispute_text
from rules.games import GAMES

MOST_WAITING = 100


class QueueItem(NamedTuple):
    since: datetime
    title: str
    note: str
    url: str


def in_sight(club: Club) -> QuerySet[Table]:
    """A table that was set aside is, only once a hand has reached it."""
    return club.tables.exclude(is_set_aside=True, closed=True, entry_count=0)


def tables_on(club: Club, day: date) -> QuerySet[Table]:
    return with_counts(in_sight(club).filter(day=day))


def with_counts(tables: QuerySet[Table]) -> QuerySet[Table]:
    """Of the hands that have been `voided` or `corrected` with no ruling."""
    hands = EntryRow.objects.filter(table=OuterRef("pk"))
    voided, corrected = hands.filter(was_voided=True), hands.filter(was_corrected=True)
    return tables.annotate(voided=_count(voided), corrected=_count(corrected)).order_by(
        "number", "pk"
    )


def _count(rows: QuerySet[Any]) -> Subquery:
    return Subquery(rows.annotate(count=Func("pk", function="COUNT")).values("count"))


def named(tables: Iterable[Table]) -> dict[Table, str]:
    """Two evenings at one table are told apart by when they began."""
    names = {table: table_name(table) for table in tables}
    counts = Counter(names.values())
    return {
        table: f"{name} {timezone.localtime(table.opened_at):%H:%M}" if counts[name] > 1 else name
        for table, name in names.items()
    }


def own_rules(club: Club, table: Table) -> list[str]:
    """Where the table differs from its club, or any of its hands did."""
    played = ([table.state.variant, table.state.options], *table.rules_played)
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
    for table, name in named(tables).items():
        if own := own_rules(club, table):
            yield f"{name} · {listed(own)}"


def cards(visit: ClubVisit, day: date) -> list[dict[str, Any]]:
    """Today's also has what was left open on an earlier day."""
    earlier = with_counts(left_open(visit.club)) if day == club_day() else ()
    return [
        {
            "table": table,
            "name": name,
            "url": visit.table_url(table.pk),
            "is_left_open": table.day != day,
            "own_rules": own_rules(visit.club, table),
            "totals": [
                (who, table.state.total(player)) for player, who in column_names(table.state)
            ],
        }
        for table, name in named([*tables_on(visit.club, day), *earlier]).items()
    ]


def queue(visit: ClubVisit) -> list[QueueItem]:
    """The longest waiting first, whatever day it is from."""
    return sorted([*_calls(visit), *_disputes(visit)])[:MOST_WAITING]


def _calls(visit: ClubVisit) -> Iterator[QueueItem]:
    for table in visit.club.tables.filter(called_at__isnull=False):
        call = table.state.call
        assert call
        note = call.note or _("Called the referee")
        yield QueueItem(call.at, table_name(table), note, visit.table_url(table.pk))


def _disputes(visit: ClubVisit) -> Iterator[QueueItem]:
    counted = EntryRow.objects.filter(
        table=OuterRef("table"), position__lte=OuterRef("position"), counts=True
    )
    rows = EntryRow.objects.filter(table__club=visit.club, is_disputed=True)
    for row in rows.select_related("table").annotate(number=_count(counted)):
        dispute, hand = row.entry.dispute, _("Hand %(number)s") % {"number": row.number}
        assert dispute
        title = f"{table_name(row.table)} · {hand if row.counts else dispute_text(None)}"
        url = visit.table_url(row.table_id, "table_entry_dispute", row.client_id)
        yield QueueItem(dispute.since, title, dispute.note, url)
