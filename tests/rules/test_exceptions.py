"""Each exception that a clause makes, forgotten. The figures are worked from the rulebooks."""

from decimal import Decimal

import pytest

import rules
from rules.referee.causes import without_repeats
from tests.catalogue import PROJECT, message_ids
from tests.rules.dealing import ADDITIONS
from tests.rules.worked import event, named


def drawn(variant, *events, **more):
    return {"variant": variant, "events": list(events), **more}


def two_winners(**more):
    wins = [
        {"seat": seat, "by": "discard", "from": 1, "declared": [hand]}
        for seat, hand in ((0, "flush"), (2, "all_pungs"))
    ]
    return {"variant": "nanxian", "wins": wins, **more}


DIRECT = drawn("nanxian", event(1, "direct_kong", **{"from": 2}))
NANXIAN = {
    "bird_on_plain": (named("nanxian", "plain", birds=[1]), "N10", "12 -4 -4 -4"),
    "unlisted_bird_on_plain": (named("nanxian", "plain"), "N10", "8 -4 -2 -2"),
    "direct_kong_shared": (DIRECT, "N4", "-2 6 -2 -2"),
    "direct_kong_for_all": (DIRECT, "N4", "0 6 -6 0"),
    "kong_as_direct": (drawn("nanxian", event(0, "delayed_kong")), "N4", "2 -2 0 0"),
    "losers_kongs": (
        named("nanxian", "plain", events=[event(1, "added_kong"), event(2, "concealed_kong")]),
        "N4",
        "6 -2 -2 -2",
    ),
    "birds_on_kongs": (
        named("nanxian", "all_pungs", birds=[2], events=[event(0, "concealed_kong")]),
        "N4",
        "32 -16 -8 -8",
    ),
    "robbed_kong_paid": (named("nanxian", "flush", "robbed_kong"), "N5", "22 -18 -2 -2"),
    "rows_added": (named("nanxian", "flush_pungs"), "N7", "39 -13 -13 -13"),
    "one_winner": (two_winners(), "N9", "8 -8 0 0"),
    "birds_from_winner": (two_winners(birds=[2]), "N10", "16 -21 5 0"),
    "extras_on_discard": (
        named("nanxian", "flush", "discard", {"last_tile": True}),
        "N11",
        "10 -10 0 0",
    ),
    "cap_on_all_shares": (
        named("nanxian", "flush", "robbed_kong", options={"share_cap": 10}),
        "N12",
        "10 -10 0 0",
    ),
}

SOFT, AFTER_KONG, GOLD = {"soft": True}, {"after_kong": True}, {"gold_cap": 100}
PIZI = [event(seat, "pizi_kong") for seat in (1, 2)]
ENSHI = {
    "everyones_kongs": (named("enshi", "small", win=SOFT, events=PIZI[:1]), "E6", "18 -6 -6 -6"),
    "winners_kongs": (named("enshi", "small", win=SOFT, events=PIZI), "E6", "9 -3 -3 -3"),
    "small_added": (named("enshi", "flush", win=SOFT), "E8", "24 -8 -8 -8"),
    "pairs_added": (named("enshi", "luxury_pairs", "discard"), "E8", "120 -60 -30 -30"),
    "discarder_alone": (named("enshi", "plain", "discard"), "E12", "4 -4 0 0"),
    "kong_discard_alone": (
        named("enshi", "plain", "discard", AFTER_KONG, events=PIZI[:1]),
        "E11",
        "20 -16 -2 -2",
    ),
    "fan_for_robbing": (named("enshi", "plain", "robbed_kong", AFTER_KONG), "E11", "16 -16 0 0"),
    "no_gold": (
        named("enshi", "flush", events=[event(0, "wild_kong")] * 2, options=GOLD),
        "E13",
        "240 -80 -80 -80",
    ),
    "gold_for_some": (
        named("enshi", "flush", events=[event(2, "wild_kong")] * 2, options=GOLD),
        "E13",
        "120 -10 -100 -10",
    ),
}

