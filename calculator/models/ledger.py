"""A table's log, and its entries as the fold leaves them."""

from django.db import models

from calculator.ledger.entries import Entry
from calculator.ledger.events import Logged
from calculator.ledger.stored import read_entry, read_event
from calculator.models.table import Table


class LogRow(models.Model):
    """One event. It is never changed or deleted, except with its table."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="log", db_index=False)
    number = models.PositiveIntegerField()  # the table's version that it made
    kind = models.CharField(max_length=32)
    data = models.JSONField()
    at = models.DateTimeField()
    command = models.CharField(max_length=64, blank=True)
    phone = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "number"), name="logged_once"),)
        indexes = (
            models.Index(fields=("table", "command"), name="log_by_command"),
            models.Index(fields=("table", "at"), name="log_by_time"),
        )

    def __str__(self) -> str:
        return self.kind

    @property
    def logged(self) -> Logged:
        return Logged(read_event(self.kind, self.data), self.at, self.command, self.phone)


class EntryRow(models.Model):
    """A cache of the fold, so that a page or a command reads only the entries that it needs."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries", db_index=False)
    client_id = models.CharField(max_length=64)
    position = models.PositiveIntegerField()
    stored = models.JSONField()

    # What queries ask of it.
    version = models.PositiveIntegerField()
    counts = models.BooleanField()
    is_a_hand = models.BooleanField()
    is_void = models.BooleanField()
    moves_the_deal = models.BooleanField()
    is_disputed = models.BooleanField()
    was_voided = models.BooleanField()  # by a scorer, and not by a ruling
    was_corrected = models.BooleanField(default=False)  # likewise, to other figures

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "client_id"), name="kept_once"),)
        indexes = (
            models.Index(fields=("table", "position"), name="entries_by_position"),
            models.Index(fields=("table", "version"), name="entries_by_version"),
            models.Index(fields=("table",), condition=models.Q(is_disputed=True), name="disputed"),
        )

    def __str__(self) -> str:
        return self.client_id

    @property
    def entry(self) -> Entry:
        return read_entry(self.stored)
