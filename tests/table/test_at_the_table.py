"""From a new table's first rules to each hand's receipt."""

import pytest
from django.http import QueryDict
from django.test import Client

import rules
from calculator.scoring.games import FORMS
from calculator.scoring.hand.answer import answer
from calculator.scoring.house.house import house_of_record
from tests.pages import Page
from tests.table.evening import CAST, Evening, saved, win

FLUSH = "w=0&by=self&h=flush"


@pytest.fixture
def four(db):
    return Evening("nanxian", CAST[:4])


def test_the_scoring_link_leads_a_newcomer_to_the_hand_in_play(four):
    guest, path = Client(), f"/t/{four.key}/"

    assert guest.get(path, follow=True).redirect_chain == [(f"{path}hand/", 302)]
    assert guest.get(path).status_code == 200
    assert Client().get(f"/t/{four.watch_key}/").status_code == 200


def test_a_new_table_is_offered_its_first_rules_until_its_first_hand(four):
    assert "抓几只鸟" in four.page("hand/").text["first-rules"]
    four.do("one_rule", rule="discarder_shares=3")
    four.do("one_rule", rule="birds_drawn=0")

    assert four.get()["options"] == {"discarder_shares": 3, "birds_drawn": 0}
    assert saved(four.post("hand/", four.draft("w=0&by=1&h=flush&b=")))
    assert four.totals == "24 -24 0 0"
    assert "first-rules" not in four.page("hand/").text


def test_a_winds_first_name_is_no_line_in_the_ledger(db):
    evening = Evening("nanxian", ["东家", "南家", "西家", "北家"])
    form = evening.draft("name0=老张&name1=李姐", "names/")
    assert [name for name, _value in form if name.startswith("name")][-4:] == [
        "name2",
        "name3",
        "name0",
        "name1",
    ]

    evening.post("names/", form)
    evening.put("one", win(0))

    assert evening.get()["players"] == ["老张", "李姐", "西家", "北家"]
    assert "东家" not in evening.page().text["book"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("drawn", "answers", "totals"),
    [
        (1, f"{FLUSH}&b=", None),
        (1, f"{FLUSH}&b=none", "24 -8 -8 -8"),
        (1, f"{FLUSH}&b=2", "32 -16 -8 -8"),
        (1, "w=0&by=self&h=plain&b=", "6 -2 -2 -2"),
        (2, f"{FLUSH}&b=2", None),
        (2, f"{FLUSH}&b=2&b2=none", "32 -16 -8 -8"),
        (2, f"{FLUSH}&b=2&b2=3", "40 -16 -16 -8"),
        (0, f"{FLUSH}&b=", "24 -8 -8 -8"),
    ],
)
def test_a_hand_is_not_saved_while_a_bird_that_counts_is_missing(db, drawn, answers, totals):
    evening = Evening("nanxian", CAST[:4], options={"birds_drawn": drawn})

    reply = evening.from_outbox("hand", evening.draft(answers))

    assert reply.get("text") == (None if totals else "还差鸟")
    assert evening.totals == (totals or "0 0 0 0")


def test_without_scripts_too_and_a_hand_saved_with_no_bird_can_be_corrected(four):
    page = four.post("hand/", four.draft(f"{FLUSH}&b="))
    assert page.text["strip"].endswith("还差鸟")

    four.put("one", win(0, "flush"))
    assert four.page("hand/?correct=one").values("b") == ["none"]


def test_each_of_two_winners_keeps_their_own_flag_when_the_hand_is_reopened():
    wins = [
        {"seat": seat, "by": "discard", "from": 3, "declared": ["flush"], "after_kong": flag}
        for seat, flag in ((0, True), (1, False))
    ]
    data = {"variant": "nanxian", "options": {"extras_on_discard": True}}
    for order in (wins, wins[::-1]):
        record, query = rules.parse(data | {"wins": order}), QueryDict(mutable=True)
        for name, value in FORMS["nanxian"].answers_for(record, rules.settle(record)):
            query.appendlist(name, value)

        again = answer(FORMS["nanxian"](house_of_record(record), query))

        assert again.settled.settlement.totals == rules.settle(record).totals
        assert {x.seat: x.after_kong for x in again.record.wins} == {0: True, 1: False}


