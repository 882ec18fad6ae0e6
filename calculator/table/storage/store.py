"""Lock, decide, append, and save the state. Nothing else changes a table."""

from dataclasses import replace

from django.db import transaction
from django.db.models import F
from django.http import Http404
from django.utils import timezone

from calculator.club.core.results import follow_the_ledger
from calculator.digest import digest
from calculator.ledger.commands import Command, Open, Reach, Sender, reach_of
from calculator.ledger.decide import decide
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.rivals import MOST_COMPARED
from calculator.ledger.entries import Entry
from calculator.ledger.rights import Role, Venue
from calculator.ledger.state import State
from calculator.models import Club, LogRow, Table
from calculator.models.table import new_id, new_key
from calculator.table.storage.reading import entries_from
from calculator.table.storage.rows import entry_fields, log_fields, ruling_fields, table_fields
from calculator.table.storage.venue import venue_of


def locked(table: Table) -> Table:
    """The table as it now is, held until the transaction ends."""
    if table.club_id:
        Club.lock(table.club_id)
    # By its key too: a scoring link that was replaced a moment ago must not get in.
    fresh = Table.objects.select_for_update().filter(pk=table.pk, key=table.key).first()
    if fresh is None:
        raise Http404
    if fresh.club_id and not table.club_id:  # it has founded one meanwhile
        Club.lock(fresh.club_id)
    return fresh


def is_carried_out(table: Table, command_id: str) -> bool:
    return bool(command_id) and table.log.filter(command=command_id).exists()


@transaction.atomic
def carry_out(table: Table, sender: Sender, command: Command) -> Table:
    """Gives the table as it then is. Raises whatever `decide` does, with nothing written."""
    table = locked(table)
    if not is_carried_out(table, sender.command):
        state = _with_entries(table, reach_of(command, table.state))
        _append(table, decide(state, venue_of(table, command), sender, command))
    return table


def by(role: Role) -> Sender:
    """For a command that one of our own pages gives, having asked whatever it needs to."""
    return Sender(frozenset({role}), timezone.now())


@transaction.atomic
def open_table(command: Open, opener: str = "", attempt: str = "", **fields: object) -> Table:
    """`fields` go on its row. The same `attempt` again gives the same table."""
    decision = decide(State(), Venue(), by(Role.OPENER), command)
    table, is_new = Table.objects.get_or_create(
        opening=digest(attempt or new_key(), opener, decision.log[0].event),
        defaults={"opener": opener, **fields},
    )
    if is_new:
        _append(table, decision)
    return table


def _with_entries(table: Table, reach: Reach | None) -> State:
    if not reach:
        return table.state
    positions = table.entries.values_list("position", flat=True)
    named = table.entries.filter(client_id__in=reach.entries).values_list("position", "counts")
    # A hand that comes back may share an event with any other, however much earlier.
    reached = [position if counts else 0 for position, counts in named]
    if reach.since not in (None, table.state.version):
        reached += positions.filter(version__gt=table.state.known(reach.since or 0))
    start = min([*reached, table.entry_count - MOST_COMPARED])
    return replace(table.state, entries=tuple(entries_from(table, start)))


def _append(table: Table, decision: Decision) -> None:
    if not decision.log:
        return
    numbered = enumerate(decision.log, start=decision.before.version + 1)
    LogRow.objects.bulk_create(LogRow(table=table, **log_fields(x, n)) for n, x in numbered)
    _save_entries(table, decision)
    fields = table_fields(decision.state) | {"mark": new_id()}
    Table.objects.filter(pk=table.pk).update(**fields)
    vars(table).update(fields, state=replace(decision.state, entries=()))
    if table.club_id:
        follow_the_ledger(table, [logged.event for logged in decision.log])


def _save_entries(table: Table, decision: Decision) -> None:
    known, state = {entry.id: entry for entry in decision.before.entries}, decision.state
    for position, entry in enumerate(state.entries, start=state.entry_count - len(state.entries)):
        if entry is not known.get(entry.id):
            _save_entry(table, entry, position, known.get(entry.id))


def _save_entry(table: Table, entry: Entry, position: int, old: Entry | None) -> None:
    if old:
        table.entries.filter(client_id=entry.id).update(**entry_fields(entry, position))
    else:
        if position < table.entry_count:
            table.entries.filter(position__gte=position).update(position=F("position") + 1)
        table.entries.create(**entry_fields(entry, position))
    for fields in ruling_fields(entry, len(old.revisions) if old else 0):
        table.rulings.create(**fields)
