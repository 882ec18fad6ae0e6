"""南县麻将's own fields and options."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import Field, PlainValidator, StrictBool

from rules.messages import Seat, Unreadable, say
from rules.nanxian.book import PRICES
from rules.options import Choice, DisputedPrice, Options
from rules.record import MOST_WINS, Record, Win, whole_number
from rules.refusal import Fault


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
        Choice(
            "N7",
            say("nanxian.concealed_bonus"),
            {False: say("nanxian.concealed_bonus.no"), True: say("nanxian.concealed_bonus.yes")},
            disputed=True,
        ),
    ] = False
    extras_doubled: Annotated[
        bool,
        Choice(
            "N11",
            say("nanxian.extras_doubled"),
            {False: say("nanxian.extras_doubled.no"), True: say("nanxian.extras_doubled.yes")},
            disputed=True,
        ),
    ] = False
    plain_may_rob: Annotated[
        bool,
        Choice(
            "N8",
            say("nanxian.plain_may_rob"),
            {False: say("nanxian.plain_may_rob.no"), True: say("nanxian.plain_may_rob.yes")},
            disputed=True,
        ),
    ] = False
    robbed_as_self_draw: Annotated[
        bool,
        Choice(
            "N10",
            say("nanxian.robbed_as_self_draw"),
            {
                False: say("nanxian.robbed_as_self_draw.no"),
                True: say("nanxian.robbed_as_self_draw.yes"),
            },
            disputed=True,
        ),
    ] = False

    def printed_prices(self) -> Mapping[str, Decimal]:
        return PRICES

    def disputed_prices(self) -> tuple[DisputedPrice, ...]:
        return (DisputedPrice("flush_double_luxury_pairs", Decimal(64)),)


class NanxianWin(Win):
    after_kong: StrictBool = False
    last_tile: StrictBool = False


def _read_bird(value: object) -> int:
    """A rank, or a `Seat` where only the landing seat is known."""
    if not isinstance(value, Mapping):
        return whole_number(value, 1, 9)
    if set(value) != {"seat"}:
        raise Unreadable(say("nanxian.bad_bird"))
    return Seat(whole_number(value["seat"], 0, 3))


class NanxianRecord(Record):
    options: NanxianOptions = Field(default_factory=NanxianOptions)
    wins: tuple[NanxianWin, ...] = Field((), max_length=MOST_WINS)
    birds: tuple[Annotated[int, PlainValidator(_read_bird)], ...] = Field((), max_length=2)


def format_faults(record: NanxianRecord) -> Iterator[Fault]:
    for index, bird in enumerate(record.birds):
        if isinstance(bird, Seat):
            yield from record.seat_faults(("birds", index, "seat"), bird)
