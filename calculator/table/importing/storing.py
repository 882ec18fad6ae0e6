"""Writing a checked export a little at a time, as every table's saves wait for each write.

It is still all or nothing: no link or phone leads to the table until its last write.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from time import perf_counter, sleep
from typing import Any

from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.db.models import OuterRef, Subquery
from django.utils import timezone

from calculator.models import Entry, Revision, Ruling, Table
from calculator.scoring.typed import refusal
from calculator.table.archive import Archive, SavedEntry
from calculator.table.following import count
from calculator.table.importing.checking import DAMAGED
from calculator.table.importing.rows import (
    unsaved_entry,
    unsaved_play,
    unsaved_table,
    unsaved_trail,
)
from calculator.web.housekeeping import discard_import

BATCH = 10  # rows in one write, about as much as one save


def store(lines: Sequence[str], opener: str, opening: str) -> Table:
    """The same `opening` again gives the same table."""
    archive = Archive.model_validate_json(lines[0])
    table = unsaved_table(archive)
    table.importing_since = timezone.now()
    table.save()
    try:
        _fill(table, archive, lines[1:])
        table.opener, table.opening, table.importing_since = opener, opening, None
        with transaction.atomic():
            table.save(force_update=True)
    except Exception as error:
        with suppress(DatabaseError):  # or else it is swept up later
            discard_import(table)
        if isinstance(error, DataError):
            raise refusal((), DAMAGED) from None
        if first := isinstance(error, IntegrityError) and imported_by(opening):
            return first
        raise
    return table


def imported_by(opening: str) -> Table | None:
    return Table.objects.filter(opening=opening).first()


def _fill(table: Table, archive: Archive, entry_lines: Sequence[str]) -> None:
    _create(unsaved_trail(table, archive))
    _create(unsaved_play(table, archive))
    for lines in _batches(entry_lines):
        with _then_a_rest():
            histories = [
                unsaved_entry(table, SavedEntry.model_validate_json(line)) for line in lines
            ]
        _create([entry for entry, _revisions in histories])
        _create([revision for _entry, revisions in histories for revision in revisions])
        _make_current([entry.pk for entry, _revisions in histories])
        for _entry, revisions in histories:
            count(table, revisions[-1], 1)


def _create(rows: Sequence[Any]) -> None:
    for batch in _batches(rows):
        with _then_a_rest(), transaction.atomic():
            Ruling.objects.bulk_create(
                filter(None, (getattr(row, "ruling", None) for row in batch))
            )
            type(batch[0]).objects.bulk_create(batch)


def _make_current(entries: Iterable[int]) -> None:
    latest = Revision.objects.filter(entry=OuterRef("pk")).order_by("-number").values("pk")[:1]
    with _then_a_rest():
        Entry.objects.filter(pk__in=entries).update(current=Subquery(latest))


def _batches(items: Sequence[Any]) -> Iterator[Sequence[Any]]:
    return (items[start : start + BATCH] for start in range(0, len(items), BATCH))


@contextmanager
def _then_a_rest() -> Iterator[None]:
    """SQLite keeps no queue for its lock, so a waiting save gets it only in a gap."""
    start = perf_counter()
    yield
    sleep(perf_counter() - start)
