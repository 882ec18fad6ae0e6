from django.db import models
from django.utils import timezone

from calculator.models.table import Table


class TrailNote(models.Model):
    """A change to who plays, or how. It keeps the names of its time, and is never changed."""

    RENAMED, JOINED, REMOVED, SEATED, LEFT = ("renamed", "joined", "removed", "seated", "left")
    DEALER, RULES, PAYING = ("dealer", "rules", "paying")
    JOINED_BY_CODE, CLOSED_BY_CODE = ("code_joined", "code_closed")

    table = models.ForeignKey(Table, models.CASCADE, related_name="trail")
    made_at = models.DateTimeField(default=timezone.now)
    table_version = models.PositiveIntegerField()
    kind = models.CharField(max_length=16)
    seating = models.JSONField()  # as it was before the change
    details = models.JSONField()

    class Meta:
        indexes = (models.Index(fields=("table", "made_at")),)

    def __str__(self) -> str:
        return self.kind
