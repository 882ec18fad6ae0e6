"""A hand is a link, and so is a set of house rules. All of this runs over plain http."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.phone import NO_BIRD, answer

HAND = [answer("w", 1), answer("by", 2), answer("h", "flush"), NO_BIRD]


def pasted(phone):
    phone.page.evaluate(
        "document.body.append(Object.assign(document.createElement('textarea'), {id: 'chat'}))"
    )
    phone.page.locator("#chat").press("Control+V")
    return phone.page.locator("#chat").input_value()


def test_reload_and_back_show_the_same_hand(phone):
    phone.open("/nanxian/").tap(*HAND).page.reload()
    assert phone.totals == "0 +8 -8 0"

    phone.follow("text=下一局")
    assert phone.totals == "0 0 0 0"

    phone.page.go_back()
    assert phone.totals == "0 +8 -8 0"
    assert phone.find(answer("h", "flush")).is_checked()


def test_back_never_reopens_a_settlement_from_before_a_correction(phone):
    phone.open("/penghu/").open("/nanxian/").tap(*HAND).follow("a[href='#result']")
    assert not phone.find("#entry").count()

    phone.follow(".bar >> text=改").tap(answer("b", 2))
    assert phone.totals == "0 +16 -16 0"
    phone.page.go_back()
    assert phone.page.url.endswith("/penghu/")


def test_a_shared_hand_is_the_same_on_a_phone_with_other_rules(new_phone):
    mine, theirs = new_phone(), new_phone()
    theirs.open("/nanxian/house/").tap(answer("discarder_shares", 3)).follow("text=就按这套规矩打")
    mine.open("/nanxian/").tap(*HAND).follow(".entry .house-line").tap(
        answer("discarder_shares", 2)
    )
    mine.follow("text=就按这套规矩打").follow("a[href='#result']").tap(".dock >> text=发给牌友")

    assert not mine.page.evaluate("isSecureContext")
    expect(mine.find(".copied")).to_have_text(re.compile("^已经复制"))
    *text, link = pasted(mine).splitlines()
    assert text == [
        "南县麻将 · 放炮的付 2 份",
        "南家 清一色（西家放炮）",
        "东家 0  南家 +16  西家 -16  北家 0",
        "西家付给南家 16",
    ]
    assert theirs.open(link).totals == "0 +16 -16 0"
    assert "放炮的付 2 份" in theirs.text("#settlement")


def test_a_clubs_rules_are_taken_up_with_one_tap(new_phone):
    club, player = new_phone(), new_phone()
    club.open("/enshi/house/").find("input[name=cap]:not([type])").fill("15")
    club.wait()
    club.tap(answer("stake", "2.5"), "[data-copy]")

    player.open(pasted(club)).follow("text=就按这套规矩打")
    assert player.taps == 1
    player.open("/").tap(answer("w", 0), answer("by", 1), answer("h", "plain"), answer("soft", 0))
    assert player.totals == "+20 -10 -5 -5"
    assert "底分 2.5 封顶 15" in player.text("#settlement")


def test_another_reading_is_folded_away_and_adopted_with_a_tap(phone):
    phone.open("/nanxian/").tap(answer("w", 0), answer("by", "self"), answer("h", "all_pungs"))
    phone.tap(answer("last", 1), answer("b", 1)).follow("a[href='#result']")
    assert not phone.find("text=我们就这样打").count()

    phone.tap(".readings summary").follow("text=我们就这样打")
    assert phone.totals == "+42 -14 -14 -14"
    assert phone.page.url.endswith("#result")
    assert "跟着鸟翻倍" in phone.open("/").text(".house-line")


def test_a_first_time_visitor_opens_an_example_in_one_tap(phone):
    phone.open("/").follow("text=看个例子")

    assert phone.taps == 1
    assert phone.totals == "+20 -8 -7 -5"
    assert phone.find(".groups .tile").count() == 14


def test_the_language_switch_keeps_the_hand(phone):
    phone.open("/nanxian/").tap(*HAND, ".end summary").follow("text=English")

    assert phone.text("[name=h]:checked + span") == "Flush 8 pt"
    assert phone.totals == "0 +8 -8 0"


def test_a_tap_leaves_out_the_claim_box_and_the_share_card_until_the_result_is_opened(phone):
    cards = phone.open("/nanxian/").tap(*HAND).page.locator("#claim, #share-text")
    assert cards.count() == 0

    phone.follow("a[href='#result']").find("[name=paid2]").fill("16")
    expect(phone.find(".remedy")).to_contain_text("南家退给西家 8")

    phone.follow(".bar >> text=改").tap(answer("b", 2)).follow("a[href='#result']")
    expect(phone.find("#share-text")).to_contain_text("西家付给南家 16")


@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(body="<h1>Log in</h1>")],
    ids=["dropped", "portal"],
)
def test_with_no_signal_the_result_opens_and_is_shared_once_its_text_has_come(phone, fail):
    phone.expects_errors = True
    phone.open("/nanxian/").tap(*HAND).page.route("**/nanxian/?*", fail)
    phone.follow("a[href='#result']").tap(".dock >> text=发给牌友")

    expect(phone.find("#result-cards [role=alert]")).to_be_in_viewport()
    assert phone.totals == "0 +8 -8 0"
    assert phone.text(".payment b") == "8"

    phone.page.unroute("**/nanxian/?*")
    expect(phone.find(".copied")).to_be_in_viewport(timeout=15_000)
    assert "西家付给南家 8" in phone.find("#share-text").input_value()
