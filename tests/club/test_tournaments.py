import io
import random
import re
from collections import Counter, defaultdict
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from python_calamine import CalamineWorkbook

from calculator.club.core.keys import staff_key
from calculator.models import Club, Ruling, Table, Tournament
from config.urls import in_a_tournament
from tests.club.card_room import FOUR, OTHERS, CardRoom, ClubTable, accept, send
from tests.club.test_keys import keys_in
from tests.pages import Page
from tests.table.evening import saved, sent_by, win

EIGHT = [*FOUR, *OTHERS]
SHARES = {"plain": 2, "all_pungs": 5, "flush": 8}  # N7
HERE = "tournaments/cup/"


class Cup:
    def __init__(self, room, players=EIGHT, **more):
        self.room, self.path = room, f"/api/clubs/{room.key}/tournaments/cup"
        self.plan = {
            "players": players,
            "rounds": 2,
            "hands": 2,
            "seating": "mixed",
            "seed": 7,
        } | more
        self.made = send("put", self.path, self.plan)

    def seat(self, round):
        return send("put", f"{self.path}/rounds/{round}")

    def tables(self, round):
        return [ClubTable(table["key"]) for table in self.seat(round).json()["tables"]]

    def finish(self, round):
        tables = self.tables(round)
        for table in tables:
            for hand in range(self.plan["hands"]):
                table.put(hand, win(0))
        return tables

    @property
    def standings(self):
        return Client().get(self.path).json()["standings"]

    def about(self, name, path, fields, key=None):
        return self.room.post(
            f"{HERE}players/{self.plan['players'].index(name)}/{path}/", fields, key
        )

    def referees_key(self, table):
        return staff_key(self.room.referee_key, Table.objects.get(key=table.key).pk)


@pytest.fixture
def cup(room):
    return Cup(room)


@pytest.mark.slow
def test_32_players_through_four_rounds(db):
    """A withdrawal, a substitute, a penalty and a late correction, against a tally kept here."""
    names, rng = [f"选手{number}" for number in range(32)], random.Random(3)
    cup = Cup(CardRoom(tables=8), names, rounds=4, hands=3, seating="by_standing")
    by_round, wins = defaultdict(Counter), Counter()

    def count(round, players, seat, hand, sign=1):
        wins[players[seat]] += sign
        for other in players:
            by_round[other][round] -= sign * SHARES[hand]
            by_round[players[seat]][round] += sign * SHARES[hand]

    seatings, first_hands = {}, {}
    for round in (1, 2, 3, 4):
        if round == 2:
            cup.about("选手5", "change", {"round": 2, "substitute": "替补"})
        if round == 3:
            cup.about("选手9", "change", {"withdrawn": 1})
            cup.about("选手1", "penalty", {"points": "10", "reason": "迟到"}, cup.room.referee_key)
        seatings[round] = cup.seat(round).json()["tables"]
        for table in seatings[round]:
            for id in range(3):
                seat, hand = rng.randrange(len(table["players"])), rng.choice(list(SHARES))
                assert ClubTable(table["key"]).put(id, win(seat, hand)).status_code == 201
                count(round, table["players"], seat, hand)
                first_hands.setdefault(round, (table["players"], seat, hand))
    early = ClubTable(seatings[1][0]["key"])
    early.key = cup.referees_key(early)
    assert saved(
        early.confirm(early.post("hand/", early.draft("w=3&by=self&h=flush", "hand/?correct=0")))
    )
    count(1, *first_hands[1], sign=-1)
    count(1, first_hands[1][0], 3, "flush")

    merits = {
        name: (
            by_round[name].total() - 10 * (name == "选手1"),
            wins[name],
            max(by_round[name].values()),
        )
        for name in names
    }
    expected = [
        (1 + sum(other > merit for other in merits.values()), name, str(merit[0]), merit[1])
        for name, merit in merits.items()
    ]
    assert [tuple(row.values()) for row in cup.standings] == sorted(
        expected, key=lambda row: row[0]
    )
    assert set(by_round["选手5"]) == {1, 3, 4}
    assert set(by_round["选手9"]) == {1, 2}
    assert set(by_round["替补"]) == {2}
    assert [cup.seat(round).json()["tables"] for round in seatings] == list(seatings.values())


