import pytest

from calculator.ledger.deciding import writing
from tests.table.evening import CAST, Evening, win


def test_a_new_table(evening):
    assert evening.get() == {
        "variant": "nanxian",
        "players": CAST,
        "options": {},
        "seating": [0, 1, 2, 3],
        "closed": False,
        "removed": [],
        "next": {"dealer": 0, "streak": 0},
        "side_stakes": ["0"] * 5,
        "totals": ["0"] * 5,
        "transfers": [],
        "fee": ["0"] * 5,
        "hands": [],
    }


def test_totals_go_by_player_and_the_table_fills_in_the_record(db):
    evening = Evening("nanxian", options={"multiplier": 0.1})

    assert evening.put("one", win(1), seating=[4, 2, 0]).status_code == 201
    table = evening.get()
    (hand,) = table["hands"]
    assert hand["record"] == {
        "variant": "nanxian",
        "seats": 3,
        "options": {"multiplier": "0.1"},
        "dealer": 0,
        **win(1),
    }
    assert hand["settlement"]["totals"] == ["-0.2", "0.4", "-0.2"]
    assert hand["totals"] == table["totals"] == ["-0.2", "0", "0.4", "0", "-0.2"]
    assert table["transfers"] == [{"payer": payer, "payee": 2, "amount": "0.2"} for payer in (0, 4)]
    assert table["seating"] == [4, 2, 0]
    assert table["next"] == {"dealer": 1, "streak": 0}


def test_another_game_does_not_take_the_tables_options(db):
    evening = Evening("enshi", options={"stake": 5, "cap": None})
    evening.put("one", {"variant": "penghu", **win(2, by="stock")})

    assert evening.totals == "-4 -4 12 -4 0"
    assert evening.get()["options"] == {"stake": 5, "cap": None}


def test_the_dealer_and_streak_follow_the_person(penghu):
    penghu.put("one", win(1, by="stock"))
    penghu.put("agreed", points=[1, -1, 0, 0, 0])
    penghu.put("two", win(3, by="stock"), seating=[0, 3, 2, 1])
    assert penghu.totals == "-11 35 -12 -12 0"
    assert penghu.get()["next"] == {"dealer": 3, "streak": 2}

    # The dealer has stood up: the seat deals, and the streak is over.
    penghu.put("three", win(3, by="stock"), seating=[0, 3, 2, 4])
    assert penghu.totals == "-15 35 -16 -16 12"


def test_a_dealer_set_by_hand_does_not_inherit_the_streak(penghu):
    penghu.put("one", win(1, by="stock"))

    assert penghu.put("two", {"dealer": 2, **win(2, by="stock")}).json()["totals"][2] == "12"


def test_a_retry_saves_once_even_after_the_table_has_moved_on(evening):
    codes = [
        evening.put(id, win(seat)).status_code
        for id, seat in (("a", 0), ("b", 1), ("a", 0), ("a", 2))
    ]

    assert codes == [201, 201, 200, 409]
    assert evening.totals == "4 4 -4 -4 0"


def test_agreed_figures(evening):
    response = evening.put("fine", points=["1.5", -1.5, 0, 0, 0], note="诈胡")

    assert response.status_code == 201
    assert response.json() == {
        "id": "fine",
        "seating": [0, 1, 2, 3],
        "totals": ["1.5", "-1.5", "0", "0", "0"],
        "record": None,
        "settlement": None,
        "note": "诈胡",
    }
    assert "诈胡 未核对" in evening.page().text["book"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "code"),
    [
        ({"record": win(0, by="discard", **{"from": 1})}, "not_allowed"),
        ({"record": {"seats": 3}}, "malformed"),
        ({"record": {"variant": []}}, "malformed"),
        ({"record": []}, "malformed"),
        ({"record": {}, "seating": [0, 0, 1]}, "malformed"),
        ({"record": {}, "seating": [0, 5]}, "malformed"),
        ({"record": {}, "seating": [[], {}]}, "malformed"),
        ({"record": {}, "points": [0] * 5}, "malformed"),
        ({"void": True}, "malformed"),
        ({"points": [1, -1]}, "malformed"),
        ({"points": [1, 0, 0, 0, 0]}, "impossible"),
        ({"points": ["x", 0, 0, 0, 0]}, "malformed"),
        ({"points": ["1e999", "-1e999", 0, 0, 0]}, "malformed"),
        ({"points": [0] * 5, "note": "长" * 201}, "malformed"),
        ({"points": [0] * 5, "note": "\ud800"}, "malformed"),
    ],
    ids=range(15),
)
def test_a_refused_hand_leaves_nothing_behind(evening, body, code):
    response = evening.put("one", **body)

    assert response.status_code == 422
    assert response.json()["errors"][0]["code"] == code
    assert evening.put("one", win(0)).status_code == 201


@pytest.mark.parametrize("id", ["x" * 65, "a.b", "局"])
def test_a_bad_id(evening, id):
    assert evening.put(id, win(0)).status_code == 422


@pytest.mark.parametrize(
    "body",
    [
        {"variant": "nanxian", "players": ["甲"]},
        {"variant": "nanxian", "players": list("一二三四五六七八九")},
        {"variant": "nanxian", "players": ["Li", " li "]},
        {"variant": "nanxian", "players": ["甲", " "]},
        {"variant": "nanxian", "players": ["甲", "长" * 41]},
        {"variant": "nanxian", "players": ["甲", 2]},
        {"variant": "nanxian", "players": ["甲", "\0"]},
        {"variant": "nanxian", "players": CAST, "options": {"stake": 1}},
        {"variant": "riichi", "players": CAST},
        {"players": CAST},
        [],
    ],
    ids=range(11),
)
def test_a_table_that_cannot_be_opened(evening, body):
    assert evening.send("post", "/api/tables", body).status_code == 422


def test_keys(evening):
    assert evening.get(evening.watch_key) == evening.get()
    assert evening.put("one", win(0), key=evening.watch_key).status_code == 403
    assert evening.put("one", win(0), key="0" * 32).status_code == 404
    assert evening.client.get("/api/tables/nope").status_code == 404


def test_a_full_table_says_so(evening, monkeypatch):
    monkeypatch.setattr(writing, "MOST_ENTRIES", 1)
    evening.put("one", win(0))

    assert "另开一桌" in evening.put("two", win(0)).json()["errors"][0]["text"]


def test_a_deeply_nested_body_for_a_saved_id_is_refused(evening):
    evening.put("one", win(0))
    body = '{"record": {"options": ' + "[" * 600 + "]" * 600 + "}}"

    assert evening.client.put(f"/api/tables/{evening.key}/hands/one", body).status_code == 422


def test_only_its_owners_key_deletes_a_table(evening):
    def delete(key):
        return evening.client.delete(f"/api/tables/{key}").status_code

    other = Evening("nanxian")
    evening.put("one", win(0))

    assert list(map(delete, (evening.key, evening.watch_key, evening.referee_key))) == [403] * 3
    assert evening.client.get(f"/api/tables/{evening.owner_key}").status_code == 404
    assert [delete(evening.owner_key), delete(evening.owner_key)] == [204, 404]
    assert evening.page().response.status_code == 404
    assert other.get()["hands"] == []
