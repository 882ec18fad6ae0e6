import pytest

from rules.games import GAMES
from tests.pages import Page

HAND = "w=0&by=1&h=all_pungs"


def save(client, game, **fields):
    return client.post(f"/{game}/house/", {"v": "1", **fields})


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_page_has_every_declared_option_and_price(client, game):
    names = {x.get("name") for x in Page(client.get(f"/{game.id}/house/")).find("input")}

    names |= {"hands"} if "big1" in names else set()
    assert names >= {*game.options.declared(), *(f"values.{id}" for id in game.prices), "n"}


def test_saved_rules_settle_the_hand_being_entered_and_are_remembered(client):
    response = save(client, "nanxian", discarder_shares="2", w="0", by="1", h="all_pungs")

    assert response["Location"] == f"/nanxian/?v=1&discarder_shares=2&{HAND}"
    assert Page(client.get("/nanxian/")).values("discarder_shares") == ["2"]


def test_a_link_keeps_its_own_rules_on_a_phone_that_has_others(client):
    save(client, "nanxian", discarder_shares="3", n="3")

    assert Page(client.get(f"/nanxian/?v=1&{HAND}")).totals == "+5 -5 0 0"
    assert Page(client.get(f"/nanxian/?{HAND}")).totals == "+15 -15 0"


def test_differences_from_the_default_are_on_the_settlement_and_in_its_text(client):
    page = Page(
        client.get(f"/nanxian/?v=1&discarder_shares=2&values.flush=9&values.plain=2&{HAND}")
    )

    assert "4 人 放炮的付 2 份 清一色算 9 分 " in page.text["settlement"]
    assert "平胡" not in page.text["settlement"]
    assert page.text["share-text"].splitlines()[:4] == [
        "南县麻将 · 放炮的付 2 份 · 清一色算 9 分",
        "东家 碰碰胡（南家放炮）",
        "东家 +10  南家 -10  西家 0  北家 0",
        "南家付给东家 10",
    ]


def test_enshi_asks_for_its_stake_and_cap_once(client):
    asked = Page(client.get("/enshi/", follow=True))
    assert {x["name"] for x in asked.find("input")} >= {"stake", "cap"}
    assert not asked.find("input", name="hard_twice")

    save(client, "enshi", ask="1", stake="", cap="")

    assert "底分 1 封顶 80" in Page(client.get("/enshi/")).words


def test_a_link_is_not_held_up_by_that_question(client):
    assert Page(client.get("/enshi/?v=1&w=0&by=1&h=plain&soft=0")).totals == "+8 -4 -2 -2"


@pytest.mark.parametrize(
    ("typed", "saved"),
    [
        ("40", "40"),
        (" ４０ ", "40"),
        ("40分", "40"),
        ("40.50", "40.5"),
        ("40。5", "40.5"),
        ("不封顶", "none"),
    ],
)
def test_a_figure_as_people_type_it(client, typed, saved):
    assert save(client, "enshi", cap=typed)["Location"] == f"/enshi/?v=1&cap={saved}"


@pytest.mark.parametrize(
    ("name", "typed", "text"),
    [
        ("cap", "1,5", "不是数字"),
        ("cap", "0", "超出范围"),
        ("gold_cap", "50", "不能比封顶（80）低"),
        ("multiplier", "none", "不是数字"),
        ("values.flush", "0.125", "最多两位"),
    ],
)
def test_a_bad_figure_is_explained_beside_its_field_and_nothing_is_lost(client, name, typed, text):
    page = Page(save(client, "enshi", hard_twice="1", w="2", **{name: typed}))

    assert text in page.text[f"remarks-{name.replace('.', '')}"]
    assert typed in page.values(name)
    assert page.values("hard_twice") == ["1"]
    assert page.values("w") == ["2"]
    assert "house-enshi" not in client.cookies


def test_a_hand_whose_link_has_bad_rules_is_not_settled_under_others(client):
    page = Page(client.get("/enshi/?v=1&stake=3&w=0&by=1&h=plain&soft=0", follow=True))

    assert "请重新选" in page.text["remarks-stake"]
    assert page.values("h") == ["plain"]


def test_the_rules_are_a_link_with_no_hand_in_it_and_a_qr_code(client):
    page = Page(client.get(f"/nanxian/house/?v=1&n=3&extras_doubled=1&{HAND}"))

    assert page.text["wall-link"] == "http://testserver/nanxian/house/?v=1&n=3&extras_doubled=1"
    assert page.find("img")[0]["src"].startswith("data:image/png;base64,")


def test_opening_a_clubs_link_changes_nothing_until_it_is_taken_up(client):
    client.get("/nanxian/house/?v=1&extras_doubled=1")

    assert Page(client.get("/nanxian/")).values("extras_doubled") == []


def test_adopting_another_reading_settles_again_and_is_remembered(client):
    save(client, "nanxian", multiplier="2")
    page = Page(client.get("/nanxian/?v=1&multiplier=2&w=0&by=1&rob=1&h=plain&mine=1"))
    (adopt,) = (x["action"] for x in page.find("form", method="post") if "house" in x["action"])

    assert Page(client.post(adopt, follow=True)).totals == "+12 -12 0 0"
    assert Page(client.get("/nanxian/")).values("plain_may_rob") == ["1"]


def test_a_reading_of_another_tables_hand_leaves_this_phones_rules_alone(client):
    save(client, "enshi", stake="0.5")
    page = Page(client.get("/enshi/?v=1&stake=5&w=0&by=1&h=plain&soft=0"))

    assert Page(client.get(page.link("hard_twice=1"))).totals == "+80 -40 -20 -20"
    assert not [x for x in page.find("form", method="post") if "house" in x["action"]]
    assert Page(client.get("/enshi/")).values("stake") == ["0.5"]


def test_the_rulebook_shows_the_prices_in_force(client):
    page = Page(client.get("/enshi/rules/?v=1&stake=5&values.flush=7"))

    assert "小胡 20 门清 30 清一色 30 7 " in page.text["E8"]


@pytest.mark.parametrize("page", ["", "house/", "rules/"])
def test_one_bad_figure_can_put_another_at_fault(client, page):
    response = client.get(f"/enshi/{page}?v=1&cap=2o&gold_cap=50", follow=True)

    assert response.status_code == 200
