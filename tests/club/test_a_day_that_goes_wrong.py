"""Latecomers, no-shows and changes of plan in a tournament."""

import re
from collections import Counter

import pytest
from django.test import Client

from calculator.models import Table
from tests.club.card_room import CardRoom, accept, send
from tests.club.test_keys import keys_in
from tests.club.test_tournaments import EIGHT, HERE, SHARES, Cup
from tests.pages import Page
from tests.table.evening import saved, win


@pytest.fixture
def cup(room):
    return Cup(room)


def seated(cup, round=1):
    return [table["players"] for table in cup.seat(round).json()["tables"]]


def sit(cup, number):
    """At the first table that the entrant's page offers."""
    (offered, *_) = cup.room.page(f"{HERE}players/{number}/").find("button", name="sit_at")
    return cup.room.post(f"{HERE}players/{number}/change/", {"sit_at": offered["value"]})


def test_a_latecomer_a_no_show_swapped_seats_and_an_added_round(db):
    cup = Cup(CardRoom(), rounds=1, hands=1)
    totals, wins, best = Counter(), Counter(), {}

    def play(table, players, hand):
        """The first seat draws it, and each of the others pays a share (N7)."""
        assert table.put("a", win(0, hand)).status_code == 201
        wins[players[0]] += 1
        for seat, name in enumerate(players):
            points = SHARES[hand] * (-1 if seat else len(players) - 1)
            totals[name] += points
            best[name] = max(best.get(name, points), points)

    (first, second), (ones, others) = cup.tables(1), seated(cup)
    play(first, ones, "flush")
    assert saved(cup.about(no_show := others.pop(1), "change", {"withdrawn": 1}))
    assert saved(cup.room.post(f"{HERE}changes/", {"latecomer": "迟到", "rounds": 1}))
    assert [saved(sit(cup, 8))] == [True]
    assert seated(cup)[1] == [*others, "迟到"]
    key = cup.referees_key(second)
    assert saved(second.post("players/", second.draft("seat0=4&seat3=0", "players/", key), key))
    play(second, ["迟到", *others[1:], others[0]], "plain")
    assert cup.seat(2).status_code == 422
    assert send("patch", cup.path, {"add": ["更迟"], "rounds": 2}).status_code == 200
    for table, players in zip(cup.tables(2), seated(cup, 2), strict=True):
        play(table, players, "all_pungs")

    merits = {name: (totals[name], wins[name], best[name]) for name in totals}
    expected = {
        name: (1 + sum(other > merit for other in merits.values()), str(merit[0]), merit[1])
        for name, merit in merits.items()
    }
    *played, last = cup.standings
    assert {x["name"]: (x["place"], x["total"], x["wins"]) for x in played} == expected
    assert last == {"place": None, "name": no_show, "total": "0", "wins": 0}
    assert expected.keys() == {*EIGHT, "迟到", "更迟"} - {no_show}
    assert cup.room.totals == {name: str(total) for name, total in totals.items()}


def test_a_player_who_withdraws_stays_only_at_a_table_that_has_begun(cup):
    (begun, waiting), (ones, others) = cup.tables(1), seated(cup)
    begun.put("a", win(0))
    for name in (ones[1], others[1]):
        cup.about(name, "change", {"withdrawn": 1})
    waiting.put("a", win(0))

    totals = {row["name"]: (row["total"], row["place"] is None) for row in cup.standings}
    assert [totals[x] for x in (ones[1], others[1], others[0])] == [
        ("-2", False),
        ("0", True),
        ("4", False),
    ]
    assert others[1] not in cup.room.page(HERE).text["tables"]


def test_one_who_is_brought_back_takes_a_free_seat_and_two_taps_take_one(cup):
    name = seated(cup)[0][0]
    for withdrawn in (1, 0):
        cup.about(name, "change", {"withdrawn": withdrawn})
    table = cup.tables(1)[0]
    seat = {"sit_at": Table.objects.get(key=table.key).pk}

    assert [saved(cup.about(name, "change", seat)) for _tap in range(2)] == [True, True]
    table.put("a", win(3))
    assert cup.standings[0] == {"place": 1, "name": name, "total": "6", "wins": 1}


def test_a_table_that_is_left_with_one_player_holds_nobody_up(cup):
    *gone, left = seated(cup)[0]
    for name in (*gone, seated(cup)[1][0]):
        cup.about(name, "change", {"withdrawn": 1})

    assert saved(sit(cup, EIGHT.index(left)))
    assert [len(players) for players in seated(cup)] == [4]
    cup.finish(1)
    assert cup.seat(2).status_code == 201


def test_a_latecomer_is_not_seated_at_a_table_that_has_begun_meanwhile(room):
    cup = Cup(room, EIGHT[:7])
    table = cup.tables(1)[1]
    send("patch", cup.path, {"add": ["迟到"]})
    table.tap("a", "1.pung")

    refused = room.post(f"{HERE}players/7/change/", {"sit_at": Table.objects.get(key=table.key).pk})
    assert "从下一轮开始打" in refused.words


