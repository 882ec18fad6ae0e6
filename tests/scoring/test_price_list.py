"""A price list's own page, its links, and the hand's form. Figures are worked from L1 to L9."""

import random
from itertools import count, islice
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

import rules
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.house.forms import HouseForm, house_in
from calculator.scoring.house.house import House, house_of_record
from rules.games import GAMES
from tests.customs import largest
from tests.games import PRICE_LISTS
from tests.pages import Page
from tests.rules.dealing import deal_with_customs
from tests.rules.worked import result
from tests.table.evening import sent_by

VILLAGE = "v=1&title=王家村&values.self_draw=2&big1=一条龙&big1.price=8&big2=根&big2.price=3"


def house_from(query, game="own"):
    return HouseForm(GAMES[game], QueryDict(query)).house


@pytest.mark.slow
@pytest.mark.parametrize("variant", PRICE_LISTS)
def test_any_hand_and_its_list_come_back_from_their_link(variant):
    rng = random.Random(26)
    dealt = (deal_with_customs(rng, variant) for _ in count())
    for data in islice((x for x in dealt if isinstance(result(x), list)), 150):
        record = rules.parse(data)
        fields = house_of_record(record).fields + FORMS[variant].answers_for(record, None)
        query = QueryDict(urlencode(fields))
        again = answer(FORMS[variant](house_in(GAMES[variant], query), query))

        assert again.can_be_saved, data
        assert again.settled.settlement.lines == rules.settle(record).lines, data


@pytest.mark.parametrize(
    ("address", "totals"),
    [
        ("zhuanzhuan/?v=1&w=1&by=self&hit=2", "-4 +12 -4 -4"),
        ("zhuanzhuan/?v=1&w=1&by=2&also=3&hit=1", "0 +2 -4 +2"),
        ("hongzhong/?v=1&w=1&by=2&rob=1&hit=1", "0 +12 -12 0"),
        ("changsha/?v=1&d=0&w=1&by=self&h=碰碰胡&b=1&b2=4", "-21 +45 -12 -12"),
        ("changsha/?v=1&birds_land=seats_from_dealer&d=0&w=1&by=self&h=plain&b=3", "-3 +9 -4 -2"),
        ("changsha/?v=1&d=0&w=1&by=2&h=plain&also=3&h3=天胡&b=1", "0 +2 -14 +12"),
        ("changsha/?v=1&d=1&w=1&by=0&h=七小对&h=豪华&again=2:豪华&b=none", "-21 +21 0 0"),
        ("changsha/?v=1&d=0&w=none&e=2.opening_win@1", "-3 -4 +9 -2"),
    ],
)
def test_a_link_settles(client, address, totals):
    assert Page(client.get(f"/{address}")).totals == totals


@pytest.mark.parametrize(
    ("address", "asked"),
    [
        ("changsha/?v=1&w=1&by=self&h=plain&b=1", "谁坐庄"),
        ("changsha/?v=1&w=none&e=2.opening_win", "谁坐庄"),
        ("zhuanzhuan/?v=1&birds_land=seats_from_dealer&w=1&by=self&b=1", "谁坐庄"),
        ("zhuanzhuan/?v=1&w=1&by=self", "还差鸟"),
        ("zhuanzhuan/?v=1&birds_land=seats&w=1&by=self&hit=2", "还差鸟"),
        ("own/?v=1&w=1&by=self", "还没定价"),
    ],
)
def test_nothing_that_changes_a_figure_is_assumed(client, address, asked):
    assert asked in Page(client.get(f"/{address}")).text["strip"]


def test_what_costs_nothing_is_not_on_the_screen(client):
    def offered(address):
        page = Page(client.get(f"/{address}"))
        taps = {x["data-add"].split(".")[1] for _, x in page.tags if x.get("data-add")}
        keys = {x["name"] for x in page.find("input") if x.get("type") in ("radio", "checkbox")}
        return (taps | keys) - {"w", "by", "more", "also"}

    assert offered("zhuanzhuan/?v=1") == {"hit", "added_kong", "direct_kong", "concealed_kong"}
    assert offered("zhuanzhuan/?v=1&bird_rule=none&values.direct_kong=0&values.added_kong=0") == {
        "concealed_kong"
    }
    assert offered("own/?v=1") == set()


@pytest.mark.parametrize("page", ["?{}", "dispute/?v=1", "dispute/?{}&w=0&by=self&h=根"])
def test_no_page_offers_to_check_tiles(client, page):
    shown = Page(client.get(f"/own/{page.format(VILLAGE)}")).response.text

    assert [x for x in ("data-key=", "m=tiles&", 'name="t"', "验过") if x in shown] == []


@pytest.mark.parametrize("page", ["", "house/", "rules/", "prices/", "dispute/", "slip/"])
def test_a_title_names_the_game_as_text(client, page):
    shown = Page(client.get(f"/changsha/{page}?v=1&title=<b>村</b>"))

    assert "<b>村</b>" in shown.words
    assert "<b>村" not in shown.response.text


