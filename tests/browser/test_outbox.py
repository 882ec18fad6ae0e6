"""What a phone keeps, and what it believes."""

import json
import os
import re
import signal

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import (
    MAIN,
    SAVE,
    UNDO_HAND,
    all_sent,
    expect_totals,
    ledger,
    table,
    wait_until_kept,
)
from tests.browser.phone import HOST, NO_BIRD, SECURE_HOST, add, answer
from tests.browser.signal import DEAD, GOOD, TUNNEL_DOWN, Signal
from tests.browser.test_no_signal import plain, save_unpriced
from tests.serving import call, serving, suanhu
from tests.storage.test_released import RELEASES, copy_of
from tests.table.evening import win

over_http = pytest.mark.parametrize("host", [HOST])
SET_STAKE = (
    "(x, stake) => { x.value = stake; x.dispatchEvent(new Event('change', { bubbles: true })); }"
)


@pytest.fixture
def size():
    return (360, 560)


def self_drawn(seat, hand="plain"):
    taps = answer("w", seat), answer("by", "self"), answer("h", hand)
    return taps if hand == "plain" else (*taps, NO_BIRD)


def put(server, path, id, record):
    call(server, "PUT", f"/api/tables/{path.split('/')[2]}/hands/{id}", {"record": record})


def test_a_waiting_hand_outlasts_a_killed_browser(
    browser_type, browser_type_launch_args, server, tmp_path
):
    path, relay = table(server, "penghu"), Signal(server)

    def start():
        context = browser_type.launch_persistent_context(tmp_path, **browser_type_launch_args)
        context.pages[0].goto(f"http://{HOST}:{relay.port}{path}hand/")
        return context, context.pages[0]

    context, page = start()
    relay.state = DEAD
    for selector in plain(1):
        page.locator(selector).evaluate("x => x.click()")
    page.click("#unpriced [data-saves]")
    expect(page.locator("#outbox")).to_contain_text("1 局待算")
    processes = context.browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")
    for process in processes["processInfo"]:
        os.kill(process["id"], signal.SIGKILL)

    relay.state = GOOD
    context, page = start()
    expect(page.locator("#receipt")).to_contain_text("第 1 局记上了", timeout=15_000)
    assert ledger(server, path)["totals"] == ["-4", "12", "-4", "-4"]
    context.close()
    relay.close()


def test_a_tunnels_own_404_is_no_signal(weak_phone, server, host):
    path, phone = table(server, "penghu"), weak_phone()
    wait_until_kept(phone.open(path + "hand/"), path + "hand/", "第 1 局")
    phone.signal.state = TUNNEL_DOWN
    save_unpriced(phone, *plain(1))
    if host == SECURE_HOST:
        phone.page.reload()

    expect(phone.find("#outbox .heading")).to_have_text(
        "没信号，照样记 1 局待算", use_inner_text=True
    )
    assert not phone.find("#question").count()
    phone.signal.state = GOOD
    expect_totals(phone, "-4 +12 -4 -4")


@over_http
@pytest.mark.parametrize("page", ["hand/", ""])
def test_after_a_restore_a_phone_names_what_is_gone_and_sends_its_own_again(
    weak_phone, tmp_path, page
):
    env = {"SUANHU_DATA_DIR": str(tmp_path / "data")}
    with serving(tmp_path / "data") as server:
        path, phone = table(server, "nanxian"), weak_phone(server)
        all_sent(phone.open(path + "hand/").tap(*self_drawn(0), SAVE))
        suanhu("backup", tmp_path / "backup", **env)
        all_sent(phone.tap(*self_drawn(1, "flush"), SAVE))
        put(server, path, "theirs", win(2))
        expect_totals(phone, "-4 +20 -4 -12")
        phone.follow("#to-ledger").page.goto("about:blank")
        suanhu("restore", tmp_path / "backup", **env)

        expect_totals(phone.open(path + page), "+6 -2 -2 -2")
        expect(phone.find("#gone li")).to_contain_text(["第 2 局 李姐", "第 3 局 王叔"])
        phone.tap("[data-send-again]", wait=False)

        expect_totals(phone, "-2 +22 -10 -10")
        assert not phone.find(".sheet").count()


