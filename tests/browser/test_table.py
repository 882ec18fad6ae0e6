"""Several phones at one table."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import STICKING_OUT, TOO_SMALL, axe_report
from tests.browser.at_a_table import (
    COMMANDS,
    MAIN,
    NAMES,
    SAVE,
    all_sent,
    expect_totals,
    go_deaf,
    ledger,
    saved_events,
    table,
)
from tests.browser.phone import CENTRE_IF_IN_SIGHT, LAST_STEP, NO_BIRD, UNDO, add, answer, keys
from tests.serving import call


def test_four_phones_play_an_evening_of_all_three_games(new_phone):
    zhang, li, wang, watcher = phones = [new_phone() for _ in range(4)]
    zhang.open("/").follow("[value=nanxian]").follow("text=写上名字")
    for row, name in enumerate(NAMES):
        zhang.find(f"[name=name{row}]").fill(name)
    zhang.follow(MAIN).follow("#to-ledger")
    scoring, watching = (zhang.page.locator(f"#link-{n}").input_value() for n in (1, 2))
    for phone, link in ((li, scoring), (wang, scoring), (watcher, watching)):
        phone.open(link)

    # 南县: 王叔 notes his 暗杠, and 李姐 enters her self-drawn 碰碰胡 with a bird on 王叔.
    wang.follow(MAIN).tap('[data-asks="kongs-2"]', add("2.concealed_kong"))
    expect_totals(li.follow(MAIN), "-3 -3 +9 -3")
    li.tap(answer("w", 1), answer("by", "self"), answer("h", "all_pungs"), answer("b", 2)).tap(SAVE)
    expect_totals(watcher, "-8 +17 -1 -8")

    # 阿五 takes 小陈's seat, 老张 and 李姐 swap, and the game becomes 恩施 at half a point.
    zhang.follow("#manage >> text=加人、换座位").tap("#players summary")
    zhang.find("[name=name4]").fill("阿五")
    zhang.find("[name=seat3]").select_option(label="阿五")
    zhang.find("[name=seat0]").select_option(label="李姐")
    zhang.follow(MAIN).follow("#manage >> text=换玩法").follow("[name=switch][value=enshi]")
    zhang.tap(answer("stake", "0.5")).follow(MAIN)

    # 王叔's phone was left on the entry page. 阿五 wins a hard 清一色 on 老张's discard.
    expect(wang.page.locator("#entry")).to_contain_text("痞子杠", timeout=15_000)
    expect(wang.find(".player-card:has(.deals.on) .who")).to_have_text("李姐")
    wang.wait()
    wang.tap(answer("w", 3), answer("by", 1), answer("h", "flush"), answer("soft", 0)).tap(SAVE)
    expect_totals(li.open(scoring), "-20 +11 -7 -8 +24")

    # 碰胡, from two phones: 李姐's 坎, 王叔's 碰 off 老张, and 阿五 wins again as dealer.
    zhang.follow("#manage >> text=换玩法").follow("[name=switch][value=penghu]").follow(MAIN)
    zhang.follow(MAIN).tap(add("0.kan"))
    li.open(scoring + "hand/").tap('[data-asks="pengs-2"]', add("2.peng.1"))
    for phone in (zhang, li):
        expect_totals(phone, "+6 -5 +1 -2")
    zhang.tap(answer("w", 3), answer("k", 1), answer("by", "stock"), answer("h", "plain")).tap(SAVE)

    expect(li.page.locator("h1").first).to_have_text("第 4 局", timeout=15_000)
    for phone in (zhang, li, wang):
        phone.open(scoring)
    for phone in phones:
        expect_totals(phone, "-33 +9 -14 -8 +46")
    assert watcher.text(".left-to-pay") == "还差 4 笔"
    assert not watcher.find(f"{MAIN}, #manage").count()


@pytest.mark.parametrize(
    ("taps", "budget", "event"),
    [
        ([add("3.sao")], 1, "3.sao"),
        (['[data-asks="pengs-3"]', add("3.peng.1")], 2, "3.peng.1"),
        (['[data-side="0"] .pile', '[data-grow="pao.2"]'], 2, "pao.2"),
    ],
    ids=["扫", "碰", "跑"],
)
def test_a_penghu_event_is_saved_within_its_budget(phone, server, taps, budget, event):
    path = table(server, "penghu")
    phone.open(path + "hand/").tap(add("0.kan"), *taps)
    all_sent(phone)

    assert saved_events(server, path) == ["0.kan", event]
    assert phone.taps - 2 <= budget
    assert phone.page.evaluate("scrollY") == 0
    assert (
        phone.find(".side").first.evaluate("x => x.getBoundingClientRect().bottom")
        <= phone.find(".dock").bounding_box()["y"]
    )


def test_on_a_weak_signal_taps_queue_in_order_and_outlast_the_page(phone, server):
    path, phone.expects_errors = table(server, "penghu"), True
    phone.open(path + "hand/").page.route(COMMANDS, lambda route: route.abort())
    phone.tap(
        add("1.sao"), add("0.kan"), '[data-side="1"] .pile', '[data-grow="ti"]', add("2.snake")
    )
    phone.tap(UNDO)
    expect(phone.find("#outbox .count")).to_have_text("5 条待发")
    assert saved_events(server, path) == []

    phone.page.unroute(COMMANDS)
    all_sent(phone)
    assert saved_events(server, path) == ["1.sao", "0.kan", "ti"]

    phone.page.route(COMMANDS, lambda route: route.abort(), times=1)
    phone.tap(add("3.kan"), wait=False).open(path).follow(MAIN)
    all_sent(phone)
    assert saved_events(server, path) == ["1.sao", "0.kan", "ti", "3.kan"]


@pytest.mark.parametrize(
    ("reply", "totals"), [("[data-decline]", "+6 -2 -2 -2"), ("#accept", "+12 -4 -4 -4")]
)
def test_the_second_phone_to_tap_an_event_is_asked(new_phone, server, reply, totals):
    path = table(server, "penghu")
    first, second = (new_phone().open(path + "hand/") for _ in range(2))
    all_sent(first.tap(add("0.sao")))
    second.tap(add("0.sao"))
    expect(second.find("#question")).to_contain_text("老张 扫")

    second.reply(reply)
    for phone in (first, second):
        expect_totals(phone, totals)


def test_any_phone_names_or_undoes_the_last_event(new_phone, server):
    path = table(server, "penghu")
    first, second = (new_phone().open(path + "hand/") for _ in range(2))
    first.tap(add("0.kan"), add("1.sao"), '[data-side="0"] .pile', "[data-name]", *keys("7d"))
    expect(second.page.locator('.piles [aria-label="大柒"]')).to_have_count(1, timeout=15_000)

    assert second.text(LAST_STEP) == "李姐 扫"
    second.tap(UNDO)
    expect_totals(first, "+6 -2 -2 -2")


def test_another_phones_change_does_not_disturb_a_hand_being_entered(new_phone, server):
    path = table(server, "nanxian")
    typist, other = (new_phone().open(path + "hand/") for _ in range(2))
    typist.tap(
        answer("w", 0), answer("by", "self"), answer("m", "tiles"), add("w.pung"), *keys("5m 2p 2p")
    )
    other.tap('[data-asks="kongs-1"]', add("1.direct_kong.2"))
    expect_totals(typist, "0 +2 -2 0")

    typist.tap(*keys("2p 8p 8p 8p 3s 3s 9s 9s 9s"), NO_BIRD)
    other.tap(answer("w", 0), answer("by", "self"), answer("h", "all_pungs"), NO_BIRD).tap(SAVE)
    expect(typist.page.locator("#moved-on")).to_be_visible(timeout=15_000)
    assert typist.totals == "+15 -3 -7 -5"

    typist.tap(SAVE, wait=False)
    expect(typist.find("#question h2")).to_have_text("这局是不是已经记过了？")
    typist.reply(".main").wait()
    assert typist.totals == "+15 -3 -7 -5"
    assert len(ledger(server, path)["hands"]) == 1


def test_agreed_figures_a_correction_and_the_bill(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "points/").find("[name=points0]").fill("0.1")
    phone.find("[name=points1]").fill("0.2")
    assert phone.text("output") == "+0.3"

    phone.follow(MAIN).follow(".hand").follow(MAIN).tap(answer("sign0", "gets"), wait=False)
    phone.tap(MAIN).confirm()
    assert phone.totals == "+0.1 -0.2 0 +0.1"
    assert phone.text(".hand s") == "−0.1 −0.2 0 +0.3"

    picture = phone.follow("text=发账单").find("#picture")
    expect(picture).to_have_js_property("naturalWidth", 1080)


def test_a_table_works_without_javascript(new_phone, server):
    phone = new_phone(java_script_enabled=False).open(table(server, "nanxian")).follow(MAIN)
    phone.tap(answer("w", 1), answer("by", "self"), answer("h", "plain")).follow("text=算一算")

    assert phone.follow(SAVE).evening == "-2 +6 -2 -2"
    assert phone.follow("[data-undo-hand]").evening == "0 0 0 0"


@pytest.mark.parametrize(("language", "scheme"), [("zh-hans", "light"), ("en", "dark")])
def test_every_page_of_a_table_is_easy_to_see_and_tap(new_phone, server, language, scheme):
    path = table(server, "penghu", [*NAMES[:3], "一个名字特别特别长的牌友", "Alexandrina"])
    phone = new_phone(language=language, color_scheme=scheme).open(path + "hand/")
    phone.tap(answer("w", 3), answer("by", 0), answer("h", "plain")).tap(SAVE)
    hand = phone.find("#receipt a").get_attribute("href")

    def pages():
        yield phone.open(path + "hand/").tap(
            answer("w", 0), answer("by", 1), answer("h", "plain"), SAVE
        )
        yield phone.open(path + "hand/").tap(answer("w", 0), answer("by", 1), answer("m", "points"))
        yield phone.open(f"{path}hand/?correct={hand.split('/')[-2]}").tap(".sat summary")
        yield phone.open(path).tap("#transfers summary", "#chart summary", "#invite summary")
        yield phone.open(hand)
        phone.tap("#revise button").find("#accept").wait_for()
        yield phone
        yield phone.confirm()
        yield phone.open("/start/")
        for page in ("names/", "fee/", "hands/", "hand/", "points/", "players/", "rules/", "bill/"):
            yield phone.open(path + page)
        yield phone.open(path).follow("#corner button")
        yield phone.open("/tables/")
        yield phone.open("/tables/new/?switch=enshi")

    for _ in pages():
        assert (axe_report(phone), phone.page.evaluate(TOO_SMALL)) == ("", []), phone.page.url
        phone.page.evaluate("document.documentElement.style.fontSize = '150%'")
        assert phone.page.evaluate(STICKING_OUT) == [], phone.page.url


def test_a_dealer_set_by_hand_is_the_dealer_on_every_phone(new_phone, server):
    path = table(server, "penghu")
    first, second = (new_phone().open(path + "hand/") for _ in range(2))
    first.tap(answer("d", 3), wait=False)

    expect(second.page.locator(answer("d", 3))).to_be_checked(timeout=15_000)


@pytest.mark.parametrize(
    ("reply", "totals"), [("[data-decline]", "-4 +12 -4 -4"), ("#accept", "-2 -2 -2 +6")]
)
def test_a_tap_that_comes_after_its_hand_is_asked_about(new_phone, server, reply, totals):
    path = table(server, "penghu")
    slow, other = (new_phone().open(path + "hand/") for _ in range(2))
    slow.expects_errors = True
    slow.page.route(COMMANDS, lambda route: route.abort())
    go_deaf(slow)
    slow.tap(add("3.kan"))
    other.tap(answer("w", 1), answer("by", "stock"), answer("h", "plain")).tap(SAVE)

    slow.page.unroute_all()
    expect(slow.page.locator("#question")).to_contain_text("没算进去", timeout=15_000)
    expect_totals(slow.reply(reply), totals)


def test_a_save_waits_for_the_taps_before_it(phone, server):
    path, held = table(server, "penghu"), []
    phone.open(path + "hand/").page.route(COMMANDS, lambda route: held.append(route))
    phone.tap(add("2.kan"), answer("w", 1), answer("by", "stock"), answer("h", "plain"))
    phone.tap(SAVE, wait=False)

    held[0].continue_()
    phone.page.unroute(COMMANDS)
    phone.wait()
    assert phone.totals == "-6 +10 +2 -6"
    assert not phone.find(".note, .sheet").count()


def test_the_bill_follows_the_table(new_phone, server):
    path = table(server, "nanxian")
    reader = new_phone().open(path + "bill/")
    new_phone().open(path + "hand/").tap(
        answer("w", 1), answer("by", "self"), answer("h", "plain")
    ).tap(SAVE)

    expect(reader.page.locator("#bill")).to_contain_text("李姐 +6", timeout=15_000)


def test_back_after_a_confirmation_is_no_error_page(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(answer("w", 1), answer("by", "self"), answer("h", "plain"))
    hand = phone.tap(SAVE).follow("#receipt a").page.url
    phone.tap("#revise button").confirm().page.go_back()

    expect(phone.find("#receipt")).to_contain_text("撤销了")
    assert "已作废" in phone.open(hand).text("main")


@pytest.mark.parametrize("page", ["hand/", "points/"])
@pytest.mark.parametrize(
    "fail",
    [lambda route: route.abort(), lambda route: route.fulfill(body="<h1>Log in</h1>")],
    ids=["dropped", "portal"],
)
def test_a_save_with_no_signal_says_so_and_goes_by_itself_later(new_phone, server, page, fail):
    phone = new_phone().open(table(server, "nanxian") + page)
    phone.expects_errors = True
    if page == "hand/":
        phone.tap(answer("w", 3), answer("by", "self"), answer("h", "plain"))
    else:
        for player in range(3):
            phone.find(f"[name=points{player}]").fill("2")
    phone.page.route("**/*", fail)
    phone.tap(MAIN, wait=False)
    expect(phone.find("#outbox")).to_contain_text("没信号，照样记")

    phone.page.unroute("**/*")
    expect_totals(phone, "-2 -2 -2 +6")


def test_news_neither_moves_nor_replaces_a_button_that_is_about_to_be_tapped(phone, server):
    path, button = table(server, "nanxian"), "#manage >> text=换玩法"
    point = phone.open(path).centre(button)
    element = phone.find(button).element_handle()
    hand = {"wins": [{"seat": 0, "by": "self_draw", "declared": ["plain"]}]}
    call(server, "PUT", f"/api/tables/{path.split('/')[2]}/hands/1", {"record": hand})
    expect_totals(phone, "+6 -2 -2 -2")

    assert element.evaluate(CENTRE_IF_IN_SIGHT) == pytest.approx(point, abs=1)


def test_news_leaves_a_short_ledgers_main_button_where_it_is(new_phone, server):
    path, reader, scorer = table(server, "nanxian"), new_phone(), new_phone()
    before = reader.open(path).centre(MAIN)

    scorer.open(path + "hand/").tap(add("2.concealed_kong"))

    expect(reader.find("#book")).to_contain_text("暗杠")
    assert reader.centre(MAIN) == pytest.approx(before, abs=1)
