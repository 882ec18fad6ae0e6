"""A person is not a name."""

import json

import pytest

from tests.table.evening import CAST, Evening, saved, win


def form(evening, changes):
    return evening.draft(changes, "players/")


def exported_trail(evening):
    export = json.loads(evening.client.get(f"/t/{evening.key}/export.json").content)
    return [row["kind"] for row in export["log"][2:]]


@pytest.fixture
def four(db):
    """小陈 has lost 16."""
    evening = Evening("nanxian", CAST[:4])
    evening.put("one", win(0, "luxury_pairs", "discard", **{"from": 3}))
    return evening


def test_a_name_typed_over_can_be_someone_else_from_the_next_hand(four):
    assert "小陈现在是 −16 分" in four.answer("players", form(four, "name3=阿五"))

    table = four.get()
    assert table["players"] == CAST
    assert table["seating"] == [0, 1, 2, 4]
    assert four.totals == "16 0 0 -16 0"
    assert "阿五换下小陈" in four.page().text["book"]
    assert exported_trail(four) == ["Joined", "Seated"]


def test_or_the_same_person_whose_name_was_wrong(four):
    four.answer("players", form(four, "name3=小程"), "other")

    assert four.get()["players"][3] == "小程"
    assert four.totals == "16 0 0 -16"
    assert "小陈改名为小程" in four.page().text["book"]
    assert exported_trail(four) == ["Renamed"]


def test_two_names_that_are_swapped_change_seats_and_keep_their_figures(four):
    four.answer("players", form(four, "name0=小陈&name3=老张"))

    table = four.get()
    assert table["players"] == CAST[:4]
    assert table["seating"] == [3, 1, 2, 0]
    assert four.totals == "16 0 0 -16"


def test_each_name_that_is_typed_over_is_its_own_question(four):
    changes = form(four, "name0=张哥&name3=阿五")

    assert four.answer("players", changes, "other", "accept").count("名字写错了") >= 2
    assert four.get()["players"] == ["张哥", *CAST[1:]]


def test_a_table_opens_at_once_and_its_winds_are_named_with_no_question(client, db):
    opened = client.post("/tables/new/", {"game": "nanxian", "at_once": 1})["Location"]
    evening = Evening("nanxian")
    evening.key, evening.client = opened.split("/")[2], client
    evening.put("one", win(0))

    assert saved(evening.post("players/", form(evening, "name0=老张")))
    assert evening.get()["players"] == ["老张", "南家", "西家", "北家"]
    assert [
        x["data-used-name"]
        for x in evening.page("players/").find("button")
        if "data-used-name" in x
    ] == ["老张"]


def test_a_newcomer_is_seated_by_the_same_tap_that_lets_another_leave(four):
    four.answer("players", form(four, "leaver=3&name4=阿五&seat3=4"))

    table = four.get()
    assert table["players"] == CAST
    assert table["seating"] == [0, 1, 2, 4]
    assert table["transfers"] == []


def test_a_name_added_by_mistake_is_removed_and_one_with_hands_is_not(evening):
    evening.put("one", win(0))

    assert saved(evening.post("players/", form(evening, "gone=4&gone=1")))
    assert evening.get()["players"] == CAST[:4]
    assert "名单里去掉了阿五" in evening.page().text["book"]


def test_removing_a_player_never_changes_anothers_number(evening):
    evening.put("one", win(0), seating=[4, 1, 2])
    assert saved(evening.post("players/", form(evening, "gone=0&gone=3&name5=小陈")))

    table = evening.get()
    assert table["removed"] == [0, 3]
    assert table["players"][4:] == ["阿五", "小陈"]
    assert evening.page().totals == "-2 -2 +4 0"


def test_a_correction_can_change_who_sat(evening):
    evening.put("one", win(0))

    draft = evening.draft("sat0=4&sat1=2", "hand/?correct=one")
    assert saved(evening.confirm(evening.post("hand/", draft)))

    assert evening.get()["hands"][0]["seating"] == [4, 2, 1, 3]
    assert evening.totals == "0 -2 -2 -2 6"


def test_one_of_two_who_leaves_stands_up_and_the_table_waits_for_another(db):
    evening = Evening("nanxian", CAST[:2])
    evening.put("one", win(0))
    evening.confirm(evening.leave(1))

    assert evening.get()["seating"] == [0, None]
    assert evening.page("hand/").response["Location"].endswith("/players/?then=hand&vacant=1")
    for page in ("", "players/", "bill/", "rules/", "hand/?correct=one", "export.json"):
        assert evening.client.get(f"/t/{evening.key}/{page}").status_code == 200
    assert saved(evening.post("players/", form(evening, "name2=王叔&seat1=2")))
    assert evening.get()["seating"] == [0, 2]


def test_playing_again_seats_those_who_left_early(four):
    for player in (1, 3):
        four.confirm(four.leave(player))

    again = four.post("again/").response["Location"].split("/")[2]

    assert four.get(again)["seating"] == [0, 1, 2, 3]


def test_long_names_that_start_alike_are_told_apart(db):
    evening = Evening("nanxian", ["恩施土家族老张", "恩施土家族老李", "Alexandra", "Alexandrina"])

    for page in ("", "hand/"):
        assert evening.page(page).text["players"].replace(" 庄", "").split()[0:8:2] == [
            "恩…老张",
            "恩…老李",
            "A…ra",
            "A…ina",
        ]


def test_late_figures_for_a_removed_player_are_not_given_to_a_newcomer_unasked(evening):
    late = evening.draft("points4=10&sign4=pays&rest=0", "points/")
    evening.from_outbox("players", form(evening, "gone=4"))
    evening.from_outbox("players", form(evening, "name4=新人"))

    reply = evening.from_outbox("figures", late, ago=300, phone="b")

    assert reply["outcome"] == "asked"
    assert "新人" in reply["html"]


def test_a_late_hand_brings_a_removed_player_back_by_name(evening):
    late = evening.draft("w=3&by=self&h=plain")
    evening.from_outbox("players", form(evening, "gone=3&seat3=4"))

    evening.answer("hand", late, ago=300, phone="b")

    assert evening.get()["players"] == list(CAST)
    assert evening.get()["removed"] == []


def test_a_removed_player_who_only_sat_through_an_entry_leaves_it_readable(evening):
    evening.post("players/", form(evening, "seat3=4"))
    evening.put("p", points=[5, -5, 0, 0, 0])
    evening.post("players/", form(evening, "seat3=3"))

    evening.from_outbox("players", form(evening, "gone=4"))

    assert evening.client.get(f"/t/{evening.key}/hands/p/").status_code == 200
