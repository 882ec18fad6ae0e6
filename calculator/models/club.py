from datetime import date, datetime, timedelta
from typing import Self

from django.db import models
from django.db.models import F
from django.utils import timezone

from calculator.models.keys import new_key

DAY_ENDS = timedelta(hours=6)  # after midnight, China time


def club_day(moment: datetime | None = None) -> date:
    return (timezone.localtime(moment) - DAY_ENDS).date()


class Club(models.Model):
    """A 棋牌室, or some friends. Its tables are ordinary tables."""

    key = models.CharField(max_length=32, unique=True, default=new_key)  # the owner's
    referee_key = models.CharField(max_length=32, unique=True, default=new_key)
    watch_key = models.CharField(max_length=32, unique=True, default=new_key)  # the members'
    opening = models.CharField(max_length=64, unique=True, default=new_key)  # its first request
    founded_at = models.DateTimeField(default=timezone.now)
    deleted = models.BooleanField(default=False)  # no key opens it, and its rows are on their way
    importing_since = models.DateTimeField(null=True)  # its latest write, until it is whole

    name = models.TextField()
    variant = models.CharField(max_length=32)  # the game that its tables start on
    rules = models.JSONField(default=dict)  # by game: a record's options
    hides_standings = models.BooleanField(default=False)  # from the members' link
    usual_fee = models.CharField(max_length=32, blank=True)  # that each evening starts with
    version = models.PositiveIntegerField(default=0)  # counts its changes, and its tables'

    def __str__(self) -> str:
        return f"club {self.pk}"

    @staticmethod
    def lock(pk: int) -> None:
        """Until the transaction ends. It is taken before any of its tables' locks."""
        Club.objects.filter(pk=pk).update(version=F("version") + 1)


class WallCode(models.Model):
    """One of a club's numbered tables, as a piece of furniture."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="wall_codes")
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=32, unique=True, default=new_key)

    class Meta:
        constraints = (models.UniqueConstraint(fields=("club", "number"), name="number_once"),)

    def __str__(self) -> str:
        return f"wall code {self.number}"


class MemberQuerySet(models.QuerySet["Member"]):
    def listed(self) -> Self:
        """Each person once, and nobody who has been removed."""
        return self.filter(same_as=None).exclude(folded="")


class Member(models.Model):
    """A name. An earlier one, left by a rename or a merge, is the `same_as` another.

    What was played under it stays its own, so that parting the two only has to clear that field.
    """

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    name = models.TextField(blank=True)  # blank once they have been removed
    folded = models.TextField(blank=True)  # the name in one letter case
    is_a_guest = models.BooleanField(default=False)  # made by a name typed at a table
    last_sat = models.DateTimeField(null=True)
    same_as = models.ForeignKey("self", models.CASCADE, null=True, related_name="earlier_names")

    objects = MemberQuerySet.as_manager()

    class Meta:
        constraints = (
            models.UniqueConstraint(
                fields=("club", "folded"), condition=~models.Q(folded=""), name="member_once"
            ),
        )

    def __str__(self) -> str:
        return f"member {self.pk}"

    def call(self, name: str) -> None:
        self.name, self.folded = name, name.casefold()

    @property
    def person(self) -> "Member":
        """The member that this name now stands for."""
        member = self
        while member.same_as:
            member = member.same_as
        return member

    def with_earlier_names(self) -> list["Member"]:
        found = latest = [self]
        while latest := list(Member.objects.filter(same_as__in=latest).order_by("pk")):
            found = found + latest
        return found
