"""What the child process does: read a sheet, or check it and make its downloads."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from itertools import islice
from typing import TypeVar

from django.db import transaction
from django.utils import timezone, translation

from calculator.audit import downloads, stored
from calculator.audit.paste import read_paste
from calculator.audit.pasted_tables import sheet_of
from calculator.audit.preview import has_the_layouts
from calculator.audit.reading import describe
from calculator.disk import is_out_of_room
from calculator.models import Audit, AuditFile, AuditRow, Table
from calculator.scoring.records.stored import to_stored
from calculator.sheets.checking.rows import Choices, check
from calculator.sheets.checking.summary import Summary
from calculator.sheets.files.reading import read_file
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import SheetShape, find_shape
from calculator.sheets.titles import dated_titles
from calculator.sheets.worksheet import Worksheet
from rules.core.messages import Unreadable, say

T = TypeVar("T")
MOST_TITLES = 5000
BATCH = 500  # rows in a transaction, which a table's save may have to wait for


class Replaced(Exception):
    """The audit has been deleted, or started again."""


def work(pk: int, run: int) -> None:
    if audit := Audit.objects.filter(pk=pk, run=run).first():
        with suppress(Replaced), translation.override(audit.language):
            _work_while_there_is_room(audit)


def _work_while_there_is_room(audit: Audit) -> None:
    try:
        _work(audit)
    except Exception as error:
        if not is_out_of_room(error):
            raise
        _note(audit, state=Audit.FAILED, error=to_stored(say("audit.no_room")))


def _work(audit: Audit) -> None:
    _note(audit)
    try:
        sheets = _sheets(audit)
        shape, is_as_tapped = _shape(audit, sheets)
    except Unreadable as error:
        _note(audit, state=Audit.FAILED, error=to_stored(error.message))
        return
    if audit.state == Audit.READING:
        reading = describe(sheets, shape, audit.choices["options"])
        reading["tap_failed"] = not is_as_tapped
        at_once = audit.choices.pop("at_once", False) and not shape.question
        audit.state = Audit.CHECKING if at_once else Audit.READ
        _note(audit, state=audit.state, reading=reading, choices=audit.choices)
    if audit.state != Audit.READ:
        _check(audit, sheets, shape)


def _shape(audit: Audit, sheets: list[Worksheet]) -> tuple[SheetShape, bool]:
    """A tap that leaves nothing to read, or asks for a layout that does not fit, is taken back."""
    earlier = audit.choices.pop("earlier_roles", None)
    if earlier is not None:
        with suppress(Unreadable):
            shape = find_shape(sheets, _roles(audit))
            if has_the_layouts(shape, _roles(audit)):
                return shape, True
        audit.choices["roles"] = earlier
    return find_shape(sheets, _roles(audit)), earlier is None


def _roles(audit: Audit) -> Roles:
    return Roles(audit.choices.get("roles", {}))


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


def _sheets(audit: Audit) -> list[Worksheet]:
    paste = audit.files.filter(kind=AuditFile.PASTE).first()
    rows = read_paste(bytes(paste.content).decode()).rows if paste else ""
    return read_file(_content(audit)) + (read_file(rows.encode()) if rows.strip() else [])


def _content(audit: Audit) -> bytes:
    if file := audit.files.filter(kind=AuditFile.SHEET).first():
        return bytes(file.content)
    tables = Table.objects.in_bulk(audit.tables)
    pasted = zip(audit.tables, audit.choices["labels"], audit.choices["watch_keys"], strict=True)
    content = sheet_of((tables[pk], label, key) for pk, label, key in pasted if pk in tables)
    with _noting(audit):
        audit.files.create(kind=AuditFile.SHEET, content=content)
    return content


def _check(audit: Audit, sheets: list[Worksheet], shape: SheetShape) -> None:
    with _noting(audit):
        audit.rows.all().delete()
        audit.files.filter(kind__in=(AuditFile.WORKBOOK, AuditFile.PROBLEMS)).delete()
    summary, remarks = Summary(), downloads.Remarks()
    choices = Choices(audit.choices.get("variant", ""), audit.choices["options"])
    findings = (each for each in check(shape, choices) if each.is_problem or not each.is_start)
    for batch in _batches(findings):
        for finding in batch:
            summary.add(finding)
            remarks.add(finding)
        rows = [
            AuditRow(audit=audit, group=finding.group, finding=stored.from_finding(finding))
            for finding in batch
        ]
        with _noting(audit, progress=summary.hands):
            AuditRow.objects.bulk_create(rows)
    titles = {"titles": list(islice(dated_titles(sheets), MOST_TITLES))}
    _note(audit, state=Audit.CHECKED, summary=stored.from_summary(summary) | titles)
    workbook = downloads.checked_workbook(sheets, shape, remarks, summary, lambda: _note(audit))
    with _noting(audit, state=Audit.DONE):
        audit.files.create(kind=AuditFile.WORKBOOK, content=workbook)
        audit.files.create(kind=AuditFile.PROBLEMS, content=remarks.problems_csv())


def _batches(items: Iterable[T]) -> Iterator[list[T]]:
    rest = iter(items)
    while batch := list(islice(rest, BATCH)):
        yield batch
