"""南县麻将's own fields and options."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated, Self

from pydantic import Field, StrictBool

from rules.core.messages import Message, say
from rules.core.options import Choice, DisputedPrice, Figure, Options, custom, disputed
from rules.core.record import MOST_WINS, Record, Win
from rules.core.refusal import Fault
from rules.games.nanxian.book import MOST_BIRDS, PRICES
from rules.mahjong.birds import BIRDS, OneBird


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
    share_cap: Annotated[
        Decimal | None,
        Figure("N12", say("nanxian.share_cap"), say("nanxian.share_cap.hint"), optional=True),
    ] = None
    # Only how many the pages ask for. A record's birds are paid however many there are.
    birds_drawn: Annotated[
        int,
        Choice(
            "N13",
            say("nanxian.birds_drawn"),
            {0: say("nanxian.birds_drawn.none")}
            | {n: say("nanxian.birds_drawn.count", count=n) for n in range(1, MOST_BIRDS + 1)},
            custom=True,
        ),
    ] = 1
    origin_birds_only: Annotated[
        bool,
        custom(
            "N13",
            say("nanxian.origin_birds_only"),
            no=say("nanxian.origin_birds_only.no"),
            yes=say("nanxian.origin_birds_only.yes"),
        ),
    ] = False
    birds_add: Annotated[
        bool,
        custom(
            "N13",
            say("nanxian.birds_add"),
            no=say("nanxian.birds_add.no"),
            yes=say("nanxian.birds_add.yes"),
        ),
    ] = False
    plain_on_discard: Annotated[
        bool,
        custom(
            "N14",
            say("nanxian.plain_on_discard"),
            no=say("nanxian.plain_on_discard.no"),
            yes=say("nanxian.plain_on_discard.yes"),
        ),
    ] = False
    plain_takes_birds: Annotated[
        bool,
        custom(
            "N14",
            say("nanxian.plain_takes_birds"),
            no=say("nanxian.plain_takes_birds.no"),
            yes=say("nanxian.plain_takes_birds.yes"),
        ),
    ] = False
    extras_on_discard: Annotated[
        bool,
        custom(
            "N14",
            say("nanxian.extras_on_discard"),
            no=say("nanxian.extras_on_discard.no"),
            yes=say("nanxian.extras_on_discard.yes"),
        ),
    ] = False
    draw_voids_kongs: Annotated[
        bool,
        custom(
            "N14",
            say("nanxian.draw_voids_kongs"),
            no=say("nanxian.draw_voids_kongs.no"),
            yes=say("nanxian.draw_voids_kongs.yes"),
        ),
    ] = False

    def counts_flags(self, by: str) -> bool:
        """N11 and N14: whether 杠爆 and 海底 count on a win that came this way."""
        return by == "self_draw" or (by == "discard" and self.extras_on_discard)

    def while_in_play(self) -> Self:
        return self.without("draw_voids_kongs") if self.draw_voids_kongs else self

    def printed_prices(self) -> Mapping[str, Decimal]:
        return PRICES

    def disputed_prices(self) -> tuple[DisputedPrice, ...]:
        return (DisputedPrice("flush_double_luxury_pairs", Decimal(64)),)


class NanxianWin(Win):
    after_kong: StrictBool = False
    last_tile: StrictBool = False


class NanxianRecord(Record):
    options: NanxianOptions = Field(default_factory=NanxianOptions)
    wins: tuple[NanxianWin, ...] = Field((), max_length=MOST_WINS)
    birds: tuple[OneBird, ...] = Field((), max_length=MOST_BIRDS)

    @property
    def facts(self) -> tuple[Message, ...]:
        return tuple(bird.fact for bird in self.birds)


def format_faults(record: NanxianRecord) -> Iterator[Fault]:
    return BIRDS.seat_faults(record)


def relevant_options(record: NanxianRecord, win: NanxianWin) -> dict[str, object]:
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
