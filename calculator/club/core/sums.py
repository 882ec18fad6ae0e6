"""One player's hands, added up as a club's standings show them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from calculator.models import Result
from rules import Record
from rules.core.points import write_points
from rules.core.settlement import ZERO

COUNTS = ("hands", "known_hands", "wins", "self_draws", "discards_paid")


class Won(NamedTuple):
    seat: int
    by: str
    feeder: int | None


def wins_in(record: Record) -> list[Won]:
    return [Won(win.seat, win.by, win.feeder) for win in record.wins]


@dataclass(slots=True)
class Sums:
    total: Decimal = ZERO
    best: Decimal = ZERO
    hands: int = 0
    known_hands: int = 0
    wins: int = 0
    self_draws: int = 0
    discards_paid: int = 0

    def add_hand(self, points: Decimal, seat: int | None, wins: Sequence[Won] | None) -> None:
        """`wins` is None for figures alone, which do not say who won."""
        own = [win for win in wins or () if win.seat == seat]
        self.total += points
        self.best = max(self.best, points) if own else self.best
        self.hands += 1
        self.known_hands += wins is not None
        self.wins += bool(own)
        self.self_draws += any(win.by == "self_draw" for win in own)
        self.discards_paid += seat is not None and any(win.feeder == seat for win in wins or ())

    @property
    def stored(self) -> Mapping[str, Any]:
        counts = {name: getattr(self, name) for name in COUNTS}
        return counts | {"total": write_points(self.total), "best": write_points(self.best)}

    @property
    def win_rate(self) -> int | None:
        """In per cent."""
        return round(100 * self.wins / self.known_hands) if self.known_hands else None


def sums_of(results: Iterable[Result]) -> Sums:
    results = list(results)
    return Sums(
        sum((Decimal(result.total) for result in results), ZERO),
        max((Decimal(result.best) for result in results), default=ZERO),
        **{name: sum(getattr(result, name) for result in results) for name in COUNTS},
    )
