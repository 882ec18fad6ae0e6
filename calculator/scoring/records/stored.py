"""A settlement or a verdict as it is stored: whole, exact and without words."""

from collections.abc import Mapping
from decimal import Decimal
from typing import Any

from rules import Settlement
from rules.core.judging import Ground
from rules.core.messages import Message, Seat
from rules.core.settlement import Group, Line, NextHand, Notice, SettledWin, Step
from rules.core.tiles import Tile
from rules.referee.verdicts import BarredWaits, Verdict

# The stored name of each kind of object, and its stored fields. Both are a released format,
# so a field that is added or replaced needs a default, or a migration.
_KINDS: dict[str, tuple[type, str]] = {
    "settlement": (Settlement, "variant totals lines wins notices next"),
    "line": (Line, "payer payee cause steps paid_for"),
    "step": (Step, "op value clause message"),
    "win": (SettledWin, "seat hands groups soft wild tags beside"),
    "group": (Group, "name tiles wilds winning won_by_wild kind"),
    "notice": (Notice, "code clause message"),
    "next": (NextHand, "dealer streak"),
    "verdict": (Verdict, "sentence clauses grounds needs shown waits barred_waits"),
    "barred_waits": (BarredWaits, "tiles clause why needs"),
    "ground": (Ground, "clause message basis"),
}
_NAMES = {kind: name for name, (kind, _) in _KINDS.items()}


def to_stored(value: object) -> Any:
    """Anything but a plain JSON value becomes an object with one key, which says what it is."""
    match value:
        case Tile():
            return {"tile": str(value)}
        case Seat():
            return {"seat": int(value)}
        case Decimal():
            return {"points": str(value)}
        case Message(id, params):
            return {"say": [id, {name: to_stored(param) for name, param in params.items()}]}
    if name := _NAMES.get(type(value)):
        return {
            name: {
                attribute: to_stored(getattr(value, attribute))
                for attribute in _KINDS[name][1].split()
            }
        }
    return [to_stored(item) for item in value] if isinstance(value, tuple) else value


def from_stored(value: Any) -> Any:
    if isinstance(value, list):
        return tuple(map(from_stored, value))
    if not isinstance(value, dict):
        return value
    ((name, content),) = value.items()
    match name:
        case "tile":
            return Tile.of(content[1], int(content[0]) or 10)
        case "seat":
            return Seat(content)
        case "points":
            return Decimal(content)
        case "say":
            return Message(content[0], _fields(content[1]))
    return _KINDS[name][0](**_fields(content))


def _fields(content: Mapping[str, Any]) -> dict[str, Any]:
    return {name: from_stored(item) for name, item in content.items()}
