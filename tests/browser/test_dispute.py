"""From an argument to a ruling."""

import re

import pytest
from playwright.sync_api import expect

from calculator.scoring.games import FORMS
from tests.browser.access import STICKING_OUT, TOO_SMALL, axe_report
from tests.browser.at_a_table import MAIN, expect_totals, open_with_names
from tests.browser.phone import answer, keys

FOUR_FULL_SEATS = "".join(
    f"&e={seat}.kan&e={seat}.sao-ti&e={seat}.peng.{(seat + 1) % 4}-pao&e={seat}.peng"
    for seat in range(4)
)
LONGEST = [
    f"/enshi/dispute/?v=1&{FORMS['enshi'].example}",  # nearly the longest that keeps large type
    f"/penghu/dispute/?v=1&multiplier=2&d=0&k=1&w=0&by=1&h=plain{FOUR_FULL_SEATS}",
    f"/enshi/dispute/?v=1&multiplier=2&hard_twice=1&cap=50&kong=1&e=2.wild_kong&{FORMS['enshi'].example}",
    "/nanxian/dispute/?v=1&multiplier=2&w=0&by=3&h=flush&more=1&also=1&also=2&h1=flush&h2=all_pungs&b=1&b2=2&e=0.added_kong&e=1.concealed_kong&e=2.direct_kong.1",
]


def pages_of(phone, paper):
    return len(re.findall(rb"/Type\s*/Page\b", phone.page.pdf(format=paper)))


def sign(phone, reason="诈胡"):
    phone.find("[name=referee]").fill("刘老板")
    phone.find("[name=reason]").fill(reason)
    return phone.follow("#rule button")


def test_a_false_win_at_a_table_becomes_a_ruling_in_its_ledger(new_phone):
    opener, li, referee = new_phone(), new_phone(), new_phone()
    opener.open("/tables/new/?switch=nanxian")
    opener.open(open_with_names(opener))
    scoring, referees = (opener.page.locator(f"#link-{n}").input_value() for n in (1, 3))

    li.open(scoring, from_a_chat=True)
    li.tap(answer("w", 1), answer("by", "self"), answer("m", "tiles"))
    li.tap(*keys("1m 2m 3m 4p 5p 6p 7p 8p 9p 1s 3s 9s 9s 5s")).follow("#strip >> text=评评理")
    assert li.text("#verdict") == "诈胡：李姐的牌加上五条，凑不成胡牌的牌型。"
    expect(li.find("#waits svg")).to_have_attribute("aria-label", "二条")
    expect(li.find("#rule")).to_have_count(0)
    li.follow(MAIN)

    referee.open(referees).follow("text=有一局等裁判来判").tap("text=别的判法")
    referee.tap(answer("outcome", "no_win"), answer("offender", 1))
    referee.find("[name=penalty]").fill("8")
    assert axe_report(referee) == ""
    sign(referee).follow("#ruling")

    assert referee.text("#decision") == "李姐这手不算胡。李姐赔每家 8 分。"
    for phone in (opener, li):
        expect_totals(phone, "+8 -24 +8 +8")
        assert "已裁定" in phone.text(".hands")


def test_two_figures_become_a_ruling_on_another_phone_in_five_taps(new_phone):
    opener, li, referee = new_phone(), new_phone(), new_phone()
    opener.open("/tables/new/?switch=nanxian")
    opener.open(open_with_names(opener))
    scoring, referees = (opener.page.locator(f"#link-{n}").input_value() for n in (1, 3))
    referee.open(referees)
    li.open(scoring, from_a_chat=True)
    li.tap(answer("w", 0), answer("by", 1), answer("h", "flush"), answer("b", 2))
    li.tap(".menu summary").follow("text=评评理")
    before = li.taps + referee.taps

    for side, figure in (("asks", "48"), ("offers", "16")):
        li.tap(f"#sides [name={side}]").page.keyboard.type(figure)
    for found in ("#by-the-rules", "text=按“放炮的付 3 份”算", "#says-offers b"):
        expect(li.find(found)).to_be_in_viewport(ratio=1)
    assert axe_report(li) == ""
    assert li.page.evaluate(STICKING_OUT) == li.page.evaluate(TOO_SMALL) == []
    li.follow("text=叫裁判")
    referee.follow("a.look >> text=老张说李姐该给 48").follow("text=就这样判：给 16")

    assert li.taps + referee.taps - before <= 6
    assert "李姐给老张 16" in referee.text("#ruling")
    expect(li.find(".hands")).to_contain_text("已裁定")
    expect_totals(li, "+16 -16 0 0")


