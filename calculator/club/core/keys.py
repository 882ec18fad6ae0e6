"""The keys that a club's owner and referee have to its tables.

Each is signed with its holder's club key and never stored, so replacing that ends them all at once.
"""

import hmac
import re

from django.db.models import Case, F, QuerySet, Value, When
from django.db.models.functions import MD5, Concat

from calculator.models import Club, Table
from calculator.models.keys import new_key
from calculator.models.table import new_id

TO_RULE, TO_WATCH = ("rule", "watch")
TO_SHOW = "screen"  # this one is to a tournament, and not a table


def staff_key(club_key: str, table: int, purpose: str = TO_RULE) -> str:
    signature = hmac.digest(club_key.encode(), f"{purpose} {table}".encode(), "sha256").hex()
    return f"{table:08x}{signature[:24]}"


def signer_of(key: str, club: Club, table: int, purpose: str) -> str:
    """The club key that `key` was made from, if any."""
    for club_key in (club.key, club.referee_key):
        if hmac.compare_digest(key, staff_key(club_key, table, purpose)):
            return club_key
    return ""


def table_for_staff(key: str) -> Table | None:
    if not re.fullmatch("[0-9a-f]{32}", key):
        return None
    table = Table.objects.select_related("club").filter(pk=int(key[:8], 16)).first()
    if not table or not table.club or table.club.deleted:
        return None
    signers = (signer_of(key, table.club, table.pk, purpose) for purpose in (TO_RULE, TO_WATCH))
    return table if any(signers) else None


def replace_keys(tables: QuerySet[Table]) -> None:
    """In one statement, however many there are. A new key is a digest of a secret and the old."""
    secret = Value(new_key())
    tables.update(
        first_watch_key=Case(
            When(first_watch_key="", then=F("watch_key")), default=F("first_watch_key")
        ),
        mark=new_id(),
        **{name: MD5(Concat(secret, name)) for name in ("key", "watch_key", "referee_key")},
    )
