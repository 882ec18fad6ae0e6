"""What the user has said of a sheet's shape, which outweighs anything that is worked out."""

from collections.abc import Mapping
from dataclasses import dataclass, field

HAND, TOTAL, NAMES, SKIP = ROW_ROLES = ("hand", "total", "names", "skip")
ACROSS, DOWN, RESULTS = LAYOUTS = ("across", "down", "results")
YES, NO = "yes", "no"
NOTE = "note"  # a layout too, which no other can be read as
PLAYER, NAME, HOUSE, START = "player", "name", "house", "start"
POINTS, IN, OUT, KEY = "points", "in", "out", "key"


def role_key(kind: str, *place: object) -> str:
    return ":".join(map(str, (kind, *place)))


@dataclass(frozen=True)
class Roles:
    # By `role_key`: a kind, the worksheet's place, and what else says where it is.
    tapped: Mapping[str, str] = field(default_factory=dict)
    players: tuple[str, ...] = ()  # by name, for the whole file
    running_totals: bool | None = None

    def said(self, kind: str, *place: object) -> str:
        return self.tapped.get(role_key(kind, *place), "") if self.tapped else ""

    def with_taps(self, taps: Mapping[str, str]) -> "Roles":
        return Roles({**self.tapped, **taps}, self.players, self.running_totals)
