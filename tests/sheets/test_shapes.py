"""Grids as people keep them: the figures decide, and a guess is never given as certain."""

import os
from random import Random

import pytest

from tests.sheets.evenings import SHAPES, random_evening
from tests.sheets.saving import as_text, summary

SEEDS = range(int(os.environ.get("SUANHU_EVENINGS", "25")))


def read(text, **roles):
    return summary(text.replace(" | ", "\n").encode(), **roles)


def brief(found):
    totals = " ".join(f"{name}{int(total):+}" for name, total in found["totals"].items())
    return f"{found['hands']} {found['faulty_rows']} {totals}" + " ?" * found["ambiguous"]


@pytest.mark.parametrize("shape", SHAPES)
def test_any_evening_in_any_shape_gives_its_totals_and_just_its_slip(shape):
    for seed in SEEDS:
        evening = random_evening(Random(seed))
        rows, slip = shape(evening)

        found = summary(as_text(rows))

        totals = dict(zip(evening.names, map(str, evening.totals), strict=True))
        expected = (len(evening.hands), [slip], totals)
        assert (found["hands"], found["faulty_rows"], found["totals"]) == expected, seed


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        # A sum that has its own number is a hand.
        ("局,甲,乙 | 1,6,-6 | 2,6,-6 | 3,12,-12", "3 [] 甲+24 乙-24"),
        ("局,甲,乙 | 1,6,-6 | 2,4,-4 | 今晚,10,-10", "2 [] 甲+10 乙-10"),
        ("局,甲,乙 | 1,6,-6 | 2,4,-4 | 合计,11,-11", "2 [4] 甲+10 乙-10"),
        # Where nothing marks the last row, both readings are named.
        ("甲,乙,丙 | 6,-3,-3 | -2,4,-2 | 5,-9,4 | 1,1,-2 | 10,-7,-3", "4 [] 甲+10 乙-7 丙-3 ?"),
        (
            "局,甲,乙,666,888 | 1,6,-6,0,0 | 2,0,0,5,-9 | 3,-2,2,4,-4 | 合计,,,1,1",
            "3 [3, 5] 甲+4 乙-4 666+9 888-13",
        ),
        (
            "姓名,输赢 | Tië Vîmü-Goçnîbö,8 | 李四,4 | 王五,-12",
            "1 [] Tië Vîmü-Goçnîbö+8 李四+4 王五-12",
        ),
        ("甲,乙,丙,茶 | 6,-3,-3,5 | -2,4,-2,5 | 5,-9,4,5 | 9,-8,-1,15", "3 [] 甲+9 乙-8 丙-1"),
        ("甲,乙,丙,茶 | 6,-3,-3,5 | -2,4,-2,5 | 5,-9,4,5 | 9,-8,-1,5", "3 [] 甲+9 乙-8 丙-1 ?"),
        ("番,甲,乙 | 1,6,-6 | 1,6,-6 | 2,12,-12", "3 [] 甲+24 乙-24"),
        ("局,甲,乙,丙 | 1,6,-3,-3 | 2,-5,9,-4 | 合计,1,6,-7 | ,5,30,-35", "2 [] 甲+1 乙+6 丙-7"),
        ("局,甲,乙,丙 | 1,6,-3,-3 | 2,-5,9,-4 | 合计,1,6,-7 | ,2,0,-2", "3 [] 甲+3 乙+6 丙-9 ?"),
        (
            "甲,乙,丙 | 6,-3,-3 | 0,2,-2 | 1,0,-1 | 7,-1,-6 | 2,-2,0 | 0,5,-5 | -4,2,2 | -2,5,-3",
            "6 [] 甲+5 乙+4 丙-9 ?",
        ),
        # The sum so far goes under each hand, and the last is wrong.
        (
            "局,甲,乙,丙 | 1,6,-3,-3 | 2,0,2,-2 | ,6,-1,-5 | 3,1,0,-1 | ,7,-1,-6"
            " | 4,2,-2,0 | ,8,-2,-6",
            "4 [8] 甲+9 乙-3 丙-6",
        ),
        # The names are not in the headings.
        (",甲,,乙, | 局,胡,杠,胡,杠 | 1,6,2,-6,-2 | 2,-5,1,5,-1", "2 [] 甲+4 乙-4"),
        (
            "局,甲,乙 | ,东,南 | 1,6,-6 | 2,-5,5 |  | 局,丙,甲 | ,东,南 | 1,2,-2",
            "3 [] 甲-1 乙-1 丙+2",
        ),
        (",甲,,乙, | 局,胡,杠,胡,杠 | 1,6,2,-6,-2 | 2,-5,1,5,-2", "2 [] 甲+1 乙-1 ?"),
        ("老友会,,周五 | 东,南,西 | 6,-3,-3", "1 [] 东+6 南-3 西-3"),
        ("人,分,人,分,人,分 | 甲,6,乙,-3,丙,-3 | 乙,5,甲,-5,,", "2 [] 甲+1 乙+2 丙-3"),
        ("1st,2nd,1st pts,2nd pts | Al,Bo,6,-6 | Cy,Al,5,-5", "2 [] Al+1 Bo-6 Cy+5"),
        ("甲分,位,乙分,位 | 6,东,-6,南 | -5,南,5,东", "2 [] 甲分+1 乙分-1"),
        ("甲分,评,乙分,评 | 6,赢,-6,输 | -5,输,5,赢 | 2,赢,-2,输", "3 [] 甲分+3 乙分-3"),
        ("左,上,右,下 | 甲,6,乙,-6 | 丙,5,甲,-5", "2 [] 上+11 下-11 ?"),
        ("局,甲,乙,甲 | 1,6,-3,-3 | 2,-5,9,-4", "2 [] 甲-6 乙+6 ?"),
        # A second table straight under the first.
        ("甲,乙 | 6,-6 | 2,-2 | 丙,丁 | 5,-5 | -1,1", "4 [] 甲+8 乙-8 丙+4 丁-4"),
        ("甲,乙,丙 | 6,-6,0 | 2,0,-2 | 丙,甲,丁 | 5,-5,0 | -1,0,1", "4 [] 甲+3 乙-6 丙+2 丁+1"),
        ("桌,甲,乙 | 1,6,-6 | 1,2,-2 | 2,丙,丁 | 2,5,-5", "3 [] 甲+8 乙-8 丙+5 丁-5"),
        ("局,甲,乙,丙 | 1,6,-6,0 | 2,#REF!,#REF!,#REF! | 3,2,0,-2", "3 [3] 甲+8 乙-6 丙-2"),
        ("甲,乙,丙 | 6,-6,0 | #REF!,#REF!,#REF! | 2,0,-2", "3 [3] 甲+8 乙-6 丙-2"),
        ('甲,乙,备注 | 6,-6,好 | 1,-1," | -2,2, | 4,-4,"', "4 [] 甲+9 乙-9"),
        ("昵称,进,出,净 | 甲,50,80,30 | 乙,50,25,-25 | 丙,50,45,-5", "1 [] 甲+30 乙-25 丙-5"),
        ("东家,南家,东家得分,南家得分 | Al Bo,AlBo,3,-3", "1 [] Al Bo+3 AlBo-3"),
        ("东家,南家,东家得分,南家得分 | Al Bo,丙,3,-3 | AlBo,丙,1,-1", "2 [] Al Bo+4 丙-4"),
    ],
)
def test_a_sheet_gives_what_its_keeper_meant(text, expected):
    assert brief(read(text)) == expected


