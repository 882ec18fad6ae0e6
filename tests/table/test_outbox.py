"""Items from a phone's outbox: each counts once, and a hand goes where it was played."""

import pytest

from calculator.ledger import decide
from calculator.ledger.deciding import writing
from calculator.models import EntryRow
from tests.table.evening import saved, win

STOCK = "by=stock&h=plain"


def order(evening):
    return [hand["id"] for hand in evening.get()["hands"]]


def guessed(evening, after, answers):
    """A hand that was begun with no signal, behind one that is still waiting."""
    return evening.draft(f"guessed=1&after={after}&{answers}")


def test_an_item_whose_reply_was_lost_is_not_carried_out_again(evening):
    assert evening.from_outbox("close", item="x")["outcome"] == "saved"
    evening.do("reopen")

    assert evening.from_outbox("close", item="x")["outcome"] == "saved"
    assert not evening.get()["closed"]


def test_a_late_hand_goes_first_and_no_event_counts_twice(penghu):
    penghu.tap("k", "1.kan")
    late, second = (penghu.draft(f"id={id}&w=2&{STOCK}") for id in ("one", "two"))
    penghu.from_outbox("hand", second, phone="b")

    question = penghu.answer("hand", late, ago=300)

    assert "记在它前面" in question
    assert "去掉了前一局已经算过的" in question
    assert order(penghu) == ["one", "two"]
    # One 坎 of 2 each, a 平胡 of 4 each, and the same again doubled by the streak.
    assert penghu.totals == "-14 -6 34 -14 0"
    assert penghu.get()["next"] == {"dealer": 2, "streak": 2}


def test_a_hand_from_a_phone_that_missed_the_last_one_leaves_its_events_behind(penghu):
    penghu.tap("k", "1.kan")
    penghu.tap("t", "ti", on="k")
    first = penghu.draft(f"id=one&w=2&{STOCK}")
    stale = penghu.draft("id=two&e=3.kan&w=3&by=self&h=ti_win")
    penghu.from_outbox("hand", first, ago=600, phone="b")

    penghu.answer("hand", stale)

    # 李姐 has 2 and 8 from each, once. 小陈 has a 坎 of 2, and a 提胡 of 4 and 8.
    assert penghu.totals == "-28 12 -12 28 0"


def test_a_dealer_set_by_hand_deals_the_first_of_two_hands_begun_with_it(penghu):
    penghu.tap("d", type="dealer", seat=3)
    late, second = (penghu.draft(f"id={id}&w=1&{STOCK}") for id in ("one", "two"))
    penghu.from_outbox("hand", second, phone="b")

    penghu.answer("hand", late, ago=300)

    assert [hand["record"]["dealer"] for hand in penghu.get()["hands"]] == [3, 1]
    assert penghu.totals == "-12 36 -12 -12 0"


def test_a_late_hand_that_is_plainly_another_and_changes_nothing_is_not_asked_about(evening):
    late = evening.draft("id=one&w=0&by=self&h=plain")
    evening.put("two", win(1))

    assert evening.from_outbox("hand", late, ago=300)["outcome"] == "saved"
    assert order(evening) == ["one", "two"]


def test_hands_entered_with_no_signal_get_their_dealer_and_streak_in_order(penghu):
    hands = [
        penghu.draft(f"id=one&w=1&{STOCK}"),
        guessed(penghu, "one", f"id=two&d=1&k=0&turn=1-0&w=1&{STOCK}"),
        guessed(penghu, "two", "id=three&d=1&k=0&turn=1-0&w=1&by=stock&m=points&each=5"),
    ]

    assert [penghu.from_outbox("hand", hand)["outcome"] for hand in hands] == ["saved"] * 3
    assert penghu.totals == "-17 51 -17 -17 0"
    assert penghu.get()["next"] == {"dealer": 1, "streak": 3}


def test_events_that_another_phone_tapped_meanwhile_can_be_left_for_the_next_hand(penghu):
    late = penghu.draft(f"w=0&{STOCK}")
    penghu.tap("k", "1.kan", phone="b")

    assert "李姐 坎" in penghu.answer("hand", late, "other", ago=300)
    assert penghu.totals == "12 -4 -4 -4 0"
    assert penghu.page("hand/").values("e") == ["1.kan~k"]


@pytest.mark.parametrize(("button", "totals"), [("accept", "12"), ("other", "24")])
def test_a_hand_whose_streak_has_changed_since_it_was_shown_is_asked_about(penghu, button, totals):
    penghu.put("one", win(0, by="stock"))
    draft = penghu.draft(f"w=0&{STOCK}")
    penghu.do("undo", entry="one")

    assert "庄家或中庄变了" in penghu.answer("hand", draft, button)
    assert penghu.totals.split()[0] == totals


def test_a_change_of_seats_after_a_hand_had_ended_is_no_question(evening):
    late = evening.draft("w=0&by=self&h=plain")
    evening.post("players/", evening.draft("seat0=4", "players/"))

    assert evening.from_outbox("hand", late, ago=60)["outcome"] == "saved"
    assert evening.totals == "6 -2 -2 -2 0"
    assert evening.get()["seating"] == [4, 1, 2, 3]


def test_a_refused_hand_says_why(evening):
    reply = evening.from_outbox("hand", evening.draft("w=0&by=1&h=plain"))

    assert reply["outcome"] == "refused"
    assert evening.get()["hands"] == []
    assert "只能自摸" in reply["text"]


