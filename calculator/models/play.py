from django.db import models
from django.utils import timezone

from calculator.models.table import Table


class PlayEvent(models.Model):
    """A set or kong of a hand in play, saved as it was tapped."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="events")
    round = models.PositiveIntegerField()
    client_id = models.CharField(max_length=64)
    token = models.CharField(max_length=64)  # as in a link; for a 跑 or 提, the part after the dash
    on = models.CharField(max_length=64, blank=True)  # the id of the set that it joins
    phone = models.CharField(max_length=64, blank=True)
    table_version = models.PositiveIntegerField()
    saved_at = models.DateTimeField(default=timezone.now)
    undone = models.BooleanField(default=False)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "client_id"), name="event_once"),)
        indexes = (models.Index(fields=("table", "round")),)

    def __str__(self) -> str:
        return self.token
