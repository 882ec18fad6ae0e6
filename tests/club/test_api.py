import pytest

from calculator.models import Club
from tests.club.card_room import FOUR, OTHERS, CardRoom, send
from tests.table.evening import CAST, win


def test_a_night_over_http(room):
    one, two = room.open(1), room.open(2, OTHERS)
    one.put("a", win(0, "all_pungs"))
    one.put("b", win(1, "flush", "discard", **{"from": 0}))
    two.put("a", win(1))

    assert [two.close().status_code, two.close().status_code] == [200, 200]
    club = room.get(room.watch_key)
    assert club["name"] == "沿河棋牌室"
    assert club["members"] == [*CAST, *OTHERS[1:]]
    assert club["tables"] == [
        {
            "number": 1,
            "players": FOUR,
            "hands": 2,
            "totals": ["7", "3", "-5", "-5"],
            "disputes": 0,
            "closed": False,
        },
        {
            "number": 2,
            "players": OTHERS,
            "hands": 1,
            "totals": ["-2", "6", "-2", "-2"],
            "disputes": 0,
            "closed": True,
        },
    ]
    assert club["standings"][:3] == [
        {"name": "老张", "total": "7", "hands": 2, "wins": 1},
        {"name": "大勇", "total": "6", "hands": 1, "wins": 1},
        {"name": "李姐", "total": "3", "hands": 2, "wins": 1},
    ]


def test_a_table_starts_on_the_clubs_rules_and_a_name_in_any_case_is_its_member(db):
    room = CardRoom(variant="enshi", options={"cap": 50}, members=["Ann"])
    table = room.open(1, ["ANN", "bo"]).get()

    assert table["variant"] == "enshi"
    assert table["options"] == {"cap": 50}
    assert table["players"] == ["Ann", "bo"]
    assert room.get()["members"] == ["Ann", "bo"]


def test_a_number_takes_one_open_table_and_none_closes_in_the_middle_of_a_hand(room):
    def opening(key=room.key, number=1):
        return send(
            "post", f"/api/clubs/{key}/tables", {"number": number, "players": OTHERS}
        ).status_code

    table = room.open(1)
    table.tap("a", "1.concealed_kong")

    assert [opening(), opening(number=4), opening(number="x"), table.close().status_code] == [
        409,
        422,
        422,
        409,
    ]
    assert [opening(key) for key in (room.referee_key, room.watch_key, room.wall()[3:-1])] == [
        403,
        403,
        404,
    ]
    assert room.get()["members"] == CAST
    assert send("post", f"/api/tables/{table.watch_key}/close").status_code == 403
    table.put("a", win(0))
    assert [table.close().status_code, opening()] == [200, 201]


@pytest.mark.parametrize(
    ("change", "path"),
    [
        ({"name": " "}, ["name"]),
        ({"name": 7}, ["name"]),
        ({"tables": 0}, ["tables"]),
        ({"tables": 61}, ["tables"]),
        ({"tables": True}, ["tables"]),
        ({"variant": "riichi"}, ["variant"]),
        ({"variant": []}, ["variant"]),
        ({"options": {"colour": 1}}, ["options", "colour"]),
        ({"members": "老张"}, ["members"]),
        ({"members": ["老张", "\0"]}, ["members", 1]),
        ({"members": [f"n{n}" for n in range(2001)]}, ["members"]),
    ],
)
def test_a_bad_club_is_refused_whole(db, change, path):
    reply = send("post", "/api/clubs", {"name": "x", "variant": "nanxian", "tables": 1} | change)

    assert reply.status_code == 422
    assert reply.json()["errors"][0]["path"] == path
    assert not Club.objects.exists()


def test_past_2000_members_a_new_name_is_refused_and_a_known_one_plays(db):
    room = CardRoom(members=[f"n{n}" for n in range(2000)])
    refused = send("post", f"/api/clubs/{room.key}/tables", {"number": 1, "players": ["n1", "x"]})

    assert refused.status_code == 422
    assert "2000" in refused.json()["errors"][0]["text"]
    assert room.open(1, ["n1", "n2"]).put("a", win(0)).status_code == 201


def test_clubs_and_their_tables_count_toward_the_daily_limit(room, settings, client):
    settings.DAILY_QUOTAS = {**settings.DAILY_QUOTAS, "tables": 1}
    refused = [
        send("post", "/api/clubs", {"name": "x", "variant": "nanxian", "tables": 1}),
        send("post", f"/api/clubs/{room.key}/tables", {"number": 1, "players": FOUR}),
        client.post(room.wall(), {"player": FOUR}),
        client.post("/clubs/new/", {"v": 1, "game": "nanxian", "name": "x", "tables": 1}),
    ]

    assert [reply.status_code for reply in refused] == [429] * 4


def test_hidden_standings_are_null_for_members(room):
    room.post("settings/", {"name": "x", "tables": 3, "hides_standings": 1})

    assert [room.get(key)["standings"] for key in (room.watch_key, room.referee_key)] == [None, []]
