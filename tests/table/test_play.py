"""Events saved as they are tapped."""

from calculator.ledger.deciding import play
from tests.table.evening import saved, win


def in_play(evening):
    return evening.page("hand/").values("e")


def test_events_from_any_phone_are_in_every_entry_and_on_the_ledger(penghu):
    penghu.tap("a", "0.kan")
    penghu.tap("b", "1.peng.2", phone="other")
    penghu.tap("c", "ti", on="a")

    assert in_play(penghu) == ["0.kan~a-ti~c", "1.peng.2~b"]
    assert "老张 +30 李姐 −7 王叔 −13 小陈 −10" in penghu.page(key=penghu.watch_key).text["book"]


def test_a_retry_saves_once_and_never_brings_back_what_was_undone(penghu):
    for _ in range(2):
        penghu.tap("a", "0.kan")
    penghu.tap("b", "ti", on="a")
    assert in_play(penghu) == ["0.kan~a-ti~b"]

    penghu.tap("a", type="untap", phone="other")
    penghu.tap("a", "0.kan")
    assert in_play(penghu) == []


def test_the_second_phone_to_tap_an_event_is_shown_the_first_and_asked(penghu):
    penghu.tap("a", "0.peng.1")

    assert "老张 碰 李姐打" in penghu.tap("b", "0.peng.2", phone="other")["html"]
    assert in_play(penghu) == ["0.peng.1~a"]
    penghu.answer("tap", {"id": "b", "token": "0.peng.2"}, phone="other")
    assert len(in_play(penghu)) == 2


def test_nobody_is_asked_about_their_own_or_a_long_seen_event(penghu):
    penghu.tap("a", "0.kan", ago=60)
    assert "html" not in penghu.tap("b", "0.kan", ago=60)

    assert "html" in penghu.tap("c", "0.kan", phone="other", seen=0)
    assert "html" not in penghu.tap("c", "0.kan", phone="other")


def test_a_late_event_never_lands_in_the_next_hand(penghu):
    penghu.put("one", win(0, by="stock"))

    assert "没算进去" in penghu.tap("a", "1.kan", after="")["html"]
    assert in_play(penghu) == []


def test_what_cannot_have_happened_is_refused(penghu):
    penghu.tap("a", "0.snake")

    for id, token, more in (
        ("b", "0.snake", {}),
        ("c", "pao", {"on": "a"}),
        ("d", "pao", {"on": "x"}),
        ("e", "0.pung", {}),
    ):
        assert penghu.tap(id, token, **more)["outcome"] == "refused"
    assert in_play(penghu) == ["0.snake~a"]


def test_naming_a_set_changes_only_its_face(penghu):
    penghu.tap("a", "0.peng.1")
    penghu.tap("a", "0.peng.1.5x", type="name_tap")

    assert penghu.tap("a", "0.peng.2.5x", type="name_tap")["outcome"] == "refused"
    assert in_play(penghu) == ["0.peng.1.5x~a"]


def test_a_kong_noted_before_the_win_is_paid_once(evening):
    evening.tap("a", "1.concealed_kong")
    evening.post("hand/", evening.draft("w=0&by=self&h=plain"))

    assert evening.totals == "3 7 -5 -5 0"
    assert in_play(evening) == []


def test_a_save_that_misses_another_phones_event_is_asked_about(penghu):
    draft = penghu.draft("w=0&by=stock&h=plain")
    penghu.tap("a", "1.kan", phone="other")

    assert "李姐 坎" in penghu.post("hand/", draft).words
    assert penghu.get()["hands"] == []


def test_a_late_save_or_a_penalty_leaves_the_hand_in_play_alone(penghu):
    late = penghu.draft("w=1&by=stock&h=plain")
    penghu.put("one", win(0, by="stock"))
    penghu.tap("a", "2.kan")

    assert saved(penghu.confirm(penghu.post("hand/", late)))
    assert saved(penghu.post("points/", penghu.draft("points0=1", "points/")))
    assert in_play(penghu) == ["2.kan~a"]

    penghu.post("points/", penghu.draft("points0=2&ends=1", "points/"))
    assert in_play(penghu) == []


def test_seats_and_rules_wait_for_the_hand_in_play(penghu):
    penghu.tap("a", "0.kan")

    assert "还在打" in penghu.post("players/", penghu.draft("seat0=4", "players/")).words
    assert "还在打" in penghu.post("rules/", penghu.draft("game=enshi", "rules/")).words
    assert "还在打" in penghu.do("close").words
    assert saved(penghu.post("players/", penghu.draft("name5=小六", "players/")))


def test_a_hand_takes_only_so_many_taps_undone_ones_included(penghu, monkeypatch):
    monkeypatch.setattr(play, "MOST_TAPS", 2)
    penghu.tap("a", "0.kan")
    penghu.tap("b", "1.kan")
    penghu.tap("b", type="untap")

    assert "2" in penghu.tap("c", "2.kan")["text"]
    assert in_play(penghu) == ["0.kan~a"]
