"""Side stakes, extras and payments at a table."""

import pytest

from calculator.models import Table
from rules.games import GAMES
from tests.customs import ODD_NAMES, USUAL, largest, using_all, with_names
from tests.pages import Page
from tests.sheets.saving import findings
from tests.table.evening import Evening, saved, win
from tests.table.test_exports import download, upload


@pytest.fixture
def evening(db):
    return Evening("nanxian", options=USUAL)


def test_a_side_stake_follows_its_person_to_another_seat_and_waits_while_they_sit_out(evening):
    evening.stake(0, "2")
    evening.stake(3, "１")
    assert evening.get()["side_stakes"] == ["2", "0", "0", "1", "0"]

    # 李姐 wins 2 from each, and 老张 adds his 2 from the seat that he has moved to.
    evening.put("one", win(0), seating=[1, 4, 0, 2])
    assert evening.totals == "-4 8 -2 0 -2"
    assert evening.get()["side_stakes"] == ["2", "0", "0", "1", "0"]


def test_the_stakes_of_a_saved_hand_stay_for_the_next_but_a_corrections_do_not(evening):
    evening.put("one", win(0) | {"side_stakes": [1, 0, 0, 0]})
    assert saved(evening.post("hand/", evening.draft("w=1&by=self&h=plain&s1=5")))
    evening.confirm(evening.post("hand/", evening.draft("s0=2", "hand/?correct=one")))

    assert evening.totals == "4 18 -11 -11 0"
    assert [evening.page("hand/").values(f"s{seat}") for seat in (0, 1)] == [["1"], ["5"]]


@pytest.mark.parametrize("stake", ["-1", "很多", "10001"])
def test_a_figure_that_is_no_stake_is_refused(evening, stake):
    assert evening.stake(0, stake)["outcome"] == "refused"
    assert evening.get()["side_stakes"] == ["0"] * 5


def test_a_table_that_does_not_play_them_takes_no_stake(db):
    assert Evening("nanxian").stake(0, "2")["outcome"] == "refused"


def test_a_payment_is_shared_and_a_second_phone_is_asked_about_the_same_one(evening):
    evening.tap("a", "诈胡:2.house")

    assert "王叔 诈胡" in evening.tap("b", "诈胡:2.house", phone="b")["html"]
    assert "html" not in evening.tap("c", "喜钱:2.house", phone="b")
    assert "包牌" in evening.tap("d", "包牌:2.house")["text"]
    assert saved(evening.post("hand/", evening.draft("w=none")))
    assert evening.totals == "6 6 -18 6 0"


HOUSES = [("nanxian", with_names(ODD_NAMES)), *((game, largest(game)) for game in GAMES)]


@pytest.mark.slow
@pytest.mark.parametrize(("game", "house"), HOUSES, ids=["odd names", *GAMES])
def test_both_exports_keep_all_of_a_house(db, game, house):
    evening = Evening(game, options=house)
    hand = using_all(house, "small" if game == "enshi" else "plain")
    assert evening.put("one", hand).status_code == 201
    assert evening.put("two", {"payments": hand["payments"][:1]}).status_code == 201
    evening.tap("a", f"{house['payments'][0]['name']}:0.house")
    table, book = evening.get(), evening.page().text["book"]

    assert [found["status"] for found in findings(download(evening, "xlsx"))] == ["ok", "ok"]
    upload(evening, download(evening, "json"))
    copy = Table.objects.exclude(key=evening.key).get()
    evening.key = copy.key
    assert evening.get() == table
    assert evening.page().text["book"] == book
    assert evening.page("hand/").values("pay") == [f"{house['payments'][0]['name']}:0.house~a"]


def test_an_old_hand_settled_under_rules_without_side_stakes_leaves_its_own_behind(evening):
    evening.put("one", win(0) | {"side_stakes": [1, 0, 0, 0]})
    assert saved(evening.post("rules/", evening.draft("side_stakes=0", "rules/")))
    old = evening.page("hand/?correct=one", follow=True)
    present = next(x["href"] for x in old.find("a", **{"class": "link"}) if "replaces" in x["href"])

    assert old.totals == "+9 -3 -3 -3"
    assert Page(evening.client.get(present)).totals == "+6 -2 -2 -2"
