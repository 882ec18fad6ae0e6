import pytest

from tests.browser.phone import answer


@pytest.fixture
def phone(new_phone):
    return new_phone(java_script_enabled=False)


def submit(phone, button="算一算"):
    with phone.page.expect_navigation():
        phone.page.get_by_role("button", name=button).click()


def add_event(phone, tiles="", **choices):
    for name, label in choices.items():
        phone.page.locator(f"[name=add-{name}]").select_option(label=label)
    phone.page.locator("[name=add-tiles]").fill(tiles)
    submit(phone, "加上")


def enter(phone, *answers, **typed):
    phone.tap(*answers)
    for name, text in typed.items():
        phone.page.locator(f"[name={name}]").fill(text)
    submit(phone)


def test_nanxian(phone):
    phone.open("/nanxian/")
    add_event(phone, seat="东家", type="碰", tiles="五万")
    add_event(phone, seat="南家", type="直杠", feeder="西家")
    enter(phone, answer("w", 0), answer("by", "self"), answer("b", 2), t="222888筒 3399条", x="9条")
    assert phone.totals == "+20 -8 -7 -5"
    assert "中鸟，落在南家 ×2 10" in phone.text("#settlement")

    enter(phone, answer("e", "1.direct_kong.2"))
    assert phone.totals == "+20 -10 -5 -5"


def test_enshi_with_a_refusal_on_the_way(phone):
    submit(phone.open("/enshi/"), "就按这套规矩打")
    enter(phone, answer("w", 0), answer("by", 1), p="1万", t="2345777m 46p 78s 99s", x="6s")
    assert "要自摸" in phone.text("#objections-by")
    assert phone.value("t") == "2345777m 46p 78s 99s"

    enter(phone, answer("by", "self"))
    submit(phone, "看谁付谁")
    assert phone.totals == "+15 -5 -5 -5"
    assert "二万当五筒" in phone.text("#settlement")


def test_penghu(phone):
    phone.open("/penghu/")
    add_event(phone, seat="西家", type="扫")
    add_event(phone, type="提", on="西家 扫")
    enter(
        phone,
        answer("d", 1),
        answer("w", 0),
        answer("by", 3),
        t="一二三四五六九九 壹贰叁伍陆柒",
        x="九",
    )

    assert phone.totals == "+5 -10 +30 -25"
