"""A price list at a table, in a club and in a tournament."""

import pytest
from django.test import Client

from tests.club.card_room import CardRoom
from tests.club.test_tournaments import Cup
from tests.pages import Page
from tests.sheets.saving import findings
from tests.table.evening import Evening, saved, win
from tests.table.test_exports import download

pytestmark = pytest.mark.django_db

SIX_EACH = "w=1&by=self&each=6"


def test_renaming_or_removing_a_row_changes_no_saved_hand():
    evening = Evening("changsha", options={"title": "老打法"})
    evening.put("one", win(1, "碰碰胡") | {"hits": [0, 0, 0, 0]})
    evening.put("two", win(1, "天胡") | {"hits": [0, 0, 0, 0]})
    hands = evening.get()["hands"]
    changes = "big1=对对胡&big1.price=9&big7.gone=1&title=新打法"

    assert saved(evening.post("rules/", evening.draft(changes, "rules/")))
    assert evening.get()["hands"] == hands
    assert evening.totals == "-14 40 -13 -13 0"
    assert "李姐 天胡" in evening.page().text["book"]
    assert evening.page("hand/?correct=two", follow=True).totals == "-7 +21 -7 -7"
    assert "新打法" in evening.page("hand/").words
    assert [found["status"] for found in findings(download(evening, "xlsx"))] == ["ok", "ok"]


def test_an_opening_wins_dice_are_shared_and_saved():
    evening = Evening("changsha")
    evening.tap("a", "2.opening_win@01")

    assert evening.page("hand/").totals == "-6 -4 +12 -2"
    assert saved(evening.post("hand/", evening.draft("w=none")))
    assert evening.get()["hands"][0]["record"]["events"][0]["hits"] == [1, 1, 0, 0]
    assert evening.tap("b", "2.added_kong@0")["outcome"] == "refused"


def test_a_table_with_no_prices_asks_only_for_the_figure_and_says_who_won():
    evening = Evening("own")

    assert saved(evening.post("hand/", evening.draft(SIX_EACH)))
    assert evening.totals == "-6 18 -6 -6 0"
    assert "李姐胡了（自摸）" in evening.page().text["book"]
    pages = ("", "hand/", f"hands/{evening.get()['hands'][0]['id']}/")
    assert [path for path in pages if "直接填分" in evening.page(path).words] == []
    assert [found["status"] for found in findings(download(evening, "xlsx"))] == ["unchecked"]


def test_a_table_that_entered_by_tiles_does_not_start_there_in_a_game_without_them():
    evening = Evening("nanxian")
    by_tiles = {"seat": 0, "by": "self_draw", "hand": "123m456789p7899s", "tile": "6s"}
    for id in "ab":
        evening.put(id, {"wins": [by_tiles]})
    evening.post("rules/", evening.draft("", "rules/?switch=zhuanzhuan"))

    assert evening.page("hand/").values("m") == [""]


def test_each_table_is_shown_the_list_that_its_phone_remembers():
    phone, opening = Client(), {"game": "changsha", "at_once": 1}
    assert Page(phone.post("/tables/new/", opening)).values("values.self_draw") == ["2"]
    first = Page(
        phone.post("/tables/new/", {"v": 1, "game": "changsha", "values.self_draw": 5}, follow=True)
    )

    assert "小胡自摸 5" in first.text["first-rules"]
    assert Page(phone.post("/tables/new/", opening)).values("values.self_draw") == ["5"]


def test_only_keeping_score_neither_uses_nor_forgets_the_phones_own_list():
    phone = Client()
    phone.post("/own/house/", {"v": 1, "title": "王家村", "values.self_draw": 3})
    table = Page(phone.post("/tables/new/", {"v": 1, "game": "own", "at_once": 1}, follow=True))

    assert table.values("m") == ["points"]
    assert Page(phone.get("/own/?w=0&by=self")).totals == "+9 -3 -3 -3"


def test_a_club_plays_its_own_list_by_its_own_name():
    room = CardRoom(variant="own", options={"title": "沿河麻将", "values": {"self_draw": 3}})
    table = room.open()

    assert saved(table.post("hand/", table.draft("w=1&by=self")))
    assert room.totals["李姐"] == "9"
    paths = ("", "settings/", "standings/")
    assert [path for path in paths if "沿河麻将" not in room.page(path).words] == []
    assert "沿河麻将" in Page(Client().get(room.wall(2))).words


@pytest.mark.parametrize(
    ("variant", "options", "hand"),
    [
        ("own", {}, SIX_EACH),
        # A default that is written out, as the list's page writes them all.
        ("zhuanzhuan", {"values": {"self_draw": 2}}, "w=1&by=self&hit=4"),
    ],
)
def test_a_tournaments_scorers_enter_its_hands(variant, options, hand):
    cup = Cup(CardRoom(variant=variant, options=options))
    table = cup.tables(1)[0]

    assert saved(table.post("hand/", table.draft(hand)))
    assert cup.standings[0]["total"] == "18"


def test_a_club_agrees_a_list_before_its_first_tournament_on_it():
    room = CardRoom()
    plan = {"name": "杯", "players": "甲\n乙\n丙\n丁", "rounds": 1, "hands": 2, "seating": "mixed"}
    asked = room.post("new-tournament/", plan | {"variant": "changsha"})
    agreed = {"variant": "changsha", "agreed": "changsha", "big1": "根", "big1.price": 3}

    assert asked.values("big1") == ["碰碰胡"]
    assert saved(room.post("new-tournament/", plan | agreed))
    assert room.club.rules["changsha"] == {"hands": [{"name": "根", "price": "3"}]}