@pytest.mark.slow
def test_the_list_as_its_page_sends_it_is_the_same_list(client):
    for game in PRICE_LISTS.values():
        for house in (House(game, 4, {}), House(game, 4, largest(game.id))):
            page = Page(client.get(f"/{game.id}/house/?v=1&{urlencode(house.fields)}"))

            assert house_from(urlencode(sent_by(page)), game.id).fields == house.fields


def test_rows_are_renamed_moved_and_removed_without_losing_what_goes_with_them():
    rows = "big1=甲&big1.price=1&big2=乙&big2.price=2&big2.with=3&big3=新名&big3.price=3"
    house = house_from(f"{rows}&big1.gone=1&big3.place=1&big2.place=2")

    assert [(x.name, x.needs) for x in house.big_hands] == [("新名", None), ("乙", "新名")]
    assert house_from("big=own", "changsha").fields == [("big", "own")]


@pytest.mark.parametrize(
    ("typed", "said"),
    [
        ({"big2": "根"}, "根"),
        ({"big2.price": "3"}, "名字"),
        ({"big2": "根", "big2.price": "三分"}, "“根”这一行"),
        ({"big2": "根", "big2.price": "3", "big2.on_discard": "-1"}, "“根”这一行"),
        ({"big2": " 一条龙", "big2.price": "3"}, "“一条龙”写了两次"),
        ({"big2": "plain", "big2.price": "3"}, "plain"),
        ({"big2": "根" * 13, "big2.price": "3"}, "12"),
        ({"big2": "根", "big2.price": "3", "big2.with": "1", "big1.gone": "1"}, "“根”要跟“一条龙”"),
    ],
)
def test_a_row_at_fault_is_named_and_kept_and_nothing_is_saved(client, typed, said):
    sent = {"v": "1", "big1": "一条龙", "big1.price": "8", **typed}
    page = Page(client.post("/own/house/", sent))

    assert said in page.text["remarks-big2"]
    assert said in page.text["list-example"]
    assert sent.items() <= dict(sent_by(page)).items()
    assert "house-own" not in client.cookies


def test_a_25th_row_is_refused_by_its_name(client):
    rows = {f"big{n}{part}": f"{n}" for n in range(1, 26) for part in ("", ".price")}

    assert "“25”" in Page(client.post("/own/house/", {"v": 1, **rows})).text["remarks-big25"]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("changsha/house/?v=1", "闲家自摸碰碰胡，两只鸟全中： 庄家给 21，另两家各给 18"),
        ("changsha/house/?v=1&bird_rule=double&edited=bird_rule", "庄家给 28，另两家各给 24"),
        ("changsha/house/?v=1&values.discard=3&edited=values.discard", "那一家给 3"),
        ("changsha/house/?v=1&edited=values.opening_win", "起手胡： 庄家给 3，另两家各给 2"),
        ("zhuanzhuan/house/?v=1&n=2&values.bird=3&edited=values.bird", "每家给 8"),
        ("zhuanzhuan/house/?v=1&edited=values.direct_kong", "放杠： 那一家给 3"),
        (f"own/house/?{VILLAGE}&edited=big2.price", "自摸根： 每家给 3"),
        ("own/house/?v=1", "只记分"),
    ],
)
def test_the_worked_hand_follows_each_change(client, address, said):
    assert said in Page(client.get(f"/{address}")).text["list-example"]


def test_a_phone_agrees_a_list_once_and_then_knows_its_game_by_its_name(client, db):
    assert "/own/house/?v=1&ask=1" in client.get("/own/")["Location"]
    client.post("/own/house/", QueryDict(VILLAGE).dict(), follow=True)
    client.get("/penghu/")
    names = [x["id"] for x in Page(client.get("/start/")).find("h2")]

    assert Page(client.get("/own/?w=1&by=self&h=一条龙")).totals == "-8 +24 -8 -8"
    assert names == ["name-penghu", "name-own", "name-nanxian", "name-enshi"]
    assert Page(client.get("/start/")).text["name-own"] == "王家村"


def test_just_one_hand_takes_the_list_that_was_typed_for_a_table(client):
    typed = {
        "v": 1,
        "game": "changsha",
        "attempt": "a",
        "values.self_draw": 5,
        "then": "calculator",
    }

    assert client.post("/changsha/house/", typed)["Location"] == "/changsha/?v=1&values.self_draw=5"


def test_the_price_card_has_the_rows_and_nothing_that_is_not_played(client):
    card = Page(client.get(f"/own/prices/?{VILLAGE}&big2.most=4")).text["price-card"]

    assert "小胡自摸 2 ★ 一条龙 8 ★ 根（最多 4 次） 3" in card
    assert [x for x in ("暗杠", "起手胡", "封顶", "庄家") if x in card] == []


@pytest.mark.parametrize("cut", [1, 9, 400, 2000])
def test_a_packed_list_that_was_cut_short_is_refused(client, cut):
    fields = urlencode(House(GAMES["own"], 4, largest("own")).fields)

    assert client.get(f"/own/house/?v=1&{fields[:-cut]}").status_code == 400