def test_the_api_is_safe_to_retry_and_keeps_the_rounds_in_order(cup):
    assert [cup.made.status_code, Cup(cup.room).made.status_code] == [201, 200]
    assert Cup(cup.room, hands=3).made.status_code == 409
    assert [cup.seat(round).status_code for round in (2, 0, 3, 1, 1, 2)] == [
        409,
        422,
        422,
        201,
        200,
        409,
    ]
    cup.finish(1)
    assert cup.seat(2).status_code == 201
    assert Client().get(cup.path).json()["round"] == 2


def test_a_seed_seats_the_same_names_alike_in_any_club(cup):
    def players(cup):
        return [table["players"] for table in cup.seat(1).json()["tables"]]

    assert players(cup) == players(Cup(CardRoom(members=[]))) != players(Cup(CardRoom(), seed=8))


@pytest.mark.parametrize(
    "change",
    [
        {"players": FOUR[:3]},
        {"players": [*FOUR, "老张"]},
        {"players": [f"n{n}" for n in range(13)]},  # four tables, in a club of three
        {"rounds": 13},
        {"hands": 0},
        {"seating": []},
        {"seed": 1.5},
    ],
)
def test_a_bad_plan_is_refused(room, change):
    reply = Cup(room, **change).made

    assert (reply.status_code, reply.json()["errors"][0]["path"][0]) == (422, *change)


def test_a_round_goes_round_other_evenings_and_says_when_it_cannot(cup):
    cup.room.open(1, ["甲", "乙"])
    other = cup.room.open(2, ["丙", "丁"])

    assert "只空着 1 张" in cup.seat(1).json()["errors"][0]["text"]
    other.close()
    assert [table["number"] for table in cup.seat(1).json()["tables"]] == [2, 3]


def test_its_scorers_change_neither_rules_nor_seats(cup):
    table = cup.tables(1)[0]
    brought = [
        table.put("a", win(0) | {"options": {"multiplier": 9}}),
        table.put("a", {"variant": "penghu"}),
        table.put("a", win(0), seating=[1, 0, 2, 3]),
    ]
    pages = [table.post("players/"), table.post("rules/"), table.do("close")]

    assert [x.status_code for x in brought] == [422] * 3
    assert [x.response.status_code for x in pages] == [403] * 3
    assert saved(table.post("hand/", table.draft("w=0&by=self&h=plain")))


def test_a_table_closes_itself_and_its_last_hand_can_be_undone_until_the_next_round(cup):
    table, other = cup.finish(1)
    assert [table.put(id, win(0)).status_code for id in (1, 2)] == [200, 409]
    assert table.do("undo", entry="0").response.status_code == 409

    assert "撤销末局" in table.page().words
    assert saved(table.do("undo", entry="1"))
    assert table.get()["closed"] is False
    assert cup.seat(2).status_code == 409
    table.put(2, win(1))
    cup.seat(2)
    assert other.do("undo", entry="1").response.status_code == 409


def test_the_last_round_cannot_be_undone_the_day_after(room, monkeypatch):
    table, _other = Cup(room, rounds=1).finish(1)
    tomorrow = timezone.now() + timedelta(1)
    monkeypatch.setattr(timezone, "now", lambda: tomorrow)

    assert table.do("undo", entry="1").response.status_code == 409


