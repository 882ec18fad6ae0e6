"""南县麻将 as data: its events, hands, prices and clauses."""

from dataclasses import dataclass
from decimal import Decimal

from rules.core.features import Flag
from rules.core.game import SHARED_CLAUSES, Clause, EventKind, Preset, Priced
from rules.core.messages import Message, say
from rules.mahjong.ways import AFTER_KONG

EVENTS = {
    "pung": EventKind(say("event.pung"), 3, feeder="optional"),
    "added_kong": EventKind(say("nanxian.added_kong"), 4),
    "direct_kong": EventKind(say("nanxian.direct_kong"), 4, feeder="required"),
    "delayed_kong": EventKind(say("nanxian.delayed_kong"), 4),
    "concealed_kong": EventKind(say("event.concealed_kong"), 4),
}
KONG_PRICES = {"added_kong": 2, "direct_kong": 2, "delayed_kong": 2, "concealed_kong": 3}
EXTRAS = {"after_kong": say("nanxian.after_kong"), "last_tile": say("nanxian.last_tile")}
EXTRAS_ON_A_DISCARD = {
    "after_kong": say("nanxian.after_kong_discard"),
    "last_tile": say("nanxian.last_tile_discard"),
}
EXTRA_PRICE = 2
MOST_BIRDS = 6

LAST_TILE = Flag("last_tile", say("sheet.last_tile"), "海底 海底捞 海底捞月", "self_draw", "海底炮")
FLAGS = (AFTER_KONG, LAST_TILE)


@dataclass(frozen=True)
class HandRow:
    """A row of N7. Pattern and colour are ids of simpler rows; it fits where both of them do."""

    id: str
    name: Message
    price: int
    pattern: str | None = None
    colour: str | None = None


PAIRS = ("seven_pairs", "luxury_pairs", "double_luxury_pairs", "triple_luxury_pairs")
_SEVEN, _LUXURY, _DOUBLE, _TRIPLE = PAIRS

# In the rulebook's order, which breaks ties.
# fmt: off
_ROWS = (
    HandRow("plain", say("nanxian.plain"), 2, "plain"),
    HandRow("concealed", say("hand.concealed"), 2, "concealed"),
    HandRow("all_pungs", say("hand.all_pungs"), 5, "all_pungs"),
    HandRow("all_258", say("nanxian.all_258"), 8, None, "all_258"),
    HandRow("seven_pairs", say("nanxian.seven_pairs"), 8, _SEVEN),
    HandRow("flush", say("hand.flush"), 8, None, "flush"),
    HandRow("all_258_pungs", say("nanxian.all_258_pungs"), 10, "all_pungs", "all_258"),
    HandRow("flush_pungs", say("nanxian.flush_pungs"), 10, "all_pungs", "flush"),
    HandRow("all_claimed", say("hand.all_claimed"), 10, "all_claimed"),
    HandRow("luxury_pairs", say("nanxian.luxury_pairs"), 16, _LUXURY),
    HandRow("flush_seven_pairs", say("nanxian.flush_seven_pairs"), 16, _SEVEN, "flush"),
    HandRow("all_258_seven_pairs", say("nanxian.all_258_seven_pairs"), 16, _SEVEN, "all_258"),
    HandRow("all_258_claimed", say("nanxian.all_258_claimed"), 20, "all_claimed", "all_258"),
    HandRow("flush_claimed", say("nanxian.flush_claimed"), 20, "all_claimed", "flush"),
    HandRow("double_luxury_pairs", say("nanxian.double_luxury_pairs"), 32, _DOUBLE),
    HandRow("flush_luxury_pairs", say("nanxian.flush_luxury_pairs"), 32, _LUXURY, "flush"),
    HandRow("all_258_luxury_pairs", say("nanxian.all_258_luxury_pairs"), 32, _LUXURY, "all_258"),
    HandRow("triple_luxury_pairs", say("nanxian.triple_luxury_pairs"), 64, _TRIPLE),
    HandRow("flush_double_luxury_pairs", say("nanxian.flush_double"), 32, _DOUBLE, "flush"),
    HandRow("all_258_double_luxury_pairs", say("nanxian.all_258_double"), 64, _DOUBLE, "all_258"),
    HandRow("flush_triple_luxury_pairs", say("nanxian.flush_triple"), 128, _TRIPLE, "flush"),
    HandRow("all_258_triple_luxury_pairs", say("nanxian.all_258_triple"), 128, _TRIPLE, "all_258"),
)
# fmt: on
HANDS = {hand.id: hand for hand in _ROWS}

PRICED = (
    {hand.id: Priced(hand.name, "N7") for hand in _ROWS}
    | {id: Priced(EVENTS[id].name, "N4") for id in KONG_PRICES}
    | {id: Priced(name, "N11") for id, name in EXTRAS.items()}
)
PRICES = (
    {hand.id: Decimal(hand.price) for hand in _ROWS}
    | {id: Decimal(price) for id, price in KONG_PRICES.items()}
    | dict.fromkeys(EXTRAS, Decimal(EXTRA_PRICE))
)

PRESETS = (Preset("报听", "times", 2), Preset("诈胡", "pays"), Preset("包牌", "pays"))

ALSO_CALLED = {
    "nanxian": "南县 南縣",
    "plain": "屁胡 小胡",
    "all_pungs": "碰碰和 对对胡",
    "all_258": "将一色",
    "seven_pairs": "七对 小七对",
    "luxury_pairs": "豪华七对 豪七",
    "double_luxury_pairs": "双豪华七对 双豪七",
    "triple_luxury_pairs": "三豪华七对 三豪七",
    "added_kong": "补杠",
    "direct_kong": "点杠",
}

CLAUSES = {
    "N1": Clause(say("N1.title"), say("N1.text")),
    "N2": Clause(say("N2.title"), say("N2.text")),
    "N3": Clause(say("N3.title"), say("N3.text")),
    "N4": Clause(say("N4.title"), say("N4.text")),
    "N5": Clause(say("N5.title"), say("N5.text")),
    "N6": Clause(say("N6.title"), say("N6.text")),
    "N7": Clause(say("N7.title"), say("N7.text")),
    "N8": Clause(say("N8.title"), say("N8.text")),
    "N9": Clause(say("N9.title"), say("N9.text")),
    "N10": Clause(say("N10.title"), say("N10.text")),
    "N11": Clause(say("N11.title"), say("N11.text")),
    "N12": Clause(say("N12.title"), say("N12.text")),
    "N13": Clause(say("N13.title"), say("N13.text")),
    "N14": Clause(say("N14.title"), say("N14.text")),
} | SHARED_CLAUSES