def test_a_hand_for_a_closed_table_can_reopen_it(evening):
    late = evening.draft("w=0&by=self&h=plain")
    evening.do("close")

    assert "已经散场" in evening.answer("hand", late)
    assert evening.totals == "6 -2 -2 -2 0"


def test_back_never_shows_a_saved_hand_as_a_new_one(penghu):
    draft = penghu.draft(f"w=0&{STOCK}")
    penghu.post("hand/", draft)

    again = penghu.client.get(f"/t/{penghu.key}/hand/", dict(draft))

    assert again["Location"] == f"/t/{penghu.key}/hand/"


def test_the_receipt_undoes_the_last_hand_and_asks_about_any_other(penghu):
    for id in ("one", "two"):
        penghu.put(id, win(1, by="stock"))
    assert "第 2 局记上了" in penghu.page("hand/").text["receipt"]

    assert penghu.from_outbox("undo", {"entry": "one"})["outcome"] == "asked"
    for id in ("two", "two", "never-arrived"):
        assert saved(penghu.do("undo", entry=id))

    assert penghu.totals == "-4 12 -4 -4 0"
    assert penghu.get()["next"] == {"dealer": 1, "streak": 1}


@pytest.mark.parametrize(
    ("path", "opened", "answers"),
    [
        ("hand/", "hand/", "w=1&by=self&h=plain"),
        ("hand/", "hand/?before=one", "w=1&by=self&h=plain"),
        ("dispute/", "hand/", "w=1&by=2&h=plain&do=mark"),
        ("points/", "points/", "points0=1"),
        ("players/", "players/", "leaver=1"),
    ],
    ids=["save", "insertion", "dispute", "agreed figures", "settling up"],
)
def test_a_full_ledger_says_so_whatever_is_added(evening, monkeypatch, path, opened, answers):
    evening.put("one", win(0))
    monkeypatch.setattr(writing, "MOST_ENTRIES", 1)

    page = evening.post(path, evening.draft(answers, opened))
    if page.find("form", id="confirmation"):
        page = evening.confirm(page)

    assert page.response.status_code < 500
    assert "另开一桌" in page.words
    assert EntryRow.objects.count() == 1


def test_a_full_log_says_so_and_can_still_be_closed(evening, monkeypatch):
    monkeypatch.setattr(decide, "MOST_EVENTS", 1)

    assert "另开一桌" in evening.from_outbox("pay_at_once")["text"]
    assert evening.from_outbox("close")["outcome"] == "saved"


def test_the_hand_in_play_goes_before_a_later_one_from_a_phone_that_had_missed_a_hand(penghu):
    three = penghu.draft(f"id=three&w=3&{STOCK}")
    penghu.from_outbox("hand", penghu.draft(f"id=one&w=1&{STOCK}"), ago=900, phone="b")
    two = penghu.draft(f"id=two&w=1&{STOCK}")
    penghu.from_outbox("hand", three)

    penghu.from_outbox("hand", two, ago=450, phone="b")

    assert order(penghu) == ["one", "two", "three"]
    # A 平胡 of 4 each, 8 each on the streak, and 4 each to the third winner.
    assert penghu.totals == "-16 32 -16 0 0"
    assert penghu.get()["next"]["dealer"] == 3


def test_sets_that_were_left_for_the_next_hand_stay_there_when_more_are(penghu):
    fields = penghu.draft(f"id=one&w=2&{STOCK}")
    penghu.tap("a", "1.kan", phone="b")
    penghu.tap("b", "3.kan", phone="b")

    penghu.answer("hand", fields, "other", ago=300)

    assert [tap.token for tap in penghu.state.taps] == ["1.kan", "3.kan"]


@pytest.mark.parametrize("is_undone", [True, False])
def test_a_hand_that_is_undone_and_saved_again_keeps_its_place_and_counts_once(penghu, is_undone):
    penghu.from_outbox("hand", penghu.draft(f"id=one&w=1&{STOCK}"), ago=600)
    again = penghu.draft(f"id=one&d=0&k=&turn=&w=2&{STOCK}")
    penghu.from_outbox("hand", penghu.draft(f"id=two&w=3&{STOCK}"), ago=200, phone="b")
    if is_undone:
        penghu.answer("undo", {"entry": "one"})

    reply = penghu.from_outbox("hand", again)

    assert reply["outcome"] == ("saved" if is_undone else "asked")
    assert order(penghu) == ["one", "two"]
    assert penghu.totals == ("-8 -8 8 8 0" if is_undone else "-8 8 -8 8 0")


def test_undoing_a_hand_that_was_paid_on_the_spot_says_to_pay_it_back(penghu):
    penghu.from_outbox("pay_at_once")
    penghu.from_outbox("hand", penghu.draft(f"id=one&w=1&{STOCK}"))

    assert "付过的请退回" in penghu.from_outbox("undo", {"entry": "one"})["news"]["receipt"]


def test_an_undone_hands_sets_are_in_play_again_on_every_phone(penghu):
    penghu.from_outbox("hand", penghu.draft(f"id=one&e=2.kan&w=1&{STOCK}"))
    begun_meanwhile = penghu.draft(f"w=0&{STOCK}")
    penghu.from_outbox("undo", {"entry": "one"})

    without = penghu.from_outbox("hand", begun_meanwhile, phone="b")
    whole = penghu.from_outbox("hand", penghu.draft(f"w=0&{STOCK}"), phone="b")

    assert "王叔 坎" in without["html"]
    assert whole["outcome"] == "saved"
    assert penghu.totals == "10 -6 2 -6 0"
