"""Each key against each route, and what ends when one is replaced."""

import re

import pytest
from django.test import Client

from calculator.models import Audit, Club, Member, Result, Table
from calculator.web import housekeeping
from config.urls import in_a_club
from tests.audit.handing_in import checked
from tests.club.card_room import FOUR, OTHERS, accept
from tests.pages import Page
from tests.table.evening import Evening, saved, sent_by, win

ROUTES = [str(route.pattern) for route in in_a_club]
FOR_MEMBERS = {"", "standings/", "standings/picture/", "standings/export.xlsx", "members/<int:id>/"}
FOR_MEMBERS |= {"tournaments/"}
FOR_REFEREES = {*FOR_MEMBERS, "check/"}
RULING = {"outcome": "void", "referee": "刘", "reason": "误会", "replaces": 1}
RULING |= {"do": "rule", "entry": "a"}


def keys_in(response):
    content = b"".join(response) if response.streaming else response.content
    return set(re.findall("[0-9a-f]{32}", content.decode(errors="ignore") + str(response.headers)))


@pytest.mark.slow
@pytest.mark.parametrize("route", ROUTES)
def test_each_key_against_each_route(room, route):
    table = room.open()
    table.put("a", win(0))
    path = re.sub("<.*?>", "1", route.replace("<int:id>", str(room.member("老张"))))
    no_keys = (room.wall()[3:-1], table.key, table.watch_key, room.staff_key(table))

    def statuses(key):
        replies = [send(f"/c/{key}/{path}") for send in (Client().get, Client().post)]
        if key != room.key:
            stronger = {room.key, room.referee_key, table.key, table.watch_key, no_keys[0]} - {key}
            assert not any(stronger & keys_in(reply) for reply in replies)
        return {reply.status_code for reply in replies}

    assert [statuses(key) for key in no_keys] == [{404}] * 4
    assert (statuses(room.watch_key) == {403}) == (route not in FOR_MEMBERS)
    assert (statuses(room.referee_key) == {403}) == (route not in FOR_REFEREES)
    assert 403 not in statuses(room.key)


def test_the_members_link_shows_no_other_and_can_lose_the_standings(room):
    room.open().put("a", win(0))
    paths = ["", "standings/", f"members/{room.member('老张')}/"]

    assert {key for path in paths for key in keys_in(room.page(path, room.watch_key).response)} == {
        room.watch_key
    }
    room.post("settings/", {"name": "x", "tables": 3, "hides_standings": 1})
    hidden = [room.page(path, room.watch_key) for path in (*paths, "standings/export.xlsx")]
    assert [page.response.status_code for page in hidden] == [200, 403, 403, 403]
    assert "排行" not in hidden[0].words


def test_no_players_phone_is_shown_a_key_that_rules(room, client):
    key = client.post(room.wall(), {"player": FOUR})["Location"].split("/")[2]
    table = Table.objects.get()
    client.put(f"/api/tables/{key}/hands/a", {"record": win(0)}, "application/json")

    for path in ("", "hand/", "bill/", "hands/a/dispute/", "export.json"):
        page = client.get(f"/t/{key}/{path}")
        assert keys_in(page) & {room.key, room.referee_key, table.referee_key} == set()
    assert client.post(f"/t/{key}/hands/a/dispute/", RULING).status_code == 403
    assert client.post(f"/t/{table.referee_key}/hands/a/dispute/", RULING).status_code == 403


def test_a_loser_cannot_erase_a_night(room):
    table = room.open()
    table.put("a", win(0))
    table.close()
    undoing = [
        ("delete/", {}),
        ("commands/", {"do": "reopen"}),
        ("replace-link/", {}),
        ("again/", {}),
    ]

    assert [table.post(*each).response.status_code for each in undoing] == [403] * 4
    void = {"entry": "a", "replaces": 1}
    assert "请裁判重新开" in table.from_outbox("void", void)["text"]
    assert table.post("delete/", key=room.staff_key(table)).response.status_code == 403
    assert table.get()["closed"] is True
    assert room.totals["老张"] == "6"

    assert saved(table.do("reopen", room.staff_key(table)))
    assert saved(table.confirm(table.post("delete/", key=room.staff_key(table, room.key))))
    assert room.totals == {}


def reached_through(client, address):
    """Every key that a few taps lead to from an address."""
    keys = keys_in(client.get(address))
    for key in list(keys):
        for path in ("", "bill/", "hands/a/", "hands/a/dispute/"):
            keys |= keys_in(client.get(f"/t/{key}/{path}"))
    return keys


def that_work(keys):
    tried = ((key, Client().get(f"/{kind}/{key}/")) for key in keys for kind in "ctwa")
    return {key for key, reply in tried if reply.status_code < 400}


@pytest.mark.slow
def test_replacing_the_referees_link_ends_all_that_it_reached_and_no_more(room, client):
    table = room.open()
    table.put("a", win(0))
    check = client.post(f"/c/{room.referee_key}/check/")["Location"]
    reached = reached_through(client, f"/c/{room.referee_key}/") | keys_in(
        client.get(f"{check}?show=ok")
    )
    assert (
        len(that_work(reached)) == 4
    )  # the club, the check, and the table to rule on and to watch

    assert saved(room.do("replace-link/", {"link": "referee_key"}))

    assert that_work(reached) == set()
    assert table.put("b", win(0)).status_code == 201
    assert room.page(key=room.watch_key).response.status_code == 200


