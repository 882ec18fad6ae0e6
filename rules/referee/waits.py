"""听牌: the tiles that would finish a hand, and what each would pay."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, get_args

from rules.core.record import Record
from rules.core.refusal import Code, Refusal
from rules.core.settlement import Settlement
from rules.core.tiles import Tile
from rules.games import GAMES, parse
from rules.pricing import settle


@dataclass(frozen=True, slots=True)
class Wait:
    """Has a `settlement`, or a `refusal` if the tile gives the shape but may not win this way."""

    tile: Tile
    settlement: Settlement | None
    refusal: Refusal | None


def waits(data: Mapping[str, Any]) -> tuple[Wait, ...]:
    """The waits of a record whose first win has its `hand` and, as yet, no `tile`.

    Raises a `Refusal` for a fault that no winning tile would mend, such as a hand two short.
    """
    return waits_of(parse(_with_any_tile(data)))


def waits_of(record: Record) -> tuple[Wait, ...]:
    """Whatever winning tile the record has is set aside."""
    tried = [_try(record, tile) for tile in GAMES[record.variant].deck.tiles]
    found = tuple(wait for wait in tried if not wait.refusal or _has_shape(wait.refusal))
    refusals = [wait.refusal for wait in tried if wait.refusal]
    if found or any(refusal.code == "not_a_win" for refusal in refusals):
        return found
    # Some tiles add a fault of their own: the hand's is the one that the rest have in common.
    shared = Counter(refusal.errors for refusal in refusals)
    raise Refusal(
        *max(shared, key=lambda errors: (get_args(Code).index(errors[0].code), shared[errors]))
    )


def _with_any_tile(data: Mapping[str, Any]) -> Mapping[str, Any]:
    match data:
        case {"variant": str(id), "wins": [{**win}, *others]} if id in GAMES:
            return {**data, "wins": [{**win, "tile": str(GAMES[id].deck.tiles[0])}, *others]}
        case {"variant": str(id)} if id in GAMES:
            return {**data, "wins": [{}]}  # parsing names what a win needs
    return data


def _try(record: Record, tile: Tile) -> Wait:
    wins = tuple(win.model_copy(update={"tile": tile}) if win.tile else win for win in record.wins)
    try:
        return Wait(tile, settle(record.model_copy(update={"wins": wins})), None)
    except Refusal as refusal:
        return Wait(tile, None, refusal)


def _has_shape(refusal: Refusal) -> bool:
    """A fault in the tiles themselves, such as a 痞子, says nothing of their shape."""
    return refusal.code == "not_allowed" and refusal.errors[0].path[-1] not in ("hand", "tile")
