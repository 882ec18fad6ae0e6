"""湖南碰胡's own fields and options."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from typing import Annotated

from pydantic import Field, StrictBool, StrictInt

from rules.core.features import LONGEST_STREAK
from rules.core.messages import Message, Seat, say
from rules.core.options import AfterDraw, Choice, Options, custom, disputed, side_stakes_called
from rules.core.parts import between
from rules.core.record import MOST_WINS, Record, Win
from rules.core.refusal import Fault, malformed
from rules.games.penghu.book import FOUR_WINS, PRICES


class PenghuOptions(Options):
    streak_rule: Annotated[
        str,
        Choice(
            "P14",
            say("penghu.streak_rule"),
            {
                "double": say("penghu.streak_rule.double"),
                "add": say("penghu.streak_rule.add"),
                "multiply": say("penghu.streak_rule.multiply"),
                "none": say("penghu.streak_rule.none"),
            },
            like_forgetting=("none",),
        ),
    ] = "double"
    earth_stacks: Annotated[
        bool,
        disputed(
            "P13",
            say("penghu.earth_stacks"),
            no=say("penghu.earth_stacks.no"),
            yes=say("penghu.earth_stacks.yes"),
        ),
    ] = False
    feeder_pays_win: Annotated[
        bool,
        disputed(
            "P8",
            say("penghu.feeder_pays_win"),
            no=say("penghu.feeder_pays_win.no"),
            yes=say("penghu.feeder_pays_win.yes"),
        ),
    ] = False
    flat_set_wins: Annotated[
        bool,
        disputed(
            "P10",
            say("penghu.flat_set_wins"),
            no=say("penghu.flat_set_wins.no"),
            yes=say("penghu.flat_set_wins.yes"),
        ),
    ] = False
    pao_compulsory: Annotated[
        bool,
        disputed(
            "P10",
            say("penghu.pao_compulsory"),
            no=say("penghu.pao_compulsory.no"),
            yes=say("penghu.pao_compulsory.yes"),
        ),
    ] = False
    alarm_required: Annotated[
        bool,
        disputed(
            "P11",
            say("penghu.alarm_required"),
            no=say("penghu.alarm_required.no"),
            yes=say("penghu.alarm_required.yes"),
        ),
    ] = True
    streak_backfires: Annotated[
        bool,
        custom(
            "P15",
            say("penghu.streak_backfires"),
            no=say("penghu.streak_backfires.no"),
            yes=say("penghu.streak_backfires.yes"),
        ),
    ] = False
    side_stakes: Annotated[bool, side_stakes_called(say("penghu.side_stakes"))] = False
    after_draw: AfterDraw = "next"  # P5

    def printed_prices(self) -> Mapping[str, Decimal]:
        return PRICES


class PenghuWin(Win):
    alarm: StrictBool = False
    first_discard: StrictBool = False
    on: StrictInt | None = None

    @property
    def declared_id(self) -> str | None:
        return self.declared[0] if self.declared else None

    @property
    def alarmed(self) -> bool:
        return self.alarm or self.declared_id == "five_blessings"

    @property
    def on_first_discard(self) -> bool:
        return self.first_discard or self.declared_id == "earth"


class PenghuRecord(Record):
    options: PenghuOptions = Field(default_factory=PenghuOptions)
    wins: tuple[PenghuWin, ...] = Field((), max_length=MOST_WINS)
    streak: Annotated[int, between(0, LONGEST_STREAK)] = 0

    @property
    def facts(self) -> tuple[Message, ...]:
        streak = [say("penghu.fact.streak", count=self.streak)] if self.streak else []
        return (say("penghu.fact.dealer", seat=Seat(self.dealer)), *streak)


def format_faults(record: PenghuRecord) -> Iterator[Fault]:
    for index, win in enumerate(record.wins):
        if (win.declared_id in FOUR_WINS) != (win.on is not None):
            yield malformed(("wins", index, "on"), say("penghu.on_in_win"))


def relevant_options(record: PenghuRecord, win: PenghuWin) -> dict[str, object]:
    id = win.declared_id
    return {
        "streak_rule": record.streak,
        "earth_stacks": win.on_first_discard,
        "feeder_pays_win": id in (None, "pao_win"),
        "flat_set_wins": id in (None, "peng_win", "sao_win"),
        "pao_compulsory": id is None,
        "alarm_required": id in (None, "peng_win", "sao_win"),
    }
