"""A sheet is read surely, or one question is asked that has the right totals among its answers."""

import csv
import io
import json
import os
import re
from random import Random

import pytest

from rules.core.messages import Unreadable
from tests.sheets.evenings import NOT_PLAYERS, SHAPES, random_evening, with_more_columns
from tests.sheets.saving import FILES, NUMBER, SAMPLES, WIDE, as_text, audited, summary

SEEDS = range(int(os.environ.get("SUANHU_EVENINGS", "25")))


def cases(folder, listing):
    lines = (SAMPLES / folder / listing).read_text("utf-8").splitlines()
    return [pytest.param(x, id=x["file"]) for x in map(json.loads, lines)]


def each_figure(change):
    """Under the header, as a name may be digits too."""
    return lambda rows: [
        rows[0],
        *([change(x) if NUMBER.fullmatch(x) else x for x in row] for row in rows[1:]),
    ]


TYPINGS = {
    "a title": lambda rows: [["老友棋牌室 2026年3月"], [], *rows],
    "a title in cells": lambda rows: [["周五局", "", "3号桌"], *rows],
    "empty rows": lambda rows: [x for row in rows for x in (row, [])],
    "a margin": lambda rows: [["", *row] for row in rows],
    "plus and minus": each_figure(lambda x: x.replace("-", "−") if "-" in x else f"+{x}"),
    "6.0": each_figure(lambda x: f"{x}.0"),
    "6,0": each_figure(lambda x: f"{x},0"),
    "6分": each_figure(lambda x: f"{x}分"),
    "brackets": each_figure(lambda x: f"({x[1:]})" if "-" in x else x),
    "full width": each_figure(lambda x: x.translate(WIDE)),
}


def savings(path):
    rows = list(csv.reader(io.StringIO(path.read_text("utf-8"))))
    yield from ((name, save(rows)) for name, save in FILES.items())
    for name, typing in TYPINGS.items():
        yield from ((name, FILES[file](typing(rows))) for file in ("utf-8", "semicolons"))


def offered(found):
    return [answer["totals"] for answer in found["answers"]] if found["ambiguous"] else []


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("kept", "summaries.jsonl"))
def test_a_kept_file_is_sure_however_it_is_saved(case):
    path = SAMPLES / "kept" / case["file"]
    assert summary(path.read_bytes())["faulty_rows"] == case["faulty_rows"]

    for name, content in savings(path):
        found = summary(content)
        read = (found["hands"], len(found["faulty_rows"]), found["totals"], found["ambiguous"])
        assert read == (case["hands"], len(case["faulty_rows"]), case["totals"], False), name


@pytest.mark.slow
@pytest.mark.parametrize("case", cases("asked", "expected.jsonl"))
def test_an_asked_file_gives_its_totals_however_it_is_saved(case):
    for name, content in savings(SAMPLES / "asked" / case["file"]):
        found = summary(content)

        assert case["totals"] in (offered(found) or [found["totals"]]), name
        assert case["may_ask"] or not found["ambiguous"], name
        assert found["ambiguous"] or not found["faulty_rows"], name


@pytest.mark.parametrize("case", cases("asked", "expected.jsonl"))
def test_the_flags_that_are_named_give_each_answers_totals(case, capsys):
    path = SAMPLES / "asked" / case["file"]
    status, found = audited(capsys, path, "--summary")
    given = [{"flags": case["answer"], "totals": case["totals"]}] if "answer" in case else []

    assert status == found["ambiguous"]
    for answer in found.get("answers", []) + given:
        status, answered = audited(capsys, path, "--summary", *answer["flags"])
        assert status == 0
        assert answered["ambiguous"] is False
        assert answered["totals"] == answer["totals"]