THREE_SETS = drawn("penghu", event(0, "kan"), event(0, "sao"), event(0, "peng"))
FOUR_SETS = [event(0, "sao")] * 4  # 2 + 2 + 6 + 6 from each
PENGHU = {
    "one_share": (named("penghu", "plain", "discard"), "P6", "4 -4 0 0"),
    "pao_shared": (
        drawn("penghu", event(0, "peng", **{"from": 1}), event(0, "pao", on=0)),
        "P8",
        "15 -7 -4 -4",
    ),
    "late_as_usual": (THREE_SETS, "P7", "15 -5 -5 -5"),
    "late_on_top": (THREE_SETS, "P7", "30 -10 -10 -10"),
    "drawn_unpaid": (THREE_SETS, "P6", "0 0 0 0"),
    "losers_sets": (
        named("penghu", "plain", events=[event(1, "kan"), event(2, "kan")]),
        "P6",
        "12 -4 -4 -4",
    ),
    "void_sets_paid": (
        named("penghu", "heaven", "deal", events=[event(1, "kan")]),
        "P12",
        "28 -4 -12 -12",
    ),
    "card_added": (named("penghu", "five_blessings", events=FOUR_SETS), "P11", "174 -58 -58 -58"),
    "fifth_as_late": (named("penghu", "sao_win", events=FOUR_SETS), "P10", "78 -26 -26 -26"),
    "not_the_dealer": (named("penghu", "plain", dealer=1, streak=1), "P14", "24 -8 -8 -8"),
    "never_doubled": (named("penghu", "seven_pairs", "deal", streak=1), "P14", "240 -80 -80 -80"),
    "sets_doubled": (
        named("penghu", "plain", streak=1, events=[event(0, "kan")]),
        "P14",
        "36 -12 -12 -12",
    ),
    "card_not_doubled": (named("penghu", "sao_win", streak=1), "P14", "30 -10 -10 -10"),
}

STAKED = {"side_stakes": [1, 0, 0, 0]}
HOUSE = {
    "side_stake_from_all": (named("nanxian", "flush", "discard", **STAKED), "H2", "11 -9 -1 -1"),
    "side_stake_capped": (
        named("nanxian", "flush", options={"share_cap": 7}, **STAKED),
        "H2",
        "21 -7 -7 -7",
    ),
    "extra_past_cap": (
        named("nanxian", "flush", win={"extras": ["报听"]}, options=ADDITIONS | {"share_cap": 12}),
        "H3",
        "48 -16 -16 -16",
    ),
    "extra_added_first": (
        named("nanxian", "flush", win={"extras": ["报听", "无对"]}, options=ADDITIONS),
        "H3",
        "87 -29 -29 -29",
    ),
    "payment_with_all": (
        drawn("nanxian", payments=[{"name": "诈胡", "seat": 2, "other": 1}], options=ADDITIONS),
        "H4",
        "8 8 -24 8",
    ),
}

BY_PREFIX = {"nanxian.slip": NANXIAN, "enshi.slip": ENSHI, "penghu.slip": PENGHU, "slip": HOUSE}
WORKED = {f"{start}.{id}": case for start, some in BY_PREFIX.items() for id, case in some.items()}


def told(data, paid):
    return without_repeats(rules.causes(rules.parse(data), list(map(Decimal, paid.split()))))


@pytest.mark.parametrize("id", WORKED)
def test_a_forgotten_exception_is_named_with_its_clause(id):
    data, clause, paid = WORKED[id]

    assert (id, clause, False) in [(x.message.id, x.clause, x.in_doubt) for x in told(data, paid)]


@pytest.mark.slow
def test_every_exception_has_a_worked_case():
    ids = message_ids(list(PROJECT.glob("rules/games/*/forgotten_exceptions.py")))

    assert {id for id in ids if ".slip." in id} <= set(WORKED)


def test_a_bird_on_a_plain_win_is_not_blamed_on_the_hand():
    data, _clause, paid = NANXIAN["bird_on_plain"]

    # A kong that nobody entered would give the same figures, and is only asked about.
    assert [cause.code for cause in told(data, paid) if not cause.in_doubt] == ["bird_on_plain"]