@pytest.mark.slow
@pytest.mark.parametrize(("outcome", "total"), [("stands", "22"), ("void", "-2")])
def test_a_hand_that_comes_after_its_table_has_closed_goes_to_the_referee(cup, outcome, total):
    table = cup.tables(1)[0]
    late, tap = (
        table.draft("w=1&by=self&h=flush"),
        {"id": "a", "token": "1.pung"},
    )
    cup.finish(1)

    sent = [
        table.from_outbox("tap", tap),
        *(table.from_outbox("hand", late, item="late") for _retry in range(2)),
    ]

    assert [reply["outcome"] for reply in sent] == ["saved"] * 3
    assert table.get()["totals"][1] == "-4"
    assert table.get()["closed"] is True
    queue = cup.room.page(key=cup.room.referee_key)
    assert queue.text["queue"].count("散场以后才送到") == 1
    ruling = {"outcome": outcome, "referee": "刘", "reason": "没信号", "replaces": 2}
    ruling |= {"do": "rule", "entry": dict(late)["id"]}
    # The round is full, so the late hand can only take another's place.
    table.answer("void", {"entry": "1", "replaces": 1}, key=cup.room.staff_key(table))
    assert saved(Page(table.client.post(queue.link("/dispute/"), ruling)))
    assert table.get()["totals"][1] == total
    assert cup.room.page().text["queue"] == ""
    export = table.client.get(f"/t/{table.key}/export.json").content
    assert Client().post("/tables/", {"file": io.BytesIO(export)}).status_code == 302


def test_a_late_hand_with_the_figures_of_one_just_saved_is_asked_about_first(cup):
    table = cup.tables(1)[0]
    table.put(0, win(2))
    twin = table.draft("w=0&by=self&h=plain")
    table.put(1, win(0))

    assert "交给裁判" in table.answer("hand", twin)
    assert cup.room.get()["tables"][0]["disputes"] == 1


def test_two_taps_seat_one_round_and_it_is_seated_again_until_a_hand_is_saved(cup):
    room = cup.room
    assert [saved(room.post(f"{HERE}seat/", {"round": 1})) for _tap in range(2)] == [True, True]
    first, question = cup.tables(1), room.post(f"{HERE}seat-again/", {"seated": "1 7"})
    assert [table.key for table in cup.tables(1)] == [table.key for table in first]

    accept(room.client, question)
    second = cup.tables(1)
    accept(room.client, question)

    (seed,) = Tournament.objects.get().seeds
    assert seed != "7"
    assert f"随机数 {seed}" in room.page(HERE).words
    assert "座位重排了" in first[0].page().words
    assert len(room.get()["tables"]) == 2
    assert second[0].put("a", win(0)).status_code == 201
    assert room.post(f"{HERE}seat-again/", {"seated": f"1 {seed}"}).response.status_code == 409


def test_the_owner_sees_the_hands_left_and_closes_a_slow_table(cup):
    quick, slow = cup.tables(1)
    for hand, table in enumerate((quick, quick, slow)):
        table.put(hand, win(0))
    page = cup.room.page(HERE)
    assert re.search("1 号桌 打完了.*2 号桌 还剩 1 局", page.text["tables"])

    address = [form["action"] for form in page.find("form") if "close/" in form.get("action", "")][
        1
    ]
    accept(cup.room.client, Page(cup.room.client.post(address)))

    assert "排下一轮" in cup.room.page(HERE).words


def test_a_wall_code_finds_the_rounds_names_seated_and_cannot_close_them(cup, client):
    table = cup.tables(1)[0]
    page = Page(client.get(cup.room.wall(1)))
    (join,) = page.find("button", name="join")

    assert all(name in page.text["in-use"] for name in table.get()["players"])
    client.post(cup.room.wall(1), {"close": join["value"]})
    assert (
        client.post(cup.room.wall(1), {"join": join["value"]})["Location"]
        == f"/t/{table.key}/hand/"
    )


def test_a_substitute_takes_a_seat_only_before_the_table_begins(cup):
    table = cup.tables(1)[0]
    one, other = table.get()["players"][:2]

    assert "已经在这场比赛里" in cup.about(one, "change", {"round": 1, "substitute": other}).words
    assert saved(cup.about(one, "change", {"round": 1, "substitute": "替补"}))
    table.put("a", win(0))
    assert "已经开打了" in cup.about(one, "change", {"plays": 1}).words
    assert {row["name"]: row["total"] for row in cup.standings}.items() >= {
        (one, "0"),
        (other, "-2"),
    }