@pytest.mark.slow
@pytest.mark.parametrize("shape", SHAPES)
def test_any_evening_in_any_shape_gives_its_totals_and_just_its_slip(shape):
    asked = 0
    for seed in SEEDS:
        evening = random_evening(Random(seed))
        rows, slip = shape(evening)

        found = summary(as_text(rows))
        if found["ambiguous"]:
            asked += 1
            found = summary(as_text(rows), [offered(found).index(evening.by_name) + 1])

        expected = (len(evening.hands), [slip], evening.by_name)
        assert (found["hands"], found["faulty_rows"], found["totals"]) == expected, seed
    assert asked <= len(SEEDS) / 5


@pytest.mark.slow
@pytest.mark.parametrize("first", NOT_PLAYERS)
def test_columns_that_are_not_players_never_change_the_totals_in_silence(first):
    for seed in SEEDS:
        rng = Random(f"{first.__name__} {seed}")
        evening = random_evening(rng)
        kinds = dict.fromkeys([first, *rng.sample(NOT_PLAYERS, rng.randrange(3))])
        rows = with_more_columns(evening, kinds)

        found = summary(as_text(rows))

        assert evening.by_name in (offered(found) or [found["totals"]]), as_text(rows).decode()


def test_nothing_is_called_wrong_or_right_until_it_is_answered(capsys, tmp_path):
    (path := tmp_path / "a.csv").write_text("甲,乙,丙\n6,-3,-3\n-2,4,-2\n5,-9,3\n1,1,-2\n10,-7,-4")

    status, text = audited(capsys, path)

    assert status == 1
    assert re.search(r"甲 \+10、乙 -7、丙 -4 · --answer 1\n.*甲 \+20.*--answer 2\n$", text)
    assert not re.search("算错|没查出错|该补", text)


def test_a_few_rows_that_add_up_either_way_are_asked_about():
    found = summary("甲,乙,丙,丁\n3,3,-3,-3\n-2,8,2,-8\n0,6,0,-6\n7,-1,7,-13".encode())

    assert sorted(list(totals.values()) for totals in offered(found)) == [
        ["7", "-1", "7", "-13"],
        ["8", "16", "6", "-30"],
    ]


def test_where_nothing_adds_up_no_row_is_called_wrong(capsys, tmp_path):
    (path := tmp_path / "a.csv").write_text("温度,湿度,风\n21,60,3\n-2,71,5\n18,55,2")

    assert audited(capsys, path, "--summary") == (2, "")
    assert audited(capsys, path, "--summary", "--players", "温度,风")[1]["faulty_rows"] == [2, 3, 4]
    with pytest.raises(Unreadable):
        summary(path.read_bytes(), [2])


TWO_DAYS = "10月3日\n甲+120 乙-50 丙-100 丁+30\n10月4日\n甲-40 乙+60 丙+20 丁-40\n"
HANDS = "1,12,-4,-4,-4\n2,-6,10,-2,-2\n3,0,-9,9,0\n4,-5,-5,-5,15\n5,7,0,-7,0\n6,-2,-2,6,-2\n"
GRID = f"局,甲,乙,丙,丁\n{HANDS}"
SO_FAR = "12,-4,-4,-4 24,-8,-8,-8 30,-8,-14,-8 28,-2,-16,-10 34,-4,-18,-12"
AFRESH = "-2,6,-2,-2 -6,18,-6,-6 -6,24,-12,-6 -8,22,-14,0 -10,28,-16,-2"
CARRIED_ON = "32,2,-20,-14 28,14,-24,-18 28,20,-30,-18 26,18,-32,-12 24,24,-34,-14"