def test_side_stakes_outlast_a_change_of_game_and_back(db):
    evening = Evening("nanxian", CAST[:4], options={"side_stakes": True})
    evening.stake(3, 5)
    for game, stakes in (("penghu", "0 0 0 0"), ("nanxian", "0 0 0 5")):
        fields = {"v": 1, "game": game, "side_stakes": 1}
        evening.from_outbox(
            "rules", fields | {"expected": evening.page("rules/").values("expected")[0]}
        )
        assert evening.get()["side_stakes"] == stakes.split()


def test_a_receipt_names_each_figure_whoever_has_changed_seats_since(four):
    four.put("one", win(0))
    four.post("players/", four.draft("seat0=1&seat1=0", "players/"))
    page = four.page("hand/")

    assert "老张 +6 李姐 −2 王叔 −2 小陈 −2" in page.text["receipt"]
    assert page.evening == "-2 +6 -2 -2"


def test_the_cards_keep_the_evenings_totals_and_the_foot_has_only_this_hands(four):
    four.put("one", win(0))
    page = four.post("hand/", [x for x in four.draft("w=1&by=self&h=plain") if x[0] != "do"])

    assert page.evening == "+6 -2 -2 -2"
    assert page.totals == "-2 +6 -2 -2"


def test_only_the_biggest_hand_so_far_is_called_that(four):
    said = []
    for id, hand in enumerate(["all_pungs", "flush", "plain", "flush"]):
        four.put(id, win(0, hand))
        page = four.page("hand/")
        is_big = bool(page.find("div", **{"class": "receipt big"}))
        said.append((is_big, "今天最大的一把" in page.text["receipt"]))

    assert said == [(True, False), (True, True), (False, False), (True, False)]


def test_a_table_that_keeps_giving_figures_starts_there(four):
    modes = []
    for answers in ["m=points&each=6"] * 2 + ["m=&h=plain"]:
        four.from_outbox("hand", four.draft(f"w=0&by=self&{answers}"))
        modes += four.page("hand/").values("m")

    assert modes == ["", "points", ""]


@pytest.mark.parametrize(
    ("paying", "payments"),
    [
        ("pay_at_once", "老张 付给 李姐 4 分 王叔 付给 李姐 4 分 小陈 付给 李姐 4 分"),
        ("pay_at_the_end", "老张 付给 李姐 2 分 王叔 付给 李姐 7 分 小陈 付给 李姐 4 分"),
    ],
)
def test_a_penghu_win_that_is_paid_on_the_spot_does_not_ask_for_the_sets_again(
    db, paying, payments
):
    evening = Evening("penghu", CAST[:4])
    evening.do(paying)
    form = evening.draft("id=one&e=0.kan&e=1.peng.2&w=1&by=stock&h=plain")
    entering = evening.post("hand/", [x for x in form if x[0] != "do"])
    evening.post("hand/", form)

    assert entering.text["due-now"] == "每家付给李姐 4"
    assert "每家付给李姐 4" in evening.page("hand/").text["receipt"]
    for page in (entering, evening.page("hands/one/")):
        assert payments in page.text["who-pays-whom"]


def test_a_name_cannot_turn_the_text_around_it(db):
    evening = Evening("nanxian", ["老\u202e张", "\u2067李姐\u2069"])
    evening.post("players/", evening.draft("name2=\u202d王叔", "players/"))

    assert evening.get()["players"] == ["老张", "李姐", "王叔"]


def test_thirteen_tiles_with_two_wilds_are_told_so_and_led_to_the_kongs(client):
    page = Page(client.get("/enshi/?v=1&m=tiles&w=0&by=self&p=1m&t=22m123456p789s55s"))

    assert "手里有 2 个癞子" in page.text["strip"]
    assert page.find("button", **{"data-brings": "kongs"})
    assert not [x for x in page.find("button") if "data-wait" in x]
