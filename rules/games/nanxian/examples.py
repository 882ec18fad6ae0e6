"""A hand for each row of 南县麻将's table, and for each clause that a record can show."""

from functools import partial

from rules.core.examples import Data, Example, each_pays, laid, pungs, won


def _row(id: str, price: int, record: Data) -> Example:
    return Example("N7", record, each_pays(price), (id,))


_plain = partial(won, "123456p7899s+6s", *pungs("5m"))
_pungs = partial(won, "222888p3399s+9s", *pungs("5m"))
_KONGS = [laid("concealed_kong", "3m"), laid("direct_kong", "7p", seat=1, feeder=2)]

EXAMPLES = (
    Example("N4", {"events": _KONGS}, (9, -1, -5, -3)),
    Example("N4", _pungs(_KONGS[1]) | {"birds": [6]}, (20, -8, -7, -5), ("all_pungs",)),
    Example(
        "N5", won("2223335578m+9m", *pungs("1m"), by="robbed_kong"), (24, -24, 0, 0), ("flush",)
    ),
    Example("N6", won("123m456789p1399s+5s"), "not_a_win"),
    _row("plain", 2, _plain()),
    _row("concealed", 2, won("123m456789p7899s+6s")),
    _row("all_pungs", 5, _pungs()),
    _row("all_258", 8, won("2258m2558p22588s+8m")),
    _row("seven_pairs", 8, won("1133m4466p22779s+9s")),
    _row("flush", 8, won("2345677899m+9m", *pungs("1m"))),
    _row("all_258_pungs", 10, won("555m888p2255s+2s", *pungs("2m"))),
    _row("flush_pungs", 10, won("3335557799m+7m", *pungs("1m"))),
    _row("all_claimed", 10, won("3s+3s", *pungs("1m 4p 7p 9s"))),
    _row("luxury_pairs", 16, won("1111m3344p66779s+9s")),
    _row("flush_seven_pairs", 16, won("1122445577889m+9m")),
    _row("all_258_seven_pairs", 16, won("225588m2255p288s+2s")),
    _row("all_258_claimed", 20, won("5s+5s", *pungs("2m 5m 8p 2s"))),
    _row("flush_claimed", 20, won("9m+9m", *pungs("1m 3m 5m 7m"))),
    _row("double_luxury_pairs", 32, won("1111m4444p66779s+9s")),
    _row("flush_luxury_pairs", 32, won("1111334466779m+9m")),
    _row("all_258_luxury_pairs", 32, won("222255m5588p228s+8s")),
    _row("triple_luxury_pairs", 64, won("1111m4444p77779s+9s")),
    _row("flush_double_luxury_pairs", 32, won("1111444466779m+9m")),
    _row("all_258_double_luxury_pairs", 64, won("22225555m88p228s+8s")),
    _row("flush_triple_luxury_pairs", 128, won("1111444477779m+9m")),
    _row("all_258_triple_luxury_pairs", 128, won("2222m5555p28888s+2s")),
    Example("N8", _plain(by="discard"), "not_allowed"),
    Example("N9", _pungs(by="discard"), (5, -5, 0, 0), ("all_pungs",)),
    Example("N10", _pungs() | {"birds": [6]}, (20, -10, -5, -5), ("all_pungs",)),
    Example("N11", _pungs(last_tile=True) | {"birds": [9]}, each_pays(12), ("all_pungs",)),
    Example(
        "N12",
        _pungs() | {"birds": [6], "options": {"share_cap": 8}},
        (18, -8, -5, -5),
        ("all_pungs",),
    ),
    Example(
        "N13",
        _pungs() | {"birds": [1, 6], "options": {"birds_add": True}},
        (35, -15, -10, -10),
        ("all_pungs",),
    ),
    Example(
        "N14",
        _plain(by="discard") | {"options": {"plain_on_discard": True}},
        (2, -2, 0, 0),
        ("plain",),
    ),
)

TRIAL_HANDS = (
    _plain() | {"birds": [1]},
    won("123456p7899s+6s", *pungs("5m"), by="robbed_kong"),
    won("2223335578m+9m", *pungs("1m"), by="robbed_kong") | {"birds": [3]},
    won("111m222888p3399s+9s"),
    _pungs(by="discard", last_tile=True),
    _pungs(laid("added_kong", "1m", seat=1), laid("delayed_kong", "2m", seat=2)),
    won("222888p3399s+9s", laid("concealed_kong", "5m"), after_kong=True),
    won("2222m5555p28888s+2s") | {"birds": [1, 1, 1, 1, 1, 1]},
)
