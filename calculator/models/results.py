"""What a club's standings are added up from."""

from typing import Self

from django.db import models
from django.utils import timezone

from calculator.models.club import Club, Member
from calculator.models.table import Table


class Sitting(models.Model):
    """Which member a table's player is."""

    table = models.ForeignKey(Table, models.CASCADE, related_name="sittings", db_index=False)
    player = models.PositiveIntegerField()
    member = models.ForeignKey(Member, models.CASCADE, related_name="sittings")
    name = models.TextField()  # the player's, when they were taken for this member

    class Meta:
        constraints = (models.UniqueConstraint(fields=("table", "player"), name="sitting_once"),)

    def __str__(self) -> str:
        return f"player {self.player}"


class PaperSheet(models.Model):
    """Hands from a checked sheet, which outlast the check, or one night's totals."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="sheets")
    name = models.TextField(blank=True)
    added_at = models.DateTimeField(default=timezone.now)
    mark = models.CharField(max_length=64)  # of all its rows as written, if none was left out
    first_day, last_day = models.DateField(), models.DateField()
    hand_count = models.PositiveIntegerField()
    hands = models.JSONField()
    members = models.JSONField(default=dict)  # by each name in its hands
    answers = models.JSONField(default=dict)  # the name that each written one was taken for
    request = models.CharField(max_length=64, blank=True)  # a digest, to know a retry
    # While its rows are written or deleted, which is done in steps, none of them counts.
    unfinished_since = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"sheet {self.pk}"


class PaperFee(models.Model):
    """The 台费 of a night on paper. A table's is in its ledger."""

    sheet = models.ForeignKey(PaperSheet, models.CASCADE, related_name="fees")
    evening = models.CharField(max_length=32)
    day = models.DateField()
    amount = models.CharField(max_length=40)
    is_paid = models.BooleanField()

    def __str__(self) -> str:
        return self.amount


class ResultQuerySet(models.QuerySet["Result"]):
    def counted(self) -> Self:
        return self.exclude(sheet__in=PaperSheet.objects.exclude(unfinished_since=None))


class Result(models.Model):
    """One player's sums in one game on one evening. A table's follow its ledger at every write."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="results", db_index=False)
    member = models.ForeignKey(Member, models.CASCADE, related_name="results")
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="results")
    sheet = models.ForeignKey(PaperSheet, models.CASCADE, null=True, related_name="results")
    player = models.PositiveIntegerField(null=True)  # at that table
    evening = models.CharField(max_length=32)  # the same for all who were at it
    day = models.DateField()
    variant = models.CharField(max_length=32)

    total = models.CharField(max_length=40)
    hands = models.PositiveIntegerField()
    known_hands = models.PositiveIntegerField()  # those of which it is known who won, if anybody
    wins = models.PositiveIntegerField()
    self_draws = models.PositiveIntegerField()
    discards_paid = models.PositiveIntegerField()
    best = models.CharField(max_length=40)  # the most taken in a hand that they won

    objects = ResultQuerySet.as_manager()

    class Meta:
        indexes = (models.Index(fields=("club", "day")),)

    def __str__(self) -> str:
        return self.total