def test_what_was_assumed_is_said_and_can_be_overruled():
    text = "台费,甲,乙,丙 | 5,0,0,0 | 5,4,-2,-2 | 5,8,-4,-4 | 5,6,0,-6"

    assert "台费" in " ".join(read(text)["assumed"])
    assert brief(read(text)) == "3 [] 甲+6 乙+0 丙-6"
    assert brief(read(text, running_totals=False)) == "4 [] 甲+18 乙-6 丙-12"
    assert list(read(text, players=("甲", "台费"))["totals"]) == ["台费", "甲"]


def test_a_tap_says_whether_a_column_of_words_has_the_names():
    unsure = "左,上,右,下 | 甲,6,乙,-6 | 丙,5,甲,-5"
    likely = "人,分1,人,分2 | 甲,6,乙,-6 | 丙,5,甲,-5"

    assert brief(read(unsure, tapped={"column:0:1:0": "name"})) == "2 [] 甲+1 乙-6 丙+5"
    assert brief(read(unsure, tapped={"column:0:1:0": "skip"})) == "2 [] 上+11 下-11"
    assert brief(read(likely, tapped={"column:0:1:2": "skip"})) == "2 [] 分1+11 分2-11"


def test_players_can_be_chosen_by_the_names_above_their_headings():
    text = "甲,,乙,,丙, | 胡,杠,胡,杠,胡,杠 | 6,2,-3,-1,-3,-1 | -5,0,9,4,-4,-4"

    assert read(text, players=("甲", "乙"))["totals"] == {"甲": "3", "乙": "9"}
