"""From the first paint to who pays whom."""

import pytest
from playwright.sync_api import expect

from tests.browser.access import STICKING_OUT
from tests.browser.at_a_table import MAIN, NAMES, SAVE, all_sent, expect_totals, ledger, table
from tests.browser.phone import CENTRE_IF_IN_SIGHT, NO_BIRD, add, answer, keys
from tests.serving import call

SCRIPTS = "**/built/site*.js"
LARGE_TEXT = "document.documentElement.style.fontSize = '150%'"
# Each figure, and each of 碰胡's keys, that takes two lines or is wider than its place.
BROKEN = """[...document.querySelectorAll(
    ".total, .totals dd, .figures dd, .amount, .each b, .side .tools > .button")]
  .filter((x) => x.checkVisibility({ visibilityProperty: true }) && !x.matches(".others, .wins"))
  .filter((x) => {
    const text = new Range();
    text.selectNodeContents(x);
    const boxes = [...text.getClientRects()].filter((y) => y.width);
    const lines = new Set(boxes.map((y) => Math.round(y.top)));
    const isInline = getComputedStyle(x).display === "inline";
    const room = isInline ? Infinity : x.getBoundingClientRect().width;
    return lines.size > 1 || text.getBoundingClientRect().width > room + 0.5;
  })
  .map((x) => x.outerHTML)"""
VOICE = """window.said = [];
  Object.defineProperty(window, "speechSynthesis", {
    value: { getVoices: () => [{ lang: "zh-CN" }], speak: ({ text }) => said.push(text) },
  });
  Object.defineProperty(navigator, "wakeLock", {
    value: { request: async () => {
      window.awake = true;
      return { release: () => { window.awake = false; } };
    } },
  });"""

# How each game's hand is entered after its winner, and what the winner then takes from each other.
HANDS = {
    "nanxian": ([answer("by", "self"), answer("h", "all_pungs"), answer("b", 1)], 10),
    "enshi": ([answer("by", "self"), answer("h", "seven_pairs"), answer("soft", 1)], 5 + 5),
    "penghu": ([answer("by", "stock"), answer("h", "plain")], 4),
}


@pytest.fixture
def size():
    return (360, 560)


@pytest.mark.parametrize("game", HANDS)
def test_ten_hands_to_who_pays_whom_at_large_text_in_the_dark(new_phone, server, game):
    phone, (taps, each) = new_phone(color_scheme="dark"), HANDS[game]
    phone.page.add_init_script(f"addEventListener('DOMContentLoaded', () => {{ {LARGE_TEXT} }})")
    phone.open(table(server, game), from_a_chat=True)
    for seat in (1, 2, 1, 3, 1, 2, 1, 0, 1, 2):
        assert phone.tap(answer("w", seat), *taps).page.evaluate(BROKEN) == []
        all_sent(phone.tap(SAVE))
        assert phone.page.evaluate(BROKEN) == phone.page.evaluate(STICKING_OUT) == []

    phone.follow("#to-ledger").follow("#corner button")

    assert phone.evening == " ".join(f"{(4 * won - 10) * each:+}" for won in (1, 5, 3, 1))
    assert phone.page.evaluate(BROKEN) == phone.page.evaluate(STICKING_OUT) == []
    for left in (2, 1):
        phone.tap("[value=hand_over]")
        expect(phone.find(".left-to-pay")).to_have_text(f"还差 {left} 笔")
    expect(phone.tap("[value=take_back]").find(".left-to-pay")).to_have_text("还差 2 笔")


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize(
    "points", [["-37.75", "-128", "69.5", "96.25"], ["3333.75", "-1111.25", "-1111.25", "-1111.25"]]
)
def test_long_figures_keep_to_one_line_of_their_own_column(new_phone, server, language, points):
    path, phone = table(server, "penghu"), new_phone(language=language)
    call(server, "PUT", f"/api/tables/{path.split('/')[2]}/hands/1", {"points": points})
    for page in (path + "hand/", path, "/nanxian/?v=1&multiplier=7.55&w=0&by=self&h=flush&b=1"):
        phone.open(page).page.evaluate(LARGE_TEXT)
        assert phone.page.evaluate(BROKEN) == [], page
    phone.open(path + "hand/").page.evaluate(LARGE_TEXT)
    assert phone.tap('[data-asks="others-0"]').page.evaluate(BROKEN) == []


