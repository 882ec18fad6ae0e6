"""Nothing is removed or changed out of sight, and leaving a page loses no work."""

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import MAIN, SAVE, all_sent, expect_totals, ledger, table
from tests.browser.phone import CENTRE_IF_IN_SIGHT, LAST_STEP, UNDO, add, answer, keys

BACKSPACE, TI = "[data-undo]", '[data-grow="ti"]'
BLOCK_STORAGE = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("blocked", "SecurityError"); },
});"""


def events(phone):
    return phone.page.locator("#events input").evaluate_all("all => all.map(x => x.value)")


def in_sight(phone, selector):
    return all(x.evaluate(CENTRE_IF_IN_SIGHT) for x in phone.find(selector).all())


def test_one_backspace_too_many_leaves_the_others_sets_alone(phone):
    phone.open("/penghu/?v=1&d=0&k=0").tap(add("2.sao"), answer("w", 1), answer("by", "stock"))
    phone.tap(answer("m", "tiles"), add("w.sao"), *keys("5x 1x"), *[BACKSPACE] * 5)

    assert events(phone) == ["2.sao"]
    assert phone.value("t") == ""


@pytest.mark.parametrize("at_a_table", [False, True])
def test_undo_goes_by_the_order_of_the_taps_after_a_reload(phone, server, at_a_table):
    phone.open(table(server, "penghu") + "hand/" if at_a_table else "/penghu/")
    phone.tap(add("0.kan"), add("1.sao"), '[data-side="0"] .pile', TI).page.reload()
    phone.wait()
    assert phone.text(LAST_STEP) == f"{phone.text('.name .who')[:2]} 提"
    assert phone.text("#dues")[-1] == "8"

    assert phone.tap(UNDO).totals == "+4 +4 -4 -4"
    assert phone.tap(UNDO).totals == "+6 -2 -2 -2"
    assert phone.tap("[data-redo-step]").totals == "+4 +4 -4 -4"


def test_in_a_link_a_ti_is_undone_before_its_kan(phone):
    assert phone.open("/penghu/?v=1&e=0.kan-ti").tap(UNDO).totals == "+6 -2 -2 -2"


@pytest.mark.parametrize("won", ["", "&w=1"])
def test_removing_the_only_set_is_named_and_can_be_undone(phone, won):
    phone.open(f"/penghu/?v=1&d=0&e=0.kan{won}").tap(".pile", "[data-drop]")
    assert phone.text(LAST_STEP) == "去掉了：东家 坎"

    assert phone.tap(UNDO).totals == "+6 -2 -2 -2"


@pytest.mark.parametrize("way_back", [UNDO, answer("d", 1)])
@pytest.mark.parametrize("at_a_table", [False, True])
def test_a_tap_on_the_wrong_name_does_not_lose_the_streak(phone, server, at_a_table, way_back):
    win = (answer("w", 1), answer("by", "stock"), answer("h", "plain"))
    if at_a_table:
        phone.open(table(server, "penghu") + "hand/").tap(*win, SAVE)
    else:
        phone.open("/penghu/?v=1&d=1&k=1")

    all_sent(phone.tap(answer("d", 2)))
    assert phone.text(LAST_STEP).startswith("庄家改成")
    all_sent(phone.tap(way_back))

    assert phone.tap(*win).totals == "-8 +24 -8 -8"


def test_all_four_players_and_the_hand_are_in_sight_while_cards_are_keyed(phone, server):
    phone.open(table(server, "penghu") + "hand/").tap(add("2.sao"), answer("w", 1))
    phone.tap(answer("by", "stock"), answer("m", "tiles"))

    for card in keys("1x 2x 3x 2x 7x 0x 9x 9x 9d 2d 3d 4d 6d 7d"):
        assert in_sight(phone.tap(card), ".sides, #held")
    assert phone.text(".sides").split()[-3:] == ["王叔", "扫", "小陈"]
    assert in_sight(phone, "[data-wait]")


def test_the_pizi_stays_in_sight_while_tiles_are_keyed(phone):
    phone.open("/enshi/?v=1&m=tiles&w=1&by=self")
    phone.tap(*keys("1m 2m 2m 5m 7m 8m 9m 4p 5p 6p 7s 8s 9s 9s"))

    assert phone.find("[data-wait]").count() > 5
    assert in_sight(phone, "#pizi")


def test_a_second_winner_is_keyed_in_too(phone):
    phone.open("/nanxian/?v=1&m=tiles&w=0&by=1&t=222m333444p6669s&x=9s&more=1")
    phone.tap("[data-picks=also-2]", "[for=whose-2]", *keys("1s 1s 2s 2s 3s 3s 4s 4s 5s 5s 7s 8s"))
    phone.tap(BACKSPACE, *keys("7s 9s"))

    assert phone.totals == "+5 -21 +16 0"


def test_a_long_refusal_is_read_whole(phone):
    phone.open("/enshi/?v=1&w=0&by=1&h=plain&soft=1&many=1&wilds=2")

    assert len(phone.text(".prompt")) > 40
    assert phone.find(".prompt").evaluate("x => x.scrollHeight - x.clientHeight") < 4
    assert in_sight(phone, ".prompt")


def test_the_first_page_and_the_game_menu_do_not_clear_a_hand(phone):
    phone.open("/penghu/").tap(add("0.kan"), ".games summary", ".games [aria-current]")
    assert phone.totals == "+6 -2 -2 -2"

    assert phone.open("/").totals == "+6 -2 -2 -2"


def test_an_unsaved_hand_at_a_table_is_kept_and_the_first_page_leads_back(phone, server):
    phone.open(table(server, "nanxian") + "hand/")
    phone.tap(answer("w", 1), answer("by", "self"), answer("h", "plain")).follow("#to-ledger")

    expect_totals(phone.follow(MAIN), "-2 +6 -2 -2")
    expect_totals(phone.open("/"), "-2 +6 -2 -2")


def test_with_storage_blocked_taps_reach_the_table_and_leaving_asks(phone, server):
    path = table(server, "penghu")
    phone.page.add_init_script(BLOCK_STORAGE)
    phone.open(path + "hand/").tap(add("0.kan"), answer("w", 1), answer("by", "stock"))

    assert "离开就没了" in phone.tap("#to-ledger").text("#unsaved")
    phone.tap("#unsaved .main", answer("h", "plain"), SAVE)
    assert ledger(server, path)["totals"] == ["2", "10", "-6", "-6"]


def test_a_refused_price_is_said_at_the_top_and_gone_to(phone, server):
    for page, note in (
        ("/nanxian/house/", "#not-saved"),
        (table(server, "nanxian") + "rules/", "#form-refused"),
    ):
        phone.open(page + "?v=1&values.flush=8").page.locator("details").evaluate_all(
            "all => all.forEach(x => x.open = true)"
        )
        phone.find('[name="values.flush"]').fill("十二")
        phone.tap(MAIN, wait=False)
        if note == "#form-refused":
            phone.reply("[data-edit]")

        expect(phone.find(note)).to_contain_text("十二")
        expect(phone.find('[name="values.flush"]')).to_be_in_viewport()
        assert in_sight(phone, note)


def test_leaving_changed_rules_asks_first_and_changes_nothing(phone):
    phone.open("/nanxian/?v=1&w=0&by=1&h=flush").follow(".entry .house-line")
    phone.tap(answer("discarder_shares", 2)).page.reload()
    phone.tap(answer("discarder_shares", 3), ".bar a")

    assert phone.follow("[data-leave]").totals == "+8 -8 0 0"


def test_names_that_this_phone_has_used_are_one_tap_each(phone, server):
    phone.open(table(server, "nanxian")).open("/start/").follow("[value=penghu]")
    phone.follow("text=写上名字").tap('[data-used-name="王叔"]', '[data-used-name="老张"]')

    assert phone.follow(MAIN).text(".sides .who") == "王叔 老张 西家 北家"


def test_a_hand_in_the_calculator_becomes_a_tables_first(phone):
    phone.open("/nanxian/").tap(answer("w", 1), answer("by", "self"), answer("h", "plain"))

    phone.follow("a[href='#result']").follow("#carry-on button")

    assert phone.text("#hand-number") == "第 2 局"
    assert phone.totals == "-2 +6 -2 -2"