def test_a_claim_is_explained_as_it_is_typed(phone):
    phone.open(f"/enshi/?v=1&{FORMS['enshi'].example}#result")
    phone.find("[name=paid1]").fill("220")
    phone.find("[name=paid3]").fill("160")

    expect(phone.find("#causes")).to_contain_text("像是忘了封顶")
    expect(phone.find(".remedy")).to_contain_text("南家退给北家 80 分")

    phone.page.reload()
    expect(phone.find("#causes")).to_contain_text("像是忘了封顶")

    phone.expects_errors = True
    phone.page.context.set_offline(True)
    phone.find("[name=paid3]").fill("80")
    phone.find("[name=paid1]").fill("140")
    expect(phone.find(".unanswered")).to_be_visible()
    expect(phone.page.locator("#causes")).to_be_hidden()
    phone.page.context.set_offline(False)
    expect(phone.find("#causes")).to_contain_text("没错", timeout=15_000)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("size", [(360, 560)])
def test_even_the_longest_ruling_prints_on_one_page_and_makes_a_picture(new_phone, language):
    phone = new_phone(language=language)
    for url in LONGEST:
        sign(
            phone.open(f"{url}&paid0=-1&paid1=%2B3&paid2=-1&paid3=-1").tap(
                answer("outcome", "stands")
            ),
            reason="理由" * 100,
        )

        expect(phone.find("#picture")).to_have_js_property("naturalWidth", 1080)
        assert axe_report(phone) == ""
        assert phone.page.evaluate(STICKING_OUT) == phone.page.evaluate(TOO_SMALL) == []
        for paper in ("A4", "Letter"):
            assert pages_of(phone, paper) == 1, url


def test_the_chi_check_by_taps(phone):
    phone.open("/penghu/dispute/").follow("text=这张能不能吃").tap(*keys("四 三 四 五 六 七"))
    assert phone.text("#answer h2").startswith("不能吃")

    phone.find("[name=x]").fill("五")
    expect(phone.find("#answer h2")).to_contain_text("也要一起摆下来")
    expect(phone.find("#answer .tile")).to_have_count(6)


def test_a_short_payment_becomes_a_ruling_that_says_what_is_still_owed(new_phone):
    referee, other = new_phone().open("/nanxian/dispute/"), new_phone()
    referee.follow("#about-paid").tap(answer("w", 0), answer("by", "self"))
    referee.tap(answer("h", "all_pungs"), answer("b", 2)).follow(MAIN)
    referee.find("[name=paid0]").fill("15")

    referee.tap("text=先填上谁付了多少", "[data-paid] >> nth=0").follow("[form=likely]")
    other.open(referee.find("#share-link").input_value())

    expect(other.find("#still-owed")).to_be_in_viewport()
    said = other.text("#still-owed")
    assert said.startswith("南家还要给东家 5 分。")
    assert "南家已付 5，该付 10。 像是漏算了鸟" in said


@pytest.mark.parametrize(
    ("game", "tiles", "how", "verdict"),
    [
        ("nanxian", "1m 2m 3m 4p 5p 6p 7p 8p 9p 1s 3s 9s 9s 5s", [("by", "self")], "诈胡"),
        ("enshi", "3s 1m 2m 3m 4p 5p 6p 7p 8p 9p 7s 8s 9s 9s 6s", [("by", 1)], "屁胡"),
        ("penghu", "1x 2x 3x 4x 5x 6x 7x 8x 1d 2d 3d 7d 8d 9d 9x", [("d", 1), ("by", 2)], "平胡"),
    ],
)
def test_whether_it_wins_opens_with_the_keypad(phone, game, tiles, how, verdict):
    phone.open(f"/{game}/dispute/?v=1").follow("#about-win")
    expect(phone.find(".keypad")).to_be_in_viewport()

    phone.tap(*keys(tiles))
    for name, value in how:
        phone.tap(answer(name, value))
    assert verdict in phone.follow(MAIN).text("#verdict")


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("size", [(360, 560)])
def test_each_price_card_prints_on_one_page_and_makes_a_picture(new_phone, language):
    phone = new_phone(language=language)
    additions = "".join(
        f"&{kind}{number}={'名' * 11}{number}&{kind}{number}.figure=2"
        for kind in ("extra", "payment")
        for number in range(1, 9)
    )
    for game in FORMS:
        for house in (
            "",
            "&multiplier=2&side_stakes=1&after_draw=next",
            f"&multiplier=2{additions}",
        ):
            phone.open(f"/{game}/prices/?v=1{house}")

            expect(phone.find("#picture")).to_have_js_property("naturalWidth", 1080)
            for paper in ("A4", "Letter"):
                assert pages_of(phone, paper) == 1, (game, house)
