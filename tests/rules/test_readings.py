import random

import pytest

import rules
from rules.games import GAMES
from rules.pricing import totals_if_allowed
from rules.referee.readings import alternatives, every_alternative
from tests.rules.dealing import deal
from tests.rules.worked import CASES, result


def readings(variant, win, **fields):
    record = rules.parse({"variant": variant, "wins": [{"seat": 0, **win}], **fields})
    return [(x.options, x.totals and list(x.totals)) for x in rules.readings(record)]


LAST_TILE = {"by": "self_draw", "declared": ["all_pungs"], "last_tile": True}
ROBBING = {"by": "robbed_kong", "from": 1, "declared": ["plain"]}
PRINTED_LOW = {"by": "discard", "from": 1, "declared": ["flush_double_luxury_pairs"]}


def test_only_readings_that_change_the_totals_are_listed():
    assert readings("nanxian", LAST_TILE, birds=[1]) == [
        ({"extras_doubled": True}, [42, -14, -14, -14])
    ]
    assert readings("nanxian", LAST_TILE) == []


def test_where_the_record_has_the_alternative_the_default_is_tried():
    found = readings("nanxian", LAST_TILE, birds=[1], options={"extras_doubled": True})

    assert found == [({"extras_doubled": False}, [36, -12, -12, -12])]


@pytest.mark.parametrize(("price", "tried"), [(32, 64), (64, 32), (50, 64)])
def test_a_disputed_price_is_tried_on_top_of_the_other_options(price, tried):
    options = {"values": {"flush_double_luxury_pairs": price, "added_kong": 1}, "multiplier": 2}
    events = [{"seat": 2, "type": "added_kong"}]

    assert readings("nanxian", PRINTED_LOW, options=options, events=events) == [
        ({"values": {"flush_double_luxury_pairs": tried}}, [2 * tried - 2, -2 * tried - 2, 6, -2])
    ]


def test_a_reading_that_refuses_the_win_has_no_totals():
    assert readings("nanxian", ROBBING, options={"plain_may_rob": True}) == [
        ({"plain_may_rob": False}, None)
    ]


def test_a_refused_hand_lists_the_readings_under_which_it_wins():
    assert readings("nanxian", ROBBING) == [({"plain_may_rob": True}, [6, -6, 0, 0])]


def test_an_impossible_hand_has_no_readings():
    win = {"by": "self_draw", "declared": ["concealed"]}
    events = [{"seat": 0, "type": "concealed_kong"}]

    assert readings("enshi", win, events=events, options={"concealed_kong_opens": True}) == []


@pytest.mark.parametrize(("stake", "disputed"), [(1, True), (0.5, False)])
def test_the_price_of_all_claimed_is_disputed_only_at_stake_1(stake, disputed):
    win = {"by": "discard", "from": 1, "declared": ["all_claimed"]}
    patches = [patch for patch, _ in readings("enshi", win, options={"stake": stake})]

    assert ({"values": {"all_claimed": 10}} in patches) == disputed
    assert ({"all_claimed_as_big": True} in patches) != disputed


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_what_is_said_to_be_irrelevant_to_a_hand_never_changes_it(game):
    rng = random.Random(8)
    worked = [x["record"] for x in CASES if x.get("error") != "malformed"]
    dealt = [deal(rng, game.id) for _ in range(600)]
    for data in (x for x in worked + dealt if x["variant"] == game.id and result(x) != "malformed"):
        record = rules.parse(data)
        tried = {x.id for x in alternatives(record)}
        for x in every_alternative(game, record.options):
            if x.id not in tried:
                assert totals_if_allowed(x.applied_to(record)) == totals_if_allowed(record), (
                    data,
                    x.id,
                )
