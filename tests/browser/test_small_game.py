"""A game that shared code has never heard of. `tests/small_game` has its rules."""

import json
import os
import subprocess
import sys
from io import BytesIO

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from calculator.sheets.columns import EXAMPLE_NOTE
from tests.browser.at_a_table import NAMES, SAVE, expect_totals
from tests.browser.phone import add, answer, keys
from tests.browser.test_dispute import sign
from tests.serving import call, fetch, serving


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    command = [sys.executable, "-m", "tests.small_game"]
    with serving(tmp_path_factory.mktemp("small") / "data", command) as running:
        yield running


@pytest.fixture
def size():
    return 360, 560


def audit(content):
    command = [sys.executable, "-m", "django", "audit", "-", "--json"]
    env = os.environ | {"DJANGO_SETTINGS_MODULE": "tests.small_game.settings"}
    done = subprocess.run(command, input=content, capture_output=True, env=env, timeout=60)
    assert done.stdout, done.stderr
    return [json.loads(line) for line in done.stdout.splitlines()]


def test_it_is_entered_by_name_and_by_tiles_and_its_dealer_is_never_assumed(phone):
    phone.open("/small/").tap(answer("w", 1), answer("by", "self"), answer("h", "big"))
    assert (phone.totals, phone.text(".prompt")) == ("0 0 0 0", "谁坐庄？")
    assert phone.tap(answer("d", 2)).totals == "-5 +16 -6 -5"

    phone.follow("text=下一局")
    assert phone.find(answer("d", 1)).is_checked()
    phone.tap(answer("w", 0), answer("by", 1), answer("m", "tiles"))
    assert phone.tap(*keys("1m 2m 3m 4p 5p 6p 7p 8p 9p 7s 8s 9s 9s 6s")).totals == "+3 -3 0 0"


def test_it_is_saved_at_a_table_disputed_exported_and_audited(new_phone, server, tmp_path):
    setup = {"variant": "small", "players": NAMES, "options": {"base": 2}}
    opened = call(server, "POST", "/api/tables", setup)[1]
    path = f"/t/{opened['key']}/"
    phone, other = (new_phone().open(path + "hand/") for _ in range(2))

    # 老张 deals. 李姐's 大胡 is 10 and her flowers 3; 老张 pays 1 more, and the bird doubles 王叔.
    other.tap(add("3.kong"))
    expect_totals(phone, "-1 -1 -1 +3")
    phone.tap(answer("w", 1), answer("by", "self"), answer("h", "big"), answer("f", 2))
    phone.tap(answer("soft", 1), answer("b", 2)).tap(SAVE)
    assert phone.totals == "-15 +52 -27 -10"

    # 李姐 now deals, and wins 平胡 off 老张: 4, and 1 more.
    phone.tap(answer("w", 1), answer("by", 0), answer("h", "plain")).tap(SAVE)
    assert phone.totals == "-20 +57 -27 -10"

    first = call(server, "GET", f"/api/tables/{opened['key']}")[1]["hands"][0]["id"]
    assert other.open(f"{path}hand/?correct={first}").totals == "-15 +52 -27 -10"

    referee = new_phone().open(f"/t/{opened['referee_key']}/hands/{first}/dispute/")
    for seat, paid in enumerate(["13", "44", "23", "8"]):
        referee.find(f"[name=paid{seat}]").fill(paid)
    expect(referee.find("#causes")).to_contain_text("漏算了花")
    sign(referee.tap(answer("outcome", "stands"))).follow("#ruling")
    assert referee.text("#figures dd") == "−15 +52 −27 −10"

    for kind in ("xlsx", "json"):
        (tmp_path / f"table.{kind}").write_bytes(fetch(f"{server.url}{path}export.{kind}").read())
    assert [row["status"] for row in audit((tmp_path / "table.xlsx").read_bytes())] == ["ok", "ok"]

    phone.open("/tables/").tap("summary").find("[name=file]").set_input_files(
        tmp_path / "table.json"
    )
    assert phone.follow("details button").totals == "-20 +57 -27 -10"

    phone.open("/audits/").find("#file").set_input_files(tmp_path / "table.xlsx")
    phone.follow("#upload button").find("#check").click()
    expect(phone.find("h1")).to_contain_text("2 局，没查出错", timeout=30_000)


@pytest.mark.slow
def test_a_clubs_own_sheet_of_it_is_checked():
    sheet = """玩法,东家,南家,庄家,底分,胡牌人,方式,牌型,鸟,花,东家得分,南家得分
        花麻将,甲,乙,甲,3,甲,自摸 软花,平胡,2,1,18,-18
        花麻将,甲,乙,甲,3,甲,自摸,平胡,,4,7,-7
        花麻将,甲,乙,,,甲,自摸,平胡,,,3,-3
        花麻将,甲,乙,,,甲,自摸,平胡,2,,6,-6
        花麻将,甲,乙,甲,,甲,自摸,平胡,,9,3,-3"""
    right, forgot, any_dealer, which_dealer, too_many = audit(sheet.encode())

    assert (right["status"], any_dealer["status"]) == ("ok", "ok")
    assert (forgot["due"], forgot["causes"][0]["code"]) == (["11", "-11"], "flowers_missed")
    assert [row["errors"][0]["column"] for row in (which_dealer, too_many)] == ["庄家", "花"]


def test_its_rules_pages_scorecard_and_blank_sheet_follow_from_what_it_declares(phone, server):
    assert "第3条" in phone.open("/small/rules/").text("main")
    assert phone.open("/small/house/").find("[name=base]").count() == 1
    blank = CalamineWorkbook.from_filelike(BytesIO(fetch(f"{server.url}/audits/blank.xlsx").read()))
    rows = ("\t".join(map(str, row)) for row in blank.get_sheet_by_index(0).to_python())
    examples = audit("\n".join(rows).replace(EXAMPLE_NOTE, "").encode())  # or they are left out
    assert [row["status"] for row in examples] == ["ok"] * 4

    scorecard = phone.open("/small/slip/").page.locator(".scorecard").first.inner_text().split()
    assert {"庄家", "鸟落在", "花", "底分"} <= set(scorecard)
    assert not {"连庄", "软", "硬"} & set(scorecard)
