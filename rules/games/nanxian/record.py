"""南县麻将's own fields and options."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, NamedTuple

from pydantic import Field, PlainValidator, StrictBool

from rules.core.messages import Message, Seat, Unreadable, say
from rules.core.options import Choice, DisputedPrice, Options, disputed
from rules.core.record import MOST_WINS, Record, Win, whole_number
from rules.core.refusal import Fault
from rules.games.nanxian.book import PRICES


class NanxianOptions(Options):
    discarder_shares: Annotated[
        int,
        Choice(
            "N9",
            say("nanxian.discarder_shares"),
            {shares: say("nanxian.discarder_shares.count", count=shares) for shares in (1, 2, 3)},
        ),
    ] = 1
    concealed_bonus: Annotated[
        bool,
        disputed(
            "N7",
            say("nanxian.concealed_bonus"),
            no=say("nanxian.concealed_bonus.no"),
            yes=say("nanxian.concealed_bonus.yes"),
        ),
    ] = False
    extras_doubled: Annotated[
        bool,
        disputed(
            "N11",
            say("nanxian.extras_doubled"),
            no=say("nanxian.extras_doubled.no"),
            yes=say("nanxian.extras_doubled.yes"),
        ),
    ] = False
    plain_may_rob: Annotated[
        bool,
        disputed(
            "N8",
            say("nanxian.plain_may_rob"),
            no=say("nanxian.plain_may_rob.no"),
            yes=say("nanxian.plain_may_rob.yes"),
        ),
    ] = False
    robbed_as_self_draw: Annotated[
        bool,
        disputed(
            "N10",
            say("nanxian.robbed_as_self_draw"),
            no=say("nanxian.robbed_as_self_draw.no"),
            yes=say("nanxian.robbed_as_self_draw.yes"),
        ),
    ] = False

    def printed_prices(self) -> Mapping[str, Decimal]:
        return PRICES

    def disputed_prices(self) -> tuple[DisputedPrice, ...]:
        return (DisputedPrice("flush_double_luxury_pairs", Decimal(64)),)


class NanxianWin(Win):
    after_kong: StrictBool = False
    last_tile: StrictBool = False


class Bird(NamedTuple):
    """Its rank or, where only that is known, the seat that it landed on."""

    rank: int | None = None
    seat: int | None = None


def _read_bird(value: object) -> Bird:
    if not isinstance(value, Mapping):
        return Bird(rank=whole_number(value, 1, 9))
    if set(value) != {"seat"}:
        raise Unreadable(say("nanxian.bad_bird"))
    return Bird(seat=whole_number(value["seat"], 0, 3))


class NanxianRecord(Record):
    options: NanxianOptions = Field(default_factory=NanxianOptions)
    wins: tuple[NanxianWin, ...] = Field((), max_length=MOST_WINS)
    birds: tuple[Annotated[Bird, PlainValidator(_read_bird)], ...] = Field((), max_length=2)

    @property
    def facts(self) -> tuple[Message, ...]:
        return tuple(
            say("nanxian.fact.bird", rank=rank)
            if rank
            else say("nanxian.fact.bird_on", seat=Seat(seat or 0))
            for rank, seat in self.birds
        )


def format_faults(record: NanxianRecord) -> Iterator[Fault]:
    for index, bird in enumerate(record.birds):
        yield from record.seat_faults(("birds", index, "seat"), bird.seat)


def bearing(record: NanxianRecord, win: NanxianWin) -> dict[str, object]:
    robbed, named = win.by == "robbed_kong", win.declared or ()
    return {
        "discarder_shares": win.by == "discard",
        "concealed_bonus": win.hand or "concealed" in named,
        "extras_doubled": win.after_kong or win.last_tile or record.options.concealed_bonus,
        "plain_may_rob": robbed,
        "robbed_as_self_draw": robbed,
        "flush_double_luxury_pairs": 0 < len(set(win.concealed)) <= 5
        or "flush_double_luxury_pairs" in named,
    }
