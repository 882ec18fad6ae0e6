"""Faults that came of a table having many writers, and that one log and one fold rule out."""

import re

import pytest
from django.http import HttpResponse

from calculator.club.core.keys import staff_key
from calculator.models import Ruling, Table
from tests.club.card_room import CardRoom
from tests.pages import Page
from tests.table.evening import CAST, Evening, saved, win
from tests.table.test_dispute import PENALTY, rule

PLAIN = "by=self&h=plain"


@pytest.fixture
def staked(db):
    return Evening("nanxian", CAST[:4], options={"side_stakes": True})


@pytest.fixture
def four(db):
    return Evening("nanxian", CAST[:4])


def owed(evening):
    return [(x["payer"], x["payee"], x["amount"]) for x in evening.get()["transfers"]]


def assert_the_stake_stands(evening):
    assert evening.get()["side_stakes"] == ["0", "0", "0", "5"]
    assert evening.totals == "6 -2 -2 -2"
    assert evening.from_outbox("hand", evening.draft(f"w=3&{PLAIN}"))["outcome"] == "saved"
    assert evening.get()["hands"][-1]["totals"] == ["-7", "-7", "-7", "21"]


def test_a_hand_that_is_undone_and_saved_again_leaves_a_newer_side_stake_alone(staked):
    staked.from_outbox("hand", staked.draft(f"id=one&w=0&{PLAIN}"))
    staked.stake(3, 5)
    staked.from_outbox("undo", {"entry": "one"})

    assert staked.from_outbox("hand", staked.draft(f"id=one&s3=&w=0&{PLAIN}"))["outcome"] == "saved"
    assert_the_stake_stands(staked)


def test_so_does_a_hand_from_an_outbox(staked):
    late = staked.draft(f"w=0&{PLAIN}")
    staked.stake(3, 5, phone="b")

    assert staked.from_outbox("hand", late, ago=60)["outcome"] == "saved"
    assert_the_stake_stands(staked)


def test_so_does_a_slower_phone_which_is_shown_both_figures(staked):
    slow = staked.draft(f"w=0&{PLAIN}")
    staked.stake(3, 5, phone="b", ago=5)

    assert re.search(
        r"按你录的 .*\+6 .*按桌上现在的 .*\+11 .*小陈 飘 ?5", staked.answer("hand", slow)
    )
    assert_the_stake_stands(staked)


def highlighted(reply):
    buttons = Page(HttpResponse(reply["html"])).find("button")
    return [x.get("id") for x in buttons if "main" in x["class"]]


@pytest.mark.parametrize(("hand", "button"), [("flush", "accept"), ("plain", "other")])
def test_the_highlighted_answer_keeps_both_hands_unless_their_figures_are_equal(four, hand, button):
    late = four.draft(f"w=0&by=self&h={hand}")
    four.put("later", win(0))

    assert highlighted(four.from_outbox("hand", late, ago=1800)) == [button]


def test_the_same_hand_is_kept_as_void_and_can_be_restored(four):
    late = four.draft(f"id=mine&w=0&{PLAIN}")
    four.put("theirs", win(0))

    four.answer("hand", late, "other")
    assert four.totals == "6 -2 -2 -2"
    assert "别的手机已经记了同一局" in four.page().text["book"]
    assert "第 1 局记上了" in four.page("hand/").text["receipt"]

    four.confirm(four.do("restore", entry="mine", replaces=2))
    assert four.totals == "12 -4 -4 -4"


def test_closing_a_question_without_javascript_gives_the_entry_back(four):
    late = four.draft("w=1&by=self&h=flush")
    four.put("theirs", win(0))

    entry = four.confirm(four.post("hand/", late), "decline")

    assert entry.totals == "-8 +24 -8 -8"
    assert entry.values("h") == ["flush"]
    assert four.totals == "6 -2 -2 -2"


def test_paying_on_the_spot_from_the_next_hand_leaves_the_hand_in_play_alone(four):
    four.tap("k", "0.concealed_kong")
    four.do("pay_at_once")
    four.from_outbox("hand", four.draft("w=none"))
    four.from_outbox("hand", four.draft(f"w=1&{PLAIN}"))

    assert four.totals == "7 3 -5 -5"
    assert owed(four) == [(payer, 0, "3") for payer in (1, 2, 3)]


@pytest.mark.parametrize("before", ["one", "two"])
def test_it_leaves_a_forgotten_hand_alone_too(four, before):
    four.put("one", {})
    four.do("pay_at_once")
    four.put("two", {})

    four.confirm(four.post("hand/", four.draft(f"w=0&{PLAIN}", f"hand/?before={before}")))

    assert owed(four) == [(payer, 0, "2") for payer in (1, 2, 3)]


