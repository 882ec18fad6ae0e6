"""鸟: tiles turned after a win. Each lands on a seat, and what that does is the game's to say.

The message ids keep the prefix that they were released with.
"""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from rules.core.features import Column, OwnField
from rules.core.judging import SlipKind
from rules.core.messages import Message, Seat, Unreadable, say
from rules.core.parts import whole_number
from rules.core.record import Record
from rules.core.refusal import Fault

BIRD_IGNORED = SlipKind("bird_ignored", say("slip.bird_ignored"))
BIRD_MISPLACED = SlipKind("bird_misplaced", say("slip.bird_misplaced"))


class Bird(NamedTuple):
    """Its rank or, where only that is known, the seat that it landed on."""

    rank: int | None = None
    seat: int | None = None

    def lands_on(self, origin: int, seats: int) -> int:
        return landing(self.rank, origin, seats) if self.rank else self.seat or 0

    @property
    def fact(self) -> Message:
        if self.rank:
            return say("nanxian.fact.bird", rank=self.rank)
        return say("nanxian.fact.bird_on", seat=Seat(self.seat or 0))


def landing(rank: int, origin: int, seats: int) -> int:
    """A 1 lands on the origin, and each higher rank one seat further on."""
    return (origin + rank - 1) % seats


def leader(record: Record) -> int:
    """The winner or, when several win, their payer: birds count from here, and it deals next."""
    first = record.wins[0]
    return first.feeder if len(record.wins) > 1 and first.feeder is not None else first.seat


def _read_bird(value: object) -> Bird:
    if not isinstance(value, Mapping):
        return Bird(rank=whole_number(value, 1, 9))
    if set(value) != {"seat"}:
        raise Unreadable(say("nanxian.bad_bird"))
    return Bird(seat=whole_number(value["seat"], 0, 3))


OneBird = Annotated[Bird, PlainValidator(_read_bird)]


class BirdsColumn(Column[tuple[Bird, ...]]):
    """The record's birds."""

    def seat_faults(self, record: Record) -> Iterator[Fault]:
        for index, bird in enumerate(self.of(record)):
            yield from record.seat_faults((self.id, index, "seat"), bird.seat)


BIRDS = BirdsColumn("birds", say("nanxian.column.birds"), "鸟 中鸟 birds bird")


# How a house tells its birds: by how many hit the winner, or by their ranks, counted from a seat.
BY_COUNT, FROM_THE_LEADER, FROM_THE_DEALER = "winner", "seats", "seats_from_dealer"
MOST_HITS = 10  # on one seat

Hits = tuple[int, ...]  # how many birds landed on each seat


@dataclass(frozen=True)
class HitsColumn(Column[Hits | None]):
    """The record's birds, where all that it keeps of them is how many each seat has."""

    told: OwnField[str] = field(kw_only=True)  # the option that says how they are told


HITS = HitsColumn(
    "hits", say("column.hits"), "中鸟数 中码 中几个 中了几个 hits", told=OwnField("birds_land")
)


def hits_of(landings: Iterable[int], seats: int) -> Hits:
    landed = list(landings)
    return tuple(map(landed.count, range(seats)))


def landings_of(hits: Hits | None) -> tuple[int, ...]:
    """Each bird's seat."""
    return tuple(seat for seat, count in enumerate(hits or ()) for _ in range(count))
