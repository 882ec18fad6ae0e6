"""What iOS 14.0 and Chrome 86 lack, where the linters cannot tell from the files alone."""

from itertools import chain

import pytest
from playwright.sync_api import expect

from tests.browser.access import FLEX_GAPS
from tests.browser.phone import answer, keys
from tests.browser.screens import each_audit_screen, each_ruling_screen, each_table_screen
from tests.browser.test_access import each_screen

WITHOUT_SCROLL_PADDING = """
  CSS.supports = (property) => !property.startsWith("scroll-margin");
  const sheet = new CSSStyleSheet();
  sheet.replaceSync("html { scroll-padding: 0 !important }");
  document.adoptedStyleSheets = [sheet];"""


@pytest.mark.parametrize(("size", "language"), [((360, 560), "en"), ((800, 844), "zh-hans")])
def test_no_flex_box_has_a_gap(new_phone, server, language):
    """One rule can give an element a gap, and another make it flex."""
    phone = new_phone(language=language)
    for name in chain(
        each_screen(phone),
        each_table_screen(phone, server),
        each_ruling_screen(phone),
        each_audit_screen(phone),
    ):
        assert phone.page.evaluate(FLEX_GAPS) == [], name


@pytest.mark.parametrize("size", [(360, 560)])
def test_the_next_question_is_scrolled_clear_of_the_dock_without_scroll_padding(new_phone):
    new, old = new_phone(), new_phone()
    old.page.add_init_script(WITHOUT_SCROLL_PADDING)
    taps = [answer("w", 1), answer("by", "self"), answer("m", "tiles")]
    taps += keys("3m 4m 5m 7m 8m 9m 4p 5p 6p 7s 8s 9s 9s 6s")

    def scrolls(phone):
        phone.open("/nanxian/?v=1")
        return [phone.tap(tap).page.evaluate("scrollY") for tap in taps]

    expected = scrolls(new)
    assert max(expected) > 0
    assert scrolls(old) == pytest.approx(expected, abs=1)


@pytest.mark.parametrize("size", [(360, 560)])
def test_a_dispute_follows_its_answers_without_the_has_selector(phone):
    phone.open("/nanxian/dispute/?v=1&w=0&by=self&h=all_pungs&b=2&paid1=5")
    phone.find("[name=sign1]").select_option("gets")
    expect(phone.find("[name=sign1]")).to_have_css("color", "rgb(194, 48, 42)")

    phone.tap("text=别的判法")
    expect(phone.page.locator(".jump")).to_be_hidden()
    expect(phone.page.locator(".penalty")).to_be_hidden()

    phone.tap(answer("outcome", "penalty"))
    expect(phone.page.locator(".penalty")).to_be_visible()


@pytest.mark.parametrize("size", [(360, 560)])
def test_a_changed_prices_example_takes_the_whole_row_without_the_has_selector(phone):
    phone.open("/enshi/house/?v=1").find("details:has(.price) > summary").last.click()
    phone.find('[name="values.flush"]').fill("7")

    row = phone.find(".price:has(.worked)")
    assert row.locator(".worked").bounding_box()["width"] == row.bounding_box()["width"]
