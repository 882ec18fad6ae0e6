"""Faults that other scorers have shipped."""

import pytest

from rules.core.tiles import write_tiles
from tests.rules.worked import result, settle


def mahjong(hand, tile, variant="nanxian", **fields):
    win = {"seat": 0, "by": "self_draw", "hand": hand, "tile": tile}
    return {"variant": variant, "wins": [win], **fields}


def enshi(hand, tile):
    return mahjong(hand, tile, "enshi", indicator="1m")  # the wild is 2m


def penghu(hand, card, *events):
    win = {"seat": 0, "by": "stock", "hand": hand, "tile": card}
    return {"variant": "penghu", "events": [{"seat": 0, **x} for x in events], "wins": [win]}


def groups(data):
    return [write_tiles(group.tiles) for group in settle(data).wins[0].groups]


def test_the_same_wild_is_not_spent_in_two_suits():
    # 45p and 78s each lack a tile, and 9m is left over.
    assert result(enshi("2m 345m 777m 9m 45p 78s 1s", "1s")) == "not_a_win"
    assert result(enshi("2m 345m 777m 3p 45p 78s 1s", "1s")) == [15, -5, -5, -5]


def test_the_drawn_tile_may_be_the_wild():
    data = enshi("345m 777m 456p 78s 11s", "2m")

    assert result(data) == [15, -5, -5, -5]
    assert [str(face) for face in settle(data).wins[0].wilds] in (["6s"], ["9s"])


@pytest.mark.parametrize("variant", [mahjong, enshi])
def test_sets_with_no_pair_do_not_win(variant):
    assert result(variant("345m 777m 456p 789s 1s", "2s")) == "not_a_win"


@pytest.mark.parametrize("variant", [mahjong, enshi])
def test_sets_with_several_pairs_do_not_win(variant):
    assert result(variant("345m 777m 11p 44p 66s 9s", "9s")) == "not_a_win"


def test_four_alike_are_two_pairs():
    data = mahjong("3333m 11p 44p 66s 77s 9s", "9s")

    assert result(data) == [48, -16, -16, -16]
    assert groups(data) == ["33m", "33m", "11p", "44p", "66s", "77s", "99s"]


@pytest.mark.parametrize(
    "data",
    [
        mahjong("3333m 456p 789p 111s", "3m"),
        enshi("3333m 456p 789p 111s", "3m"),
        penghu("12345x 123789d", "5x", {"type": "peng", "tiles": "5x"}),
    ],
)
def test_a_fifth_copy_is_not_scored(data):
    assert result(data) == "too_many_copies"


def test_the_right_total_has_the_right_lines():
    # 20 is also 10 + 5 + 5 with the bird on another seat, and a kong moves points between losers.
    events = [
        {"seat": 0, "type": "pung", "tiles": "5m"},
        {"seat": 1, "type": "direct_kong", "from": 2},
    ]
    settlement = settle(mahjong("222p888p33s99s", "9s", events=events, birds=[6]))

    lines = {
        (x.payer, x.payee): [(s.op, s.value, s.clause) for s in x.steps] for x in settlement.lines
    }
    assert lines == {
        (1, 0): [("add", 5, "N7"), ("times", 2, "N10")],
        (2, 0): [("add", 5, "N7")],
        (3, 0): [("add", 5, "N7")],
        (2, 1): [("add", 2, "N4")],
    }


def test_a_kan_is_not_split():
    # 壹壹壹 could be lent to 壹贰叁 and 一壹壹, were it not a 坎.
    assert result(penghu("111d 23d 1x 456d 456x 78x", "9x")) == "not_a_win"


def test_pao_win_on_a_laid_set_is_found():
    data = penghu("123x 123789d 00x", "5x", {"type": "sao", "tiles": "5x"})

    assert result(data) == [30, -10, -10, -10]
    assert "5555x" in groups(data)


def test_pao_is_not_forced_when_a_run_would_win():
    data = penghu("123x 67x 123789d", "5x", {"type": "sao", "tiles": "5x"})

    assert result(data) == [18, -6, -6, -6]
    assert {"555x", "567x"} <= set(groups(data))
