"""恩施一痞二癞 as data: its events, hands, prices and clauses."""

from decimal import Decimal

from rules.core.features import TileColumn
from rules.core.game import SHARED_CLAUSES, Clause, EventKind, Preset, Priced
from rules.core.messages import say
from rules.core.tiles import Tile

EVENTS = {
    "chow": EventKind(say("event.chow"), 3, feeder="optional", alike=False),
    "pung": EventKind(say("event.pung"), 3, feeder="optional"),
    "added_kong": EventKind(say("enshi.added_kong"), 4),
    "direct_kong": EventKind(say("enshi.direct_kong"), 4, feeder="optional"),
    "concealed_kong": EventKind(say("event.concealed_kong"), 4),
    "pizi_kong": EventKind(say("enshi.pizi_kong"), 1),
    "wild_kong": EventKind(say("enshi.wild_kong"), 1),
}
FAN = {"added_kong": 1, "direct_kong": 1, "concealed_kong": 2, "pizi_kong": 1, "wild_kong": 2}

INDICATOR = TileColumn("indicator", say("enshi.pizi"), "痞子 indicator pizi", after="multiplier")
TILE_MARKS = {"pizi": say("enshi.mark.pizi")}

STAKES = tuple(map(Decimal, ("0.1", "0.25", "0.5", "1", "2.5", "5")))
STAKES_TO_CAP = 80

# E8: the soft price at each of STAKES.
# fmt: off
_ROWS = (
    ("plain",               say("enshi.plain"),               "0.1  0.25  0.5   1  2.5    5"),
    ("small",               say("enshi.small"),               "0.3  0.5   2     3    5   20"),
    ("concealed",           say("hand.concealed"),            "0.5  1     3     5   10   30"),
    ("flush",               say("hand.flush"),                "0.5  1     3     5   10   30"),
    ("all_258",             say("enshi.all_258"),             "0.5  1     3     5   10   30"),
    ("all_pungs",           say("hand.all_pungs"),            "0.5  1     3     5   10   30"),
    ("all_claimed",         say("hand.all_claimed"),          "1    2     6     5   20   60"),
    ("seven_pairs",         say("enshi.seven_pairs"),         "0.5  1     3     5   10   30"),
    ("luxury_pairs",        say("enshi.luxury_pairs"),        "1    2     6    10   20   60"),
    ("double_luxury_pairs", say("enshi.double_luxury_pairs"), "1.5  3     9    15   30   90"),
    ("triple_luxury_pairs", say("enshi.triple_luxury_pairs"), "2    4    12    20   40  120"),
)
# fmt: on
HANDS = {id: name for id, name, _ in _ROWS}
PRICED = {id: Priced(name, "E8") for id, name in HANDS.items()}
PRICES = {
    stake: {id: Decimal(prices.split()[column]) for id, _, prices in _ROWS}
    for column, stake in enumerate(STAKES)
}
PAIRS = ("seven_pairs", "luxury_pairs", "double_luxury_pairs", "triple_luxury_pairs")


def wild_after(pizi: Tile) -> Tile:
    """E2: the next rank of its suit, and after 9 comes 1."""
    return Tile.of(pizi.suit, pizi.rank % 9 + 1)


PRESETS = (Preset("诈胡", "pays"), Preset("抬庄", "pays"))

ALSO_CALLED = {
    "enshi": "恩施 一痞二癞 一痞二赖",
    "plain": "平胡",
    "all_258": "将将胡",
    "all_pungs": "碰碰和 对对胡",
    "seven_pairs": "七小对 小七对",
    "luxury_pairs": "豪华七小对 豪七",
    "double_luxury_pairs": "双豪华七小对 双豪七",
    "triple_luxury_pairs": "三豪华七小对 三豪七",
    "direct_kong": "直杠 点杠",
    "pizi_kong": "痞杠 痞子",
    "wild_kong": "赖子杠 癞杠 赖杠 癞子 赖子",
}

CLAUSES = {
    "E1": Clause(say("E1.title"), say("E1.text")),
    "E2": Clause(say("E2.title"), say("E2.text")),
    "E3": Clause(say("E3.title"), say("E3.text")),
    "E4": Clause(say("E4.title"), say("E4.text")),
    "E5": Clause(say("E5.title"), say("E5.text")),
    "E6": Clause(say("E6.title"), say("E6.text")),
    "E7": Clause(say("E7.title"), say("E7.text")),
    "E8": Clause(say("E8.title"), say("E8.text")),
    "E9": Clause(say("E9.title"), say("E9.text")),
    "E10": Clause(say("E10.title"), say("E10.text")),
    "E11": Clause(say("E11.title"), say("E11.text")),
    "E12": Clause(say("E12.title"), say("E12.text")),
    "E13": Clause(say("E13.title"), say("E13.text")),
    "E14": Clause(say("E14.title"), say("E14.text")),
    "E15": Clause(say("E15.title"), say("E15.text")),
    "E16": Clause(say("E16.title"), say("E16.text")),
    "E17": Clause(say("E17.title"), say("E17.text")),
} | SHARED_CLAUSES