def places(phone, selector):
    return [x.bounding_box() for x in phone.find(selector).all()]


def before_the_scripts(phone, path):
    held = []
    phone.page.route(SCRIPTS, lambda route: held.append(route))
    phone.page.goto(phone.url + path, wait_until="commit")
    phone.page.wait_for_selector("html.parsed")
    return lambda: held[0].continue_() or phone.started()


@pytest.mark.parametrize("game", HANDS)
def test_the_first_question_is_in_its_place_before_the_scripts_have_come(phone, server, game):
    let_them_come = before_the_scripts(phone, table(server, game) + "hand/")
    first = places(phone, "[name=w], [data-asks], [data-add], .wins")
    assert len(first) > 8

    let_them_come().wait()

    assert places(phone, "[name=w], [data-asks], [data-add], .wins") == first


@pytest.mark.parametrize(
    ("game", "taps", "totals"),
    [
        ("nanxian", [answer("w", 1), answer("by", "self"), answer("h", "plain")], "-2 +6 -2 -2"),
        ("penghu", [add("3.sao"), add("0.sao")], "+4 -4 -4 +4"),
    ],
)
def test_a_tap_before_the_scripts_have_come_counts(phone, server, game, taps, totals):
    let_them_come = before_the_scripts(phone, table(server, game) + "hand/")
    phone.tap(*taps, wait=False)

    expect_totals(let_them_come(), totals)


