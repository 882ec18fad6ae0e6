from decimal import Decimal

from django.db import models
from django.utils import timezone

from calculator.models.table import Table, new_key
from calculator.scoring.typed import Json

CONTENT = (
    *("referee", "reason", "outcome", "offender", "penalty", "sets_paid", "names", "figures"),
    *("record", "verdict", "settlement", "claim", "rest", "sides"),
)


class Ruling(models.Model):
    """Never changed once made. One that was made at a table is a copy of its log's."""

    STANDS, NO_WIN, VOID, PENALTY = ("stands", "no_win", "void", "penalty")

    key = models.CharField(max_length=32, unique=True, default=new_key)
    attempt = models.CharField(max_length=64, unique=True, default=new_key)
    made_at = models.DateTimeField(default=timezone.now)
    table = models.ForeignKey(Table, models.CASCADE, null=True, related_name="rulings")
    entry = models.CharField(max_length=64, blank=True)
    revision = models.PositiveIntegerField(null=True)  # of that entry, from 1
    maker = models.CharField(max_length=64, blank=True)  # away from a table: the phone

    referee = models.TextField(blank=True)
    reason = models.TextField()

    outcome = models.CharField(max_length=16)
    offender = models.PositiveIntegerField(null=True)  # a seat
    penalty = models.CharField(max_length=32, blank=True)
    sets_paid = models.BooleanField(default=False)  # although the hand does not stand
    names = models.JSONField()  # by seat; empty away from a table
    figures = models.JSONField()  # by seat

    # All three are null for agreed figures, and the settlement is for a hand that was refused.
    record = models.JSONField(null=True)
    verdict = models.JSONField(null=True)
    settlement = models.JSONField(null=True)
    # What was paid, its slips and its remedy. Empty where nobody said what was paid, and null in a
    # ruling from a release that did not ask.
    claim = models.JSONField(null=True)
    rest = models.JSONField(null=True)  # the settlement of what stands, where a win fails
    sides = models.JSONField(null=True)  # what each side said, as a link's fields

    def __str__(self) -> str:
        return f"ruling {self.pk}"

    @property
    def content(self) -> Json:
        """As a table's log holds it."""
        return {name: getattr(self, name) for name in CONTENT}

    @property
    def overrules(self) -> bool:
        return self.outcome != self.STANDS

    @property
    def has_outlasted_its_table(self) -> bool:
        """Storage formats 1 and 2 kept such a ruling. Only a table then gave it names."""
        return bool(self.names) and not self.table_id and not self.maker

    @property
    def points(self) -> list[Decimal]:
        return list(map(Decimal, self.figures))