def test_a_correction_can_say_how_a_hand_was_paid(four):
    four.do("pay_at_once")
    four.put("one", win(0))

    four.confirm(four.post("hand/", four.draft("at_once=0", "hand/?correct=one")))

    assert owed(four) == [(payer, 0, "2") for payer in (1, 2, 3)]


def test_a_newcomer_takes_the_seat_that_was_left_and_a_bird_finds_them_there(four):
    four.confirm(four.leave(1))
    assert four.get()["seating"] == [0, None, 2, 3]
    assert four.put("none", win(0)).status_code == 422
    assert "南家的位子空着" in four.page("hand/", follow=True).words

    assert saved(four.post("players/", four.draft("name4=阿五", "players/")))
    four.put("one", win(0, "all_pungs") | {"birds": [2]})

    # N10: a 2 points at the seat after the winner's, whose payment doubles.
    assert four.get()["seating"] == [0, 4, 2, 3]
    assert four.totals == "20 0 -5 -5 -10"


def test_a_table_can_say_that_it_plays_on_with_fewer(four):
    four.confirm(four.leave(1))

    assert saved(four.post("players/", four.draft("fewer=1", "players/")))
    assert four.get()["seating"] == [0, 2, 3]


@pytest.fixture
def gone(four):
    """李姐 has lost 2, paid it and left. `late` is a hand from before that."""
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"), ago=900)
    four.late = four.draft(f"w=2&{PLAIN}")
    four.confirm(four.leave(1))
    return four


@pytest.mark.slow
@pytest.mark.parametrize(
    ("type", "told"), [("undo", "还该拿 2 分"), ("void", "还该拿 2 分"), ("hand", "还该付 2 分")]
)
def test_a_change_to_the_account_of_one_who_has_gone_is_asked_about_and_shown(gone, type, told):
    sent = gone.late if type == "hand" else {"entry": "one", "replaces": 1}
    told = f"李姐已经结账走了，现在{told}"

    assert told in gone.answer(type, sent, ago=300 * (type == "hand"))
    assert told in gone.page().text["book"]
    assert told in gone.page("bill/").text["bill"]


def test_a_voided_settling_up_can_be_restored(gone):
    id, before = Table.objects.get().entries.get(position=1).client_id, owed(gone)
    gone.confirm(gone.do("void", entry=id, replaces=1))
    assert (1, 0, "2") in owed(gone)

    assert gone.page(f"hands/{id}/").find("button", value="restore")
    gone.confirm(gone.do("restore", entry=id, replaces=2))
    assert owed(gone) == before


@pytest.mark.parametrize("undo", [{"entry": "one"}, {"entry": "one", "save": "saving"}])
def test_an_undo_works_when_it_arrives_before_its_hand(four, undo):
    hand = four.draft(f"id=one&w=0&{PLAIN}")

    assert four.from_outbox("undo", undo)["outcome"] == "saved"
    assert four.from_outbox("hand", hand, ago=20, item="saving")["outcome"] == "saved"
    assert four.totals == "0 0 0 0"


@pytest.mark.slow
@pytest.mark.parametrize("order", ["FUS", "UFS", "USF"])
def test_a_hand_that_was_undone_and_saved_again_counts_as_it_was_last_entered(four, order):
    sent = {
        "F": ("hand", four.draft(f"id=one&w=0&{PLAIN}")),
        "U": ("undo", {"entry": "one", "save": "F"}),
        "S": ("hand", four.draft(f"id=one&w=1&{PLAIN}")),
    }

    assert [four.from_outbox(*sent[x], item=x)["outcome"] for x in order] == ["saved"] * 3
    assert four.totals == "-2 6 -2 -2"


def test_a_withdrawn_dispute_stays_in_the_trail_and_the_export(four):
    four.put("one", win(0))
    four.mark("one", dispute="少算了鸟")
    four.do("withdraw", entry="one")

    assert "第 1 局的争议撤掉了 · 少算了鸟" in four.page().text["book"]
    log = four.client.get(f"/t/{four.key}/export.json").json()["log"]
    assert [row["kind"] for row in log[2:]] == ["Disputed", "Withdrawn"]


