"""What every price list has: its events, prices and clauses."""

from rules.core.big_hands import PLAIN
from rules.core.game import SHARED_CLAUSES, Clause, EventKind, Preset, Priced
from rules.core.messages import say
from rules.mahjong.birds import HITS

OPENING_WIN = "opening_win"
EVENTS = {
    "added_kong": EventKind(say("nanxian.added_kong"), 4),
    "direct_kong": EventKind(say("price_list.direct_kong"), 4, feeder="required"),
    "concealed_kong": EventKind(say("event.concealed_kong"), 4),
    OPENING_WIN: EventKind(say("price_list.opening_win"), 1, hits=HITS),
}
KONGS = tuple(id for id in EVENTS if id != OPENING_WIN)

# L1: a robbed kong can be a big hand, which is never declared. Its id is too long to be a house's.
ROBBING_ID, ROBBING = "robbing_a_kong", say("price_list.robbed_kong")
HANDS = {PLAIN: say("price_list.plain"), ROBBING_ID: ROBBING}

PRICED = {
    "self_draw": Priced(say("price_list.self_draw"), "L1"),
    "discard": Priced(say("price_list.discard"), "L1"),
    "robbed_kong": Priced(ROBBING, "L1"),
    "bird": Priced(say("price_list.bird"), "L4"),
    **{id: Priced(EVENTS[id].name, "L7") for id in KONGS},
    OPENING_WIN: Priced(EVENTS[OPENING_WIN].name, "L8"),
}

PRESETS = (Preset("诈胡", "pays"),)

ALSO_CALLED = {
    PLAIN: "平胡 屁胡",
    "added_kong": "补杠 碰杠 公杠",
    "direct_kong": "点杠 直杠 接杠",
    OPENING_WIN: "四喜 大四喜 板板胡 缺一色 六六顺",
}

CLAUSES = {
    "L1": Clause(say("L1.title"), say("L1.text")),
    "L2": Clause(say("L2.title"), say("L2.text")),
    "L3": Clause(say("L3.title"), say("L3.text")),
    "L4": Clause(say("L4.title"), say("L4.text")),
    "L5": Clause(say("L5.title"), say("L5.text")),
    "L6": Clause(say("L6.title"), say("L6.text")),
    "L7": Clause(say("L7.title"), say("L7.text")),
    "L8": Clause(say("L8.title"), say("L8.text")),
    "L9": Clause(say("L9.title"), say("L9.text")),
} | SHARED_CLAUSES
