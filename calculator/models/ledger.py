from decimal import Decimal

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
    ruled = models.BooleanField(default=False)  # from its first ruling on

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "client_id"), name="entry_once"),)
        indexes = (models.Index(fields=("table", "position")),)

    def __str__(self) -> str:
        return self.client_id


class Revision(models.Model):
    """Never changed or deleted once written, except with its table."""

    HAND, POINTS, PAYMENT, VOID = ("hand", "points", "payment", "void")
    REFUSED = "refused"  # a disputed hand that the rules refuse: a record, and no figures
    # Why it was written, where no player asked for this very revision.
    FOLLOWS, RULES_FIX = ("follows", "rules_fix")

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
    rules_version = models.PositiveIntegerField()
    derived = models.JSONField(default=list)  # which of the dealer and streak follow earlier hands

    class Meta:
        constraints = (models.UniqueConstraint(fields=("entry", "number"), name="revision_once"),)

    def __str__(self) -> str:
        return f"revision {self.number}"

    @property
    def points(self) -> dict[int, Decimal]:
        return {int(player): Decimal(points) for player, points in self.figures.items()}

    def by_player(self, table: Table) -> list[str]:
        """Its figures, with a 0 for each player who sat it out."""
        return [self.figures.get(str(player), "0") for player in range(len(table.players))]

    @property
    def counts(self) -> bool:
        """Whether it is part of the totals. A payment only changes what is still owed."""
        return self.kind in (self.HAND, self.POINTS)
