import random

import pytest

import rules
from tests.games import BY_TILES
from tests.rules.dealing import deal
from tests.rules.worked import result


def waits(variant, hand, by="self_draw", **fields):
    win = {"seat": 0, "by": by, "hand": hand} | ({"from": 1} if by == "discard" else {})
    found = rules.waits({"variant": variant, "wins": [win], **fields})
    return {str(x.tile): x.settlement.totals[0] if x.settlement else x.refusal.code for x in found}


def test_nine_gates_waits_on_its_whole_suit():
    assert waits("nanxian", "1112345678999m") == {f"{rank}m": 24 for rank in range(1, 10)}


def test_each_wait_has_its_own_price():
    # 5s and 9s make 碰碰胡 here; 3s and 6s only 门清.
    assert waits("nanxian", "111m 333p 44455s 99s")["5s"] == 15
    assert waits("nanxian", "111m 333p 777p 4555s") == {"3s": 6, "4s": 15, "6s": 6}


def test_a_wait_that_may_not_win_this_way_has_its_refusal():
    found = waits("nanxian", "111m 333p 777p 4555s", by="discard")

    assert found == {"3s": "not_allowed", "4s": 5, "6s": "not_allowed"}


def test_a_tile_with_no_copy_left_is_no_wait():
    events = [{"seat": 1, "type": "concealed_kong", "tiles": "6s"}]

    assert list(waits("nanxian", "123789m456p78s11s", events=events)) == ["9s"]


def test_the_pizi_is_no_wait_and_the_wild_is_one():
    # With 6s turned, the wild is 7s. Drawn, it stands for the 3p or the 6p.
    assert waits("enshi", "123789m 45p 11p 345s", indicator="6s") == {"3p": 30, "6p": 30, "7s": 15}


def test_penghu_waits_include_the_fourth_card_of_a_laid_set():
    events = [{"seat": 0, "type": "peng", "tiles": "5x"}]

    assert waits("penghu", "123x123789d00x", by="stock", events=events) == {
        "5x": 27,
        "0x": 18,
        "0d": 15,
    }


def test_a_hand_far_from_winning_has_no_waits():
    assert waits("nanxian", "13579m2468p1357s") == {}


@pytest.mark.parametrize(
    ("variant", "hand", "fields", "code"),
    [
        ("nanxian", "1111m", {}, "wrong_count"),
        ("nanxian", "11111m23456789p", {}, "too_many_copies"),
        ("nanxian", "12z", {}, "malformed"),
        ("enshi", "123789m456p78s11s", {"indicator": "1m"}, "not_allowed"),
    ],
)
def test_a_fault_that_no_tile_would_mend_is_raised(variant, hand, fields, code):
    with pytest.raises(rules.Refusal) as raised:
        waits(variant, hand, **fields)

    assert [fault.code for fault in raised.value.errors] == [code]


@pytest.mark.parametrize("variant", BY_TILES)
def test_the_tile_that_won_a_hand_was_among_its_waits(variant):
    rng = random.Random(7)
    won = [x for x in (deal(rng, variant) for _ in range(120)) if isinstance(result(x), list)]
    shown = [x for x in won if x["wins"] and "tile" in x["wins"][0]]
    for data in shown:
        totals, tile = result(data), data["wins"][0].pop("tile")
        found = {str(x.tile): x.settlement for x in rules.waits(data)}
        assert list(found[tile].totals) == totals

    assert len(shown) > 10


def test_a_fifth_copy_is_counted_without_the_tile_that_was_tried():
    with pytest.raises(rules.Refusal) as raised:
        waits("nanxian", "11111m")

    assert raised.value.errors[0].message.params["count"] == 5
