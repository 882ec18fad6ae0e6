"""What each cell may say. Figures are worked from the rulebooks."""

import random
from io import BytesIO
from itertools import count, islice

import pytest

import rules
from calculator.sheets.checking.rows import Choices, check
from calculator.sheets.files.reading import read_file
from calculator.sheets.shape.roles import Roles
from calculator.sheets.shape.tables import find_shape
from calculator.sheets.writing import excel
from calculator.sheets.writing.rows import hand_row
from rules.games import GAMES
from tests.rules.dealing import deal, deal_with_customs
from tests.rules.worked import SETTLED, result
from tests.sheets.saving import as_text, findings

SEATED = {"东家": "张三", "南家": "李四", "西家": "王五", "北家": "赵六"}


def finding(cells, **choices):
    """`cells` is like `玩法=南县|胡牌人=张三`."""
    row = (
        SEATED
        | {f"{seat}得分": "" for seat in SEATED}
        | dict(x.split("=", 1) for x in cells.split("|"))
    )
    (found,) = findings(as_text([row.keys(), row.values()]), **choices)
    return found


NANXIAN, ENSHI, PENGHU = (
    f"玩法={x}|胡牌人=张三|方式=自摸" for x in ("南县麻将", "一痞二赖", "湖南碰胡")
)
FED_AND_NOT = "事件=张三 碰 5x 李四；张三 坎 6x"


@pytest.mark.parametrize(
    ("cells", "due"),
    [
        (f"{NANXIAN}|牌型=碰碰胡+清一色|胡牌人=南", "-10 30 -10 -10"),
        (f"{NANXIAN}|牌型=flush + Seven pairs|方式=抓炮|点炮人=西家", "16 0 -16 0"),
        (f"{NANXIAN}|牌型=清一色豪华七对|方式=|放炮人=王五|底分=0.5", "16 0 -16 0"),
        (f"{NANXIAN}|牌型=碰碰胡|方式=自摸+杠上开花 海底|事件=张三暗杠五万", "36 -12 -12 -12"),
        (f"{NANXIAN}|牌型=清一色|鸟=6条、赵六", "40 -16 -8 -16"),
        (f"{NANXIAN}|牌型=清一色|鸟=2,3|连庄=2|痞子=1m", "40 -16 -16 -8"),
        (f"{NANXIAN}|牌型=平胡|事件=李四 直杠（王五打的），赵六 直杠 张三 7筒", "4 0 -4 0"),
        (f"{NANXIAN}|牌型=平胡|手牌=111万 333777筒 4455条|胡张=五条", "15 -5 -5 -5"),
        (f"{NANXIAN}|牌型=清一色|南家=|胡牌人=北|鸟=2", "-16 -8 24"),
        (f"{NANXIAN}|牌型=清一色|北家=－|鸟=2 万", "24 -16 -8"),
        (f"{ENSHI}|牌型=软小胡|西家=无|事件=李四 痞子杠x2", "15 -12 -3"),
        (f"{PENGHU}|方式=地胡|放炮人=赵六", "24 0 0 -24"),
        (f"{PENGHU}|胡牌人=流局|事件=张三 提 伍；张三 坎 伍", "30 -10 -10 -10"),
        (f"{NANXIAN}|胡牌人=黄庄|方式=|事件=李四 补杠", "-2 6 -2 -2"),
        (f'{NANXIAN}|牌型=平胡|规则={{"values": {{"plain": 3}}}}|倍数=×2', "18 -6 -6 -6"),
        (f"{ENSHI}|牌型=硬 清一色、碰碰胡|底分=0.5|倍数=2", "72 -24 -24 -24"),
        (f"{ENSHI}|牌型=小胡（软）|事件=李四 痞子杠×2", "18 -12 -3 -3"),
        (f"{ENSHI}|牌型=软2癞清一色|规则=cap=5", "15 -5 -5 -5"),
        (f"{ENSHI}|牌型=硬屁胡|方式=杠上炮|放炮人=李四|事件=李四 直杠 张三", "24 -16 -4 -4"),
        (f"{PENGHU}|牌型=胡|庄家=东|连庄=是", "24 -8 -8 -8"),
        (f"{PENGHU}|牌型=天胡|方式=起手|胡牌人=王五", "-10 -10 30 -10"),
        (f"{PENGHU}|牌型=胡|方式=点炮 地胡|放炮人=赵六", "24 0 0 -24"),
        (f"{PENGHU}|胡牌人=流局|{FED_AND_NOT}；张三 跑 五", "21 -17 -2 -2"),
        (f"{PENGHU}|胡牌人=流局|{FED_AND_NOT}；张三 跑 #2", "21 -9 -6 -6"),
        (f"{PENGHU}|胡牌人=流局|{FED_AND_NOT}；张三 跑；张三 提", "45 -25 -10 -10"),
        (f"{PENGHU}|胡牌人=流局|事件=张三 偎；张三 碰；张三 跑", "21 -7 -7 -7"),
        (f"{PENGHU}|牌型=跑胡|方式=点炮|放炮人=王五|{FED_AND_NOT}", "33 -5 -26 -2"),
    ],
)
def test_a_row_is_read_as_staff_write_it(cells, due):
    found = finding(cells)

    assert found["due"] == due.split(), found.get("errors")


