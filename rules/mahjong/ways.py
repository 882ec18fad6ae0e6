"""How a mahjong hand's winning tile can come."""

from collections.abc import Iterator

from rules.core.features import Flag
from rules.core.game import DISCARD, SELF_DRAW, Way
from rules.core.judging import Slip
from rules.core.messages import say
from rules.core.record import Record
from rules.core.slips import FLAG_MISSED, with_wins

WAYS = {
    "self_draw": SELF_DRAW,
    "discard": DISCARD,
    "robbed_kong": Way(say("way.robbed_kong"), say("role.robbed"), called="抢杠 抢杠胡"),
}
AFTER_KONG = Flag(
    "after_kong", say("sheet.after_kong"), "杠爆 杠上开花 杠上花 杠开", "self_draw", "杠上炮"
)


def robbing_missed(record: Record, clause: str) -> Iterator[Slip]:
    if any(win.by == "robbed_kong" for win in record.wins):
        message = say("mahjong.slip.robbing")
        yield Slip(FLAG_MISSED, clause, message, with_wins(record, by="discard"))
