from datetime import datetime, timedelta

from django.db import models
from django.utils import timezone

from calculator.models.club import Club
from calculator.models.table import new_key

KEPT_FOR = timedelta(days=7)


def expiry() -> datetime:
    return timezone.now() + KEPT_FOR


class Audit(models.Model):
    """A check of one sheet."""

    # A child process is at work in the first, third and fourth. By CHECKED the findings are in.
    READING, READ, CHECKING, CHECKED = ("reading", "read", "checking", "checked")
    DONE, FAILED = ("done", "failed")

    key = models.CharField(max_length=32, unique=True, default=new_key)
    name = models.TextField(blank=True)
    expires_at = models.DateTimeField(default=expiry, db_index=True)
    tables = models.JSONField(default=list)  # to be made into its sheet, where links were pasted
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="audits")

    state = models.CharField(max_length=16, default=READING)
    run = models.PositiveIntegerField(default=0)  # only the latest run may write
    progress = models.PositiveIntegerField(default=0)  # rows
    heard_at = models.DateTimeField(default=timezone.now)
    language = models.CharField(max_length=16)  # of its downloads

    reading = models.JSONField(default=dict)
    choices = models.JSONField(default=dict)
    summary = models.JSONField(default=dict)
    error = models.JSONField(null=True)

    def __str__(self) -> str:
        return f"audit {self.pk}"

    @property
    def is_at_work(self) -> bool:
        return self.state in (self.READING, self.CHECKING, self.CHECKED)


class AuditFile(models.Model):
    """Apart from its audit, or SQLite would write it again with every step of progress."""

    SHEET, WORKBOOK, PROBLEMS = ("sheet", "xlsx", "csv")
    PASTE = "paste"  # text that had links in it, whose tables are made into the sheet

    audit = models.ForeignKey(Audit, models.CASCADE, related_name="files")
    kind = models.CharField(max_length=8)
    content = models.BinaryField()

    def __str__(self) -> str:
        return self.kind


class AuditRow(models.Model):
    audit = models.ForeignKey(Audit, models.CASCADE, related_name="rows", db_index=False)
    group = models.CharField(max_length=16)
    finding = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=("audit", "group")),)

    def __str__(self) -> str:
        return self.group
