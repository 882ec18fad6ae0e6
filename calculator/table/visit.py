"""A table as one key opens it."""

from dataclasses import dataclass

from django.urls import reverse

from calculator.models import Entry, Table
from calculator.models.table import with_a_key_in
from calculator.scoring.typed import digest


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
        return self.key == self.table.referee_key

    @property
    def writes(self) -> bool:
        return self.scores and not self.table.closed

    @property
    def table_id(self) -> str:
        """What a phone files this table's outbox under. It outlasts a replaced link."""
        return digest(self.table.watch_key)[:16]

    @property
    def kept_pages(self) -> list[str]:
        """Those that load with no signal, where there is a service worker."""
        pages = [self.url("table_hand")] if self.scores else []
        return [self.url(), *pages]

    @property
    def present_names(self) -> list[str]:
        return self.table.names(self.table.present)

    def may_change(self, entry: Entry) -> bool:
        return self.writes and (self.referees or not entry.ruled)

    def url(self, route: str = "table", *args: object) -> str:
        return reverse(route, args=[self.key, *args])


def visit_of(key: str) -> Visit | None:
    table = Table.objects.filter(with_a_key_in([key])).first()
    return Visit(table, key) if table else None