def test_a_penalty_needs_a_reason_counts_once_and_can_be_lifted(cup):
    penalty = {"points": "2.5", "reason": "=迟到", "attempt": "a"}
    assert cup.about("老张", "penalty", penalty | {"reason": ""}).values("points") == ["2.5"]
    for _tap in range(2):
        cup.about("老张", "penalty", penalty)

    assert cup.standings[-1] == {"place": None, "name": "老张", "total": "-2.5", "wins": 0}
    book = CalamineWorkbook.from_filelike(
        io.BytesIO(cup.room.client.get(f"/c/{cup.room.key}/{HERE}export.xlsx").content)
    )
    assert book.get_sheet_by_name("罚分").to_python()[1] == ["老张", 2.5, "=迟到"]
    (lift,) = cup.room.page(f"{HERE}players/0/").find("button", name="lift")
    accept(cup.room.client, cup.about("老张", "penalty", {"lift": lift["value"]}))
    assert {row["total"] for row in cup.standings} == {"0"}


@pytest.mark.parametrize(("answer", "last"), [("same", "小陈"), ("two", "老张2")])
def test_a_pasted_list_is_shown_as_read_and_one_name_twice_is_asked_about(room, answer, last):
    def again(page, **more):
        names = re.search(r"(?s)<textarea.*?>(.*?)</", page.response.text)[1]
        return room.post("new-tournament/", dict(sent_by(page)) | {"players": names} | more)

    pasted = "#接龙\n周六比赛\n1. 老张\n2. 李姐\n3. 王叔\n4. 小陈\n5. 老张"
    asked = again(room.page("new-tournament/"), players=pasted)
    assert "不止一个老张" in asked.words
    assert Tournament.objects.count() == 0

    assert asked.text["left-out"].endswith("#接龙 / 周六比赛")
    shown = again(asked, **{"twice:老张": answer})
    assert [saved(again(shown)) for _tap in range(2)] == [True, True]
    assert Tournament.objects.get().entrants.latest("number").member.name == last


def test_deleting_a_tournament_keeps_its_hands_and_two_entrants_are_never_merged(cup):
    room = cup.room
    cup.tables(1)[0].put("a", win(0))
    merging = room.post(f"members/{room.member('老张')}/change/", {"into": "李姐"})
    assert "不能合并" in merging.words
    assert b'"tournaments":[{"id": "cup"' in b"".join(room.client.get(f"/c/{room.key}/export.json"))

    assert saved(room.do(f"{HERE}delete/"))
    assert [table["hands"] for table in room.get()["tables"]] == [1]
    assert len(room.totals) == 4


@pytest.mark.slow
@pytest.mark.parametrize("route", [str(route.pattern) for route in in_a_tournament])
def test_each_key_against_each_route(cup, route):
    room, table = cup.room, cup.tables(1)[0]
    path = HERE + re.sub("<.*?>", "1", route.replace("<int:table>", str(Table.objects.first().pk)))
    to_read = route in ("", "seating/", "export.xlsx", "players/<int:number>/")

    def is_allowed(key):
        replies = [send(f"/c/{key}/{path}") for send in (Client().get, Client().post)]
        others = {room.key, room.referee_key, room.watch_key, table.key} - {key}
        assert key == room.key or not any(others & keys_in(reply) for reply in replies)
        return not {403, 404} & {reply.status_code for reply in replies}

    allowed = list(map(is_allowed, (table.key, room.watch_key, room.referee_key, room.key)))
    assert allowed == [False, to_read, to_read or route.endswith("penalty/"), True]


def test_hidden_standings_are_hidden_here_too(cup):
    room = cup.room
    cup.finish(1)
    screen = room.page(HERE, room.watch_key).link("/s/")
    room.post("settings/", {"name": "x", "tables": 3, "hides_standings": 1})

    assert Client().get(cup.path.replace(room.key, room.watch_key)).json() == {
        "round": 1,
        "standings": None,
    }
    assert room.page(HERE, room.watch_key).text["standings"] == ""
    assert Client().get(screen).status_code == 404
    assert (
        send("put", cup.path.replace(room.key, room.referee_key) + "/rounds/2").status_code == 403
    )