@pytest.mark.parametrize("host", [SECURE_HOST])
def test_a_broken_cache_api_fails_no_page(weak_phone, server):
    path, phone = table(server, "nanxian"), weak_phone()
    wait_until_kept(phone.open(path), path, "老张")
    (worker,) = phone.page.context.service_workers
    worker.evaluate("caches.open = () => Promise.reject(new DOMException('', 'UnknownError')); 0")

    phone.page.reload()
    all_sent(phone.follow(MAIN).tap(*self_drawn(0), SAVE))

    expect_totals(phone, "+6 -2 -2 -2")


@over_http
def test_where_storage_is_blocked_the_page_says_so(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.page.add_init_script("IDBFactory.prototype.open = () => { throw new Error('no'); }")
    phone.open(path + "hand/").signal.state = DEAD

    expect(save_unpriced(phone, *plain(1)).find("#outbox .in-memory")).to_contain_text("别关这一页")
    phone.signal.state = GOOD
    expect_totals(phone, "-4 +12 -4 -4")


@over_http
def test_a_page_on_which_the_disk_fails_leaves_what_is_on_it_alone(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.page.add_init_script(
        "if (localStorage.broken) IDBFactory.prototype.open = () => { throw new Error('no'); }"
    )
    phone.page.route("**/commands/", lambda route: route.abort())
    phone.open(path + "hand/").tap(*plain(1)).tap(SAVE, wait=False)
    expect(phone.page.locator("#outbox .count")).to_have_text("1 局待算")
    phone.page.evaluate("localStorage.broken = 1")
    phone.page.reload()
    put(server, path, "theirs", {"wins": []})
    expect(phone.find("#receipt")).to_contain_text("第 1 局记上了")

    phone.page.evaluate("localStorage.broken = ''")
    phone.page.reload()

    expect(phone.page.locator("#outbox .count")).to_have_text("1 局待算")


@over_http
def test_a_hand_is_sent_again_with_its_own_correction_and_never_without_anothers(
    weak_phone, tmp_path
):
    env = {"SUANHU_DATA_DIR": str(tmp_path / "data")}
    with serving(tmp_path / "data") as server:
        path, phone = table(server, "nanxian"), weak_phone(server)
        suanhu("backup", tmp_path / "backup", **env)
        all_sent(phone.open(path + "hand/").tap(*self_drawn(0), SAVE))
        all_sent(phone.tap(*self_drawn(1), SAVE))
        first, second = (hand["id"] for hand in ledger(server, path)["hands"])
        undoing = {"id": "x", "type": "undo", "phone": "theirs", "args": {"entry": second}}
        phone.page.request.post(f"{server.url}{path}commands/", data=undoing)
        expect_totals(phone, "+6 -2 -2 -2")
        phone.open(f"{path}hand/?correct={first}").tap(answer("h", "flush"), NO_BIRD)
        expect_totals(phone.tap(SAVE, wait=False).confirm(), "+24 -8 -8 -8")
        phone.page.goto("about:blank")
        suanhu("restore", tmp_path / "backup", **env)

        phone.open(path).tap("[data-send-again]", wait=False).reply("#accept")

        all_sent(phone)
        assert ledger(server, path)["totals"] == ["24", "-8", "-8", "-8"]


@over_http
def test_waiting_hands_show_on_the_first_page(weak_phone, server):
    path, phone = table(server, "penghu"), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD
    expect(save_unpriced(phone, *plain(1)).find("#outbox")).to_contain_text("1 局待算")
    phone.page.goto("about:blank")
    phone.signal.state = GOOD

    expect(phone.open("/start/").find("#waiting-hands a")).to_contain_text("1 局待算")
    expect_totals(phone.follow("#waiting-hands a"), "-4 +12 -4 -4")


@over_http
def test_the_outbox_that_format_2_left_is_converted_once(weak_phone, tmp_path):
    left = json.loads((RELEASES[1] / "outbox.json").read_bytes())
    with serving(copy_of(RELEASES[1], tmp_path / "data").parent) as server:
        phone = weak_phone(server).open("/guide/")
        phone.page.evaluate("stored => Object.assign(localStorage, stored)", left["localStorage"])

        # The first hand had arrived. With the second on a streak, the third typed, and two sets.
        expect_totals(phone.open(left["penghu"] + "hand/"), "+6 -2 -2 -2")
        all_sent(phone)
        assert ledger(server, left["penghu"])["totals"] == ["-1", "27", "-13", "-13"]
        expect_totals(phone.open(left["nanxian"]), "-3 0 0 +3")
        assert not [
            key for key in phone.page.evaluate("Object.keys(localStorage)") if "outbox" in key
        ]


def test_undoing_and_saving_again_keeps_a_newer_side_stake(phone, server):
    path = table(server, "nanxian", options={"side_stakes": True})
    all_sent(phone.open(path + "hand/").tap(*self_drawn(0), SAVE))
    phone.page.locator("[name=s3]").evaluate(SET_STAKE, 5)
    all_sent(phone)

    all_sent(phone.tap(UNDO_HAND))
    all_sent(phone.tap(SAVE))

    assert phone.value("s3") == "5"
    assert phone.tap(*self_drawn(3)).totals == "-7 -7 -7 +21"


def test_closing_a_question_gives_the_hand_back(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(*self_drawn(1, "flush"))
    put(server, path, "theirs", win(0))
    phone.find("#moved-on").wait_for()

    phone.tap(SAVE, wait=False).reply("[data-decline]")

    expect_totals(phone, "-8 +24 -8 -8")
    phone.page.reload()
    expect_totals(phone, "-8 +24 -8 -8")


@over_http
def test_with_more_behind_it_the_hand_goes_on_waiting(weak_phone, server):
    path, phone = table(server, "nanxian"), weak_phone()
    phone.open(path + "hand/").signal.state = DEAD
    save_unpriced(save_unpriced(phone, *self_drawn(1, "flush")), answer("w", "none"))
    put(server, path, "theirs", win(0))
    phone.signal.state = GOOD

    phone.reply("[data-decline]")
    expect(phone.find("#outbox .heading")).to_have_text(re.compile(r"等你确认\s+2 局待算"))
    phone.tap("#outbox", "[data-ask-again]", wait=False).reply("#accept")
    expect(phone.find("#question")).to_contain_text("第 2 局")
    phone.reply("#accept")

    expect_totals(phone, "-2 +22 -10 -10")


def test_another_phones_change_is_named_in_a_line_that_moves_nothing(new_phone, server):
    path = table(server, "penghu")
    mine, theirs = (new_phone().open(path + "hand/") for _ in range(2))
    place = mine.find("#entry").bounding_box()["y"]

    all_sent(theirs.tap(add("1.kan")))

    expect(mine.find("#changed")).to_have_text("别的手机 李姐 坎")
    assert mine.find("#entry").bounding_box()["y"] == place
    assert not theirs.find("#changed").count()


def test_every_phone_waits_at_an_empty_seat_until_one_fills_it(new_phone, server):
    path = table(server, "nanxian")
    host, other = new_phone().open(path + "players/"), new_phone().open(path + "hand/")
    host.tap("#leaving >> text=李姐", wait=False).confirm()
    expect(other.find("main")).to_contain_text("南家的位子空着", timeout=15_000)

    host.follow(MAIN).find("[name=name4]").fill("阿五")
    host.follow(MAIN)

    expect(other.find("#players .who")).to_have_text(
        ["老张", "阿五", "王叔", "小陈"], timeout=15_000
    )
