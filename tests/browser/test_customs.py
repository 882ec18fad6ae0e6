"""A house that plays 飘, with extras and payments of its own."""

import pytest
from playwright.sync_api import expect

from calculator.scoring.house.house import House
from calculator.scoring.links import link
from rules.games import GAMES
from tests.browser.access import STICKING_OUT, TOO_SMALL, axe_report
from tests.browser.at_a_table import MAIN, NAMES, SAVE, all_sent, expect_totals, open_with_names
from tests.browser.phone import NO_BIRD, add, answer
from tests.customs import hand_link, largest, using_all
from tests.serving import call, fetch

CUSTOMS = "v=1&side_stakes=1&extra1=报听&extra1.figure=2&payment1=诈胡&payment1.figure=8"
OPTIONS = {"side_stakes": True, "payments": [{"name": "诈胡", "pays": 8}]}
RESTAKE, PENALTY = "[data-restake]", '[data-asks="payment-1"]'


@pytest.fixture
def size():
    return 360, 560


def stake(seat, figure):
    return f'.staker:has([name=s{seat}]) [data-stake="{figure}"]'


def expect_stakes(phone, stakes):
    expect(phone.page.locator("#players [data-stake-of]")).to_have_text(
        stakes.split(","), timeout=15_000
    )


def hand_page(server, variant="nanxian"):
    setup = {"variant": variant, "players": NAMES, "options": OPTIONS}
    return f"/t/{call(server, 'POST', '/api/tables', setup)[1]['key']}/hand/"


def test_two_phones_play_three_hands_correct_one_and_audit_the_export(new_phone, server, tmp_path):
    zhang, li = new_phone().open("/tables/new/"), new_phone()
    zhang.tap("summary.card", answer("side_stakes", 1), "[data-offer=报听]", "[data-offer=诈胡]")
    zhang.page.keyboard.type("8")
    expect(zhang.find("#remarks-payment1 dd")).to_contain_text(["+8", "−24", "+8", "+8"])
    ledger = open_with_names(zhang)

    # 李姐's 碰碰胡 is 5, and 10 with 报听. Each payer adds her 飘 1, and 老张 his own 2.
    zhang.tap(RESTAKE, stake(0, 2))
    li.open(ledger + "hand/").tap(RESTAKE, stake(1, 1))
    for phone in (zhang, li):
        expect_stakes(phone, "飘 2,飘 1,不飘,不飘")
    li.tap(answer("w", 1), answer("by", "self"), answer("earned", "报听"), answer("h", "all_pungs"))
    assert li.tap(NO_BIRD, SAVE).totals == "-13 +35 -11 -11"

    # 王叔's 诈胡, noted on one phone and saved from the other, is all that the second hand holds.
    expect(zhang.page.locator("h1").first).to_have_text("第 2 局", timeout=15_000)
    zhang.wait()
    zhang.tap(PENALTY, add("诈胡:2.house"))
    expect_totals(li, "+8 +8 -24 +8")
    assert li.tap("[data-nobody-won]").tap(SAVE).totals == "-5 +43 -35 -3"

    # The stakes have stayed. 小陈 puts up 5, and pays for 老张's 清一色: 8 + 2 + 5.
    expect_stakes(li, "飘 2,飘 1,不飘,不飘")
    li.tap(RESTAKE, stake(3, 5), answer("w", 0), answer("by", 3), answer("h", "flush"), NO_BIRD)
    assert li.tap(SAVE).totals == "+10 +43 -35 -18"

    # 李姐 had not called 报听 after all. Her hand keeps the stakes that it was played with.
    key = ledger.split("/")[-2]
    first = call(server, "GET", f"/api/tables/{key}")[1]["hands"][0]["id"]
    expect_stakes(li.open(f"{ledger}hand/?correct={first}"), "飘 2,飘 1,不飘,不飘")
    li.tap(answer("earned", "报听")).tap(SAVE).confirm()
    assert li.open(ledger).totals == "+15 +28 -30 -13"
    expect_stakes(li.follow(MAIN), "飘 2,飘 1,不飘,飘 5")

    (tmp_path / "table.xlsx").write_bytes(fetch(f"{server.url}/t/{key}/export.xlsx").read())
    li.open("/audits/").find("#file").set_input_files(tmp_path / "table.xlsx")
    li.follow("#upload button").find("#check").click()
    expect(li.find("h1")).to_contain_text("3 局，没查出错", timeout=30_000)


