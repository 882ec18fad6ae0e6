"""A price list on a phone: edited, agreed, played, disputed and exported."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import (
    MAIN,
    SAVE,
    SAVE_UNPRICED,
    UNDO_HAND,
    all_sent,
    expect_totals,
    ledger,
    table,
)
from tests.browser.phone import CENTRE_IF_IN_SIGHT, add, answer
from tests.browser.test_audit import assert_usable
from tests.serving import fetch, suanhu

SOUTH, SELF_DRAW, EXAMPLE = answer("w", 1), answer("by", "self"), "#list-example"


@pytest.fixture
def size():
    return 360, 560


def row(number, part):
    return f"[data-row='{number}'] {part}"


def test_a_list_is_edited_played_on_two_phones_disputed_and_exported(new_phone, server):
    one = new_phone().open("/").follow("text=长沙麻将")
    assert one.find(EXAMPLE).evaluate(CENTRE_IF_IN_SIGHT)
    one.find("#every-big-hand").fill("8")
    expect(one.find(EXAMPLE)).to_contain_text("庄家给 27，另两家各给 24")

    one.tap("#big-hands > summary", row(2, "summary"), row(2, "[data-moves='-1']"))
    one.find("[name=big4]").fill("巧七对")
    one.tap(row(7, "summary"), row(7, "[data-part=gone]"), "[data-add-row]")
    one.page.keyboard.type("<b>=龙")
    one.find("[name='big12.price']").fill("十")
    expect(one.find("#remarks-big12")).to_contain_text("“<b>=龙”这一行")
    one.find("[name='big12.price']").fill("10")
    expect(one.find(EXAMPLE)).to_contain_text("庄家给 33，另两家各给 30")
    one.tap("[data-opens]").find("[name=title]").fill("王家村")
    one.page.wait_for_url("**title=*")
    one.page.reload()
    one.started().tap(MAIN, wait=False).page.wait_for_url("**/hand/*")
    path = "/t/" + one.page.url.split("/")[4] + "/"
    other = new_phone().open(path + "hand/")
    assert "大胡 11 种，8 到 10 分" in other.text("#first-rules")

    # 东家 deals, and pays 2 more. 南家's 豪华 brings its 巧七对, for 16. A bird doubles 西家.
    one.started().tap(SOUTH, SELF_DRAW)
    assert one.find("[name=h]").evaluate_all("all => all.map((x) => x.value)")[1:3] == [
        "将将胡",
        "碰碰胡",
    ]
    one.tap(answer("h", "豪华"), answer("b", 2), SAVE)
    expect_totals(other, "-18 +66 -32 -16")

    # 南家 deals. 北家 opens with a die on 东家, which pays 4; 南家 3, and 西家 2. Nobody wins.
    other.tap("[data-asks=opening]", answer("opener", 3), answer("die1", 0), "#opening [data-add]")
    expect_totals(one, "-4 -3 -2 +9")
    one.tap(answer("w", "none"), SAVE)
    expect_totals(other, "-22 +63 -34 -7")

    # After a drawn hand the other seats are offered the deal. 西家 takes it, and feeds 东家's 10.
    other.tap(answer("d", 2), answer("w", 0), answer("by", 2), answer("h", "<b>=龙"))
    other.tap(answer("b", "none"), SAVE)
    expect_totals(one, "-11 +63 -45 -7")
    assert not one.find("[name=d]").count()

    one.open(f"{path}hands/{ledger(server, path)['hands'][2]['id']}/dispute/")
    one.find("[name=offers]").fill("10")
    expect(one.find("#findings")).to_contain_text("庄家不多算，正好是这个数")
    assert "西家给东家 11" in one.text("#by-the-rules")

    export = fetch(f"{server.url}{path}export.xlsx").read()
    checked = suanhu("audit", "-", "--json", stdin=export).stdout.splitlines()
    assert [json.loads(line)["status"] for line in checked] == ["ok"] * 3
    assert one.open("/start/").text("h2").startswith("王家村")


@pytest.mark.parametrize(
    ("game", "journey", "budget", "totals"),
    [
        ("zhuanzhuan", [answer("hit", 2)], 4, "-4 +12 -4 -4"),
        (
            "changsha",
            [answer("h", "碰碰胡"), answer("b", 1), answer("b2", 1)],
            6,
            "-21 +57 -18 -18",
        ),
        ("own", [answer("each", 6)], 5, "-6 +18 -6 -6"),
    ],
)
def test_a_saved_hand_keeps_to_its_budget_and_comes_back_whole(
    phone, server, game, journey, budget, totals
):
    phone.open(table(server, game) + "hand/").tap(SOUTH, SELF_DRAW, *journey, SAVE)
    expect_totals(phone, totals)
    assert phone.taps <= budget

    all_sent(phone)
    phone.tap(UNDO_HAND)
    expect(phone.find(SAVE)).to_be_visible()
    assert phone.totals == totals


def test_a_hand_that_counts_again_is_offered_again_and_goes_with_its_row(phone):
    phone.open("/changsha/?v=1&d=1&w=1&by=0&b=none")
    assert not phone.find("[name=again]").count()

    assert phone.tap(answer("h", "豪华"), answer("again", "2:豪华")).totals == "-21 +21 0 0"
    assert phone.tap(answer("again", "3:豪华")).totals == "-28 +28 0 0"
    phone.tap(answer("h", "天胡"), answer("h", "七小对"))
    assert phone.totals == "-7 +7 0 0"
    assert phone.find("[name=again]").count() == 0
    assert phone.tap(answer("h", "plain")).totals == "-2 +2 0 0"


def test_several_rob_one_kong_with_no_signal(new_phone, server):
    path = table(server, "hongzhong")
    phone = new_phone().open(path + "hand/")
    phone.expects_errors = True
    phone.page.context.set_offline(True)
    phone.tap(add("0.concealed_kong"), SOUTH, answer("by", 2), answer("more", 1), wait=False)
    phone.tap(answer("also", 3), wait=False)
    assert not phone.find(SAVE_UNPRICED).count()
    phone.tap(answer("hit", 2), SAVE_UNPRICED, wait=False)
    phone.page.context.set_offline(False)

    expect_totals(phone, "+6 +10 -26 +10")


def test_a_list_is_changed_and_a_hand_entered_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False).open("/changsha/")
    phone.find("#big-hands > summary").click()
    phone.find("[name=big12]").fill("根")
    phone.find("[name='big12.price']").fill("3")
    phone.follow(MAIN)
    for name, value in (("d", 1), ("w", 1), ("by", "self"), ("h", "根"), ("b", "none")):
        phone.find(answer(name, value)).check()

    assert phone.follow(".dock .main").totals == "-4 +12 -4 -4"


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_its_pages_can_be_read_and_reached(new_phone, language):
    phone = new_phone(language=language)
    assert_usable(phone.open("/tables/new/?switch=own"))
    assert_usable(phone.open("/changsha/house/").tap("#big-hands > summary", row(5, "summary")))
    assert_usable(
        phone.open("/changsha/?v=1&d=0&w=1&by=2&h=七小对&h=豪华&b=1").tap("[data-asks=opening]")
    )
    assert_usable(phone.open("/zhuanzhuan/?v=1&w=1&by=self").tap("[data-asks=kongs-0]"))
