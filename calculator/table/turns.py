"""Who deals next, and on what streak."""

from dataclasses import dataclass

from calculator.models import Entry, Revision, Table
from calculator.scoring.records.stored import from_stored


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


def turn_of(table: Table) -> Turn:
    return Turn(**table.turn)


def turn_after(revision: Revision, before: Turn) -> Turn:
    """Agreed figures, payments and voided hands leave the deal where it was."""
    if revision.kind != Revision.HAND:
        return before
    following = from_stored(revision.settlement["settlement"]["next"])
    return Turn(following.dealer, revision.seating[following.dealer], following.streak)


def turn_before(table: Table, position: int) -> Turn:
    hands = table.entries.filter(position__lt=position, current__kind=Revision.HAND)
    last = hands.select_related("current").order_by("position").last()
    return turn_after(last.current, Turn()) if last and last.current else Turn()


def turn_for(table: Table, entry: Entry) -> Turn:
    """An earlier entry's turn: what was set by hand for it, or else what followed."""
    hand = entry.revisions.filter(kind=Revision.HAND).order_by("number").last()
    if hand is None or hand.derived:
        return turn_before(table, entry.position)
    dealer = hand.record["dealer"]
    return Turn(dealer, hand.seating[dealer], hand.record.get("streak", 0), by_hand=True)
