"""Making a club, from nothing or from a table."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import transaction
from django.utils.translation import gettext as _

from calculator.club.core.keys import replace_keys
from calculator.club.core.members import members_called
from calculator.club.core.results import count_afresh
from calculator.digest import digest
from calculator.models import Club, Table, WallCode
from calculator.models.club import club_day
from calculator.models.keys import new_key
from calculator.models.table import new_id
from calculator.scoring.typed import Json
from calculator.table.storage import store
from calculator.web.confirmation import NotSaved

MOST_TABLES = 60


class Founding(NamedTuple):
    name: str
    variant: str
    rules: Json  # by game
    tables: int
    members: Sequence[str] = ()


@transaction.atomic
def found(founding: Founding, attempt: str = "") -> Club:
    """The same `attempt` again gives the same club."""
    name, variant, rules, tables, members = founding
    club, is_new = Club.objects.get_or_create(
        opening=opening_of(founding, attempt or new_key()),
        defaults={"name": name, "variant": variant, "rules": rules},
    )
    if is_new:
        set_table_count(club, tables)
    Club.lock(club.pk)
    members_called(club.pk, members)
    return club


def opening_of(founding: Founding, attempt: str) -> str:
    return digest(attempt, founding.name, founding.tables, founding.variant, founding.rules)


def set_table_count(club: Club, count: int) -> None:
    """The codes of tables that stay are kept. One that goes takes its evenings' links with it."""
    replace_keys(
        club.tables.filter(number__in=club.wall_codes.filter(number__gt=count).values("number"))
    )
    club.wall_codes.filter(number__gt=count).delete()
    numbers = range(club.wall_codes.count() + 1, count + 1)
    WallCode.objects.bulk_create(WallCode(club=club, number=number) for number in numbers)


@transaction.atomic
def bring_along(club: Club, evening: Table) -> None:
    """As table 1. Its players keep their links, but nobody is its opener or its referee now."""
    if (table := store.locked(evening)).club_id:
        raise NotSaved(_("This table is in a club already."))
    Club.lock(club.pk)
    table.club, table.number, table.day = club, 1, club_day(table.opened_at)
    table.opener, table.referee_key, table.mark = "", new_key(), new_id()
    table.save()
    count_afresh(table)