def test_a_table_with_one_player_left_answers_whatever_an_outbox_has(db):
    evening = Evening("penghu", CAST[:2])
    hand = evening.draft("guessed=1&w=0&by=stock&h=plain")
    figures = evening.draft("points0=3", "points/")
    evening.confirm(evening.leave(1))

    assert evening.tap("a", "1.kan")["outcome"] == "refused"
    assert evening.tap("b", type="dealer", seat=1)["outcome"] == "refused"
    evening.answer("hand", hand, ago=60)
    evening.answer("figures", figures, ago=30)
    assert evening.totals == "1 -1"


def test_a_phone_is_told_what_is_left_only_if_a_hand_that_it_knows_is_gone(four):
    four.put("one", win(0))
    four.put("two", win(1))

    def told(knows):
        return four.client.get(f"/t/{four.key}/news/", {"knows": knows}).json().get("entries")

    assert told("one") is None
    assert told("two") is None
    assert sorted(told("three")) == ["one", "two"]


def test_news_names_each_change_and_the_phone_that_made_it(staked):
    staked.stake(3, 5, phone="b")
    staked.tap("k", "1.concealed_kong", phone="c")

    assert staked.client.get(f"/t/{staked.watch_key}/news/?version=1").json()["changes"] == [
        {"text": "小陈下的分改成 5", "phone": "b"},
        {"text": "李姐 暗杠", "phone": "c"},
    ]


def test_deleting_a_table_deletes_its_rulings_and_says_so_first(client, db):
    evening = Evening("nanxian")
    key = evening.post("again/").response["Location"].split("/")[2]
    evening.key, evening.referee_key = key, Table.objects.get(key=key).referee_key
    evening.put("a", win(0))
    rule(evening, "a", *PENALTY)

    question = evening.post("delete/")

    assert "裁定书也一起删掉" in question.words
    assert saved(evening.confirm(question))
    assert not Ruling.objects.exists()


@pytest.mark.parametrize(
    "sent",
    [
        {"type": "nothing"},
        {"type": "hand"},
        {"type": "tap", "args": {"id": "a b", "token": "0.kan"}},
        {"type": "void", "args": {"entry": "none", "replaces": "1"}},
        {"type": "dealer", "args": {"seat": "9"}},
        {"type": "rule", "args": {"entry": "none"}},
        {"type": "mark", "args": {"entry": "\0"}},
        {"type": "side_stake", "args": {"player": "8", "stake": "1"}},
        {"type": "rules", "args": {"game": "riichi"}},
        {"type": "players"},
    ],
    ids=lambda sent: sent["type"],
)
def test_a_command_that_makes_no_sense_is_refused_in_words(staked, sent):
    path = f"/t/{staked.referee_key}/commands/"
    reply = staked.send("post", path, {"id": "x", "phone": "a"} | sent).json()

    assert reply["outcome"] == "refused"
    assert re.search("[\u4e00-\u9fff]", reply["text"])
    assert staked.state.version == 1


def test_an_undo_is_shown_first_if_its_hand_has_been_saved_again_since(four):
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"))
    four.from_outbox("undo", {"entry": "one", "replaces": 1})
    four.from_outbox("hand", four.draft(f"id=one&w=1&{PLAIN}"))

    late = four.from_outbox("undo", {"entry": "one", "replaces": 1}, phone="b", ago=30)
    assert late["outcome"] == "asked"
    assert four.totals == "-2 6 -2 -2"

    assert four.from_outbox("undo", {"entry": "one", "replaces": 3})["outcome"] == "saved"
    assert four.totals == "0 0 0 0"


def test_a_kong_that_two_phones_add_to_an_undone_hand_is_paid_once(four):
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"), ago=100)
    again = four.draft(f"id=one&w=0&{PLAIN}&e=2.concealed_kong~mine")
    four.from_outbox("undo", {"entry": "one"}, ago=80)
    four.tap("theirs", "2.concealed_kong", phone="b", ago=70)

    assert "王叔" in four.answer("hand", again)
    four.from_outbox("hand", four.draft("w=none"))

    assert four.totals == "3 -5 7 -5"


def test_a_kong_of_the_next_hand_stays_there_while_the_last_is_saved_again(four):
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"), ago=100)
    again = four.draft(f"id=one&w=1&{PLAIN}")
    four.tap("next", "2.concealed_kong", phone="b", ago=90)
    four.from_outbox("undo", {"entry": "one"}, ago=80)

    assert four.from_outbox("hand", again)["outcome"] == "saved"
    assert [tap.id for tap in four.state.taps] == ["next"]


