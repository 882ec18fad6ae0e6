"""鸟: tiles turned after a win. Each lands on a seat, and what that does is the game's to say.

The message ids keep the prefix that they were released with.
"""

from collections.abc import Iterator, Mapping
from typing import Annotated, NamedTuple

from pydantic import PlainValidator

from rules.core.features import Column
from rules.core.messages import Message, Seat, Unreadable, say
from rules.core.parts import whole_number
from rules.core.record import Record
from rules.core.refusal import Fault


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
