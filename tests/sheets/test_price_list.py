"""A club's own sheet of a game that is a price list. Figures are worked from L1 to L9."""

import pytest

from tests.sheets.test_rows import finding

ZHUANZHUAN, CHANGSHA = (
    "玩法=转转|胡牌人=李四|方式=自摸",
    "玩法=长沙麻将|庄家=张三|胡牌人=李四|方式=自摸",
)
VILLAGE = {"own": {"title": "王家村", "hands": [{"name": "一条龙", "price": 8}]}}


@pytest.mark.parametrize(
    ("cells", "due"),
    [
        (ZHUANZHUAN, "-2 6 -2 -2"),
        (f"{ZHUANZHUAN}|中鸟数=2|牌型=自摸", "-4 12 -4 -4"),
        (f"{ZHUANZHUAN}|中码=两个|牌型=平胡", "-4 12 -4 -4"),
        (f"{ZHUANZHUAN}|鸟=中2个", "-4 12 -4 -4"),
        (f"{ZHUANZHUAN}|鸟=没中", "-2 6 -2 -2"),
        (f"{ZHUANZHUAN}|中鸟数=1 0 0 2", "-3 9 -2 -4"),
        (f"{ZHUANZHUAN}|中鸟数=张三1 赵六 2个", "-3 9 -2 -4"),
        (f"{ZHUANZHUAN}|事件=王五 点杠 赵六；张三 暗杠", "4 4 -1 -7"),
        ("玩法=红中|胡牌人=李四|方式=抢杠|放炮人=王五|牌型=抢杠胡|中鸟数=1", "0 12 -12 0"),
        (f"{CHANGSHA}|牌型=对对胡|鸟=1、5万", "-21 57 -18 -18"),
        (f"{CHANGSHA}|牌型=碰碰胡|鸟=张三", "-14 26 -6 -6"),
        (f"{CHANGSHA}|牌型=双豪华七小对", "-21 57 -18 -18"),
        (f"{CHANGSHA}|牌型=七对、豪华×2", "-21 57 -18 -18"),
        (f"{CHANGSHA}|牌型=小胡|鸟=3|规则=birds_land=seats_from_dealer", "-3 9 -4 -2"),
        ("玩法=长沙|庄家=张三|胡牌人=黄庄|事件=王五 板板胡 中李四", "-3 -4 9 -2"),
        ("玩法=王家村|胡牌人=张三|方式=自摸|牌型=一条龙", "24 -8 -8 -8"),
        ("玩法=南县麻将（长沙打法）|胡牌人=张三|方式=自摸|牌型=碰碰胡", "15 -5 -5 -5"),
    ],
)
def test_what_a_row_may_say(cells, due):
    assert finding(cells, options=VILLAGE)["due"] == due.split()


@pytest.mark.parametrize(
    ("cells", "column", "said"),
    [
        (f"{ZHUANZHUAN}|鸟=2", "鸟", "中了几个，还是鸟的点数"),
        (f"{ZHUANZHUAN}|鸟=张三|中鸟数=1", "鸟", "两处"),
        (f"{ZHUANZHUAN}|中鸟数=好多", "中鸟数", "好多"),
        (f"{ZHUANZHUAN}|中鸟数=11", "中鸟数", "10"),
        (f"{ZHUANZHUAN}|牌型=清一色", "牌型", "清一色"),
        (f"{CHANGSHA}|牌型=豪华", "牌型", "七小对"),
        (f"{CHANGSHA}|牌型=小胡|规则=big1=根", "规则", "根"),
        ("玩法=长沙|胡牌人=李四|方式=自摸|牌型=小胡", "庄家", "庄"),
        ("玩法=unknown|胡牌人=李四|方式=自摸|牌型=小胡", "玩法", "unknown"),
    ],
)
def test_what_cannot_be_read_is_named(cells, column, said):
    (error,) = finding(cells)["errors"]

    assert error["column"] == column
    assert said in error["text"]


@pytest.mark.parametrize(
    "cells", ["玩法=只记分|胡牌人=李四|方式=自摸|牌型=小胡", CHANGSHA, "玩法=转转|胡牌人=李四"]
)
def test_a_row_that_cannot_be_priced_is_only_added_up(cells):
    assert finding(f"{cells}|南家得分=9|东家得分=-9")["status"] == "unchecked"