def test_a_hand_that_is_saved_again_leaves_a_newer_dealer_alone(db):
    evening = Evening("penghu", CAST[:4])
    hand = "id=one&d=0&w=0&by=stock&h=plain"
    evening.from_outbox("hand", evening.draft(hand))
    evening.tap("deal", type="dealer", seat=2)
    evening.from_outbox("undo", {"entry": "one"})

    assert evening.from_outbox("hand", evening.draft(hand))["outcome"] == "saved"
    assert evening.get()["next"] == {"dealer": 2, "streak": 0}


def test_of_two_phones_settings_the_one_that_was_tapped_later_stands(staked):
    staked.stake(3, 5, phone="b", ago=10)
    staked.stake(3, 1, ago=1800)
    staked.stake(2, 1, ago=1800)
    staked.from_outbox("pay_at_once", {}, phone="b", ago=10)
    staked.from_outbox("pay_at_the_end", {}, ago=1800)

    assert staked.get()["side_stakes"] == ["0", "0", "1", "5"]
    assert staked.state.pays_at_once


def test_a_form_that_is_posted_again_leaves_a_newer_side_stake_alone(staked):
    form = staked.draft(f"s3=2&w=0&{PLAIN}")
    staked.post("hand/", form)
    staked.stake(3, 5)
    staked.post("hand/", form)

    assert staked.get()["side_stakes"] == ["0", "0", "0", "5"]


def test_without_scripts_back_after_an_undo_saves_the_hand_again(four):
    form = four.draft(f"id=one&w=0&{PLAIN}")
    four.post("hand/", form)
    four.do("undo", entry="one")
    four.post("hand/", form)
    four.post("hand/", form)

    assert four.totals == "6 -2 -2 -2"


def test_an_undone_hand_comes_back_with_its_own_way_of_paying(four):
    four.tap("kong", "0.concealed_kong")
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"))
    four.do("pay_at_once")
    four.from_outbox("undo", {"entry": "one"})
    four.from_outbox("hand", four.draft(f"w=0&{PLAIN}"), phone="b")

    assert sorted(owed(four)) == [(1, 0, "5"), (2, 0, "5"), (3, 0, "5")]


def test_a_hand_saved_again_that_is_anothers_twin_is_kept_as_it_was_entered(four):
    four.from_outbox("hand", four.draft(f"id=one&w=0&{PLAIN}"), ago=100)
    four.from_outbox("undo", {"entry": "one"}, ago=80)
    again = four.draft("id=one&w=1&by=self&h=flush")
    four.from_outbox("hand", four.draft(f"id=two&w=1&{PLAIN}"), phone="b", ago=10)

    four.answer("hand", again, "other")

    kept = [row.entry.last_standing.figures[1] for row in Table.objects.get().entries.all()]
    assert sorted(kept) == [-2, 6, 24]
    assert four.totals == "-2 6 -2 -2"


def test_moving_into_the_empty_seat_leaves_another_for_the_newcomer(four):
    four.confirm(four.leave(1))

    four.post("players/", four.draft("seat1=2&seat2=&name4=阿五", "players/"))

    assert four.get()["seating"] == [0, 2, 4, 3]


@pytest.fixture
def closed(db):
    """A club's table, and a hand that was entered before it closed."""
    room = CardRoom()
    table = room.open()
    hand = table.draft(f"id=late&w=0&{PLAIN}")
    table.from_outbox("close")
    return table, hand, staff_key(room.referee_key, Table.objects.get().pk)


def test_a_late_hand_that_is_undone_no_longer_waits_for_the_referee(closed):
    table, hand, _referee = closed
    table.from_outbox("hand", hand, item="save")
    assert table.state.disputed == ("late",)

    table.from_outbox("undo", {"entry": "late", "save": "save"})

    assert table.state.disputed == ()


def test_a_referee_rules_on_a_late_hand_as_it_goes_in(closed):
    table, hand, referee = closed
    ruling = [("outcome", "stands"), ("referee", "刘"), ("reason", "算数")]

    table.answer("rule", [x for x in hand if x[0] != "do"] + ruling, key=referee)

    assert Ruling.objects.get().reason == "算数"
    assert table.totals == "6 -2 -2 -2"


def test_a_late_hand_goes_before_a_later_one_that_is_undone_just_then(four):
    late = four.draft(f"id=first&w=0&{PLAIN}")
    four.from_outbox("hand", four.draft(f"id=second&w=1&{PLAIN}"), phone="b", ago=100)
    four.from_outbox("undo", {"entry": "second"}, phone="b", ago=90)
    again = four.draft(f"id=second&w=2&{PLAIN}")

    four.from_outbox("hand", late, ago=600)
    four.from_outbox("hand", again, phone="b")

    assert [hand["id"] for hand in four.get()["hands"]] == ["first", "second"]
