import secrets
from collections.abc import Collection
from typing import TYPE_CHECKING

from django.db import models
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from calculator.models.club import Club
from calculator.models.keys import new_key
from calculator.models.tournament import Tournament
from rules.core.game import Game
from rules.games import GAMES

if TYPE_CHECKING:
    from calculator.models.ledger import Revision

# The first migration finds `new_key` here.
__all__ = ["Table", "new_id", "new_key", "with_a_key_in"]


def new_id() -> str:
    """For an entry, within its table."""
    return secrets.token_hex(6)


def with_a_key_in(keys: Collection[str]) -> Q:
    """The tables, or the clubs, that have one of these among their three keys."""
    return Q(key__in=keys) | Q(watch_key__in=keys) | Q(referee_key__in=keys)


class Table(models.Model):
    """One evening. A player is a number, which is their place in `players`, and not a name."""

    key = models.CharField(max_length=32, unique=True, default=new_key)
    watch_key = models.CharField(max_length=32, unique=True, default=new_key)
    referee_key = models.CharField(max_length=32, unique=True, default=new_key)
    # Digests: of the opening phone's cookie, and of the request that opened the table.
    opener = models.CharField(max_length=64, blank=True, db_index=True)
    opening = models.CharField(max_length=64, unique=True, default=new_key)
    opened_at = models.DateTimeField(default=timezone.now)
    closed = models.BooleanField(default=False)
    importing_since = models.DateTimeField(null=True)  # until an import has written all of it

    # How the next hand is played.
    variant = models.CharField(max_length=32)
    options = models.JSONField(default=dict)
    players = models.JSONField()
    removed = models.JSONField(default=list)  # players who only keep the others' numbers steady
    seating = models.JSONField()
    turn = models.JSONField(default=dict)
    side_stakes = models.JSONField(default=dict)  # by player; empty unless the house plays them
    pays_at_once = models.BooleanField(default=False)
    earlier_rules = models.JSONField(default=dict)  # by game: the options that it last had here

    totals = models.JSONField(default=dict)  # by player
    settled = models.JSONField(default=dict)  # by player: what they have paid, less what they got
    hand_count = models.PositiveIntegerField(default=0)  # the entries that count
    last_hand = models.CharField(max_length=64, blank=True)  # the entry that the next hand follows
    entry_count = models.PositiveIntegerField(default=0)
    version = models.PositiveIntegerField(default=0)  # counts every change
    round = models.PositiveIntegerField(default=0)  # counts the hands in play, never down

    # In a club.
    club = models.ForeignKey(Club, models.CASCADE, null=True, related_name="tables", db_index=False)
    number = models.PositiveIntegerField(null=True)
    day = models.DateField(null=True)
    rules_played = models.JSONField(default=list)  # each game and options that a hand was under
    called_at = models.DateTimeField(null=True)  # while it waits for the referee
    call = models.TextField(blank=True)
    first_watch_key = models.CharField(max_length=32, blank=True)  # once that has been replaced

    # In a tournament.
    tournament = models.ForeignKey(Tournament, models.SET_NULL, null=True, related_name="tables")
    tournament_round = models.PositiveIntegerField(null=True)
    entrants = models.JSONField(default=list)  # by player: the entrant's number

    class Meta:
        indexes = (models.Index(fields=("club", "day")), models.Index(fields=("club", "closed")))

    def __str__(self) -> str:
        return f"table {self.pk}"

    @cached_property
    def added_revisions(self) -> list["Revision"]:
        """Since this row was read."""
        return []

    @property
    def game(self) -> Game:
        return GAMES[self.variant]

    @property
    def hands_left(self) -> int:
        """In a tournament's round."""
        return max(self.tournament.hands - self.hand_count, 0) if self.tournament else 0

    @property
    def present(self) -> list[int]:
        return [player for player in range(len(self.players)) if player not in self.removed]

    def take_off(self, player: int) -> None:
        """The others keep their numbers, so the place stays, under a name that nobody will want."""
        self.players[player] = f"{self.players[player][:36]} ×{player + 1}"
        self.removed.append(player)

    def bring_back(self, player: int) -> None:
        self.removed.remove(player)
        name = self.players[player].removesuffix(f" ×{player + 1}")
        if name.casefold() not in (other.casefold() for other in self.players):
            self.players[player] = name

    def names(self, seating: list[int]) -> list[str]:
        return [self.players[player] for player in seating]
