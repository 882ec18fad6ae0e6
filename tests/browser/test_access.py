"""Every page, in each state that looks different, for people who see or tap less well."""

import pytest

from calculator.scoring.games import FORMS
from tests.browser.access import STICKING_OUT, TOO_SMALL, axe_report

# A page, and what to tap on it.
SCREENS = [
    ("/nanxian/?v=1", ".end summary"),
    (
        "/nanxian/?v=1&w=0&by=3&h=triple_luxury_pairs&h=flush&more=1&also=1&h1=flush&two=1&e=2.direct_kong.1",
        "[data-asks]",
    ),
    ("/nanxian/?v=1&m=tiles&w=0&by=self&last=1&t=123789m456p78s99s&x=6s", "#held button"),
    ("/nanxian/?v=1&w=0&by=1&t=123z", None),
    (
        "/nanxian/?v=1&multiplier=99.99&w=0&by=self&h=triple_luxury_pairs&h=flush&b=1#result",
        ".readings summary, h1",
    ),
    ("/enshi/?v=1&w=0&by=self&h=flush&many=1&e=1.pizi_kong&e=2.wild_kong", None),
    ("/enshi/?v=1&m=tiles&w=0&by=self&p=1m&t=2345m46p78s99s&e=0.pung.7m", None),
    (f"/enshi/?v=1&{FORMS['enshi'].example}#result", ".readings summary"),
    ("/penghu/?v=1&d=0&k=1&e=0.kan&e=0.sao&e=0.peng.2.0x&e=0.sao&e=1.snake", ".pile"),
    ("/penghu/?v=1&e=0.kan", '[data-asks="pengs-1"]'),
    ("/penghu/?v=1&e=0.kan", '[data-asks="others-1"]'),
    ("/penghu/?v=1&d=0&w=0&by=stock&h=pao_win&e=0.kan&e=0.peng.2", None),
    (f"/penghu/?v=1&{FORMS['penghu'].example}", None),
    ("/enshi/house/?v=1&ask=1", None),
    ("/enshi/house/?v=1&values.flush=7&hard_twice=1", None),
    ("/penghu/rules/", "#P10 summary"),
    ("/enshi/rules/?v=1&values.flush=7&hard_twice=1", "summary"),
    ("/nanxian/prices/?v=1&values.flush=9&multiplier=2", None),
    ("/guide/", None),
    ("/penghu/dispute/", None),
    ("/penghu/dispute/?about=foul", None),
    ("/penghu/check/?x=5x&t=34567x", None),
    (f"/nanxian/dispute/?v=1&{FORMS['nanxian'].example}&paid0=%2B15", "#splits summary"),
    ("/enshi/dispute/?v=1&w=0&by=1&p=3s&t=123456p1479s&x=6m&e=0.pung.5m", "[value=penalty]"),
]


def each_screen(phone):
    for url, opener in SCREENS:
        phone.open(url)
        if opener:
            phone.find(opener).first.click()
        yield url


@pytest.mark.parametrize(("language", "scheme"), [("zh-hans", "light"), ("en", "dark")])
def test_no_axe_violation(new_phone, language, scheme):
    phone = new_phone(language=language, color_scheme=scheme)
    for url in each_screen(phone):
        assert axe_report(phone) == "", url


@pytest.mark.parametrize("language", ["zh-hans", "en"])
def test_targets_are_large_and_nothing_scrolls_sideways_even_at_150_percent(
    new_phone, language, size
):
    phone = new_phone(language=language)
    for url in each_screen(phone):
        assert phone.page.evaluate(TOO_SMALL) == [], url
        for scale in (100, 150):
            phone.page.evaluate(f"document.documentElement.style.fontSize = '{scale}%'")
            assert phone.page.evaluate(STICKING_OUT) == [], (url, scale)
            assert phone.page.evaluate("document.documentElement.scrollWidth") == size[0]


def test_gains_are_red_losses_green_and_tiles_stay_ivory_in_the_dark(new_phone):
    def colours(scheme):
        phone = new_phone(color_scheme=scheme).open(f"/enshi/?v=1&{FORMS['enshi'].example}#result")
        wanted = [
            ("body", "backgroundColor"),
            (".gain", "color"),
            (".loss", "color"),
            (".tile", "backgroundColor"),
        ]
        return [
            phone.find(x).first.evaluate(f"x => getComputedStyle(x).{name}") for x, name in wanted
        ]

    ivory = "rgb(255, 254, 249)"
    assert colours("light") == ["rgb(244, 241, 234)", "rgb(194, 48, 42)", "rgb(23, 115, 74)", ivory]
    assert colours("dark") == ["rgb(20, 24, 29)", "rgb(255, 138, 128)", "rgb(98, 207, 154)", ivory]
