"""How a mahjong hand's winning tile can come."""

from collections.abc import Iterator

from rules.core.game import DISCARD, SELF_DRAW, Flag, Way
from rules.core.messages import say
from rules.core.record import Record
from rules.core.slips import Mistaken, with_wins

WAYS = {
    "self_draw": SELF_DRAW,
    "discard": DISCARD,
    "robbed_kong": Way(say("way.robbed_kong"), say("role.robbed"), called="抢杠 抢杠胡"),
}
AFTER_KONG = Flag(say("sheet.after_kong"), "杠爆 杠上开花 杠上花 杠开", "self_draw", "杠上炮")


def robbing_missed(record: Record, clause: str) -> Iterator[Mistaken]:
    if any(win.by == "robbed_kong" for win in record.wins):
        message = say("mahjong.slip.robbing")
        yield Mistaken("flag_missed", clause, message, with_wins(record, by="discard"))