@pytest.mark.parametrize(
    ("cells", "column", "text"),
    [
        (f"{ENSHI}|牌型=清一色", "牌型", "软胡还是硬胡"),
        (f"{ENSHI}|牌型=硬小胡|底分=3", "底分", "3"),
        (f"{ENSHI}|手牌=123m456789p7899s|胡张=6s", "痞子", "痞子"),
        (f"{ENSHI}|牌型=硬小胡|方式=自摸 海底", "方式", "海底"),
        (f"{NANXIAN}|牌型=十三幺", "牌型", "十三幺"),
        (f"{NANXIAN}|牌型=平胡+七小对", "牌型", "合不成"),
        (f"{NANXIAN}|牌型=平胡|玩法=武汉", "玩法", "武汉"),
        (f"{NANXIAN}|牌型=平胡|方式=", "方式", "怎么胡"),
        (f"{NANXIAN}|牌型=清一色|方式=点炮", "放炮人", "谁打的"),
        (f"{NANXIAN}|牌型=清一色|放炮人=李四", "放炮人", "没有放炮的人"),
        (f"{NANXIAN}|牌型=平胡|南家=张三", "胡牌人", "两个"),
        (f"{NANXIAN}|牌型=平胡|南家=|南家得分=2", "南家", "没写名字"),
        (f"{NANXIAN}|牌型=平胡|西家得分=两块", "西家得分", "两块"),
        (f"{NANXIAN}|牌型=平胡|鸟=孙七", "鸟", "孙七"),
        (f"{NANXIAN}|牌型=平胡|事件=孙七 暗杠", "事件", "孙七"),
        (f"{NANXIAN}|牌型=平胡|事件=张三 吃", "事件", "暗杠"),
        (f"{NANXIAN}|牌型=平胡|事件=张三 直杠", "事件", "直杠"),
        (f"{NANXIAN}|牌型=平胡|事件=张三 直杠 孙七", "事件", "孙七"),
        (f"{NANXIAN}|牌型=平胡|事件=张三 明杠 李四", "事件", "直杠"),
        (f"{NANXIAN}|牌型=平胡|底分=2|倍数=3", "底分", "不一样"),
        (f"{NANXIAN}|牌型=平胡|规则=cap=5", "规则", "cap"),
        (f"{NANXIAN}|手牌=123m456789p7899s", "胡张", "哪一张"),
        (f"{NANXIAN}|牌型=平胡|赢家=李四", "胡牌人", "两个"),
        (f"{PENGHU}|牌型=胡|连庄=1", "庄家", "谁是庄家"),
        (f"{PENGHU}|胡牌人=流局|{FED_AND_NOT}；张三 跑", "事件", "哪一组"),
        (f"{PENGHU}|胡牌人=流局|事件=张三 跑", "事件", "没写它接的"),
    ],
)
def test_what_is_unreadable_or_ambiguous_names_the_row_the_column_and_the_cause(
    cells, column, text
):
    found = finding(cells)

    assert found["status"] == "unreadable"
    assert found["due"] is None
    assert found["errors"][0]["column"] == column
    assert found["errors"][0]["text"].startswith(f"第 2 行“{column}”")
    assert text in found["errors"][0]["text"]


def test_a_rows_rules_are_over_the_files_unless_they_are_whole():
    club = {"options": {"enshi": {"hard_twice": True, "stake": 5}}}

    assert finding(f"{ENSHI}|牌型=硬小胡|底分=1", **club)["due"][1] == "-12"
    assert finding(f"{ENSHI}|牌型=硬小胡|规则=cap=70", **club)["due"][1] == "-70"
    assert finding(f"{ENSHI}|牌型=硬小胡|规则=v=1&cap=70", **club)["due"][1] == "-6"


def grid(text, **choices):
    found = findings(text.replace(" ", "\n").encode(), **choices)
    return [f"{x['row']} {x['status']} {' '.join(x['paid'] or ())}" for x in found]


def test_a_total_shows_only_if_it_is_wrong():
    assert grid("局数,甲,乙 1,5,-5 小计,5,-5 2,1,-1 3,, 小计,1,-1 合计,7,-7")[2:] == [
        "7 wrong 7 -7"
    ]
    assert grid("局数,甲,乙 1,五,-5 2,1,-1 合计,6,-6") == ["2 unreadable ", "3 unchecked 1 -1"]


def test_running_totals():
    text = "甲,乙,丙 100,100,100 106,97,97 104,,99 114,92,95 110,100,90"

    assert grid(text, running_totals=True) == [
        "2 unchecked 0 0 0",
        "3 unchecked 6 -3 -3",
        "4 unchecked -2 0 2",
        "5 wrong 10 -5 -4",
        "6 unchecked -4 8 -5",
    ]