def test_an_extra_is_one_tap_a_payment_two_and_the_next_hand_keeps_the_stakes(phone):
    phone.open(f"/nanxian/house/?{CUSTOMS}").follow(MAIN)
    phone.open(f"/nanxian/?{CUSTOMS}&s2=1.5&w=0&by=self&h=plain")
    assert phone.tap(answer("earned", "报听")).totals == "+13.5 -4 -5.5 -4"
    assert phone.taps == 1

    phone.open(f"/nanxian/?{CUSTOMS}&s2=1.5").tap(PENALTY, add("诈胡:1.house"))
    assert phone.totals == "+8 -24 +8 +8"
    assert phone.taps == 2
    phone.tap(PENALTY, '[data-asks="alone-1"]', add("诈胡:3.house.0")).page.reload()
    assert phone.totals == "+16 -24 +8 0"
    assert phone.tap('[data-payment-chips="1"] .chip').totals == "+8 0 0 -8"

    phone.tap("[data-nobody-won]").follow("text=下一局")
    expect_stakes(phone, "不飘,不飘,飘 1.5,不飘")
    assert phone.totals == "0 0 0 0"


def test_six_birds_are_a_tap_each(phone):
    phone.open("/nanxian/?v=1&birds_add=1&w=0&by=self&h=all_pungs").tap(answer("two", 1))
    ranks = zip(("b", "b2", "b3", "b4", "b5", "b6"), (1, 2, 2, 3, 2, 1), strict=True)

    # Two birds on the winner count for all; 南家 has three more, and 西家 one.
    assert phone.tap(*(answer(*bird) for bird in ranks)).totals == "+65 -30 -20 -15"


def test_a_name_is_text_whatever_it_holds_and_the_ninth_is_refused(phone):
    name = "w<b>:1.&~\"'"
    phone.open("/penghu/house/?v=1").tap('#payments [data-offer=""]')
    phone.page.keyboard.type(name)
    phone.find('[name="payment1.figure"]').fill("3")
    for number in range(8):
        phone.tap('#extras [data-offer=""]').page.keyboard.type(f"名堂{number}")
        phone.find(f'[name="extra{number + 1}.figure"]').fill("2")
    assert "最多 8 个" in phone.tap("[data-offer=无对]").text("#extras [data-full]")
    phone.tap("#extras [data-take-off]").follow(MAIN)

    phone.tap(add("0.kan"), PENALTY, "#payment-1 .key").page.reload()
    assert phone.totals == "-3 +1 +1 +1"
    assert phone.text(".chip .removable") == name
    assert phone.page.locator("[name=earned]").count() == 7


def test_a_stake_changed_while_a_win_is_being_entered_is_asked_about(new_phone, server):
    path = hand_page(server)
    one, other = new_phone().open(path), new_phone().open(path)
    one.tap(answer("w", 0), answer("by", "self"), answer("h", "plain"))
    all_sent(other.tap(RESTAKE, stake(2, 5)))

    expect(one.tap(SAVE, wait=False).find("#question")).to_contain_text("王叔 飘 5")


def test_a_stake_set_with_no_signal_reaches_the_other_phone_later(new_phone, server):
    path = hand_page(server, "penghu")
    one, other = new_phone().open(path), new_phone().open(path)
    one.expects_errors = True
    one.page.context.set_offline(True)
    one.tap(RESTAKE, stake(1, 2), wait=False)
    one.page.context.set_offline(False)

    for phone in (other, one):
        expect_stakes(phone, "不打鸟,打鸟 2,不打鸟,不打鸟")


def test_the_largest_house_is_edited_saved_and_played_on_a_real_server(phone):
    for game in GAMES.values():
        rules_link = link("house", game, House(game, 4, largest(game.id)).fields)
        phone.open(rules_link).tap(answer("n", 3), answer("n", ""))
        phone.page.reload()
        phone.follow(MAIN)
    house = largest("nanxian")
    phone.open(hand_link("nanxian", house, using_all(house)))
    before = phone.totals

    assert phone.tap(answer("h", "flush")).totals != before
    assert house["extras"][7]["name"] in phone.follow("a[href='#result']").text("#settlement")


def test_all_of_it_can_be_entered_without_javascript(new_phone):
    phone = new_phone(java_script_enabled=False).open(f"/nanxian/?{CUSTOMS}")
    for name, value in (("w", 0), ("by", "self"), ("h", "plain"), ("earned", "报听")):
        phone.find(answer(name, value)).check()
    phone.find("[name=s1]").fill("2")
    phone.find("select[name=pay]").select_option(label="北家 诈胡")

    assert phone.follow(".payments [type=submit]").totals == "+22 +2 +4 -28"


@pytest.mark.parametrize("game", ["nanxian", "enshi", "penghu"])
def test_the_pages_are_accessible(phone, game):
    def check():
        assert phone.page.evaluate(TOO_SMALL) == phone.page.evaluate(STICKING_OUT) == []
        assert not axe_report(phone)

    phone.open(f"/{game}/house/?{CUSTOMS}")
    check()
    phone.open(f"/{game}/?{CUSTOMS}&d=1&w=0&by=self&pay=诈胡:1.house.2").tap(RESTAKE, PENALTY)
    check()
