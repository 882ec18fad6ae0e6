from django.db import models
from django.utils import timezone

from calculator.models.club import Club, Member


class Tournament(models.Model):
    """Its tables are its club's ordinary tables."""

    MIXED, BY_STANDING = ("mixed", "by_standing")

    club = models.ForeignKey(Club, models.CASCADE, related_name="tournaments", db_index=False)
    client_id = models.CharField(max_length=64)
    request = models.CharField(max_length=64)  # a digest, by which a retry is known
    made_at = models.DateTimeField(default=timezone.now)
    name = models.TextField()
    variant = models.CharField(max_length=32)
    options = models.JSONField()
    rounds = models.PositiveIntegerField()
    hands = models.PositiveIntegerField()  # in each round
    seating = models.CharField(max_length=16)
    seed = models.TextField()
    seeds = models.JSONField(default=list)  # of each round that has been seated

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=("club", "client_id"), name="tournament_once"),
        )

    def __str__(self) -> str:
        return self.client_id

    @property
    def round(self) -> int:
        """The latest that has been seated, from 1."""
        return len(self.seeds)


class Entrant(models.Model):
    tournament = models.ForeignKey(Tournament, models.CASCADE, related_name="entrants")
    number = models.PositiveIntegerField()  # their place in its list, from 0
    member = models.ForeignKey(Member, models.CASCADE, related_name="entrants")
    withdrawn = models.BooleanField(default=False)
    substitutes = models.JSONField(default=dict)  # by round: who plays in their place

    def __str__(self) -> str:
        return f"entrant {self.number}"

    @property
    def name(self) -> str:
        return self.member.person.name

    @property
    def plays_on(self) -> bool:
        return not self.withdrawn and bool(self.name)

    def name_in(self, round: int) -> str:
        return str(self.substitutes.get(str(round), self.name))


class Penalty(models.Model):
    """Points taken from one entrant, which nobody collects."""

    entrant = models.ForeignKey(Entrant, models.CASCADE, related_name="penalties")
    attempt = models.CharField(max_length=64, unique=True)
    given_at = models.DateTimeField(default=timezone.now)
    points = models.CharField(max_length=32)
    reason = models.TextField()

    def __str__(self) -> str:
        return self.points
