"""A hand for each row of 恩施一痞二癞's table, and for each clause that a record can show."""

from functools import partial

from rules.core.examples import Data, Example, each_pays, laid, pungs, won


def _example(clause: str, record: Data, result: tuple[int, ...] | str, hands: str = "") -> Example:
    """In all of them 三条 is the 痞子, and so 四条 the 癞子."""
    return Example(clause, record | {"indicator": "3s"}, result, tuple(hands.split()))


def _off_a_discard(points: int) -> tuple[int, ...]:
    return (4 * points, -2 * points, -points, -points)


def _pairs(id: str, hard_price: int, hand: str) -> Example:
    return _example("E8", won(f"{hand}+9s", by="discard"), _off_a_discard(hard_price), id)


_plain = partial(won, "123456p7899s+6s", *pungs("5m"))
_one_wild = partial(won, "123456p4799s+8s", *pungs("5m"))
_flush_pungs = partial(won, "3335557799m+7m", *pungs("1m"))
_claimed = partial(won, "6s+6s", *pungs("1m 4p 7p"), laid("chow", "789s"))
_PIZIS = (laid("pizi_kong"), laid("pizi_kong"))
_OTHERS_KONGS = (laid("added_kong", seat=1), laid("pizi_kong", seat=1))

EXAMPLES = (
    _example("E3", won("123456p3569s+9s", *pungs("5m")), "not_allowed"),
    _example("E4", _one_wild(), each_pays(3), "small"),
    _example("E6", _plain(_PIZIS[0], *_OTHERS_KONGS), (72, -48, -12, -12), "small"),
    _example("E7", won("123456p1479s+6m", *pungs("5m")), "not_a_win"),
    _example("E8", _plain(by="discard"), _off_a_discard(2), "plain"),
    _example("E8", _plain(), each_pays(6), "small"),
    _example("E8", won("123m456789p7899s+6s"), each_pays(10), "concealed"),
    _example("E8", won("2345677899m+9m", *pungs("1m")), each_pays(10), "flush"),
    _example("E8", won("558m2588p558s+8s", *pungs("2m")), each_pays(10), "all_258"),
    _example("E8", won("222888p6699s+9s", *pungs("5m")), each_pays(10), "all_pungs"),
    _example("E8", _claimed(by="discard"), _off_a_discard(10), "all_claimed"),
    _pairs("seven_pairs", 10, "1133m4466p22779s"),
    _pairs("luxury_pairs", 20, "1111m3344p66779s"),
    _pairs("double_luxury_pairs", 30, "1111m4444p66779s"),
    _pairs("triple_luxury_pairs", 40, "1111m4444p77779s"),
    _example("E9", _flush_pungs(), each_pays(20), "flush all_pungs"),
    _example("E10", won("123456p4599s+6s", *pungs("5m")), each_pays(6), "small"),
    _example("E11", _plain(*_PIZIS, after_kong=True), each_pays(48), "small"),
    _example("E12", won("123456p7899s+6s", *pungs("5m"), by="robbed_kong"), (8, -8, 0, 0), "plain"),
    _example("E13", _flush_pungs(*_PIZIS), each_pays(80), "flush all_pungs"),
    _example("E14", _one_wild(by="discard"), "not_allowed"),
    _example("E14", won("123456p4499s+8s", *pungs("5m")), "not_allowed"),
    _example("E15", _plain(by="discard") | {"options": {"minimum": 4}}, "not_allowed"),
    _example("E16", _one_wild() | {"options": {"most_wilds": 0}}, "not_allowed"),
    _example(
        "E17",
        _flush_pungs(*_PIZIS) | {"options": {"diamond_cap": 200}},
        each_pays(200),
        "flush all_pungs",
    ),
)


def _named(hands: str, *events: Data, **fields: object) -> Data:
    win = {"seat": 0, "by": "self_draw", "declared": hands.split(), **fields}
    return {"events": events, "wins": [win]}


_WILD_KONGS = (laid("wild_kong"),) * 4
TRIAL_HANDS = (
    _named("small"),
    _named("flush all_258 all_pungs"),
    won("456789p7899s+6s", laid("concealed_kong", "1m")) | {"indicator": "3s"},
    won("55m22588p55s88s+8s", *pungs("2m")) | {"indicator": "4s"},
    won("55m22588p2588s+8s", *pungs("2m")) | {"indicator": "1s"},
    won("2m55888p2225s+5s", *pungs("8m")) | {"indicator": "1m"},
    won("123456p4456s+4s", *pungs("5m")) | {"indicator": "3s"},
    *(_named("flush all_pungs", *_PIZIS * 2, soft=True, wilds=count) for count in (2, 3, 4)),
    _named("flush all_pungs", *_PIZIS * 2, *_WILD_KONGS),
)
