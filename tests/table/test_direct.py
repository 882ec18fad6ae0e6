"""直接填分: a win whose figure the table already knows."""

import pytest

from tests.table.evening import Evening, saved, win


def typed(evening, answers, path="hand/"):
    return evening.post("hand/", evening.draft(f"m=points&{answers}", path))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "answers", "totals"),
    [
        ("nanxian", "w=1&by=self&each=6", "-6 18 -6 -6 0"),
        ("nanxian", "w=1&by=2&other=７分", "0 7 -7 0 0"),
        ("nanxian", "w=1&by=self&each=6&pays0=6&pays2=-12&pays3=6", "-6 24 -12 -6 0"),
        ("nanxian", "w=1&by=self&each=6&e=3.concealed_kong", "-9 15 -9 3 0"),
        ("enshi", "w=1&by=2&each=5", "-5 15 -5 -5 0"),
        ("penghu", "w=1&by=deal&each=8&e=0.kan", "-8 24 -8 -8 0"),
    ],
)
def test_one_number_fills_each_payers_figure_and_events_are_added(db, game, answers, totals):
    evening = Evening(game)

    assert saved(typed(evening, answers))
    assert evening.totals == totals


def test_it_covers_the_side_stakes_and_is_not_multiplied(db):
    evening = Evening("nanxian", options={"side_stakes": True, "multiplier": 2})

    typed(evening, "w=0&by=self&each=5&s0=2&e=1.added_kong")

    # The 明杠 is 2 from each, doubled.
    assert evening.totals == "11 7 -9 -9 0"
    assert evening.get()["side_stakes"][0] == "2"


@pytest.mark.parametrize(
    ("answers", "text"), [("w=1&by=self", "付几分"), ("w=1&by=self&other=六", "不是数字")]
)
def test_a_missing_or_unreadable_figure_is_not_saved(evening, answers, text):
    assert text in typed(evening, answers).words
    assert evening.get()["hands"] == []


def test_it_moves_the_deal_and_the_streak_and_follows_a_correction(penghu):
    penghu.put("one", win(1, by="stock"))
    typed(penghu, "w=1&by=stock&each=8")
    penghu.put("api", points=[1, -1, 0, 0, 0])
    assert penghu.get()["next"] == {"dealer": 1, "streak": 2}

    penghu.confirm(penghu.post("hand/", penghu.draft("w=2", "hand/?correct=one")))

    assert penghu.get()["next"] == {"dealer": 1, "streak": 1}
    assert penghu.totals == "-11 19 4 -12 0"


def test_it_is_read_corrected_and_ruled_on_like_any_hand(evening):
    typed(evening, "id=one&w=1&by=self&each=6&e=3.concealed_kong")
    page = evening.page("hands/one/").words
    assert "李姐 直接填分（自摸）" in page
    assert "暗杠" in page
    assert evening.page("hand/?correct=one").totals == "-9 +15 -9 +3"

    evening.confirm(typed(evening, "pays0=12", "hand/?correct=one"))
    ruling = {"outcome": "stands", "referee": "裁判", "reason": "照算", "replaces": 2}
    ruling |= {"do": "rule", "entry": "one"}
    assert saved(evening.post("hands/one/dispute/", ruling, evening.referee_key))

    assert evening.totals == "-15 21 -9 3 0"
    assert evening.get()["next"]["dealer"] == 1
