"""A table with no signal, on plain http and with a service worker."""

import shutil

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import (
    COMMANDS,
    MAIN,
    SAVE,
    SAVE_UNPRICED,
    UNDO_HAND,
    all_sent,
    expect_totals,
    go_deaf,
    ledger,
    saved_events,
    table,
    wait_until_kept,
)
from tests.browser.phone import NO_BIRD, SECURE_HOST, add, answer
from tests.browser.signal import DEAD, GOOD, REPLIES_LOST
from tests.catalogue import PROJECT
from tests.serving import serving

with_a_worker = pytest.mark.parametrize("host", [SECURE_HOST])


@pytest.fixture
def size():
    return (360, 560)


def plain(seat):
    return answer("w", seat), answer("by", "stock"), answer("h", "plain")


def save_unpriced(phone, *taps):
    return phone.tap(*taps, SAVE_UNPRICED, wait=False)


def test_an_evening_goes_on_and_is_settled_in_order(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD

    save_unpriced(phone, add("2.kan"), *plain(1))
    save_unpriced(phone, add("3.sao"), *plain(1))
    phone.tap(answer("w", 1), answer("by", "self"), answer("m", "points"), wait=False)
    assert phone.tap(answer("each", 5), wait=False).text("#unpriced dd") == "−5 +15 −5 −5"
    save_unpriced(phone).tap(add("0.kan"), wait=False)
    expect(phone.find("#outbox .count")).to_have_text("3 局待算 · 1 条待发")
    assert phone.text("#outbox .no-signal") == "没信号，照样记"
    assert phone.text("#hand-number") == "第 4 局"
    assert ledger(server, path)["hands"] == []

    phone.signal.state = GOOD
    expect_totals(phone, "+6 -2 -2 -2")
    all_sent(phone)
    # Two sets of 2 each; a 平胡 of 4 each, then 8 on the streak, then 5.
    assert ledger(server, path)["totals"] == ["-21", "47", "-13", "-13"]
    assert ledger(server, path)["next"]["streak"] == 3
    assert saved_events(server, path) == ["0.kan"]


def test_a_late_hand_takes_its_own_place(weak_phone, new_phone, server):
    path, late, other = table(server, "penghu"), weak_phone(), new_phone()
    all_sent(late.open(path + "hand/").tap(add("2.kan")))
    late.signal.state = DEAD
    save_unpriced(late, *plain(1))
    other.open(path + "hand/").tap(*plain(1), SAVE)

    late.signal.state = GOOD
    late.reply("#accept")

    for phone in (late, other):
        expect_totals(phone, "-14 +34 -6 -14")
    assert [hand["totals"][1] for hand in ledger(server, path)["hands"]] == ["10", "24"]


def test_back_after_a_save_is_the_next_hand(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path).follow(MAIN).tap(*plain(0)).follow("a[href='#result']").tap(SAVE)

    phone.page.go_back()
    expect(phone.find("#receipt")).to_contain_text("第 1 局记上了")
    expect_totals(phone, "+12 -4 -4 -4")
    phone.tap(answer("w", 0), answer("by", 1), answer("h", "plain"), SAVE)

    assert phone.totals == "+36 -28 -4 -4"
    assert ledger(server, path)["next"]["streak"] == 2


@pytest.mark.parametrize("state", [DEAD, REPLIES_LOST])
@pytest.mark.parametrize("undoes", [False, True])
def test_a_save_that_is_cut_off_counts_once_or_is_undone(weak_phone, server, state, undoes):
    path, phone = table(server, "penghu"), weak_phone()
    all_sent(phone.open(path + "hand/").tap(add("2.kan"), *plain(1)))
    phone.signal.state = state
    expect(phone.tap(SAVE, wait=False).find("#outbox")).to_contain_text("没信号，照样记")
    if undoes:
        save_unpriced(phone.tap(UNDO_HAND, wait=False), answer("w", 3))

    phone.signal.state = GOOD

    all_sent(phone)
    expect_totals(phone, "-6 -6 +2 +10" if undoes else "-6 +10 +2 -6")
    assert len(ledger(server, path)["hands"]) == 1


def test_a_refused_hand_holds_up_the_rest_until_it_is_put_right(weak_phone, server):
    path, phone = table(server, "nanxian"), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD
    save_unpriced(phone, answer("w", 0), answer("by", 1), answer("h", "all_258"), NO_BIRD)
    save_unpriced(phone, answer("w", 2), answer("by", "self"), answer("h", "plain"))
    phone.tap(answer("w", 3), wait=False).signal.state = GOOD

    expect(phone.find("#question")).to_contain_text("只能自摸或抢杠", timeout=15_000)
    phone.page.reload()
    assert ledger(server, path)["hands"] == []
    phone.reply("[data-edit]").page.wait_for_timeout(450)
    all_sent(phone.tap(answer("h", "flush"), SAVE))

    assert ledger(server, path)["totals"] == ["6", "-10", "6", "-2"]
    assert phone.find(answer("w", 3)).is_checked()


def test_the_outbox_outlasts_its_page_and_bars_closing(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD
    save_unpriced(phone, *plain(1)).page.goto("about:blank")
    phone.signal.state = GOOD
    phone.page.route(COMMANDS, lambda route: route.abort())

    expect(phone.open(path).page.locator("#outbox .count")).to_have_text("1 局待算")
    assert "1 局待算" in phone.tap("#corner button").text("#waiting")
    phone.page.unroute(COMMANDS)

    expect_totals(phone, "-4 +12 -4 -4")
    assert not ledger(server, path)["closed"]


def test_no_link_gives_way_to_the_browsers_error_page(weak_phone, server):
    phone = weak_phone()
    for page, link in (
        ("/nanxian/?v=1&w=0&by=1&h=flush&b=none", "[data-next-hand]"),
        ("/nanxian/?v=1&w=0&by=1&h=flush", ".entry .house-line"),
        (table(server, "nanxian"), "text=发账单"),
    ):
        phone.signal.state = GOOD
        totals = phone.open(page).totals
        phone.signal.state = DEAD

        expect(phone.tap(link, wait=False).find("#unreachable")).to_contain_text("没信号")
        assert phone.totals == totals


@with_a_worker
def test_tables_and_rules_open_with_no_signal_and_other_pages_lead_to_them(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path + "hand/").tap(*plain(1), SAVE)
    wait_until_kept(phone, path, "打第 2 局")
    phone.signal.state = DEAD

    assert phone.open("/audits/").text("h1") == "没信号"
    assert "P14" in phone.follow("text=湖南碰胡").text("main")
    phone.open("/").follow("#kept-tables a")
    expect(phone.find("#outbox .as-of")).to_contain_text(":")
    assert phone.totals == "-4 +12 -4 -4"

    save_unpriced(phone.follow(MAIN), *plain(1)).tap(answer("w", 2), wait=False).page.reload()
    save_unpriced(phone, answer("by", "stock"), answer("h", "plain"))
    phone.signal.state = GOOD
    expect_totals(phone, "-16 +32 0 -16")


@with_a_worker
def test_the_site_can_be_added_to_the_home_screen(weak_phone):
    phone = weak_phone().open("/")
    session = phone.page.context.new_cdp_session(phone.page)

    errors = session.send("Page.getInstallabilityErrors")["installabilityErrors"]

    assert {error["errorId"] for error in errors} <= {"in-incognito"}


def test_a_new_version_of_the_site_strands_no_outbox(weak_phone, host, tmp_path):
    later = tmp_path / "later"
    for folder in ("calculator", "config", "rules", "static", "templates"):
        shutil.copytree(PROJECT / folder, later / folder)
    for script in (later / "static/built").rglob("*.js"):
        script.write_text(script.read_text("utf-8") + "\n// A later version.\n", "utf-8")

    with serving(tmp_path / "data") as old:
        path, phone = table(old, "penghu"), weak_phone(old)
        scripts = phone.open(path + "hand/").page.locator("script[src*=site]")
        old_script = scripts.get_attribute("src")
        wait_until_kept(phone, path + "hand/", "第 1 局")
    save_unpriced(phone, *plain(1))

    phone.signal.state = DEAD
    with serving(tmp_path / "data", PYTHONPATH=str(later)) as new:
        phone.signal.server = new
        if host == SECURE_HOST:
            phone.page.reload()
        save_unpriced(phone, *plain(1)).page.goto("about:blank")
        phone.signal.state = GOOD

        expect_totals(phone.open(path + "hand/"), "-12 +36 -12 -12")
        assert scripts.get_attribute("src") != old_script


def test_a_hand_that_is_thrown_away_after_it_arrived_unanswered_does_not_count(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path + "hand/").tap(*plain(1)).signal.state = REPLIES_LOST
    expect(phone.tap(SAVE, wait=False).find("#outbox")).to_contain_text("没信号，照样记")
    for button in ("#outbox", *["#waiting [data-discard]"] * 2):
        phone.page.wait_for_timeout(450)  # or the tap would be taken for the last one's bounce
        phone.page.click(button)

    phone.signal.state = GOOD

    all_sent(phone)
    assert ledger(server, path)["totals"] == ["0"] * 4


def test_a_fault_in_the_server_is_not_taken_for_no_signal(phone, server):
    phone.open(table(server, "penghu") + "hand/").tap(*plain(1))
    phone.page.route(COMMANDS, lambda route: route.fulfill(status=500, headers={"Suanhu": "1"}))

    phone.tap(SAVE, wait=False)

    expect(phone.find("#question")).to_contain_text("服务器出错了", timeout=15_000)
    phone.troubles[:] = [trouble for trouble in phone.troubles if "500" not in trouble]


def test_a_side_stake_changed_behind_a_waiting_hand_reaches_the_table(
    weak_phone, new_phone, server
):
    path, phone = table(server, "nanxian", options={"side_stakes": True}), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD
    save_unpriced(phone, answer("w", "none"))
    phone.page.locator("[name=s2]").evaluate(
        "x => { x.value = 4; x.dispatchEvent(new Event('change', { bubbles: true })); }"
    )
    other = new_phone().open(path + "hand/")

    phone.signal.state = GOOD

    expect(other.page.locator("[name=s2]")).to_have_value("4", timeout=15_000)


def test_an_undone_hand_leaves_the_next_hands_sets_alone(phone, new_phone, server):
    path = table(server, "penghu")
    all_sent(phone.open(path + "hand/").tap(add("2.kan"), *plain(1), SAVE))
    go_deaf(phone, lambda route: route.fulfill(status=204, headers={"Suanhu": "1"}))
    all_sent(new_phone().open(path + "hand/").tap(add("3.sao")))

    all_sent(phone.tap(UNDO_HAND))
    expect_totals(phone, "-6 +10 +2 -6")
    phone.tap(SAVE, wait=False)

    all_sent(phone)
    assert ledger(server, path)["totals"] == ["-6", "10", "2", "-6"]
    assert saved_events(server, path) == ["3.sao"]


def test_an_entered_hand_can_take_rules_that_were_corrected_since(phone, new_phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(answer("w", 0), answer("by", 1), answer("h", "flush"), NO_BIRD)
    expect_totals(phone, "+8 -8 0 0")
    other = new_phone().open(path + "rules/")
    other.page.locator(answer("discarder_shares", 3)).evaluate("x => x.click()")
    other.wait()
    other.follow(MAIN)

    phone.page.click("[data-new-rules]")

    expect_totals(phone, "+24 -24 0 0")
