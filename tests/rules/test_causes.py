import random
from collections import Counter
from decimal import Decimal
from functools import cache
from itertools import combinations, count, islice

import pytest

import rules
from calculator.scoring.wording import words
from rules.games import GAMES
from rules.pricing import settle_so_far
from tests.rules.dealing import ADDITIONS, deal, deal_with_customs
from tests.rules.slipping import SLIPS, figures_under, other_custom
from tests.rules.worked import SETTLED, event, named, result

IN_EVERY_GAME = {
    "other_reading",
    "event_missed",
    "event_unrecorded",
    "exception_missed",
    "flag_missed",
    "wrong_hand",
    "wrong_payer",
    "side_stake_missed",
    "side_stake_doubled",
    "extra_missed",
    "payment_missed",
}


@cache
def random_hands(variant):
    rng, own_flags = random.Random(5), [flag.id for flag in GAMES[variant].flags]

    def flagged(dealer):
        data = dealer(rng, variant)
        for win in data["wins"] if own_flags else ():
            win[rng.choice(own_flags)] = rng.random() < 0.5
        return data

    def settled(dealer, number):
        dealt = (flagged(dealer) for _ in count())
        return islice((data for data in dealt if isinstance(result(data), list)), number)

    # Few random hands can have called the alarm, so those of the worked cases join them.
    flags = [
        {"seats": 4, "events": [], "options": {}, **case["record"]}
        for case in SETTLED
        if case["record"]["variant"] == variant
        and any(set(win) & set(own_flags) for win in case["record"].get("wins", ()))
    ]
    return [*settled(deal, 45), *settled(deal_with_customs, 20), *flags, *rarely_dealt(variant)]


def rarely_dealt(variant):
    """平胡 with a bird, beside a 直杠. Most tiles that are dealt make a dearer hand."""
    kongs = [[event(seat, "direct_kong", **{"from": 0})] for seat in (1, 2, 3)]
    return [
        named(variant, "plain", seats=4, options={}, birds=[rank], events=events)
        for rank, events in enumerate(kongs if variant == "nanxian" else (), start=1)
    ]


def causes(data, *paid):
    return rules.causes(rules.parse(data), [None if x is None else Decimal(x) for x in paid])


def codes(data, *paid):
    return [cause.code for cause in causes(data, *paid)]


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_each_kind_of_slip_is_named_every_time(variant):
    tried = Counter()
    for data in random_hands(variant):
        for slip in SLIPS:
            for paid in figures_under(slip, data):
                tried[slip.__name__] += 1
                assert slip.__name__ in codes(data, *paid), (data, paid)
                one_seat = next(i for i, x in enumerate(paid) if x != result(data)[i])
                alone = [x if seat == one_seat else None for seat, x in enumerate(paid)]
                assert slip.__name__ in codes(data, *alone), (data, alone)

    kinds = IN_EVERY_GAME | {kind.code for kind in GAMES[variant].referee.own_slips}
    if GAMES[variant].price_list:  # which has no published rule to read otherwise, or to except
        kinds -= {"other_reading", "exception_missed"}
    if variant == "hongzhong":  # a robbed kong cannot be taken for a discard, which never wins
        kinds -= {"flag_missed"}
    assert {name for name, times in tried.items() if times >= 3} == kinds, "see slipping.py"


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_only_causes_that_give_the_figures_are_named(variant):
    """Checked against the rules alone, for the slips that leave a hand which they can settle."""
    whole = [x for x in SLIPS if x.__name__ in ("other_reading", "streak_ignored")]
    for data in random_hands(variant):
        under = {slip.__name__: figures_under(slip, data) for slip in SLIPS}
        for paid in set().union(*under.values()):
            named = causes(data, *paid)
            assert all(cause.totals == paid for cause in named)
            for slip in whole:
                if slip.__name__ in {cause.code for cause in named}:
                    assert paid in under[slip.__name__], (data, paid)


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_a_false_win_that_was_paid_is_named_whatever_it_was_paid_as(variant):
    rng = random.Random(11)
    dealt = (deal_with_customs(rng, variant) for _ in count())
    false = (x for x in dealt if result(x) in ("not_a_win", "not_allowed") and not x["wins"][1:])
    for data in islice(false, 15):
        winner, each = data["wins"][0]["seat"], rng.randint(1, 40)
        rest = settle_so_far(rules.parse(data)).totals
        paid = [
            total + each * (data["seats"] - 1 if seat == winner else -1)
            for seat, total in enumerate(rest)
        ]
        one_payer = [x if seat == (winner + 1) % len(paid) else None for seat, x in enumerate(paid)]

        for claim in (paid, one_payer):
            sure = [cause.code for cause in causes(data, *claim) if not cause.in_doubt]
            assert sure == ["false_win_paid"], (data, claim)
        assert "false_win_paid" not in codes(data, *rest)


