"""恩施一痞二癞's own fields and options."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import Field, StrictBool

from rules.core.messages import Message, say
from rules.core.options import Choice, DisputedPrice, Figure, Options, disputed
from rules.core.parts import between
from rules.core.record import MOST_WINS, OneTile, Record, Win
from rules.core.refusal import Fault, malformed
from rules.core.tiles import COPIES, Tile
from rules.games.enshi.book import PAIRS, PRICES, STAKES, STAKES_TO_CAP, wild_after


class EnshiOptions(Options):
    stake: Annotated[
        Decimal,
        Choice(
            "E8",
            say("enshi.stake"),
            {stake: say("enshi.stake.of", stake=stake) for stake in STAKES},
            all_printed=True,
        ),
    ] = Decimal(1)
    cap: Annotated[
        Decimal | None,
        Figure("E13", say("enshi.cap"), say("enshi.cap.hint"), unlimited=say("enshi.cap.none")),
    ] = Field(default_factory=lambda options: STAKES_TO_CAP * options["stake"])
    gold_cap: Annotated[
        Decimal | None, Figure("E13", say("enshi.gold_cap"), say("enshi.gold_cap.hint"))
    ] = None
    stacking: Annotated[
        str,
        Choice(
            "E9",
            say("enshi.stacking"),
            {"add": say("enshi.stacking.add"), "double": say("enshi.stacking.double")},
            disputed=True,
        ),
    ] = "add"
    discarder_doubles: Annotated[
        str,
        Choice(
            "E12",
            say("enshi.discarder_doubles"),
            {"always": say("enshi.doubles.always"), "plain_only": say("enshi.doubles.plain_only")},
            disputed=True,
        ),
    ] = "always"
    hard_twice: Annotated[
        bool,
        disputed(
            "E10",
            say("enshi.hard_twice"),
            no=say("enshi.hard_twice.no"),
            yes=say("enshi.hard_twice.yes"),
        ),
    ] = False
    all_claimed_as_big: Annotated[
        bool,
        disputed(
            "E8",
            say("enshi.all_claimed_as_big"),
            no=say("enshi.all_claimed_as_big.no"),
            yes=say("enshi.all_claimed_as_big.yes"),
        ),
    ] = False
    concealed_kong_opens: Annotated[
        bool,
        disputed(
            "E8",
            say("enshi.concealed_kong_opens"),
            no=say("enshi.concealed_kong_opens.no"),
            yes=say("enshi.concealed_kong_opens.yes"),
        ),
    ] = False
    all_258_needs_shape: Annotated[
        bool,
        disputed(
            "E7",
            say("enshi.all_258_needs_shape"),
            no=say("enshi.all_258_needs_shape.no"),
            yes=say("enshi.all_258_needs_shape.yes"),
        ),
    ] = False
    all_258_always_hard: Annotated[
        bool,
        disputed(
            "E7",
            say("enshi.all_258_always_hard"),
            no=say("enshi.all_258_always_hard.no"),
            yes=say("enshi.all_258_always_hard.yes"),
        ),
    ] = False
    robbed_pays_all: Annotated[
        bool,
        disputed(
            "E12",
            say("enshi.robbed_pays_all"),
            no=say("enshi.robbed_pays_all.no"),
            yes=say("enshi.robbed_pays_all.yes"),
        ),
    ] = True
    face_wilds_free: Annotated[
        bool,
        disputed(
            "E14",
            say("enshi.face_wilds_free"),
            no=say("enshi.face_wilds_free.no"),
            yes=say("enshi.face_wilds_free.yes"),
        ),
    ] = False
    wild_limits: Annotated[
        bool,
        Choice(
            "E14",
            say("enshi.wild_limits"),
            {True: say("enshi.wild_limits.yes"), False: say("enshi.wild_limits.no")},
        ),
    ] = True
    minimum: Annotated[
        Decimal, Figure("E15", say("enshi.minimum"), say("enshi.minimum.hint"), least=Decimal(0))
    ] = Decimal(0)
    most_wilds: Annotated[
        int,
        Choice(
            "E16",
            say("enshi.most_wilds"),
            {
                0: say("enshi.most_wilds.none"),
                **{count: say("enshi.most_wilds.count", count=count) for count in (1, 2, 3)},
                COPIES: say("enshi.most_wilds.any"),
            },
            custom=True,
        ),
    ] = COPIES
    diamond_cap: Annotated[
        Decimal | None,
        Figure("E17", say("enshi.diamond_cap"), say("enshi.diamond_cap.hint"), optional=True),
    ] = None

    def printed_prices(self) -> Mapping[str, Decimal]:
        return PRICES[self.stake]

    def disputed_prices(self) -> tuple[DisputedPrice, ...]:
        return (DisputedPrice("all_claimed", Decimal(10)),) if self.stake == 1 else ()

    def price(self, id: str) -> Decimal:
        as_big = id == "all_claimed" and self.all_claimed_as_big
        return super().price("concealed" if as_big else id)

    @property
    def gold_mark(self) -> Decimal:
        """What every payment of a 金顶 hand reaches. E14 needs one even with no cap."""
        return self.cap or STAKES_TO_CAP * self.stake


class EnshiWin(Win):
    after_kong: StrictBool = False
    soft: StrictBool | None = None
    wilds: Annotated[int, between(0, COPIES)] | None = None

    @property
    def declared_wilds(self) -> int:
        return int(bool(self.soft)) if self.wilds is None else self.wilds


class EnshiRecord(Record):
    options: EnshiOptions = Field(default_factory=lambda: EnshiOptions())
    wins: tuple[EnshiWin, ...] = Field((), max_length=MOST_WINS)
    indicator: OneTile | None = None

    @property
    def wild(self) -> Tile | None:
        return wild_after(self.indicator) if self.indicator else None

    @property
    def facts(self) -> tuple[Message, ...]:
        return (say("enshi.fact.pizi", pizi=self.indicator, wild=self.wild),) if self.wild else ()


def format_faults(record: EnshiRecord) -> Iterator[Fault]:
    cap, gold_cap = record.options.cap, record.options.gold_cap
    if gold_cap and cap is None:
        yield malformed(("options", "gold_cap"), say("enshi.gold_without_cap"))
    elif gold_cap and cap and gold_cap < cap:
        yield malformed(("options", "gold_cap"), say("enshi.gold_below_cap", cap=cap))
    if (diamond_cap := record.options.diamond_cap) and cap is None:
        yield malformed(("options", "diamond_cap"), say("enshi.diamond_without_cap"))
    elif diamond_cap and cap and diamond_cap < (gold := gold_cap or cap):
        yield malformed(("options", "diamond_cap"), say("enshi.diamond_below_gold", gold=gold))
    for index, win in enumerate(record.wins):
        if win.hand is None:
            continue
        if record.indicator is None:
            yield malformed(("indicator",), say("enshi.no_indicator"))
        for field, value in (("soft", win.soft), ("wilds", win.wilds)):
            if value is not None:
                yield malformed(("wins", index, field), say("enshi.only_declared", field=field))


def relevant_options(record: EnshiRecord, win: EnshiWin) -> dict[str, object]:
    named, held = win.declared or (), win.concealed
    wilds = win.declared_wilds or record.wild in held
    all_claimed = len(held) == 2 or "all_claimed" in named
    all_258 = held and all(tile.rank in (2, 5, 8) or tile == record.wild for tile in held)
    return {
        "stacking": len(named) != 1 or named[0] in PAIRS,
        "discarder_doubles": win.feeder is not None,
        "hard_twice": not win.soft,
        "all_claimed": all_claimed,
        "all_claimed_as_big": all_claimed,
        "concealed_kong_opens": any(
            event.type == "concealed_kong" and event.seat == win.seat for event in record.events
        ),
        "all_258_needs_shape": all_258,
        "all_258_always_hard": all_258,
        "robbed_pays_all": win.by == "robbed_kong",
        "face_wilds_free": wilds,
        "wild_limits": wilds,
    }
