import json
import subprocess
import sys

import pytest

from calculator.management.commands.settle import Command
from tests.catalogue import PROJECT
from tests.serving import suanhu

WON = {
    "variant": "nanxian",
    "wins": [
        {
            "seat": 0,
            "by": "discard",
            "from": 1,
            "hand": "一一一三四五六六六六七八八条",
            "tile": "7s",
        }
    ],
    "birds": [2],
}
REFUSED = {
    "variant": "nanxian",
    "wins": [{"seat": 0, "by": "discard", "from": 1, "declared": ["plain"]}],
}
TOTALS = ["16", "-16", "0", "0"]
LINE = json.dumps(WON, ensure_ascii=False)
PRETTY = json.dumps(WON, ensure_ascii=False, indent=2)


@pytest.fixture
def run(tmp_path, capsys):
    def run(content, json_lines=True, lang="zh-hans"):
        path = tmp_path / "hands.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        try:
            Command().handle(file=str(path), json=json_lines, lang=lang)
        except SystemExit as ended:
            return ended.code, capsys.readouterr()
        return 0, capsys.readouterr()

    return run


def results(output):
    outcomes = map(json.loads, output.splitlines())
    return [x.get("totals") or x["errors"][0]["code"] for x in outcomes]


@pytest.mark.slow
def test_one_line_for_each_record_in_order_and_status_1_if_any_is_refused(tmp_path):
    lines = [LINE, json.dumps(REFUSED), "not json", LINE]
    done = suanhu(
        "settle",
        "-",
        "--json",
        stdin="\n".join(lines).encode(),
        SUANHU_DATA_DIR=str(tmp_path / "data"),
    )

    assert results(done.stdout.decode()) == [TOTALS, "not_allowed", "malformed", TOTALS]
    assert done.returncode == 1
    assert done.stderr == b""
    assert not (tmp_path / "data").exists()


@pytest.mark.slow
def test_manage_py_has_the_same_command():
    command = [sys.executable, PROJECT / "manage.py", "settle", "-", "--json"]
    done = subprocess.run(command, input=LINE.encode(), capture_output=True)

    assert done.returncode == 0
    assert results(done.stdout.decode()) == [TOTALS]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("text", "count"),
    [(PRETTY, 1), (f"\n{LINE}  \n\n {LINE}\n", 2)],
    ids=["one", "lines"],
)
def test_a_file_as_people_save_it(run, text, count, newline, encoding):
    status, printed = run(text.replace("\n", newline).encode(encoding))

    assert status == 0
    assert results(printed.out) == [TOTALS] * count


@pytest.mark.parametrize(
    "broken",
    [LINE[:-1], LINE[:30], LINE + ",", "[]", "null"],
    ids=range(5),
)
def test_a_broken_record_is_one_refusal_and_hides_no_other(run, broken):
    status, printed = run("\n".join([LINE, broken, f"  {LINE}"]))

    assert status == 1
    assert results(printed.out) == [TOTALS, "malformed", TOTALS]


def test_a_line_cut_short_is_named_by_its_own_number(run):
    _, printed = run("\n".join([LINE, LINE[:-1], LINE]), json_lines=False)

    assert "第 2 行第" in printed.out


def test_the_readable_settlement(run):
    _, printed = run(f"{LINE}\n{json.dumps(REFUSED)}", json_lines=False, lang="en")

    assert printed.out.splitlines() == [
        "Line 1 · Nanxian mahjong",
        "East: Flush (Discard from South)",
        "  111s 345s 678s 678s 66s",
        "East +16  South -16  West 0  North 0",
        "Who pays whom",
        "  South pays East 16",
        "Step by step",
        "  South pays East 16 · Flush",
        "    [N7] Flush = 8",
        "    [N10] Bird 2, on South ×2 = 16",
        "Other readings",
        "  [N7] Concealed is an extra, on any hand but seven pairs"
        " → East +18  South -18  West 0  North 0",
        "",
        "Line 2 · Cannot be settled",
        "  East may not win: Plain needs a self-draw. [not_allowed N8 wins.0.by]",
    ]


@pytest.mark.parametrize(
    ("content", "reason"), [(b" \n", "一局牌也没有"), (b"\xff\x00\xff", "不是文本")]
)
def test_a_file_with_nothing_to_read(run, content, reason):
    status, printed = run(content)

    assert status == 2
    assert printed.out == ""
    assert reason in printed.err


@pytest.mark.slow
def test_a_missing_file(tmp_path):
    done = suanhu("settle", tmp_path / "lost.json")

    assert done.returncode == 2
    assert done.stderr.decode().endswith("lost.json：没有这个文件。\n")


def test_a_typo_in_a_record_of_many_lines_is_one_refusal_that_names_its_line(run):
    _, printed = run(PRETTY.replace('"discard",', '"discard"'))

    assert results(printed.out) == ["malformed"]
    assert "第 7 行" in printed.out
