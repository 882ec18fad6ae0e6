"""The second half of a double tap does nothing, on any page and in any picker."""

import time
from itertools import cycle

import pytest

from calculator.scoring.games import FORMS
from tests.browser.at_a_table import MAIN, SAVE, all_sent, ledger, saved_events, table
from tests.browser.phone import BOUNCE, add, answer

CUSTOMS = "side_stakes=1&payment1=诈胡&payment1.figure=8"
OPENERS = "[data-asks], .pile, [data-restake], [data-removing], [data-unfold], #held button"
STATE = """() => [
  location.href,
  [...new FormData(document.querySelector("form[data-live]"))].join(),
  [...document.querySelectorAll(".picker:not([hidden]), details[open]")].map((x) => x.id).join(),
  document.activeElement.matches("input:not([type])"),
]"""
# Each page, with what is swept on it before any picker is opened.
PAGES = {
    f"/nanxian/?v=1&{CUSTOMS}&e=0.added_kong": "[name=w], .chip, [data-undo-step]",
    "/nanxian/?v=1&w=0&by=1&h=flush&more=1": "[name=h], [name=b], [name=m], [data-picks]",
    "/nanxian/?v=1&m=tiles&w=0&by=self&t=123m": ".keypad [data-add]",
    "/enshi/?v=1&w=0&e=1.pizi_kong": "[name=by], .counter",
    "/penghu/?v=1&d=0&k=1&e=0.kan&e=0.peng-pao": "[data-add], .wins, [data-undo-step]",
    "/penghu/?v=1&d=1&w=0&by=self&m=tiles": ".keypad [data-add], .sides",
    "/nanxian/house/?v=1&extra1=A&extra1.figure=2": "[data-offer], [data-take-off], summary",
}


@pytest.fixture
def size():
    return (360, 560)


def double_tap(phone, point, gap, between=lambda: None):
    """The events carry their own times, so that a busy machine cannot stretch the gap."""
    session, start = phone.page.context.new_cdp_session(phone.page), time.time()
    for at in (start, start + gap):
        time.sleep(max(0, at - time.time()))
        for kind, points in (("touchStart", [{"x": point[0], "y": point[1]}]), ("touchEnd", [])):
            touch = {"type": kind, "touchPoints": points, "timestamp": at}
            session.send("Input.dispatchTouchEvent", touch)
        if at == start:
            first = between()
    phone.page.wait_for_timeout(30)
    return first


def settled_state(phone):
    phone.page.evaluate("new Promise(done => requestAnimationFrame(() => setTimeout(done)))")
    return phone.page.evaluate(STATE)


def kinds_of(phone, selector):
    """One of each: the same key for another seat or another hand proves nothing more."""
    kind = "x => (x.name + JSON.stringify(x.dataset)).replace(/[0-9]/g, '') + x.className"
    found = phone.find(selector).evaluate_all(f"all => all.map(x => !x.disabled && ({kind})(x))")
    return [
        f"{selector} >> visible=true >> nth={found.index(x)}" for x in dict.fromkeys(found) if x
    ]


def paths_on(phone, page):
    """Each key of the page, each opener, and each key that an opener brings out."""
    phone.open(page)
    openers = kinds_of(phone, OPENERS)
    yield from ([key] for key in kinds_of(phone, PAGES[page]) + openers)
    for opener in openers:
        phone.open("/guide/").open(page).tap(opener, wait=False)
        brought = ".picker button, .staker button, .removing .some, #held .big"
        yield from ([opener, key] for key in kinds_of(phone, brought))


@pytest.mark.parametrize("page", PAGES, ids=range(len(PAGES)))
def test_every_key_and_picker_does_one_thing(phone, page):
    paths = list(paths_on(phone, page))
    assert len(paths) >= 3
    for (*before, key), gap in zip(paths, cycle([0.15, 0.25]), strict=False):
        phone.page.context.clear_cookies(name="hand")
        phone.page.evaluate(
            "addEventListener('beforeunload', (x) => x.stopImmediatePropagation(), true)"
        )
        phone.open(page).tap(*before, wait=False)
        point = phone.centre(key)
        phone.page.wait_for_timeout(BOUNCE * 1000 if before else 0)

        once = double_tap(phone, point, gap, lambda: settled_state(phone))

        assert settled_state(phone) == once, (before, key)


def test_one_event_one_hand_and_one_payment_reach_the_table(phone, server):
    path = table(server, "penghu")
    phone.open(path + "hand/").tap('[data-asks="pengs-0"]').page.wait_for_timeout(BOUNCE * 1000)
    double_tap(phone, phone.centre(add("0.peng.2")), 0.2)
    all_sent(phone)
    assert saved_events(server, path) == ["0.peng.2"]

    phone.tap(answer("w", 1), answer("by", "stock"), answer("h", "plain"))
    double_tap(phone, phone.centre(SAVE), 0.25, phone.find("#receipt .link").wait_for)
    all_sent(phone)
    assert ledger(server, path)["totals"] == ["-1", "12", "-7", "-4"]

    phone.open(path).follow("#corner button")
    double_tap(phone, phone.centre(".due button"), 0.25, phone.find(".given").wait_for)
    all_sent(phone)
    assert len(ledger(server, path)["transfers"]) == 2


def test_it_does_not_land_on_the_page_that_the_first_half_opened(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(answer("w", 1), answer("by", "self"), answer("h", "plain"), SAVE)
    phone.page.wait_for_timeout(BOUNCE * 1000)

    # 散场 is where 账本 was.
    double_tap(phone, phone.centre("#to-ledger"), 0.25, phone.find("#corner button").wait_for)

    all_sent(phone.started())
    assert not ledger(server, path)["closed"]
    assert phone.text(MAIN) == "打第 2 局"


def test_a_tile_can_be_keyed_twice_running(phone):
    phone.open(f"/nanxian/?v=1&{FORMS['nanxian'].example.partition('&t=')[0]}")

    double_tap(phone, phone.centre('[data-key="1m"]'), 0.15)

    assert phone.value("t") == "11m"