def test_a_disputed_last_hand_is_the_referees_and_the_standings_say_so(room):
    table, _other = Cup(room, rounds=1).finish(1)
    table.mark("1")

    assert table.do("undo", entry="1").response.status_code == 409
    assert "排名未定" in room.page(HERE).words
    assert "排名未定" in Page(Client().get(room.page(HERE).link("/s/"))).words


def test_a_scorers_agreed_figures_never_use_up_a_hand(cup):
    assert cup.tables(1)[0].page("points/").response.status_code == 403


def test_seating_again_names_the_tables_that_have_begun(cup):
    cup.tables(1)[1].tap("a", "1.concealed_kong")

    assert (
        "2 号桌 · 第 1 轮已经有手机进去了"
        in cup.room.post(f"{HERE}seat-again/", {"seated": "1 7"}).words
    )


def test_between_rounds_a_wall_code_asks_before_it_starts_an_evening(cup, client):
    cup.finish(1)

    assert "不算比赛" in Page(client.post(cup.room.wall(1), {"player": FOUR})).words


def test_nobody_adds_a_hand_past_the_rounds_count(cup):
    table = cup.finish(1)[0]
    key = staff_key(cup.room.referee_key, Table.objects.get(key=table.key).pk)
    forgotten = table.draft("w=1&by=self&h=plain", "hand/?before=0", key)

    assert "打满了" in table.post("hand/", forgotten, key).words
    assert saved(table.do("reopen", key))
    assert table.put("more", win(0), key=key).json()["errors"][0]["code"] == "round_full"
    assert len(table.get()["hands"]) == 2


def test_the_referee_can_change_who_sits_where_and_let_a_table_play_with_three(cup):
    table = cup.tables(1)[0]
    key = staff_key(cup.room.referee_key, Table.objects.get(key=table.key).pk)
    names = table.get()["players"]

    assert saved(
        table.post("players/", table.draft("seat0=1&seat1=0&seat3=", "players/", key), key)
    )
    table.put("a", win(0))

    assert table.totals == "-2 4 -2 0"
    assert re.search(f"东家? {names[1]} .*南家? {names[0]} ", cup.room.page(HERE).text["tables"])


def test_asking_whether_to_seat_again_seats_nobody(cup, monkeypatch):
    cup.seat(1)
    monkeypatch.setattr("calculator.club.tournaments.schedule.seat", None)

    assert cup.room.post(f"{HERE}seat-again/", {"seated": "1 7"}).find("form", id="confirmation")


def test_deleting_a_club_deletes_its_rulings_and_says_so_first(cup):
    table = cup.tables(1)[0]
    table.put("a", win(0))
    ruling = {"entry": "a", "replaces": 1, "outcome": "void", "referee": "刘", "reason": "误会"}
    table.answer("rule", ruling, key=cup.room.staff_key(table))
    question = cup.room.post("delete/")

    assert "裁定书也一起删掉" in question.words
    assert Ruling.objects.exists()
    accept(cup.room.client, question)
    assert not Ruling.objects.exists()


def test_a_game_that_is_new_to_the_club_has_its_stake_and_cap_asked(db):
    room = CardRoom()
    path = f"/c/{room.key}/new-tournament/"
    fields = {"players": "甲\n乙\n丙\n丁", "rounds": 1, "hands": 4, "variant": "enshi"}

    asked = Page(room.client.post(path, fields))
    assert asked.find("input", name="cap")
    assert not Tournament.objects.exists()

    room.client.post(path, fields | {"agreed": asked.values("agreed"), "stake": "0.5", "cap": "20"})
    assert Tournament.objects.get().options == {"stake": "0.5", "cap": "20"}


def test_so_has_one_that_is_made_the_clubs_usual_game(db):
    room = CardRoom()
    fields = {"name": "南洲", "tables": 4, "variant": "enshi"}

    asked = Page(room.client.post(f"/c/{room.key}/settings/", fields, follow=True))
    assert asked.find("input", name="cap")
    assert Club.objects.get().variant == "nanxian"

    room.client.post(f"/c/{room.key}/rules/", dict(sent_by(asked)) | {"cap": "20"})
    assert Club.objects.get().variant == "enshi"
    assert Club.objects.get().rules["enshi"] == {"cap": "20"}
