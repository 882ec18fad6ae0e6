"""Rules change only by a save, and borrowed rules never take the place of a phone's own."""

import pytest

from tests.pages import Page
from tests.table.evening import sent_by

HAND = "w=0&by=self&h=small&shut=0&soft=1"
FRIENDS = f"/enshi/?v=1&stake=5&cap=160&{HAND}"


@pytest.fixture
def own(client):
    client.post("/enshi/house/", {"v": 1, "stake": "0.5", "cap": "20"})
    return client


def own_rules(client):
    page = Page(client.get("/enshi/"))
    return page.values("stake") + page.values("cap")


def test_looking_at_the_default_rules_and_going_back_changes_nothing(client):
    rules = Page(client.get("/nanxian/house/?v=1&multiplier=5&w=0&by=self&h=plain"))
    defaults = Page(client.get(rules.link("/house/?v=1&was=")))

    assert defaults.values("multiplier") == [""]
    assert Page(client.get(defaults.link("/nanxian/?"))).totals == "+30 -10 -10 -10"


def test_a_refused_save_says_so_first(client):
    page = Page(client.post("/nanxian/house/", {"v": 1, "values.flush": "十二"}))

    assert "十二" in page.text["not-saved"]
    assert page.words.index("没保存上") < page.words.index("几个人")


@pytest.mark.parametrize(
    ("link", "whose"), [(FRIENDS, "链接里的"), (f"/enshi/?v=1&{HAND}&example=1", "例子的")]
)
def test_borrowed_rules_say_whose_they_are_and_end_with_their_hand(own, link, whose):
    page = Page(own.get(link))

    assert whose in page.text["result"]
    assert {x["href"] for x in page.find("a") if "data-next-hand" in x} == {"/enshi/"}


def test_a_save_from_a_friends_link_is_for_that_hand_unless_told_otherwise(own):
    page = Page(own.get(FRIENDS.replace("/enshi/", "/enshi/house/")))
    assert "底分 0.5" in page.text["own-rules"]
    (main,) = [x for x in page.find("button", form="house") if "main" in x["class"]]

    own.post("/enshi/house/", dict(sent_by(page)) | {main["name"]: main["value"]})
    assert own_rules(own) == ["0.5", "20"]

    own.post("/enshi/house/", dict(sent_by(page)))
    assert own_rules(own) == ["5", "160"]


def is_a_visit(client, address):
    return bool(Page(client.get(address)).values("visit"))


def test_a_phone_with_no_rules_of_its_own_does_not_stay_on_a_friends(client):
    page = Page(client.get("/nanxian/?v=1&multiplier=5&w=0&by=self&h=plain"))

    assert "链接里的牌和规矩" in page.words
    assert {x["href"] for x in page.find("a") if "data-next-hand" in x} == {"/nanxian/"}
    assert "game" not in client.cookies


def test_any_hand_but_the_phones_own_is_a_visit(client):
    client.cookies["hand"] = "v=1&d=1&e=0.kan"

    assert not is_a_visit(client, "/penghu/?v=1&e=0.kan&d=1")
    assert is_a_visit(client, "/penghu/?v=1&d=1&e=0.kan&e=1.sao")
    assert is_a_visit(client, "/penghu/?v=1")
    assert Page(client.get("/penghu/")).totals == "+6 -2 -2 -2"


def test_the_last_hand_is_still_the_phones_own_until_the_next_has_begun(client):
    last = "v=1&d=0&w=1&by=stock&h=plain"
    client.cookies.load({"last-hand": last, "hand": "v=1&d=1&k=1"})
    assert not is_a_visit(client, f"/penghu/?{last}")
    assert Page(client.get("/penghu/?v=1")).values("d") == ["1"]

    client.cookies["hand"] = "v=1&d=1&k=1&e=2.sao"
    assert is_a_visit(client, f"/penghu/?{last}")


def test_another_reading_on_a_visit_is_not_remembered(client):
    page = Page(client.get("/nanxian/?v=1&w=0&by=1&rob=1&h=plain"))

    assert "visit=1" in page.link("plain_may_rob=1")
    assert not [x for x in page.find("form", method="post") if "house" in x["action"]]


def test_a_price_card_first_asks_for_the_stake_and_cap(client):
    asking = Page(client.get(Page(client.get("/enshi/rules/")).link("/prices/"), follow=True))
    assert asking.find("input", name="cap")

    card = client.post("/enshi/house/", dict(sent_by(asking)) | {"stake": "0.5"})["Location"]
    assert card == "/enshi/prices/?v=1&stake=0.5"


def test_a_link_has_a_title_a_description_and_a_picture(client):
    page = Page(client.get("/penghu/?v=1"))
    said = {x["property"]: x["content"] for x in page.find("meta") if "property" in x}

    assert said["og:title"] == "湖南碰胡 · 算胡"
    assert "谁付谁" in said["og:description"]
    assert client.get(said["og:image"])["Content-Type"] == "image/png"
