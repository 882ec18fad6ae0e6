"""Old amounts never look current."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import expect_totals
from tests.browser.phone import UNDO, add, answer

SETTLED = "/nanxian/?v=1&w=0&by=1&h=flush&b=none"
REQUESTS = "**/nanxian/?*"


@pytest.mark.parametrize(
    "fail",
    [
        lambda route: route.abort(),
        lambda route: route.fulfill(status=502, body="Bad gateway"),
        lambda route: route.fulfill(body="<h1>Log in to this Wi-Fi</h1>"),
    ],
    ids=["dropped", "server error", "portal"],
)
def test_a_failed_request_hides_the_amounts_keeps_the_entry_and_is_retried(phone, fail):
    phone.expects_errors = True
    phone.open(SETTLED).page.route(REQUESTS, fail)
    phone.tap(answer("h", "all_pungs"), wait=False).expect_status("failed")

    assert "连不上网" in phone.text(".failed")
    assert not phone.find("#strip dd, #settlement .payment").count()
    assert phone.page.url.endswith("h=all_pungs&h=flush&b=none")

    phone.page.unroute(REQUESTS)
    phone.wait()
    assert phone.totals == "+10 -10 0 0"


def test_a_slow_request_fades_the_amounts_and_says_so(phone):
    held = []
    phone.open(SETTLED).page.route(REQUESTS, lambda route: held.append(route))
    phone.tap(answer("h", "all_pungs"), wait=False)

    expect(phone.page.locator(".slow")).to_be_visible()
    expect(phone.page.locator("#strip")).to_have_css("opacity", "0.3")

    held[0].continue_()
    phone.wait()
    assert phone.totals == "+10 -10 0 0"
    expect(phone.page.locator(".slow")).to_be_hidden()


def test_a_late_answer_to_an_earlier_tap_is_dropped(phone):
    held = []
    phone.open(SETTLED).page.route(REQUESTS, lambda route: held.append(route))
    with phone.page.expect_request(REQUESTS):
        phone.tap(answer("h", "all_pungs"), wait=False)
    phone.tap(answer("h", "seven_pairs"), wait=False)

    with phone.page.expect_request(REQUESTS):
        held[0].continue_()
    phone.expect_status("pending")
    assert phone.totals == "+8 -8 0 0"

    held[1].continue_()
    phone.wait()
    assert phone.totals == "+16 -16 0 0"


def test_offline_the_next_hand_does_not_lose_this_one(phone):
    phone.expects_errors = True
    phone.open(SETTLED).page.context.set_offline(True)
    expect(phone.tap("text=下一局").find("#unreachable")).to_contain_text("没信号")
    assert phone.totals == "+8 -8 0 0"


def test_the_banner_for_a_slow_signal_hides_nothing_that_can_be_tapped(phone):
    held = []
    phone.open("/penghu/?v=1&d=0&k=0&w=0&by=stock&h=plain")
    next_hand = phone.centre("[data-next-hand]")
    phone.page.route("**/penghu/?*", lambda route: held.append(route))
    phone.tap(answer("w", 1), wait=False)

    phone.page.touchscreen.tap(*next_hand)
    phone.find(".slow").wait_for()
    phone.page.touchscreen.tap(*next_hand)

    assert [route.request.resource_type for route in held] == ["xhr"]
    held[0].continue_()
    expect_totals(phone, "-4 +12 -4 -4")


def test_undo_needs_no_signal_and_no_notice_covers_it(phone):
    phone.expects_errors = True
    phone.open("/penghu/?v=1&e=0.kan").page.context.set_offline(True)
    phone.tap(add("1.sao"), wait=False).expect_status("failed")

    assert phone.tap(UNDO).totals == "+6 -2 -2 -2"
    assert phone.taps == 2