@pytest.mark.slow
@pytest.mark.parametrize("variant", ["nanxian", "penghu", "changsha"])
def test_figures_paid_by_another_custom_always_get_a_cause(variant):
    claims = [
        (data, paid) for data in random_hands(variant) for paid in figures_under(other_custom, data)
    ]

    assert claims
    assert [claim for claim in claims if not causes(claim[0], *claim[1])] == []


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_swapped_and_unbalanced_figures(variant):
    for data in random_hands(variant):
        due = result(data)
        assert codes(data, *due) == []
        assert codes(data, due[0] + 1, *due[1:]) == ["not_zero_sum"]
        assert codes(data, due[0] + Decimal("0.0003"), due[1] - Decimal("0.0003"), *due[2:]) == []
        for one, other in combinations(range(len(due)), 2):
            paid = list(due)
            paid[one], paid[other] = due[other], due[one]
            assert paid == due or "seats_swapped" in codes(data, *paid)


@pytest.mark.slow
def test_every_worked_case_can_be_claimed_against():
    for case in SETTLED:
        seats = len(case["totals"])
        assert codes(case["record"], "77777", "-77777", *["0"] * (seats - 2)) == []


CALLED, FINED = {"extras": ["报听"]}, [{"name": "诈胡", "seat": 2}]
# 5, doubled by 报听 and by the bird, and then 飘: 22 from 南家, and 21 from each of the others.
STAKED = named(
    "nanxian", "all_pungs", win=CALLED, birds=[1], side_stakes=[1, 1, 0, 0], options=ADDITIONS
)

# Worked from the rulebooks: every cause that fits, and no other.
WORKED = [
    (named("nanxian", "all_pungs", birds=[6]), "15 -5 -5 -5", "bird_ignored"),
    (named("nanxian", "all_pungs", birds=[6]), "20 -5 -10 -5", "bird_misplaced seats_swapped"),
    (named("nanxian", "all_pungs", birds=[1]), "60 -20 -20 -20", "wrong_hand"),
    (named("nanxian", "plain", events=[event(2, "concealed_kong")]), "6 -2 -2 -2", "event_missed"),
    (named("nanxian", "plain"), "6 0 -4 -2", "event_unrecorded"),
    (named("nanxian", "plain"), "2 -2 0 0", "wrong_payer"),
    (named("nanxian", "flush", "robbed_kong", birds=[3]), "8 -8 0 0", "flag_missed"),
    (named("nanxian", "plain", "robbed_kong"), "6 -6 0 0", "false_win_paid other_reading"),
    (
        named("nanxian", "plain", events=[event(1, "direct_kong", **{"from": 2})]),
        "6 0 -2 -4",
        "wrong_payer event_unrecorded seats_swapped",
    ),
    (named("enshi", "small", win={"soft": True}), "4 -2 -1 -1", "wrong_payer"),
    (
        named("enshi", "plain", "discard", events=[event(2, "wild_kong")]),
        "8 -4 -2 -2",
        "event_missed",
    ),
    (
        named("enshi", "flush", events=[event(2, "wild_kong")] * 2),
        "180 -10 -160 -10",
        "cap_ignored",
    ),
    (named("penghu", "plain", streak=2), "12 -4 -4 -4", "streak_ignored other_reading"),
    (named("penghu", "plain", "discard"), "12 -4 -4 -4", "wrong_payer wrong_payer"),
    (STAKED, "60 -20 -20 -20", "side_stake_missed"),
    (STAKED, "63 -21 -21 -21", "side_stake_missed"),
    (STAKED, "76 -28 -24 -24", "side_stake_doubled"),
    (named("nanxian", "flush", win=CALLED, options=ADDITIONS), "24 -8 -8 -8", "extra_missed"),
    (named("penghu", "plain", payments=FINED, options=ADDITIONS), "12 -4 -4 -4", "payment_missed"),
    (named("nanxian", "flush", options={"share_cap": 7}), "24 -8 -8 -8", "cap_ignored"),
    (
        named("enshi", "flush", events=[event(0, "wild_kong")] * 2, options={"diamond_cap": 200}),
        "240 -80 -80 -80",
        "other_reading",
    ),
    (named("zhuanzhuan", "plain", hits=[2, 0, 0, 0]), "9 -3 -3 -3", "bird_ignored"),
    (named("changsha", "plain", hits=[0] * 4), "6 -2 -2 -2", "dealer_bonus_missed"),
    (
        named("changsha", "清一色 碰碰胡", "discard", hits=[0] * 4),
        "13 -13 0 0",
        "dealer_bonus_missed",
    ),
    (
        named("changsha", "清一色 碰碰胡", hits=[0] * 4),
        "21 -7 -7 -7",
        "big_hand_missed big_hand_missed wrong_hand",
    ),
    (
        named("hongzhong", "plain", hits=[4, 0, 0, 0], options={"share_cap": 7}),
        "30 -10 -10 -10",
        "cap_ignored",
    ),
    (named("changsha", "天胡", "discard", hits=[0] * 4), "7 0 -7 0", "wrong_payer seats_swapped"),
    # The first 坎 unpaid, and either counted towards the 三碰 or not.
    (
        {"variant": "penghu", "events": [event(0, "kan"), event(0, "sao"), event(0, "peng")]},
        "21 -7 -7 -7",
        "event_missed event_missed",
    ),
    (
        {"variant": "penghu", "events": [event(0, "kan"), event(0, "sao"), event(0, "peng")]},
        "9 -3 -3 -3",
        "event_missed event_missed",
    ),
]


