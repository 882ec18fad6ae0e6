"""湖南碰胡 as data: its events, wins, prices and clauses."""

from decimal import Decimal

from rules.core.features import CountColumn, Flag
from rules.core.game import (
    DISCARD,
    SELF_DRAW,
    SHARED_CLAUSES,
    Clause,
    EventKind,
    Preset,
    Priced,
    Way,
)
from rules.core.messages import say

HAND_SIZE = 14
MOST_STREAK_FACTOR = 4

EVENTS = {
    "kan": EventKind(say("penghu.kan"), 3),
    "snake": EventKind(say("penghu.snake"), 4),
    "sao": EventKind(say("penghu.sao"), 3),
    "peng": EventKind(say("penghu.peng"), 3, feeder="optional"),
    "pao": EventKind(say("penghu.pao"), 4, feeder="optional", grows=True),
    "ti": EventKind(say("penghu.ti"), 4, grows=True),
    "chi": EventKind(say("penghu.chi"), 3, feeder="optional", alike=False),
}
DEALT = ("snake", "kan")
THREES = ("kan", "sao", "peng")

WAYS = {
    "self_draw": SELF_DRAW,
    "stock": Way(say("way.stock"), called="牌堆 墩上"),
    "discard": DISCARD,
    "deal": Way(say("way.deal"), has_tile=False, called="起手"),
}
ALARM = Flag("alarm", say("sheet.alarm"))
FIRST_DISCARD = Flag("first_discard", say("sheet.first_discard"), "地胡", "discard")
STREAK = CountColumn("streak", say("penghu.column.streak"), "连庄 连庄数 streak", after="dealer")

HANDS = {
    "plain": say("penghu.plain"),
    "peng_win": say("penghu.peng_win"),
    "sao_win": say("penghu.sao_win"),
    "pao_win": say("penghu.pao_win"),
    "ti_win": say("penghu.ti_win"),
    "five_blessings": say("penghu.five_blessings"),
    "heaven": say("penghu.heaven"),
    "seven_pairs": say("penghu.seven_pairs"),
    "double_snake": say("penghu.double_snake"),
    "earth": say("penghu.earth"),
}
AT_THE_DEAL = ("heaven", "seven_pairs", "double_snake")
NEVER_DOUBLED = ("five_blessings", "seven_pairs", "double_snake")
# P10: the event that the winning card would have been.
CARD_EVENTS = {"peng_win": "peng", "sao_win": "sao", "pao_win": "pao", "ti_win": "ti"}
FOUR_WINS = ("pao_win", "ti_win")

_ROWS = (
    ("peng", EVENTS["peng"].name, "P6", 1),
    ("sao", EVENTS["sao"].name, "P6", 2),
    ("kan", EVENTS["kan"].name, "P6", 2),
    ("pao", EVENTS["pao"].name, "P6", 4),
    ("ti", EVENTS["ti"].name, "P6", 8),
    ("snake", EVENTS["snake"].name, "P6", 10),
    ("late_peng", say("penghu.late_peng"), "P7", 5),
    ("late_sao", say("penghu.late_sao"), "P7", 6),
    ("win", say("penghu.win"), "P10", 4),
    ("five_blessings", HANDS["five_blessings"], "P11", 40),
    ("heaven", HANDS["heaven"], "P12", 10),
    ("seven_pairs", HANDS["seven_pairs"], "P12", 40),
    ("double_snake", HANDS["double_snake"], "P12", 40),
    ("earth", HANDS["earth"], "P13", 8),
)
PRICED = {id: Priced(name, clause) for id, name, clause, _ in _ROWS}
PRICES = {id: Decimal(price) for id, _, _, price in _ROWS}

# P7: the price id and the name of a seat's third or fourth set.
LATE_SETS = {
    ("peng", 3): ("late_peng", say("penghu.third_peng")),
    ("peng", 4): ("late_peng", say("penghu.fourth_peng")),
    ("sao", 3): ("late_sao", say("penghu.third_sao")),
    ("sao", 4): ("late_sao", say("penghu.fourth_sao")),
    ("kan", 3): ("late_sao", say("penghu.third_kan")),
    ("kan", 4): ("late_sao", say("penghu.fourth_kan")),
}

PRESETS = (Preset("无对", "add", 6), Preset("诈胡", "pays"))

ALSO_CALLED = {
    "penghu": "碰胡",
    "plain": "胡",
    "sao_win": "偎胡",
    "pao_win": "跑双",
    "seven_pairs": "七对 七小对",
    "double_snake": "双蛇",
    "snake": "龙",
    "kan": "第三坎 第四坎",
    "sao": "偎 臭扫 臭偎 三扫 四扫",
    "peng": "三碰 四清",
}

CLAUSES = {
    "P1": Clause(say("P1.title"), say("P1.text")),
    "P2": Clause(say("P2.title"), say("P2.text")),
    "P3": Clause(say("P3.title"), say("P3.text")),
    "P4": Clause(say("P4.title"), say("P4.text")),
    "P5": Clause(say("P5.title"), say("P5.text")),
    "P6": Clause(say("P6.title"), say("P6.text")),
    "P7": Clause(say("P7.title"), say("P7.text")),
    "P8": Clause(say("P8.title"), say("P8.text")),
    "P9": Clause(say("P9.title"), say("P9.text")),
    "P10": Clause(say("P10.title"), say("P10.text")),
    "P11": Clause(say("P11.title"), say("P11.text")),
    "P12": Clause(say("P12.title"), say("P12.text")),
    "P13": Clause(say("P13.title"), say("P13.text")),
    "P14": Clause(say("P14.title"), say("P14.text")),
    "P15": Clause(say("P15.title"), say("P15.text")),
} | SHARED_CLAUSES