def test_a_big_hand_waits_for_its_bird(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap(answer("w", 0), answer("by", "self"), answer("h", "flush"))
    assert phone.totals == "+24 -8 -8 -8"
    assert phone.text("#strip .actions") == "怎么算的 还差鸟"
    assert phone.text(".question.open h2") == "抓的什么鸟"

    all_sent(phone.tap(NO_BIRD, SAVE))
    assert ledger(server, path)["totals"] == ["24", "-8", "-8", "-8"]


def test_a_first_rule_is_one_tap(phone, server):
    path = table(server, "nanxian")
    phone.open(path + "hand/").tap('[value="discarder_shares=3"]', wait=False)

    expect(phone.find('[value="discarder_shares=3"]')).to_have_attribute("aria-pressed", "true")
    assert ledger(server, path)["options"] == {"discarder_shares": 3}


def test_a_second_winner_is_tapped_where_the_first_was(phone):
    phone.open("/nanxian/").tap(answer("w", 0), answer("by", 3), answer("h", "flush"))
    second_card = phone.centre(answer("w", 1))
    phone.tap(answer("more", 1)).touch(second_card)

    assert phone.tap(answer("h1", "all_pungs"), NO_BIRD).totals == "+8 +5 0 -13"
    assert phone.text(".folded b") == "东家 南家 · 北家放炮"


def test_side_stakes_outlast_the_site_a_cleared_hand_and_another_game(phone):
    phone.open("/nanxian/house/?v=1&side_stakes=1").follow(MAIN)
    phone.tap("[data-restake]", '.staker [data-stake="2"]', answer("w", 1), answer("by", "self"))
    phone.tap(".end summary", "[data-clears]")
    assert phone.text("#players small") == "飘 2 不飘 不飘 不飘"
    assert phone.text(".folded") == ""

    assert phone.tap("#cleared button").text(".folded b") == "南家 · 自摸"
    phone.tap(answer("h", "plain")).follow("[data-next-hand]").open("/penghu/").open("/nanxian/")
    assert phone.open("/").text("#players small") == "飘 2 不飘 不飘 不飘"


@pytest.mark.parametrize("link", ["&example=1#result", "#result", "&multiplier=5"])
def test_a_visit_leaves_the_phones_own_hand_alone(phone, link):
    phone.open("/penghu/").tap(answer("d", 2), add("0.sao"))

    phone.open(f"/penghu/?v=1&d=0&k=0&w=1&by=stock&h=plain{link}", from_a_chat=True)
    assert "回我自己的" in phone.text(".visit")
    if "#" not in link:
        phone.tap(answer("h", "peng_win")).page.reload()
    phone.follow("[data-next-hand]")

    assert phone.totals == "+6 -2 -2 -2"
    assert phone.text(".side:has(.dealer.on) .who") == "西家"
    assert not phone.find(".visit").count()


def test_back_from_the_rules_and_their_prices_is_the_settlement(phone):
    phone.open("/nanxian/").tap(answer("w", 0), answer("by", "self"), answer("h", "plain"))
    phone.follow("a[href='#result']").follow(".step").follow(".bar a[href*=prices]")

    phone.follow("[data-goes-back]").follow("[data-goes-back]")

    assert phone.totals == "+6 -2 -2 -2"
    assert phone.text("h1") == "这局怎么算"


def test_with_no_signal_a_worked_example_goes_and_its_warning_is_in_sight(phone):
    phone.expects_errors = True
    phone.open("/nanxian/house/?v=1&discarder_shares=2").page.context.set_offline(True)
    phone.tap(answer("discarder_shares", 3), wait=False).expect_status("failed")

    assert not phone.find(".worked").count()
    assert all(phone.find(x).evaluate(CENTRE_IF_IN_SIGHT) for x in (".failed p", MAIN))


def test_a_notice_goes_when_its_cause_does(phone):
    phone.expects_errors = True
    phone.open("/nanxian/house/?v=1&multiplier=abc").follow(MAIN).find("#not-saved").wait_for()
    phone.find("[name=multiplier]").fill("2")
    expect(phone.page.locator("#not-saved")).to_have_count(0)

    phone.page.context.set_offline(True)
    phone.tap(MAIN, wait=False).find("#unreachable").wait_for()
    phone.page.context.set_offline(False)
    expect(phone.page.locator("#unreachable")).to_be_hidden()


def test_who_dealt_is_asked_in_sight(phone):
    phone.open("/penghu/").tap(answer("w", 1))

    assert all(x.evaluate(CENTRE_IF_IN_SIGHT) for x in phone.find("[name=d]").all())
    assert phone.text(".question.open h2") == "谁坐庄？"


def test_the_kongs_that_would_make_it_a_win_are_one_tap_away(phone):
    phone.open("/enshi/?v=1&m=tiles&w=0&by=self&p=1m&t=22m123456p789s5s").tap(*keys("5s"))
    phone.taps = 0

    phone.tap("[data-brings]", add("0.pizi_kong"), *[add("0.wild_kong")] * 2)

    assert phone.taps == 4
    assert phone.page.locator("[data-wait]").count() > 0


def test_among_the_players_the_far_seats_face_them_and_each_payment_is_spoken(phone, server):
    phone.page.add_init_script(VOICE)
    phone.open(table(server, "penghu") + "hand/").tap(".end summary", "#in-the-middle", "h1")
    phone.page.evaluate("said.length = 0")

    phone.tap(add("1.peng.3"), add("1.sao"), answer("w", 1), answer("by", "stock"))
    all_sent(phone.tap(answer("h", "plain"), SAVE))

    turned = phone.find(".side").evaluate_all("all => all.map(x => getComputedStyle(x).transform)")
    assert [each != "none" for each in turned] == [False, False, True, True]
    assert phone.page.evaluate("said") == [
        f"{NAMES[3]}付给李姐 3",
        "每家付给李姐 2",
        "每家付给李姐 4",
    ]
    assert phone.page.evaluate("awake")


def test_a_browser_with_no_voice_is_not_offered_one(phone):
    phone.page.add_init_script('Object.defineProperty(window, "speechSynthesis", {})')

    phone.open("/penghu/").tap(".end summary", "#in-the-middle")

    assert phone.text(".menu .check") == "摆在桌中间"
