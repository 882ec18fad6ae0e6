"""At a table that plays them, a side stake belongs to a person, and stays until it is changed."""

from collections.abc import Sequence
from decimal import Decimal

from calculator.models import Table
from rules.core.points import read_points, write_points


def plays_side_stakes(table: Table) -> bool:
    return bool(table.options.get("side_stakes"))


def stakes_of(table: Table, players: Sequence[int]) -> list[Decimal]:
    return [Decimal(table.side_stakes.get(str(player), 0)) for player in players]


def set_stakes(table: Table, players: Sequence[int], stakes: Sequence[object]) -> None:
    """Raises `Unreadable` for a figure that is no stake."""
    for player, stake in zip(players, stakes, strict=True):
        table.side_stakes[str(player)] = write_points(read_points(stake))


def stakes_seen(table: Table) -> str:
    """Those of the seated players in one field, for a phone to say what it was last told."""
    stakes = stakes_of(table, table.seating) if plays_side_stakes(table) else ()
    return "-".join(map(write_points, stakes))
