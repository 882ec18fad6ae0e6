"""Saving from the pages: nothing is overwritten, and nothing is counted twice."""

import random

import pytest

from calculator.ledger.deciding import revisions
from calculator.models import EntryRow
from calculator.scoring.records.stored import from_stored, to_stored
from rules.games import GAMES
from tests.rules.dealing import deal
from tests.rules.worked import SETTLED, has_own_words, result, settle
from tests.table.evening import Evening, saved, sent_by, win

PLAIN = "w=0&by=self&h=plain"


def test_a_hand_is_entered_with_the_players_names_and_a_double_tap_saves_once(evening):
    assert "李姐放炮" in evening.page("hand/").words
    draft = evening.draft(PLAIN)

    assert saved(evening.post("hand/", draft))
    assert saved(evening.post("hand/", draft))
    assert evening.totals == "6 -2 -2 -2 0"


def test_a_refused_or_unfinished_hand_is_not_saved_and_stays_entered(evening):
    page = evening.post("hand/", evening.draft("w=0&by=1&h=plain"))

    assert "老张的平胡只能自摸" in page.text["objections-by"]
    assert page.values("h") == ["plain"]
    assert evening.get()["hands"] == []


@pytest.mark.slow
@pytest.mark.parametrize("opened_after", [False, True])
def test_the_second_phone_to_save_a_hand_is_shown_the_first_and_asked(evening, opened_after):
    second = evening.draft(PLAIN if opened_after else "w=1&by=self&h=plain")
    evening.post("hand/", evening.draft(PLAIN))
    confirmation = evening.post("hand/", evening.draft(PLAIN) if opened_after else second)

    assert "已经记过了" in confirmation.words
    assert "老张 平胡（自摸）" in confirmation.words
    assert evening.totals == "6 -2 -2 -2 0"
    assert saved(evening.confirm(confirmation))
    assert saved(evening.confirm(confirmation))
    assert len(evening.get()["hands"]) == 2


def test_going_back_and_saving_something_else_is_asked_about_and_keeps_both(evening):
    draft = evening.draft(PLAIN)
    evening.post("hand/", draft)
    confirmation = evening.post("hand/", [*draft, ("w", "1")])
    assert "老张 平胡" in confirmation.words
    assert "李姐 平胡" in confirmation.words

    assert saved(evening.confirm(confirmation))
    assert evening.totals == "4 4 -4 -4 0"


def test_a_hand_begun_before_a_seat_swap_is_asked_about_and_goes_to_those_who_played(evening):
    draft = evening.draft(PLAIN)
    evening.post("players/", evening.draft("seat0=4", "players/"))
    confirmation = evening.post("hand/", draft)

    assert "刚有变动" in confirmation.words
    assert saved(evening.confirm(confirmation))
    assert evening.totals == "6 -2 -2 -2 0"
    assert evening.get()["seating"] == [4, 1, 2, 3]


def correct(evening, id, answers):
    return evening.post("hand/", evening.draft(answers, f"hand/?correct={id}"))


def test_a_correction_is_a_revision_and_the_old_figures_stay_in_sight(evening):
    evening.put("one", win(0))
    confirmation = correct(evening, "one", "w=2")
    assert evening.totals == "6 -2 -2 -2 0"

    assert saved(evening.confirm(confirmation, reason="胡的是王叔"))
    assert saved(evening.confirm(confirmation, reason="胡的是王叔"))
    assert evening.totals == "-2 -2 6 -2 0"
    assert "王叔 +6 小陈 −2 老张 +6 李姐 −2" in evening.page().text["book"]
    assert "更正 · 胡的是王叔" in evening.page().text["book"]
    assert [x.figures[0] for x in EntryRow.objects.get().entry.revisions] == [6, -2]


def test_two_corrections_cannot_silently_replace_each_other(evening):
    evening.put("one", win(0))
    first, second = correct(evening, "one", "w=1"), correct(evening, "one", "w=2")
    evening.confirm(first)
    clash = evening.confirm(second)

    assert "刚被别人改过" in clash.words
    assert "李姐 平胡" in clash.words
    assert evening.totals == "-2 6 -2 -2 0"
    assert saved(evening.confirm(evening.confirm(clash)))
    assert evening.totals == "-2 -2 6 -2 0"


def test_a_corrections_effect_on_later_hands_is_shown_before_it_is_saved(penghu):
    for id in ("one", "two"):
        penghu.post("hand/", [*penghu.draft("w=0&by=stock&h=plain"), ("id", id)])
    assert penghu.totals == "36 -12 -12 -12 0"

    confirmation = correct(penghu, "one", "w=1")
    assert "第 2 局" in confirmation.words
    assert "改成李姐坐庄，之前已经胡了 1 局" in confirmation.words
    assert penghu.totals == "36 -12 -12 -12 0"

    penghu.confirm(confirmation)
    assert penghu.totals == "8 8 -8 -8 0"
    assert penghu.get()["next"] == {"dealer": 0, "streak": 1}


def test_a_confirmation_holds_only_for_the_effect_that_was_shown(penghu):
    penghu.put("one", win(0, by="stock"))
    confirmation = correct(penghu, "one", "w=1")
    penghu.put("two", win(0, by="stock"))

    assert "第 2 局" in penghu.confirm(confirmation).words


