import io
import json
import sys
import zipfile

import pytest
import xlsxwriter
from django.core.management import call_command

from calculator.sheets.shape import tables
from rules.core.messages import Unreadable
from tests.serving import suanhu
from tests.sheets.saving import (
    FILES,
    SAMPLES,
    TYPINGS,
    as_text,
    as_xlsx,
    findings,
    right_findings,
    sample,
)

FORMS = [(file, "as it is") for file in FILES] + [
    (file, typing)
    for typing in TYPINGS
    for file in ("utf-8", "semicolons", "xlsx")
    if typing != "as it is"
]


def assert_right(found, name, numbers):
    assert [x["row"] for x in found] == numbers
    for finding, right in zip(found, right_findings(name), strict=True):
        assert set(right.pop("causes_include", ())) <= {x["code"] for x in finding["causes"]}
        assert finding == finding | right | {"row": finding["row"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", ["night", "grid"])
@pytest.mark.parametrize(("file", "typing"), FORMS)
def test_a_sample_gives_its_findings_in_every_form(name, file, typing):
    rows = TYPINGS[typing](sample(name))
    written = [number for number, row in enumerate(rows, start=1) if any(map(str.strip, row))]
    first = (typing == "a title") - 1

    assert_right(
        findings(FILES[file](rows)), name, [written[first + x["row"]] for x in right_findings(name)]
    )


def test_every_worksheet_with_a_header_is_read():
    found = findings(
        as_xlsx(sample("grid"), [["说明"], ["玩家", "输赢"], ["张三", "5"]], [], sample("night"))
    )

    assert [x["sheet"] for x in found] == ["Sheet1"] * 4 + ["Sheet4"] * 17


def test_names_that_are_merged_down_the_rows_count_in_each():
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["东家", "南家", "东家得分", "南家得分"])
        sheet.merge_range("A2:A3", "张三")
        sheet.merge_range("B2:B3", "李四")
        sheet.write_row(1, 2, [0.1 + 0.2, -0.3])
        sheet.write_row(2, 2, [2, -2])

    assert [x["status"] for x in findings(output.getvalue())] == ["unchecked"] * 2


def test_a_quote_that_is_never_closed_hides_no_other_row():
    text = '张三,李四,备注\n1,-1,"没写完\n2,-2,\n3,-3,"两\n行"\n4,-5,\n'

    assert [(x["row"], x["paid"][0]) for x in findings(text.encode())] == [
        (2, "1"),
        (3, "2"),
        (4, "3"),
        (5, "4"),
    ]


def spread(*cells):
    output = io.BytesIO()
    with xlsxwriter.Workbook(output) as book:
        sheet = book.add_worksheet()
        for cell in cells:
            sheet.write(cell, "x")
    return output.getvalue()


def zipped(name, megabytes):
    output = io.BytesIO()
    with (
        zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as book,
        book.open(name, "w") as member,
    ):
        for _ in range(megabytes):
            member.write(b" " * 2**20)
    return output.getvalue()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("content", "why"),
    [
        (lambda: b"", "empty"),
        (lambda: b" ,,\r\n\r\n", "empty"),
        (lambda: "今天的账\n都在这里".encode(), "no_header"),
        (lambda: "东家,南家,胡牌人\n张三,李四,张三".encode(), "columns_missing"),
        (lambda: b"\x89PNG\r\n\x1a\n\xff\x00\xff\xd8\x00", "not_a_sheet"),
        (lambda: as_xlsx(sample("night"))[:3000], "damaged"),
        (lambda: zipped("word/document.xml", 1), "damaged"),
        (lambda: b"\xd0\xcf\x11\xe0" + bytes(600), "damaged"),
        (lambda: b"1" * (20 * 2**20 + 1), "too_heavy"),
        (lambda: zipped("xl/worksheets/sheet1.xml", 401), "too_large"),
        (lambda: spread("A1", "ZZ100000"), "too_large"),
        (lambda: spread("A1", "GA200000"), "too_large"),
        (lambda: spread("XFD1048576"), "too_large"),
        (lambda: b"a,b\n" + b"1,-1\n" * 100_001, "too_large"),
        (lambda: b"a,b\n1,-1" + b",1" * 300, "too_large"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(content, why):
    with pytest.raises(Unreadable) as raised:
        findings(content())

    assert raised.value.message.id == f"sheet.{why}"


def test_the_limit_counts_hands_and_not_the_header_or_the_total(monkeypatch):
    monkeypatch.setattr(tables, "MOST_ROWS", 4)

    assert len(findings(as_text(sample("grid")))) == 4


@pytest.mark.slow
@pytest.mark.parametrize("name", ["night", "grid"])
def test_the_command_prints_a_line_for_each_row(name):
    done = suanhu("audit", SAMPLES / f"{name}.csv", "--json")

    assert done.returncode == 1
    assert done.stderr == b""
    assert_right(
        list(map(json.loads, done.stdout.splitlines())),
        name,
        [x["row"] for x in right_findings(name)],
    )


ONE_ROW = (
    "东家,南家,胡牌人,方式,牌型,东家得分,南家得分\n张三,李四,张三,自摸,硬清一色,6,-6\n".encode()
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "status", "text"),
    [
        ((), 1, "没写玩法"),
        (("--variant", "enshi"), 1, "张三 +10、李四 -10"),
        (("--variant", "恩施", "--options", '{"stake": 0.5}'), 0, "1 局，没查出错"),
        (("--variant", "enshi", "--options", "cap=6", "--lang", "en"), 0, "all are right"),
        (("--variant", "poker"), 2, "poker"),
        (("--options", '{"cup": 6}'), 2, "cup"),
        (("--options", '{"cap": -1}'), 2, "-1"),
        (("--options", "{"), 2, "看不懂"),
    ],
)
def test_the_commands_choices_and_exit_status(arguments, status, text):
    done = suanhu("audit", "-", *arguments, stdin=ONE_ROW)

    assert done.returncode == status
    assert text in (done.stderr if status == 2 else done.stdout).decode()


@pytest.mark.slow
def test_a_long_sheet_is_shared_among_cores_and_comes_back_in_order():
    header, *rows = sample("night")
    done = suanhu("audit", "-", "--json", stdin=as_text([header, *rows * 130]))
    found = list(map(json.loads, done.stdout.splitlines()))

    assert [x["row"] for x in found] == list(range(2, 2 + 17 * 130))
    assert [x["causes"] for x in found] == [
        x["causes"] for x in findings(as_text([header, *rows]))
    ] * 130


@pytest.mark.parametrize("on_a_terminal", [True, False])
def test_a_long_check_shows_its_progress_only_on_a_terminal(
    on_a_terminal, tmp_path, monkeypatch, capsys
):
    (file := tmp_path / "grid.csv").write_bytes(as_text([["甲", "乙"], *[["1", "-1"]] * 2000]))
    monkeypatch.setattr(sys.stderr, "isatty", lambda: on_a_terminal)
    call_command("audit", str(file), "--json")
    printed = capsys.readouterr()

    assert ("/2000" in printed.err) == on_a_terminal
    assert len(printed.out.splitlines()) == 2000