@pytest.mark.slow
def test_changes_over_http_are_whole_and_safe_to_retry(cup):
    def patch(**body):
        reply = send("patch", cup.path, body)
        return reply.status_code, len(cup.standings)

    cup.finish(1)
    cup.seat(2)
    assert [patch(add=["甲", "甲", "老张"]), patch(add=["甲"]), patch()] == [(200, 9)] * 3
    assert [patch(add=["乙"], rounds=rounds) for rounds in (1, 0, 13)] == [
        (409, 9),
        (422, 9),
        (422, 9),
    ]
    assert patch(add=list("乙丙丁戊"), rounds=3) == (422, 9)  # four tables, in a club of three
    assert [patch(add="乙"), patch(hands=1)] == [(422, 9)] * 2
    assert cup.seat(3).status_code == 422
    assert Cup(cup.room).made.status_code == 200
    assert send("patch", cup.path.replace(cup.room.key, cup.room.referee_key)).status_code == 403


def test_a_round_that_is_not_seated_can_be_dropped(cup):
    cup.finish(1)

    assert saved(cup.room.post(f"{HERE}changes/", {"rounds": 1, "was": 2}))
    assert "排下一轮" not in cup.room.page(HERE).words


@pytest.mark.slow
def test_a_hand_on_its_way_when_the_round_is_seated_again_goes_to_the_referee(cup):
    table, players = cup.tables(1)[0], seated(cup)[0]
    late = table.draft("w=1&by=self&h=flush")
    cup.room.do(f"{HERE}seat-again/", {"seated": "1 7"})

    assert table.from_outbox("hand", late, item="late")["outcome"] == "saved"
    assert {row["total"] for row in cup.standings} == {"0"}
    ruling = {"outcome": "stands", "referee": "刘", "reason": "没信号", "replaces": 2}
    address = cup.room.page(key=cup.room.referee_key).link("/dispute/")
    asked = Page(table.client.post(address, ruling | {"do": "rule", "entry": dict(late)["id"]}))
    assert saved(accept(table.client, asked))
    assert cup.standings[0]["name"] == players[1]
    assert cup.standings[0]["total"] == "24"


@pytest.mark.slow
def test_a_correction_is_marked_and_each_evening_has_a_title_of_its_own(cup):
    table = cup.tables(1)[0]
    table.put("a", win(0, "flush"))
    table.confirm(table.post("hand/", table.draft("w=1&by=self&h=plain", "hand/?correct=a")))
    assert all("改过 1 局" in cup.room.page(path).text["tables"] for path in ("", HERE))
    cup.finish(1)
    cup.seat(2)
    for _evening in range(2):
        cup.room.open(3, ["甲", "乙"]).close()

    tables = cup.room.page().text["tables"]
    assert all(f"2 号桌 · 第 {round} 轮" in tables for round in (1, 2))
    assert len(re.findall(r"3 号桌 \d\d:\d\d", tables)) == 2


def test_a_tables_phones_hear_that_the_next_round_has_been_seated(cup):
    table = cup.finish(1)[0]
    before = Table.objects.get(key=table.key).mark
    cup.seat(2)

    assert Table.objects.get(key=table.key).mark != before
    assert "撤销末局" not in table.page().words


def test_the_wall_screens_link_opens_nothing_else_and_ends_with_the_link_that_gave_it(cup):
    room = cup.room
    cup.finish(1)
    owners, members = (room.page(HERE, key).link("/s/") for key in (room.key, room.watch_key))
    room.post("settings/", {"name": "x", "tables": 3, "hides_standings": 1})
    screen, key = Client().get(owners), owners.split("/")[2]

    assert "老张" in screen.text
    assert keys_in(screen) - {key} == set()
    assert screen.cookies.get("clubs") is None
    paths = (members, f"/c/{key}/", f"/t/{key}/", f"/api/clubs/{key}")
    assert {Client().get(path).status_code for path in paths} == {404}
    room.do("replace-link/", {"link": "key"})
    assert Client().get(owners).status_code == 404


def test_too_long_a_list_is_refused_before_its_repeats_are_asked_about(room):
    fields = {"players": "老张\n" * 400, "twice:老张": "two", "rounds": 1, "hands": 1}
    page = room.post("new-tournament/", fields)

    assert "最多写 240 个名字" in page.words
    assert page.response.text.count("老张") == 400


def test_a_substitute_who_joins_has_one_seat_in_each_round(cup):
    cup.seat(1)
    cup.about("老张", "change", {"round": 1, "substitute": "替身"})
    send("patch", cup.path, {"add": ["替身"]})
    assert "轮空" not in cup.room.page(HERE).words
    cup.room.do(f"{HERE}seat-again/", {"seated": "1 7"})
    cup.finish(1)

    first, second = ([name for table in seated(cup, n) for name in table] for n in (1, 2))
    assert sorted(first) == sorted(["替身", *EIGHT[1:]])
    assert sorted(second) == sorted(["替身", *EIGHT])


def test_a_hand_with_a_player_who_has_been_withdrawn_goes_back_to_its_phone(cup):
    table, players = cup.tables(1)[0], seated(cup)[0]
    late = table.draft("w=0&by=self&h=flush")
    cup.about(players[3], "change", {"withdrawn": 1})

    assert table.from_outbox("hand", late, item="late")["outcome"] == "refused"
    assert cup.room.totals == {}
