"""Writing a checked export a little at a time, as every table's saves wait for each write.

It is still all or nothing: no link or phone leads to the table until its last write.
"""

import json
from collections.abc import Sequence
from contextlib import suppress
from itertools import groupby
from operator import itemgetter

from django.apps import apps
from django.db import DatabaseError, DataError, IntegrityError, transaction
from django.utils import timezone

from calculator.models import Table
from calculator.models.steps import create_in_steps
from calculator.scoring.typed import refusal
from calculator.table.exports.checking import DAMAGED

BATCH = 10  # rows in one write, about as much as one save


def store(lines: Sequence[str], opener: str, opening: str, **place: object) -> Table:
    """`place` goes on its row. The same `opening` again gives the same table."""
    table = Table.objects.create(importing_since=timezone.now(), **place)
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
        model = apps.get_model("calculator", name)
        create_in_steps((model(table=table, **fields) for _name, fields in rows), BATCH)
