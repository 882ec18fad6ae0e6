"""Who deals, and on what streak."""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from calculator.ledger.entries import Entry, Revision
from calculator.scoring.records.stored import from_stored
from calculator.scoring.typed import Json
from rules.games import GAMES


@dataclass(frozen=True)
class Turn:
    """The deal goes with the person. If they have stood up, it stays with their seat."""

    seat: int = 0
    player: int | None = None
    streak: int = 0
    by_hand: bool = False

    def at(self, seats: Sequence[int | None]) -> dict[str, int]:
        if self.player is not None and self.player in seats:
            return {"dealer": seats.index(self.player), "streak": self.streak}
        return {"dealer": self.seat % len(seats), "streak": 0}


def _field_ids(variant: object) -> dict[str, str]:
    """The fields in which this game's record holds a turn, by the part of the turn."""
    game = GAMES.get(variant) if isinstance(variant, str) else None
    return {"dealer": "dealer"} | ({"streak": game.streak.id} if game and game.streak else {})


def turn_in(record: Mapping[str, Any]) -> Json:
    """As much of a turn as a record's data has, in the form that `Turn.at` gives."""
    return {part: record[id] for part, id in _field_ids(record["variant"]).items() if id in record}


def streak_in(record: Mapping[str, Any]) -> int:
    return int(turn_in(record).get("streak", 0))


def with_turn(record: Mapping[str, Any], turn: Mapping[str, int], keep: Container[str]) -> Json:
    """`record` with the dealer and streak of `turn`, but for the parts in `keep`."""
    dealer = record["dealer"] if "dealer" in keep else turn["dealer"]
    parts = {"dealer": dealer, "streak": turn["streak"] if dealer == turn["dealer"] else 0}
    ids = _field_ids(record["variant"])
    return {**record, **{id: parts[part] for part, id in ids.items() if part not in keep}}


def turn_after(revision: Revision, before: Turn) -> Turn:
    """Figures with no winner, payments and voided hands leave the deal where it was."""
    if not revision.moves_the_deal or not revision.settlement:
        return before
    dealer, streak = from_stored(revision.settlement["settlement"]["next"])
    return Turn(int(dealer), revision.seating[dealer], streak)


def turn_following(entries: Sequence[Entry]) -> Turn:
    last = next((each for each in reversed(entries) if each.current.moves_the_deal), None)
    return turn_after(last.current, Turn()) if last else Turn()


def turn_for(entry: Entry, earlier: Sequence[Entry]) -> Turn:
    """A saved entry's turn: what was set by hand for it, or else what followed."""
    hand = next((each for each in reversed(entry.revisions) if each.moves_the_deal), None)
    if not hand or not hand.record or hand.derived:
        return turn_following(earlier)
    dealer = hand.record["dealer"]
    return Turn(dealer, hand.seating[dealer], streak_in(hand.record), by_hand=True)
