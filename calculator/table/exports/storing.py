"""Writing a checked export a little at a time, as every table's saves wait for each write.

It is still all or nothing: no link or phone leads to the table until its last write.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby, islice
from operator import itemgetter
from time import perf_counter, sleep

from django.apps import apps
from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.utils import timezone

from calculator.models import Table
from calculator.scoring.typed import refusal
from calculator.table.exports.checking import DAMAGED

BATCH = 10  # rows in one write, about as much as one save


def store(lines: Sequence[str], opener: str, opening: str) -> Table:
    """The same `opening` again gives the same table."""
    table = Table.objects.create(importing_since=timezone.now())
    try:
        _fill(table, lines[:-1])
        _name, fields = json.loads(lines[-1])
        with transaction.atomic():
            found = Table.objects.filter(pk=table.pk)
            found.update(**fields, opener=opener, opening=opening, importing_since=None)
            return found.get()
    except Exception as error:
        with suppress(DatabaseError):  # or else it is swept up later
            table.delete()
        if isinstance(error, DataError):
            raise refusal((), DAMAGED) from None
        if first := isinstance(error, IntegrityError) and imported_by(opening):
            return first
        raise


def imported_by(opening: str) -> Table | None:
    return Table.objects.filter(opening=opening).first()


def _fill(table: Table, lines: Sequence[str]) -> None:
    for name, rows in groupby(map(json.loads, lines), key=itemgetter(0)):
        model, start = apps.get_model("calculator", name), perf_counter()
        while batch := [model(table=table, **fields) for _name, fields in islice(rows, BATCH)]:
            model.objects.bulk_create(batch)
            # SQLite keeps no queue for its lock, so a waiting save gets it only in a gap.
            sleep(perf_counter() - start)
            start = perf_counter()
