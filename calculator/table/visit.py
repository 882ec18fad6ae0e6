"""A table as one key opens it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.functional import cached_property

from calculator.club.core.keys import TO_RULE, TO_WATCH, signer_of, staff_key, table_for_staff
from calculator.digest import digest
from calculator.models import Entry, Table
from calculator.models.table import with_a_key_in


@dataclass(frozen=True)
class Visit:
    """A table, as seen through the key that was used. Pages build every link from that key."""

    table: Table
    key: str

    @property
    def scores(self) -> bool:
        return self.key == self.table.key or self.referees

    @property
    def referees(self) -> bool:
        return bool(self.club_key) if self.table.club_id else self.key == self.table.referee_key

    @cached_property
    def club_key(self) -> str:
        """The owner's or the referee's, where this key was made from it to rule with."""
        club = None if self.is_the_tables_own else self.table.club
        return signer_of(self.key, club, self.table.pk, TO_RULE) if club else ""

    @property
    def is_the_tables_own(self) -> bool:
        return self.key in (self.table.key, self.table.watch_key, self.table.referee_key)

    @property
    def manages(self) -> bool:
        """Whether it may reopen the table, and replace its link."""
        return self.referees if self.table.club_id else self.scores

    @property
    def owns_its_club(self) -> bool:
        return bool(self.club_key and self.table.club and self.club_key == self.table.club.key)

    @property
    def watch_key(self) -> str:
        """What a club's link leads to must end with that link, so it is never the table's own."""
        if self.club_key:
            return staff_key(self.club_key, self.table.pk, TO_WATCH)
        return self.table.watch_key if self.is_the_tables_own else self.key

    @property
    def writes(self) -> bool:
        return self.scores and not self.table.closed

    @property
    def closes(self) -> bool:
        """A tournament's table closes itself, so that whoever is ahead cannot."""
        return self.writes and (self.referees or not self.table.tournament_id)

    @property
    def table_id(self) -> str:
        """What a phone files this table's outbox under. It outlasts a replaced link."""
        return digest(self.table.first_watch_key or self.table.watch_key)[:16]

    @property
    def kept_pages(self) -> list[str]:
        """Those that load with no signal, where there is a service worker."""
        pages = [self.url("table_hand")] if self.scores else []
        return [self.url(), *pages]

    @property
    def present_names(self) -> list[str]:
        return self.table.names(self.table.present)

    def may_change(self, entry: Entry) -> bool:
        return bool(self.club_key) or (self.writes and (self.referees or not entry.ruled))

    def url(self, route: str = "table", *args: object) -> str:
        return reverse(route, args=[self.key, *args])


def visit_of(key: str) -> Visit | None:
    table = Table.objects.filter(with_a_key_in([key])).first() or table_for_staff(key)
    return Visit(table, key) if table else None
