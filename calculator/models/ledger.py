from decimal import Decimal
from typing import Any

from django.db import models
from django.utils import timezone

from calculator.models.ruling import Ruling
from calculator.models.table import Table

ENTRY_ID = "[A-Za-z0-9_-]{1,64}"


class Entry(models.Model):
    """A place in the ledger. What it holds is its latest revision."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="entries")
    client_id = models.CharField(max_length=64)
    position = models.PositiveIntegerField()
    current = models.OneToOneField("Revision", models.SET_NULL, null=True, related_name="+")
    disputed = models.BooleanField(default=False)  # until its next revision, or until withdrawn
    dispute = models.TextField(blank=True)
    disputed_at = models.DateTimeField(null=True)
    claim = models.JSONField(default=list)  # with the dispute: what each seat is said to have paid
    ruled = models.BooleanField(default=False)  # from its first ruling on
    paid_at_once = models.BooleanField(default=False)
    variant = models.CharField(max_length=32, blank=True)  # the table's game when it was made

    # Where it was played, which can be long before it reached the server.
    played_at = models.DateTimeField(default=timezone.now)
    follows = models.CharField(max_length=64, blank=True)  # the hand before it, as its phone knew
    events = models.JSONField(default=list)  # the ids of the shared events that it took
    phone = models.CharField(max_length=64, blank=True)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "client_id"), name="entry_once"),)
        indexes = (
            models.Index(fields=("table", "position")),
            models.Index(fields=("table",), condition=models.Q(disputed=True), name="disputes"),
        )

    def __str__(self) -> str:
        return self.client_id


class Revision(models.Model):
    """Never changed or deleted once written, except with its table."""

    HAND, POINTS, PAYMENT, VOID = ("hand", "points", "payment", "void")
    REFUSED = "refused"  # a disputed hand that the rules refuse: a record, and no figures
    COUNTED = (HAND, POINTS)
    # Why it was written, where no player asked for this very revision.
    FOLLOWS, RULES_FIX, COUNTED_BEFORE = ("follows", "rules_fix", "counted_before")
    LATE = "late"  # it reached a club's table after that had closed

    entry = models.ForeignKey(Entry, models.CASCADE, related_name="revisions")
    number = models.PositiveIntegerField()
    table_version = models.PositiveIntegerField()
    saved_at = models.DateTimeField(default=timezone.now)
    reason = models.TextField(blank=True)
    dispute = models.TextField(blank=True)  # the note of the dispute that it ended
    cause = models.CharField(max_length=16, blank=True)

    ruling = models.OneToOneField(Ruling, models.PROTECT, null=True, related_name="+")
    kind = models.CharField(max_length=16)
    request = models.JSONField()  # as sent
    seating = models.JSONField()
    figures = models.JSONField()  # by player
    record = models.JSONField(null=True)  # with all that the table supplied
    settlement = models.JSONField(null=True)
    # For a win whose figure was typed: what was `won`, and the `record` and `settlement` around it.
    direct = models.JSONField(null=True)
    rules_version = models.PositiveIntegerField()
    derived = models.JSONField(default=list)  # which of the dealer and streak follow earlier hands

    class Meta:
        constraints = (models.UniqueConstraint(fields=("entry", "number"), name="revision_once"),)

    def __str__(self) -> str:
        return f"revision {self.number}"

    @property
    def points(self) -> dict[int, Decimal]:
        return {int(player): Decimal(points) for player, points in self.figures.items()}

    @property
    def hand_record(self) -> Any:
        """The record of a hand that moves the deal, however its win was priced. Otherwise None."""
        if self.direct:
            return self.direct["record"]
        return self.record if self.kind == self.HAND else None

    @property
    def hand_settlement(self) -> Any:
        return self.direct["settlement"] if self.direct else self.settlement

    def by_player(self, table: Table) -> list[str]:
        """Its figures, with a 0 for each player who sat it out."""
        return [self.figures.get(str(player), "0") for player in range(len(table.players))]

    @property
    def counts(self) -> bool:
        """Whether it is part of the totals. A payment only changes what is still owed."""
        return self.kind in self.COUNTED
