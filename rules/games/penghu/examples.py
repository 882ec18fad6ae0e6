"""A hand for each win of 湖南碰胡, and for each clause that a record can show."""

from rules.core.examples import Data, Example, each_pays, laid, won


def _example(clause: str, record: Data, result: tuple[int, ...] | str, hand: str = "") -> Example:
    """Seat 1 deals, unless the record says otherwise."""
    return Example(clause, {"dealer": 1} | record, result, tuple(hand.split()))


_PLAIN = "12345678x123789d+9x"
_PAIR = "12345600x123789d+0x"
_KAN = "12355500x123789d+5x"
_THREE_SETS = (laid("kan", "1x"), laid("sao", "2x"), laid("peng", "3d"))
_FED = laid("peng", "5x", feeder=1)
_FIVE = won("00x+0x", *_THREE_SETS, laid("peng", "9d"), by="stock", alarm=True)
_HEAVEN = won("123456789x123789d", by="deal") | {"dealer": 0}

EXAMPLES = (
    _example("P2", won("1235578x2570789d+9x", by="stock"), each_pays(4), "plain"),
    _example("P6", {"events": [_FED, laid("kan", "7d", seat=2)]}, (1, -5, 6, -2)),
    _example("P7", {"events": _THREE_SETS}, each_pays(9)),
    _example("P8", {"events": [_FED, laid("pao") | {"on": 0}]}, (15, -15, 0, 0)),
    _example("P9", won("1234560x1237890d+5d", by="stock"), "not_a_win"),
    _example("P10", won(_PLAIN, by="stock"), each_pays(4), "plain"),
    _example("P10", won(_PAIR, by="stock"), each_pays(5), "peng_win"),
    _example("P10", won(_PAIR), each_pays(6), "sao_win"),
    _example("P10", won(_KAN, by="stock"), each_pays(10), "pao_win"),
    _example("P10", won(_KAN), each_pays(14), "ti_win"),
    _example("P11", _FIVE, each_pays(54), "five_blessings"),
    _example("P12", _HEAVEN, each_pays(10), "heaven"),
    _example("P12", won("1133557799x2244d", by="deal"), each_pays(40), "seven_pairs"),
    _example("P12", won("1111x7777d", by="deal"), each_pays(40), "double_snake"),
    _example("P13", won(_PLAIN, by="discard", first_discard=True), (24, -24, 0, 0), "earth"),
    _example("P14", won(_PLAIN, by="stock") | {"dealer": 0, "streak": 1}, each_pays(8), "plain"),
    _example(
        "P15",
        won(_PLAIN, by="discard") | {"streak": 1, "options": {"streak_backfires": True}},
        (24, -24, 0, 0),
        "plain",
    ),
)

_TWO_SETS = (laid("sao", "1x"), laid("sao", "2x"))
TRIAL_HANDS = (
    won(_PLAIN, by="stock") | {"streak": 2},
    won(_PAIR, by="discard", first_discard=True) | {"dealer": 1},
    won("12300x123789d+5x", _FED, by="stock"),
    won("00x123789d+0x", *_TWO_SETS, by="stock"),
    won("46x123789d123x+5x", _FED, by="stock"),
    won("00x+0x", *_THREE_SETS, laid("peng", "9d"), by="stock"),
    {"events": [laid("snake"), laid("sao"), laid("sao")]},
)