def test_a_streak_set_by_hand_does_not_follow_a_correction(penghu):
    penghu.put("one", win(0, by="stock"))
    penghu.post("hand/", penghu.draft("d=2&k=1&w=2&by=stock&h=plain"))
    penghu.confirm(correct(penghu, "one", "w=1"))

    assert penghu.totals == "-12 4 20 -12 0"


def test_a_later_hand_that_the_new_dealer_could_not_have_won_stays_and_is_named(penghu):
    penghu.put("one", win(1, by="stock"))
    penghu.put("two", win(1, "heaven", by="deal"))
    confirmation = correct(penghu, "one", "w=2")

    assert "请核对一下" in confirmation.words
    penghu.confirm(confirmation)
    assert penghu.totals == "-24 56 -8 -24 0"


def test_a_voided_hand_stays_in_sight_and_can_be_put_back(penghu):
    penghu.put("one", win(0, by="stock"))
    penghu.put("two", win(0, by="stock"))
    penghu.confirm(penghu.do("void", entry="one", replaces=1))

    assert penghu.totals == "12 -4 -4 -4 0"
    assert [hand["id"] for hand in penghu.get()["hands"]] == ["two"]
    assert "作废" in penghu.page().text["book"]

    penghu.confirm(correct(penghu, "one", ""))
    assert penghu.totals == "36 -12 -12 -12 0"


def test_a_forgotten_hand_is_inserted(penghu):
    penghu.put("one", win(1, by="stock"))
    penghu.put("three", win(2, by="stock"))
    draft = penghu.draft("w=2&by=stock&h=plain&id=two", "hand/?before=three")
    assert dict(draft)["d"] == "1"

    penghu.confirm(penghu.post("hand/", draft))
    assert [hand["id"] for hand in penghu.get()["hands"]] == ["one", "two", "three"]
    assert penghu.totals == "-16 0 32 -16 0"


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_any_saved_hand_reopens_as_it_was(db, variant):
    evening, rng = Evening(variant), random.Random(3)
    records = [deal(rng, variant) for _ in range(60)] + [
        x["record"] for x in SETTLED if x["file"] == variant
    ]
    for number, record in enumerate(records):
        if isinstance(result(record), list):
            seating = [4, 0, 3, 1][: record.get("seats", 4)]
            body = {"options": {}, "dealer": 0, **record}
            body |= {"streak": record.get("streak", 0)} if variant == "penghu" else {}
            body["options"] = {
                k: x if isinstance(x, int | dict | list | None) else str(x)
                for k, x in body["options"].items()
            }
            totals = evening.put(number, body, seating=seating).json()["settlement"]["totals"]
            reopened = evening.page(f"hand/?correct={number}")
            assert reopened.totals.replace("+", "").split() == totals, record


def test_a_settlement_is_stored_whole_and_without_words():
    for case in SETTLED:
        stored = to_stored(settlement := settle(case["record"]))
        assert from_stored(stored) == settlement
        # Only a house's own names are stored as words.
        assert str(stored).isascii() or has_own_words(case)


def test_a_fix_to_the_rules_is_shown_and_changes_nothing_until_it_is_accepted(evening, monkeypatch):
    prices = GAMES["nanxian"].options().printed_prices()
    evening.put("one", win(0))
    monkeypatch.setitem(prices, "plain", prices["plain"] + 1)
    monkeypatch.setattr(revisions, "VERSION", revisions.VERSION + 1)

    assert evening.totals == "6 -2 -2 -2 0"
    assert "算法修正过" in evening.page().text["book"]
    assert "+9" in evening.page("hands/one/").words

    evening.confirm(evening.do("settle_again", entry="one", replaces=1))
    assert evening.totals == "9 -3 -3 -3 0"


@pytest.mark.parametrize(
    ("typed", "totals"),
    [
        ("points0=5&points1=5&points2=5", "-5 -5 -5 15 0"),
        ("points0=6&sign0=gets&rest=1", "6 -6 0 0 0"),
        ("points0=＋６分&points4=−2.5", "6 0 0 -3.5 -2.5"),
    ],
)
def test_with_agreed_figures_the_last_balances(evening, typed, totals):
    assert saved(evening.post("points/", evening.draft(typed, "points/")))
    assert evening.totals == totals


def test_a_bad_agreed_figure_stays_typed_and_good_ones_can_be_corrected(evening):
    page = evening.post("points/", evening.draft("points0=五&points1=3&id=one", "points/"))
    assert "“五”不是数字" in page.words

    evening.post("points/", [*sent_by(page), ("points0", "5")])
    evening.confirm(evening.post("points/", evening.draft("points0=4", "points/?correct=one")))
    assert evening.totals == "-4 -3 0 7 0"


def test_a_hand_is_asked_about_even_if_the_first_copy_was_corrected(evening):
    second = evening.draft("w=1&by=self&h=plain")
    evening.put("one", win(0))
    evening.confirm(correct(evening, "one", "w=1"))

    assert "已经记过了" in evening.post("hand/", second).words


def test_a_dealer_set_by_hand_outlasts_a_retry_and_a_void(penghu):
    penghu.post("players/", penghu.draft("dealer=2&streak=1", "players/"))
    draft = penghu.draft("w=2&by=stock&h=plain&id=one")
    assert saved(penghu.post("hand/", draft))
    assert saved(penghu.post("hand/", draft))
    assert penghu.totals == "-8 -8 24 -8 0"

    penghu.confirm(penghu.do("void", entry="one", replaces=1))
    assert penghu.get()["next"] == {"dealer": 2, "streak": 1}
