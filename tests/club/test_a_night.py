"""Founding a club, its wall codes, and Tonight."""

import json
import re
from datetime import UTC, date, datetime, timedelta

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from calculator.models import Club, Table
from calculator.models.club import club_day
from tests.club.card_room import FOUR, OTHERS, CardRoom, ClubTable, accept, send
from tests.pages import Page
from tests.table.evening import Evening, saved, sent_by, win

PARTIAL = {"headers": {"HX-Request": "true"}}


@pytest.mark.parametrize(("hour", "day"), [(21, 24), (22, 25)])
def test_a_clubs_day_ends_at_six_china_time(hour, day):
    assert club_day(datetime(2026, 12, 24, hour, 30, tzinfo=UTC)) == date(2026, 12, day)


@pytest.mark.django_db
def test_a_club_is_founded_once_from_its_form_and_this_phone_lists_it(client):
    fields = dict(sent_by(Page(client.get("/clubs/new/?switch=nanxian"))))
    fields |= {"name": "<b>沿河", "tables": "８", "members": "老张\n李姐", "share_cap": "8"}

    (address,) = {client.post("/clubs/new/", fields)["Location"] for _tap in range(2)}

    codes, club = Page(client.get(address)), Club.objects.get()
    assert len(codes.find("img")) == 8
    assert club.rules == {"nanxian": {"share_cap": "8"}}
    assert club.members.count() == 2
    assert "<b>沿河" in Page(client.get("/tables/")).words


@pytest.mark.django_db
def test_a_form_that_is_refused_keeps_what_was_typed(client):
    typed = {"v": 1, "game": "nanxian", "name": "", "tables": "61", "members": "老张"}
    page = Page(client.post("/clubs/new/", typed))

    assert all(text in page.words for text in ("起个名字", "1 到 60 的整数", "老张"))
    assert page.values("tables") == ["61"]


@pytest.mark.django_db
def test_a_table_founds_a_club_and_brings_its_evening_along(client):
    evening = Evening("enshi", FOUR, options={"cap": 50})
    evening.put("a", points=[6, -2, -2, -2])
    fields = {"name": "周五局", "tables": 1, "attempt": "a" * 32}

    assert evening.post("club/", fields).response.status_code == 403
    address = evening.post("club/", fields, evening.referee_key).response["Location"]

    assert evening.post("club/", fields).response["Location"] == address  # a second tap
    club = client.get(f"/api/clubs/{address.split('/')[2]}").json()
    assert club["members"] == FOUR
    assert club["standings"][0]["total"] == "6"
    assert Club.objects.get().rules == {"enshi": {"cap": 50}}
    assert evening.page(key=evening.referee_key).response.status_code == 404
    assert client.delete(f"/api/tables/{evening.owner_key}").status_code == 404
    assert evening.put("b", points=[1, -1, 0, 0]).status_code == 201


@pytest.mark.django_db
def test_one_phone_lists_every_table_that_it_opened(client):
    for number in range(16):
        client.post(
            "/tables/new/", {"v": 1, "game": "nanxian", "name0": f"n{number}", "name1": "乙"}
        )

    assert Page(client.get("/tables/")).words.count("· 乙") == 16


def test_names_are_seated_in_the_order_tapped_and_a_guest_needs_no_set_up(room, client):
    tapped = {
        "player": ["老张", "李姐", "王叔"],
        "order": "王叔\r\n老张\r\n李姐",
        "guests": " 客人 ",
    }
    key = client.post(room.wall(2), tapped)["Location"].split("/")[2]

    assert ClubTable(key).get()["players"] == ["王叔", "老张", "李姐", "客人"]
    assert client.get(room.wall(2))["Location"] == f"/t/{key}/hand/"
    assert room.get()["tables"][0]["number"] == 2


def test_too_few_names_are_refused_and_kept(room, client):
    page = Page(client.post(room.wall(), {"guests": "客人"}))

    assert "2 到 8 个人" in page.words
    assert page.values("guests") == ["客人"]


def test_a_second_phone_joins_the_evening_and_is_in_its_trail(room):
    first = Client().post(room.wall(), {"player": FOUR})["Location"]
    others = Page(Client().post(room.wall(), {"player": OTHERS}))
    same_four = Client().post(room.wall(), {"player": FOUR[::-1]})

    assert same_four["Location"] == first
    assert Table.objects.count() == 1
    assert "刚被另一拨人开了" in others.words
    assert "扫桌码进来了" in ClubTable(first.split("/")[2]).page().words