def test_replacing_a_wall_code_ends_its_evenings_links_and_keeps_their_outboxes(room, client):
    old, elsewhere = room.wall(), room.open(2, OTHERS)
    ledger = client.post(old, {"player": FOUR})["Location"].removesuffix("hand/")
    reached, outbox = reached_through(client, ledger) | {old[3:-1]}, Page(client.get(ledger))

    assert saved(room.do("codes/1/replace/"))

    assert that_work(reached) == set()
    assert elsewhere.put("a", win(0)).status_code == 201
    (join,) = Page(client.get(room.wall())).find("button", name="join")
    again = Page(client.post(room.wall(), {"join": join["value"]}, follow=True))
    now, before = (page.find("button", id="outbox")[0]["data-table"] for page in (again, outbox))
    assert now == before


@pytest.mark.slow
@pytest.mark.parametrize(("button", "left"), [("accept", 0), ("new_key_alone", 6)])
def test_replacing_the_owners_link_survives_a_double_tap(room, client, button, left):
    room.open()
    reached = reached_through(client, f"/c/{room.key}/") | keys_in(room.page("settings/").response)
    reached |= keys_in(room.page("codes/").response)
    question = room.post("replace-link/", {"link": "key"})

    (new,) = {accept(client, question, button).response["Location"] for _tap in range(2)}

    assert new.partition("?")[0] == f"/c/{room.club.key}/card/" != f"/c/{room.key}/card/"
    assert len(that_work(reached)) == left  # two links, three codes and the scoring link


def test_a_new_key_is_never_the_clients_choice(room):
    question = room.post("replace-link/", {"link": "watch_key"})

    assert not saved(accept(room.client, question, new_key="0" * 31 + "7"))
    assert room.club.watch_key == room.watch_key


def test_deleting_a_club_says_what_goes_and_asks_first(room):
    table, outside = room.open(), Evening("nanxian")
    table.put("a", win(0))
    room.post("check/")
    question = room.post("delete/")

    assert "5 位牌友，1 场共 1 局，0 张记分表" in question.words
    assert room.totals["老张"] == "6"
    assert saved(accept(room.client, question))
    assert [model.objects.count() for model in (Club, Member, Result, Audit)] == [0] * 4
    assert Table.objects.get().key == outside.key


def test_a_long_club_stops_at_once_and_is_swept_up_later(room, monkeypatch):
    monkeypatch.setattr("calculator.club.views.settings.CLEARED_AT_ONCE", 0)
    table = room.open()
    keys = {room.key, room.watch_key, table.key, room.staff_key(table, room.key), room.wall()[3:-1]}

    room.do("delete/")

    assert that_work(keys) == set()
    housekeeping.sweep()
    assert Club.objects.count() == Table.objects.count() == 0


@pytest.mark.django_db
def test_sending_its_founding_again_never_gives_a_later_owners_link(client):
    fields = dict(sent_by(Page(client.get("/clubs/new/")))) | {"name": "沿河"}
    first = client.post("/clubs/new/", fields)["Location"].removesuffix("codes/")
    assert not Client().post("/clubs/new/", fields)["Location"].startswith(first)

    accept(client, Page(client.post(f"{first}replace-link/", {"link": "key"})))

    owners = Club.objects.earliest("pk").key
    assert (
        owners not in accept(client, Page(client.post("/clubs/new/", fields))).response["Location"]
    )


def test_a_tables_address_that_the_owner_forwards_does_not_open_the_club(room):
    table = room.open()
    address = f"/t/{room.staff_key(table, room.key)}/"

    assert [room.key in keys_in(x.get(address)) for x in (room.client, Client())] == [True, False]


def test_a_referees_watching_link_can_be_pasted_into_a_check_and_shows_no_other(room, client):
    table = room.open()
    table.put("a", win(0))
    link = table.page("bill/", room.staff_key(table)).text["bill"].splitlines()[-1]

    report = client.get(f"{checked(client, link)}?show=ok")

    assert link[-33:-1] in keys_in(report)
    assert table.watch_key not in keys_in(report)


def test_a_loser_cannot_leave_the_standings_under_another_name(room):
    table = room.open()
    table.put("a", win(0))
    fields = dict(sent_by(table.page("players/"))) | {"name1": "路人"}

    assert "请叫裁判" in table.confirm(table.post("players/", fields), "other").words
    assert room.totals["李姐"] == "-2"
    assert saved(table.confirm(table.post("players/", fields, room.staff_key(table)), "other"))
    assert room.totals["路人"] == "-2"


@pytest.mark.parametrize(
    ("field", "named"),
    [("watch_key", "牌友链接"), ("referee_key", "裁判链接"), ("key", "管理链接")],
)
def test_a_replaced_link_is_named_and_its_successor_is_shown_at_once(room, field, named):
    question = room.post("replace-link/", {"link": field})
    page = Page(room.client.get(accept(room.client, question).response["Location"]))

    assert named in question.words
    assert field != "watch_key" or "裁判" not in question.words
    assert "链接已经换了" in page.words
    assert page.find("input", value=f"http://testserver/c/{getattr(room.club, field)}/")
