"""What the child process does: read a sheet, or check it and make its downloads."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from itertools import islice
from typing import TypeVar

from django.db import transaction
from django.utils import timezone, translation

from calculator.audit import downloads, stored
from calculator.audit.reading import describe
from calculator.models import Audit, AuditFile, AuditRow, Table
from calculator.scoring.records.stored import to_stored
from calculator.sheets import excel
from calculator.sheets.files import read_file
from calculator.sheets.findings import Choices, check
from calculator.sheets.layout import Block, Worksheet, read_blocks
from calculator.sheets.summary import Summary
from calculator.table.ledger import Ledger
from calculator.table.workbook import rows_of
from rules.core.messages import Unreadable

T = TypeVar("T")
BATCH = 500  # rows in a transaction, which a table's save may have to wait for


class Replaced(Exception):
    """The audit has been deleted, or started again."""


def work(pk: int, run: int) -> None:
    if audit := Audit.objects.filter(pk=pk, run=run).first():
        with suppress(Replaced), translation.override(audit.language):
            _work(audit)


def _work(audit: Audit) -> None:
    _note(audit)
    try:
        sheets = read_file(_content(audit))
        blocks = read_blocks(sheets)
    except Unreadable as error:
        _note(audit, state=Audit.FAILED, error=to_stored(error.message))
        return
    if audit.state == Audit.READING:
        _note(audit, state=Audit.READ, reading=describe(sheets, blocks))
    else:
        _check(audit, sheets, blocks)


@contextmanager
def _noting(audit: Audit, **fields: object) -> Iterator[None]:
    with transaction.atomic():
        if not Audit.objects.filter(pk=audit.pk, run=audit.run).update(
            heard_at=timezone.now(), **fields
        ):
            raise Replaced
        yield


def _note(audit: Audit, **fields: object) -> None:
    with _noting(audit, **fields):
        pass


def _content(audit: Audit) -> bytes:
    if file := audit.files.filter(kind=AuditFile.SHEET).first():
        return bytes(file.content)
    content = _sheet_of_tables(audit.tables)
    with _noting(audit):
        audit.files.create(kind=AuditFile.SHEET, content=content)
    return content


def _sheet_of_tables(pks: list[int]) -> bytes:
    """They are checked against the club's rules, but for their own extras and payments."""
    tables, output = Table.objects.in_bulk(pks), BytesIO()
    rows = (
        row | {"table": number}
        for number, pk in enumerate(pks, start=1)
        if pk in tables
        for row in rows_of(Ledger(tables[pk]), whole_rules=False)
    )
    with excel.workbook(output) as book:
        excel.add_hands(book, rows)
    return output.getvalue()


def _check(audit: Audit, sheets: list[Worksheet], blocks: list[Block]) -> None:
    with _noting(audit):
        audit.rows.all().delete()
        audit.files.exclude(kind=AuditFile.SHEET).delete()
    summary, remarks = Summary(), downloads.Remarks()
    for batch in _batches(check(blocks, Choices(**audit.choices))):
        for finding in batch:
            summary.add(finding)
            remarks.add(finding)
        rows = [
            AuditRow(audit=audit, group=finding.group, finding=stored.from_finding(finding))
            for finding in batch
        ]
        with _noting(audit, progress=summary.hands):
            AuditRow.objects.bulk_create(rows)
    _note(audit, state=Audit.CHECKED, summary=stored.from_summary(summary))
    workbook = downloads.checked_workbook(sheets, blocks, remarks, summary, lambda: _note(audit))
    with _noting(audit, state=Audit.DONE):
        audit.files.create(kind=AuditFile.WORKBOOK, content=workbook)
        audit.files.create(kind=AuditFile.PROBLEMS, content=remarks.problems_csv())


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch
