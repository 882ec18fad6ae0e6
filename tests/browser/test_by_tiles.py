import time

from playwright.sync_api import expect

from tests.browser.phone import add, answer, keys

NANXIAN = "/nanxian/?v=1&m=tiles&w=0&by=self"
ENSHI = "/enshi/?v=1&m=tiles&w=1&by=2"


def faces(phone, selector):
    return " ".join(
        x.get_attribute("aria-label") for x in phone.find(f"{selector} svg[role=img]").all()
    )


def touch(session, kind, *points):
    points = [{"x": x, "y": y, "id": id} for id, (x, y) in points]
    session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})


def test_14_taps_30_ms_apart_on_a_link_with_400_ms_of_delay(new_phone):
    phone = new_phone(reduced_motion="no-preference").open(NANXIAN)
    points = [phone.centre(key) for key in keys("9s 1m 1m 4p 2p 1m 2p 5s 6s 1m 4p 5s 6s 9s")]
    session = phone.network(latency=400)

    start = time.monotonic()
    for count, point in enumerate(points):
        time.sleep(max(0, start + count * 0.03 - time.monotonic()))
        touch(session, "touchStart", (0, point))
        touch(session, "touchEnd")

    assert phone.value("t") == "9s11m42p1m2p56s1m4p56s"
    assert phone.value("x") == "9s"
    phone.wait()
    assert phone.totals == "+48 -16 -16 -16"
    assert "豪华七小对" in phone.text("#settlement")


def test_two_thumbs_that_overlap_both_count(phone):
    one, other = enumerate(map(phone.open(NANXIAN).centre, keys("1m 9s")))
    session = phone.network()

    touch(session, "touchStart", one)
    touch(session, "touchStart", one, other)
    touch(session, "touchEnd", one)
    touch(session, "touchEnd")

    assert phone.value("t") == "1m9s"


def test_the_keypad_answers_with_no_server_at_all(phone):
    phone.open(NANXIAN).page.route("**/nanxian/?*", lambda route: None)
    phone.tap(*keys("3p 1m"), wait=False)

    assert faces(phone, "#held") == "一万 三筒"


def test_the_keys_work_from_a_keyboard(phone):
    phone.open(NANXIAN).tap(*keys("1m")).find(keys("1m")[0]).press("Enter")

    assert phone.value("t") == "11m"


def test_sets_in_two_taps_the_marks_and_the_waits(phone):
    phone.open(ENSHI).tap(*keys("6m"))
    assert faces(phone, ".keys .pizi") == "六万"
    assert faces(phone, ".keys .wild") == "七万"

    phone.tap(add("w.direct_kong"), *keys("9p"), *keys("2m 2m 2m 5p 5p 3s 3s 4s 4s 7m"))
    phone.tap(add("1.pizi_kong"), add("3.pizi_kong"), add("3.concealed_kong"))
    assert faces(phone, "#waits").startswith("五筒 三条 四条 二条 五条")
    assert phone.text("#waits b") == "+140 +140 +140 +44 +44"

    phone.tap('[data-wait="5p"]')
    assert phone.totals == "-20 +140 -40 -80"


def test_a_chow_is_laid_by_its_lowest_tile(phone):
    phone.open(ENSHI + "&p=6m").tap(add("w.chow"))
    for key in keys("8s 5m"):  # no run, and a run with the pizi
        expect(phone.find(key)).to_be_disabled()

    phone.tap(*keys("7s"))
    assert faces(phone, "#laid") == "七条 八条 九条"


def test_a_direct_kong_asks_who_fed_it(phone):
    phone.open(NANXIAN).tap('[data-asks="direct-kongs"]', add("w.direct_kong.2"), *keys("4s"))

    assert faces(phone, "#laid") == "四条 四条 四条 四条"
    assert phone.totals == "+2 0 -2 0"


def test_a_fifth_copy_is_greyed_out(phone):
    phone.open(NANXIAN).tap(*keys("1m 1m 1m 1m 2m 2m"))
    assert faces(phone, ".keys :disabled") == "一万"

    phone.tap(add("w.pung"))
    assert faces(phone, ".keys :disabled") == "一万 二万"


def test_undo_takes_back_tiles_and_sets_in_turn_and_also_after_a_reload(phone):
    phone.open(NANXIAN).tap(*keys("9s"), add("w.pung"), *keys("5m 1p"), *["[data-undo]"] * 3)
    assert faces(phone, "#hand-card") == "九条"

    phone.tap(*keys("2m")).page.reload()
    phone.tap("[data-undo]")
    assert faces(phone, "#hand-card") == "九条"


def test_any_tile_can_be_swapped(phone):
    phone.open(NANXIAN + "&t=123789m456p78s99s&x=6s").tap("#held button", "#held button >> nth=3")
    assert phone.text(".prompt") == "摆手牌，还差 1 张"
    assert not phone.find(".objection").count()

    phone.tap(*keys("7m"))
    assert phone.totals == "+6 -2 -2 -2"


def test_the_laid_sets_follow_a_corrected_winner(phone):
    phone.open(NANXIAN + "&t=222p888p33s99s&x=9s&e=0.pung.5m").tap(answer("w", 2))

    assert phone.totals == "-5 -5 +15 -5"


def test_typing_and_pasting(phone):
    phone.open(NANXIAN).tap('[data-typing="1"]').page.keyboard.insert_text(
        "一二三万 789萬，４５６筒 678条 99"
    )
    expect(phone.find("#objections-t")).to_contain_text("后面少了花色")

    phone.page.keyboard.type("s")
    expect(phone.find(".prompt")).to_have_text("这里面哪一张是胡的那张？")
    phone.tap('#held button:has([aria-label="六条"])')
    assert phone.value("x") == "6s"
    assert phone.totals == "+6 -2 -2 -2"


def test_penghu_by_cards_names_the_sets_that_were_tapped_in_play(phone):
    phone.open("/penghu/?v=1&d=1&w=0&by=stock&e=0.peng.1").tap(answer("m", "tiles"), *keys("5x"))
    phone.tap(add("w.chi"), *keys("2d 7d 0d"), *keys("1x 2x 3x 7d 8d 9d 0x 0x"), '[data-wait="5x"]')

    assert phone.find(".keys button").count() == 20
    assert phone.totals == "+27 -19 -4 -4"


def test_a_win_at_the_deal_takes_all_its_cards_though_a_kan_was_tapped(phone):
    phone.open("/penghu/?v=1&d=0&k=0&w=0&by=deal&m=tiles&e=0.kan.1x")
    phone.tap(*keys("1x 1x 1x 4x 5x 6x 7x 8x 9x 1d 2d 3d 4d 5d 6d"))

    assert phone.totals == "+30 -10 -10 -10"