@pytest.mark.parametrize("days_ago", [0, 1])
def test_an_evening_left_open_is_offered_for_closing(room, client, days_ago):
    table = room.open()
    table.put("a", win(0, "flush"))
    Table.objects.update(day=club_day() - timedelta(days_ago))
    page = Page(client.get(room.wall()))
    assert "+24" not in page.words  # a wall code reads no figures

    closed = Page(
        client.post(room.wall(), {"close": page.find("button", name="close")[0]["value"]})
    )
    closed = closed if days_ago else accept(client, closed)

    assert saved(closed)
    assert table.get()["closed"] is True
    assert "下一拨人扫桌码" in table.page().words
    assert Page(client.get(room.wall())).find("form", id="who")


def test_closing_by_a_wall_code_says_that_a_hand_is_in_play(room, client):
    room.open().tap("a", "1.concealed_kong")
    (close,) = Page(client.get(room.wall())).find("button", name="close")

    assert "摆下的牌不算分" in Page(client.post(room.wall(), {"close": close["value"]})).words


def test_an_evening_is_never_reopened_beside_the_next(room):
    table = room.open()
    table.put("a", win(0))
    table.close()
    table.key = room.staff_key(table)
    room.open(1, OTHERS)

    assert table.do("reopen").response.status_code == 409
    assert saved(table.confirm(table.do("void", entry="a", replaces=1)))
    assert table.get()["closed"] is True
    assert room.totals == {}


def test_a_stale_button_never_closes_the_next_groups_evening(room, client):
    first = room.open()
    (close,) = Page(client.get(room.wall())).find("button", name="close")
    first.close()
    second = room.open(1, OTHERS)

    assert client.post(room.wall(), {"close": close["value"]}).status_code == 302
    assert not second.get()["closed"]


def test_tonight_leads_with_who_is_waiting_until_it_is_ruled_on(room):
    one, two = room.open(1), room.open(2, OTHERS)
    one.put("a", win(0))
    one.put("b", win(1))
    one.mark("b", dispute="分不对")
    two.do("call")

    page = room.page(key=room.referee_key)
    assert page.text["queue"].startswith("等裁判 1 号桌 · 第 2 局 分不对")
    assert "2 号桌 叫裁判" in page.text["queue"]
    assert "叫了裁判" in two.page().words

    ruling = {"outcome": "void", "referee": "刘", "reason": "误会", "replaces": 1}
    ruling |= {"do": "rule", "entry": "b"}
    accept(room.client, Page(room.client.post(page.link("/dispute/"), ruling)))
    two.do("end_call", room.staff_key(two))
    assert room.page().text["queue"] == ""
    assert room.totals["老张"] == "6"


def test_tonight_and_its_check_name_a_tables_own_rules(db):
    room = CardRoom(options={"share_cap": 4})
    table = room.open()
    table.post("rules/", dict(sent_by(table.page("rules/"))) | {"share_cap": "6"})
    table.put("a", win(0, "flush"))

    report = Page(room.client.get(room.post("check/").response["Location"]))

    assert "封顶 6" in room.page().text["tables"]
    assert "1 号桌 · 封顶 6" in report.text["differences"]
    assert "和棋牌室的规矩不一样" in report.text["findings"]


def queries_of(ask):
    with CaptureQueriesContext(connection) as queries:
        ask()
    return len(queries)


def test_tonight_costs_one_query_while_nothing_changes(room, monkeypatch):
    table = room.open()

    def poll():
        return room.client.get(f"/c/{room.watch_key}/?seen={seen}", **PARTIAL).status_code

    seen = room.page().values("seen")[0]
    assert poll() == 204
    assert queries_of(poll) == 1
    with monkeypatch.context() as tomorrow:
        tomorrow.setattr("calculator.club.live.club_day", lambda: club_day() + timedelta(1))
        assert poll() == 200
    table.put("a", win(0))
    assert poll() == 200


@pytest.mark.slow
@pytest.mark.parametrize("path", ["", "standings/"])
def test_queries_do_not_grow_with_tables_members_or_hands(db, path):
    room = CardRoom(tables=9)

    def play(number):
        table = room.open(number, [f"{number}{name}" for name in FOUR])
        table.put("a", win(0))
        table.mark("a")
        table.do("call")
        return queries_of(lambda: room.page(path))

    assert len({play(number) for number in range(1, 8)}) == 1