def test_a_grid_may_have_many_players_and_several_tables():
    text = "日期,甲,乙,丙,丁,戊,备注 12/24,1,,,,-1,好 ,,, 2号桌 ,东,南 1,2,-2"

    assert grid(text) == ["2 unchecked 1 -1", "6 unchecked 2 -2"]


CASTS = [
    ["张三", "李四", "王五", "赵六"],
    ["=1+1", "A b", "ab", "<r>x</r>"],
    ["南家", "东", "6", "流局"],
    ["老张", "老张暗", "五万", "合计"],
    ["甲、乙", "丙；丁", "-", "小五"],
    ["小王", "小王2", "阿飘", "不飘"],
    ["1", "2", "飘 1", "阿"],
    ["Ann", "东哥", "碰", "打的"],
]


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_hands_written_to_a_sheet_read_back_with_the_same_settlements(variant):
    rng = random.Random(6)
    hands = (rng.choice([deal, deal, deal_with_customs])(rng, variant) for _ in count())
    dealt = (data for data in hands if isinstance(result(data), list))
    worked = [case["record"] for case in SETTLED if case["record"]["variant"] == variant]
    examples = [{"variant": variant, **x.record} for x in GAMES[variant].examples]
    worked += [x for x in examples if isinstance(result(x), list)]
    worked = [x for x in worked if rules.parse(x).options.prices_a_win]  # or only figures are read
    records = list(map(rules.parse, [*islice(dealt, 400), *worked]))
    rows = [hand_row(x, rules.settle(x), rng.choice(CASTS)[: x.seats]) for x in records]
    with excel.workbook(output := BytesIO()) as book:
        excel.add_hands(book, rows)
    others = Choices(
        options={
            id: {"multiplier": 7, "values": dict.fromkeys(x.prices, 1)} for id, x in GAMES.items()
        }
    )

    found = check(find_shape(read_file(output.getvalue()), Roles()), others)

    for record, row, finding in zip(records, rows, found, strict=True):
        assert finding.status == "ok", (row, finding.errors)
        assert rules.settle(rules.parse(finding.record)) == rules.settle(record), row


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("局数,甲,乙 1,6?,-6? 2,4,-4", "2:unreadable 3:unchecked"),
        (
            "局数,甲,乙,丙 1,6,-3,-3 2,,, 3,4?,-2(鸟),-2 4,4,-2,-2",
            "2:unchecked 4:unreadable 5:unchecked",
        ),
        ("局数,甲,乙 1,6,-6  2,赢,输 3,4,-4", "2:unchecked 4:unreadable 5:unchecked"),
        ("甲,乙,丙 6,-3,-3 5? 第二圈", "2:unchecked 3:unreadable"),
        ("局数,甲,乙 1,6,-6 本页合计,6,-6 今日合计：,7,-7", "2:unchecked 4:wrong"),
        ("局数,甲,乙 1,6,-6 合计 ,6,-6", "2:unchecked"),
        ("局数,甲,乙 ,-,- 1,6,-6 2,-,-", "3:unchecked 4:unchecked"),
        ("局数,甲,乙 ,（分）,分 1,6,-6", "3:unchecked"),
        ("东家,南家,东家得分,南家得分 ,,分,分 甲,乙,2,-2", "3:unchecked"),
        ("局数,甲,乙,丙 1,6,-3,-3 ,甲,乙,丁 2,1,1,-2 合计,1,1,-2", "2:unchecked 4:unchecked"),
        ("局数,东家,得分,南家,得分 1,甲,2,乙,-2 合计,甲,2,乙,-2", "2:unchecked"),
    ],
)
def test_no_row_vanishes_and_no_total_is_taken_for_a_hand(text, rows):
    assert [":".join(row.split()[:2]) for row in grid(text)] == rows.split()


def test_a_bird_that_missed_is_no_bird():
    found = finding("玩法=南县|胡牌人=张三|方式=自摸|牌型=平胡|鸟=没中")

    assert found["due"] == ["6", "-2", "-2", "-2"]


@pytest.mark.parametrize(("lost", "status"), [(-9, "unchecked"), (-8, "wrong")])
def test_a_winner_with_no_hand_is_only_added_up(lost, status):
    assert finding(f"胡牌人=张三|方式=自摸|东家得分=9|南家得分={lost}")["status"] == status


@pytest.mark.parametrize(("won", "status"), [(6, "ok"), (5, "ok"), (4, "wrong")])
def test_the_houses_fee_may_come_out_of_a_win(won, status):
    paid = f"东家得分={won}|南家得分=-2|西家得分=-2|北家得分=-2|台费=1"

    assert finding(f"玩法=南县|胡牌人=张三|方式=自摸|牌型=平胡|{paid}")["status"] == status