@pytest.mark.parametrize(("data", "paid", "expected"), WORKED)
def test_worked_claims(data, paid, expected):
    assert codes(data, *paid.split()) == expected.split()


def test_a_slip_that_the_record_or_the_rules_may_be_behind_is_in_doubt():
    def doubts(data, paid):
        return [cause.in_doubt for cause in causes(data, *paid.split())]

    assert doubts(named("nanxian", "plain"), "6 0 -4 -2") == [True]
    assert doubts(named("nanxian", "all_pungs"), "20 -10 -5 -5") == [True]  # a bird not listed
    assert doubts(named("nanxian", "flush", "discard", birds=[3]), "24 -24 0 0") == [True]
    assert doubts(named("penghu", "plain", streak=2), "12 -4 -4 -4") == [False, False]


@pytest.mark.parametrize(
    ("data", "paid", "code"),
    [
        # Each of these is also what one of the customs would pay: 平鸟, 中鸟加底 and 荒庄荒杠.
        (named("nanxian", "all_pungs", birds=[6]), "15 -5 -5 -5", "bird_ignored"),
        (named("nanxian", "flush", birds=[2, 2]), "40 -24 -8 -8", "other_reading"),
        ({"variant": "nanxian", "events": [event(0, "added_kong")]}, "0 0 0 0", "event_missed"),
    ],
)
def test_a_custom_that_the_house_does_not_play_is_no_reason_for_doubt(data, paid, code):
    assert [(cause.code, cause.in_doubt) for cause in causes(data, *paid.split())] == [
        (code, False)
    ]


def test_a_figure_for_each_seat_is_needed():
    with pytest.raises(ValueError, match="3 figures for 4 seats"):
        causes(named("nanxian", "plain"), 1, 2, 3)


def test_where_a_cap_makes_many_hands_pay_alike_only_a_few_are_named():
    win = {"seat": 0, "by": "self_draw", "declared": ["flush"], "soft": True}
    data = {"variant": "enshi", "options": {"cap": 10}, "wins": [win]}
    (cause,) = (x for x in causes(data, 30, -10, -10, -10) if x.code == "wrong_hand")
    told = words(cause.message)

    assert told.count("“") == 5
    assert "这一类" in told
