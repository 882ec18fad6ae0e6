"""Example hands for the rulebook, with their results by default. Seat 0 is always the winner."""

from collections.abc import Mapping
from typing import Any, NamedTuple

Data = dict[str, Any]


class Example(NamedTuple):
    clause: str
    record: Mapping[str, Any]  # less its `variant`
    # The totals, or the refusal's code. A price list's examples have none: they follow the house.
    result: tuple[int, ...] | str = ()
    hands: tuple[str, ...] = ()


def won(tiles: str, *events: Data, by: str = "self_draw", **flags: bool) -> Data:
    """`tiles` is the hand and, after a +, the winning tile. Whoever gave that up is seat 1."""
    hand, _, tile = tiles.partition("+")
    feeder = {"from": 1} if by in ("discard", "robbed_kong") else {}
    win = {"seat": 0, "by": by, "hand": hand, "tile": tile or None, **feeder, **flags}
    return {"events": events, "wins": [win]}


def laid(type: str, tiles: str | None = None, seat: int = 0, feeder: int | None = None) -> Data:
    return {"seat": seat, "type": type, "tiles": tiles, "from": feeder}


def pungs(tiles: str) -> list[Data]:
    return [laid("pung", tile) for tile in tiles.split()]


def each_pays(points: int) -> tuple[int, ...]:
    return (3 * points, -points, -points, -points)
