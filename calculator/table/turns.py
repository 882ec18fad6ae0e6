"""Who deals next, and on what streak."""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from typing import Any

from django.db.models import Q, QuerySet

from calculator.models import Entry, Revision, Table
from calculator.scoring.records.stored import from_stored
from rules.games import GAMES


@dataclass(frozen=True)
class Turn:
    """The deal goes with the person. If they have stood up, it stays with their seat."""

    seat: int = 0
    player: int | None = None
    streak: int = 0
    by_hand: bool = False

    def at(self, seating: list[int]) -> dict[str, int]:
        if self.player in seating:
            return {"dealer": seating.index(self.player), "streak": self.streak}
        return {"dealer": self.seat % len(seating), "streak": 0}


def turn_field_ids(variant: object) -> dict[str, str]:
    """The fields in which this game's record holds a turn, by the part of the turn."""
    game = GAMES.get(variant) if isinstance(variant, str) else None
    return {"dealer": "dealer"} | ({"streak": game.streak.id} if game and game.streak else {})


def turn_in(record: Mapping[str, Any]) -> dict[str, Any]:
    """As much of a turn as a record's data has, in the form that `Turn.at` gives."""
    ids = turn_field_ids(record["variant"])
    return {part: record[id] for part, id in ids.items() if id in record}


def streak_in(record: Mapping[str, Any]) -> int:
    return int(turn_in(record).get("streak", 0))


def with_turn(
    record: Mapping[str, Any], turn: Mapping[str, int], keep: Container[str]
) -> dict[str, Any]:
    """`record` with the dealer and streak of `turn`, but for the parts in `keep`."""
    dealer = record["dealer"] if "dealer" in keep else turn["dealer"]
    parts = {"dealer": dealer, "streak": turn["streak"] if dealer == turn["dealer"] else 0}
    ids = turn_field_ids(record["variant"])
    return {**record, **{id: parts[part] for part, id in ids.items() if part not in keep}}


def turn_of(table: Table) -> Turn:
    return Turn(**table.turn)


def turn_after(revision: Revision, before: Turn) -> Turn:
    """Figures with no winner, payments and voided hands leave the deal where it was."""
    if not revision.hand_record:
        return before
    following = from_stored(revision.hand_settlement["settlement"]["next"])
    return Turn(following.dealer, revision.seating[following.dealer], following.streak)


def hands_among(entries: QuerySet[Entry]) -> QuerySet[Entry]:
    """Those that move the deal, in order."""
    hands = entries.filter(Q(current__kind=Revision.HAND) | Q(current__direct__isnull=False))
    return hands.select_related("current").order_by("position")


def turn_before(table: Table, position: int) -> Turn:
    last = hands_among(table.entries.filter(position__lt=position)).last()
    return turn_after(last.current, Turn()) if last and last.current else Turn()


def turn_for(table: Table, entry: Entry) -> Turn:
    """An earlier entry's turn: what was set by hand for it, or else what followed."""
    hand = next((each for each in entry.revisions.order_by("-number") if each.hand_record), None)
    if hand is None or hand.derived:
        return turn_before(table, entry.position)
    dealer = hand.hand_record["dealer"]
    return Turn(dealer, hand.seating[dealer], streak_in(hand.hand_record), by_hand=True)


def turn_set_by_hand(table: Table, seat: int, streak: int | None) -> Turn:
    """Going back to the dealer whom the last hand made brings their streak back too."""
    natural = turn_before(table, table.entry_count)
    follows = natural.at(table.seating)
    if follows["dealer"] == seat and streak in (None, follows["streak"]):
        return natural
    return Turn(seat, table.seating[seat], streak or 0, by_hand=True)