def test_the_export_holds_everything_but_keys(room):
    table = room.open()
    table.put("a", win(0))
    content = b"".join(room.client.get(f"/c/{room.key}/export.json")).decode()
    export = json.loads(content)

    names = {member["id"]: member["name"] for member in export["members"]}
    (evening,) = export["tables"]
    assert [names[id] for id in evening["members"]] == FOUR
    assert evening["table"] == table.client.get(f"/t/{table.key}/export.json").json()
    assert not re.search("[0-9a-f]{32}", content)


def test_fewer_tables_keep_the_others_codes_and_an_open_one_stays(room):
    kept, table = room.wall(1), room.open(3)

    assert "3 号桌还没散场" in room.post("settings/", {"name": "x", "tables": 2}).words
    table.close()
    assert saved(room.post("settings/", {"name": "x", "tables": 2}))
    assert room.wall(1) == kept
    assert room.club.wall_codes.count() == 2


def test_a_change_of_the_clubs_rules_holds_for_new_evenings_alone(room):
    before = room.open(1)
    fields = dict(sent_by(room.page("rules/"))) | {"share_cap": "8"}

    assert saved(room.post("rules/", fields))
    assert [x.get()["options"] for x in (before, room.open(2, OTHERS))] == [{}, {"share_cap": "8"}]


@pytest.mark.parametrize(
    ("language", "foreign"), [("zh-hans", "[A-Za-z]{3,}"), ("en", "[\u4e00-\u9fff]+")]
)
def test_every_page_is_in_one_language(db, language, foreign):
    names = ["甲", "乙"] if language == "zh-hans" else ["Al", "Bo"]
    room = CardRoom(name=names[0], members=names)
    room.client.cookies["django_language"] = language
    room.open(1, names).put("a", win(0))
    paths = [
        "",
        "standings/",
        "members/",
        f"members/{room.member(names[0])}/",
        "settings/",
        "codes/",
    ]
    pages = [*map(room.page, paths), room.post("delete/")]
    pages += [Page(room.client.get(address)) for address in (room.wall(1), room.wall(2))]

    found = {word for page in pages for word in re.findall(foreign, page.words)}
    assert found <= {"English", "Excel", "简体中文"}


def test_rules_that_were_changed_for_one_hand_and_a_void_are_still_shown(db):
    room = CardRoom(variant="enshi")
    table = room.open()
    table.put("a", {"options": {"stake": 5}})
    table.put("b", {})
    table.confirm(table.do("void", entry="b", replaces=1))

    report = Page(room.client.get(room.post("check/").response["Location"]))

    assert "作废了 1 局 底分 5" in room.page().text["tables"]
    assert "底分 5" in report.text["differences"]


def test_the_referee_still_hears_from_a_table_that_has_closed(room):
    table = room.open()
    table.put("a", win(0))
    late = table.draft("w=1&by=self&h=flush")
    table.close()

    assert saved(table.mark("a", dispute="分不对"))
    assert table.from_outbox("hand", late)["outcome"] == "saved"
    assert re.search("分不对.*散场以后才送到", room.page().text["queue"])
    assert room.totals["李姐"] == "-2"
    assert table.get()["closed"] is True


def test_a_second_club_of_one_name_is_asked_about(client):
    def found():
        fields = dict(sent_by(Page(client.get("/clubs/new/")))) | {"name": "沿河", "tables": 2}
        return client.post("/clubs/new/", fields)

    first, question = found()["Location"], Page(found())

    assert question.link("/c/") == first.removesuffix("codes/")
    seconds = {accept(client, question).response["Location"] for _tap in range(2)}
    assert len(seconds | {first}) == Club.objects.count() == 2


def test_a_page_on_the_home_screen_opens_at_its_own_address(room, client):
    (link,) = room.page("standings/").find("link", rel="manifest")

    assert client.get(link["href"]).json()["start_url"] == f"/c/{room.key}/standings/"
    assert client.get("/manifest.json?start=//other.example/").json()["start_url"] == "/"


def test_founding_from_a_table_with_no_names_makes_no_member(client):
    keys = send("post", "/api/tables", {"variant": "nanxian", "players": ["东家", "南家"]}).json()
    send("put", f"/api/tables/{keys['key']}/hands/a", {"record": win(0)})

    client.post(f"/t/{keys['referee_key']}/club/", {"name": "沿河", "tables": 1})

    club = client.get(f"/api/clubs/{Club.objects.get().key}").json()
    assert club["tables"][0]["hands"] == 1
    assert club["members"] == club["standings"] == []
