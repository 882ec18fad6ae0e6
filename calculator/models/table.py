import secrets
from collections.abc import Collection

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from calculator.ledger.state import State
from calculator.ledger.stored import read_state
from calculator.models.club import Club
from calculator.models.keys import new_key
from calculator.models.tournament import Tournament

# Migrations find `new_key` and `new_id` here.
__all__ = ["Table", "new_id", "new_key", "with_a_key_in"]


def new_id() -> str:
    """For an entry or a change, within its table."""
    return secrets.token_hex(6)


def with_a_key_in(keys: Collection[str]) -> Q:
    """The tables, or the clubs, that have one of these among their three keys."""
    return Q(key__in=keys) | Q(watch_key__in=keys) | Q(referee_key__in=keys)


class Table(models.Model):
    """One evening. Only `table/store.py` changes its state."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    watch_key = models.CharField(max_length=32, unique=True, default=new_key)
    referee_key = models.CharField(max_length=32, unique=True, default=new_key)
    # Digests: of the opening phone's cookie, and of the request that opened the table.
    opener = models.CharField(max_length=64, blank=True, db_index=True)
    opening = models.CharField(max_length=64, unique=True, default=new_key)
    opened_at = models.DateTimeField(default=timezone.now)
    importing_since = models.DateTimeField(null=True)  # until an import has written all of it

    mark = models.CharField(max_length=32, default=new_id)  # new at each change, even of a link

    # A cache of its log's fold, and the parts of that which queries ask for.
    stored_state = models.JSONField(null=True)
    closed = models.BooleanField(default=False)
    hand_count = models.PositiveIntegerField(default=0)
    entry_count = models.PositiveIntegerField(default=0)
    called_at = models.DateTimeField(null=True)
    fee = models.CharField(max_length=32, default="0")
    fee_paid = models.CharField(max_length=32, default="0")

    # In a club.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tables", db_index=False)
    number = models.PositiveIntegerField(null=True)
    day = models.DateField(null=True)
    rules_played = models.JSONField(default=list)  # each game and options that a hand was under
    first_watch_key = models.CharField(max_length=32, blank=True)  # once that has been replaced

    # In a tournament.
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="tables")
    tournament_round = models.PositiveIntegerField(null=True)
    entrants = models.JSONField(default=list)  # by player: the entrant's number
    # Its seating was given up before it began. It is kept for any hand that was on its way.
    is_set_aside = models.BooleanField(default=False)

    class Meta:
        indexes = (models.Index(fields=("club", "day")), models.Index(fields=("club", "closed")))

    def __str__(self) -> str:
        return f"table {self.pk}"

    @cached_property
    def state(self) -> State:
        """Without its entries."""
        return read_state(self.stored_state) if self.stored_state else State()

    @property
    def hands_left(self) -> int:
        """In a tournament's round."""
        return max(self.tournament.hands - self.hand_count, 0) if self.tournament else 0
