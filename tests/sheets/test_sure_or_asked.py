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


@pytest.mark.parametrize("case", cases("kept", "summaries.jsonl"))
def test_a_kept_file_is_sure_however_it_is_saved(case):
    path = SAMPLES / "kept" / case["file"]
    assert summary(path.read_bytes())["faulty_rows"] == case["faulty_rows"]

    for name, content in savings(path):
        found = summary(content)
        read = (found["hands"], len(found["faulty_rows"]), found["totals"], found["ambiguous"])
        assert read == (case["hands"], len(case["faulty_rows"]), case["totals"], False), name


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
        assert (status, answered["ambiguous"], answered["totals"]) == (0, False, answer["totals"])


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