def by_day(*days):
    rows = (f"10/{day},{row}\n" for day, each in enumerate(days, start=3) for row in each.split())
    return "日期,甲,乙,丙,丁\n" + "".join(rows)


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (TWO_DAYS + "\n合计\n甲+80 乙+10 丙-80 丁-10", "80 10 -80 -10"),
        (TWO_DAYS + "本周合计：丁-10 甲+80 乙+10 丙-80", "80 10 -80 -10"),
        ("今晚合计\n甲+80 乙+10 丙-80 丁-10", "80 10 -80 -10"),
        ("甲 +120\n乙 -50（已转）\n丙 -100（欠40）\n丁 +30", "120 -50 -100 30"),
        ("甲+120、乙-50、丙-100、丁+30\n今日台费共80，烟2包50", "120 -50 -100 30"),
        ("赢：甲120 丁30\n输：乙50 丙100", "120 -50 -100 30"),
        ("- 甲: won 120\n- 乙: lost 50\n- 丙 down 100\n- 丁 up 30", "120 -50 -100 30"),
        ("姓名,输/赢,金额\n甲,赢,120\n乙,输,50\n丙,输,100\n丁,赢,30", "120 -50 -100 30"),
        (GRID + "合计,6,-10,-3,7\n台费,-10,-10,-10,-10\n实收,-4,-20,-13,-3", "6 -10 -3 7"),
        (GRID + "\n排名,姓名,总分\n1,丁,7\n2,甲,6\n3,丙,-3\n4,乙,-10", "6 -10 -3 7"),
        (GRID.replace(",", "、"), "6 -10 -3 7"),
        (
            "10月3日,,,,10月4日\n甲,乙,丙,丁,甲,乙,丙,丁\n"
            "12,-4,-4,-4,-5,-5,-5,15\n-6,10,-2,-2,7,0,-7,0\n0,-9,9,0,-2,-2,6,-2",
            "6 -10 -3 7",
        ),
        (by_day(SO_FAR, AFRESH) + "合计,24,24,-34,-14", "24 24 -34 -14"),
        (by_day(SO_FAR, CARRIED_ON), "24 24 -34 -14"),
    ],
)
def test_what_stands_beside_the_results_is_not_counted_among_them(text, totals):
    found = summary(text.encode())

    assert found["totals"] == dict(zip("甲乙丙丁", totals.split(), strict=True))
    assert found["ambiguous"] is False
    assert found["faulty_rows"] == []


@pytest.mark.parametrize(
    ("text", "totals"),
    [
        (TWO_DAYS + "\n甲+80 乙+10 丙-80 丁-10", "80 10 -80 -10"),
        (GRID + "总分,6,-10,-3,7\n折钱(×5),30,-50,-15,35", "6 -10 -3 7"),
    ],
)
def test_a_row_that_may_be_the_total_or_its_money_is_asked_about(text, totals):
    expected = dict(zip("甲乙丙丁", totals.split(), strict=True))

    assert offered(summary(text.encode()))[0] == summary(text.encode(), [1])["totals"] == expected
    assert summary(text.encode(), [2])["totals"] != expected


@pytest.mark.parametrize(
    ("text", "row"),
    [(TWO_DAYS + "合计 甲+70 乙+20 丙-80 丁-10", 5), (GRID.replace("4,-5", "换人,,,戊\n4,-5"), 5)],
)
def test_a_wrong_total_and_a_remark_among_the_figures_are_pointed_out(text, row):
    found = summary(text.encode())

    assert found["faulty_rows"] == [row]
    assert list(found["totals"]) == list("甲乙丙丁")


def test_a_notes_fee_and_remarks_are_named():
    assumed = summary("甲 +100\n乙 -50 欠40\n丙 -70\n台费 20".encode())["assumed"]

    assert "台费 20" in assumed[1]
    assert "欠 40" in assumed[2]


@pytest.mark.parametrize("place", [1, 4])
@pytest.mark.parametrize("label", ["12月", "前3局", "12.29"])
def test_a_sum_whose_label_has_digits_is_asked_about(label, place):
    lines = ["局,甲,乙,丙,丁", "1,10,-4,-6,0", "2,-2,8,-3,-3", "3,5,7,-8,-4"]
    lines.insert(place, f"{label},13,11,-17,-7")

    found = summary("\n".join(lines).encode())

    assert {"甲": "13", "乙": "11", "丙": "-17", "丁": "-7"} in offered(found)
