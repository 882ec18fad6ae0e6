"""A table as one key opens it."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.functional import cached_property

from calculator.club.core.keys import TO_RULE, TO_WATCH, signer_of, staff_key, table_for_staff
from calculator.digest import digest
from calculator.ledger import rights
from calculator.ledger.entries import Entry
from calculator.ledger.rights import Action, Role, Roles
from calculator.ledger.state import State
from calculator.models import Table
from calculator.table.storage.venue import kind_of

# Every tap starts with this, and building it took four times as long as running it.
_BY_KEY = "SELECT * FROM calculator_table WHERE key = %s OR watch_key = %s OR referee_key = %s"


@dataclass(frozen=True)
class Visit:
    """A table, as seen through the key that was used. Pages build every link from that key."""

    table: Table
    key: str
    opener: str = ""  # a digest of the phone's cookie

    @property
    def state(self) -> State:
        return self.table.state

    @cached_property
    def roles(self) -> Roles:
        table = self.table
        held = {
            Role.SCORER: self.key == table.key,
            Role.REFEREE: self.club_key if table.club_id else self.key == table.referee_key,
            Role.OWNER: self.club_key and table.club and self.club_key == table.club.key,
            Role.OPENER: self.key != table.watch_key
            and table.opener
            and self.opener == table.opener,
        }
        return frozenset(role for role, is_held in held.items() if is_held)

    @cached_property
    def may(self) -> dict[str, bool]:
        """By action. A page offers only what these allow."""
        kind, closed = kind_of(self.table), self.table.closed
        return {action: rights.may(self.roles, action, kind, closed) for action in Action}

    def may_mend(self, entry: Entry) -> bool:
        return self.may[Action.MEND] and (self.may[Action.MEND_RULED] or not entry.is_ruled)

    def require(self, action: Action) -> None:
        """Raises `Denied`, for a page that leads to nothing but this action."""
        rights.require(self.roles, action, kind_of(self.table))

    @property
    def scores(self) -> bool:
        return bool(self.roles)

    @property
    def referees(self) -> bool:
        return Role.REFEREE in self.roles

    @cached_property
    def club_key(self) -> str:
        """The owner's or the referee's, where this key was made from it to rule with."""
        club = None if self.is_the_tables_own else self.table.club
        return signer_of(self.key, club, self.table.pk, TO_RULE) if club else ""

    @property
    def is_the_tables_own(self) -> bool:
        return self.key in (self.table.key, self.table.watch_key, self.table.referee_key)

    @property
    def watch_key(self) -> str:
        """What a club's link leads to must end with that link, so it is never the table's own."""
        if self.club_key:
            return staff_key(self.club_key, self.table.pk, TO_WATCH)
        return self.table.watch_key if self.is_the_tables_own else self.key

    @property
    def table_id(self) -> str:
        """What a phone files this table's outbox under. It outlasts a replaced link."""
        return digest(self.table.first_watch_key or self.table.watch_key)[:16]

    @property
    def mark(self) -> str:
        """What a phone says that it has seen, when it asks for news."""
        return f"{self.table.pk}.{self.table.mark}"

    @property
    def kept_pages(self) -> list[str]:
        """Those that load with no signal, where there is a service worker."""
        pages = [self.url("table_hand")] if self.scores else []
        return [self.url(), *pages]

    def url(self, route: str = "table", *args: object) -> str:
        return reverse(route, args=[self.key, *args])


def visit_of(key: str, opener: str = "") -> Visit | None:
    table = next(iter(Table.objects.raw(_BY_KEY, [key] * 3)), None) or table_for_staff(key)
    return Visit(table, key, opener) if table else None
