"""A club's export, as a new club."""

import json
import random
from collections import Counter

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from calculator.club.exports.archive import club_as_json
from calculator.club.standings import standings
from calculator.models import Club, Result, Table
from calculator.web.housekeeping import sweep
from tests.catalogue import PROJECT
from tests.club.card_room import CardRoom, import_club, send
from tests.club.test_keys import keys_in
from tests.club.test_paper import FULL, add, check
from tests.club.test_standings import change
from tests.club.test_tournaments import Cup
from tests.pages import Page
from tests.table.evening import win

RELEASED = (PROJECT / "tests/storage/released/2/club.json").read_bytes()


@pytest.fixture
def busy(room):
    add(room, check(room, FULL + "8,-8"))
    change(room, "老张", name="张哥")
    cup = Cup(room)
    cup.about("李姐", "change", {"round": 1, "substitute": "替补"})
    cup.about("王叔", "penalty", {"points": "3", "reason": "迟到"})
    cup.seat(1)
    cup.about("阿五", "change", {"withdrawn": 1})
    cup.finish(1)
    room.open(3, ["东家", "小陈"]).put("a", win(1))
    return room


def whole(room):
    cup = Client().get(f"/api/clubs/{room.key}/tournaments/cup").json()
    return room.get(), cup, [row._replace(member=0) for row in standings(room.club)]


@pytest.mark.slow
def test_the_copy_has_all_but_the_keys_and_plays_on(busy):
    copy = CardRoom.imported(busy.export)

    assert whole(copy) == whole(busy)
    assert not keys_in(copy.page("settings/").response) & keys_in(busy.page("settings/").response)
    seated = [
        send("put", f"/api/clubs/{x.key}/tournaments/cup/rounds/2").json() for x in (busy, copy)
    ]
    ours, theirs = ([table["players"] for table in each["tables"]] for each in seated)
    assert ours == theirs
    assert "都已经在排行里了" in add(copy, check(copy, FULL + "8,-8")).words


def test_an_export_of_format_2_imports_however_it_is_laid_out(db, monkeypatch):
    monkeypatch.setattr("calculator.club.views.founding.SHORT_FILE", 10**7)
    file = json.loads(RELEASED)
    totals = Counter()
    names = {member["id"]: member["name"] for member in file["members"]}
    for table in file["tables"]:
        for member, total in zip(table["members"], table["table"]["totals"], strict=True):
            totals[names[member]] += float(total)
    for result in file["sheets"][0]["results"]:
        totals[names[result["member"]]] += float(result["total"])

    for content in (RELEASED, json.dumps(file, indent=2, sort_keys=True).encode("utf-16")):
        copy = CardRoom.imported(content)
        assert {name: float(total) for name, total in copy.totals.items()}.items() <= totals.items()
        assert len(copy.totals) == 8  # the substitute's table has yet to play


def test_two_taps_import_one_club(db):
    pages = [import_club(RELEASED, attempt="a" * 32) for _tap in range(2)]

    assert len({page.response["Location"] for page in pages}) == Club.objects.count() == 1


def test_the_wrong_kind_of_file_is_told_where_it_goes(room):
    table = room.open()
    own = table.client.get(f"/t/{table.key}/export.json").content
    as_a_table = Page(Client().post("/tables/", {"file": SimpleUploadedFile("a.json", RELEASED)}))

    assert "不是牌友圈的导出文件" in import_club(own).words
    assert "整个牌友圈的导出文件" in as_a_table.words
    assert import_club(RELEASED[:-9]).response.status_code == 422


def places_in(data):
    """Outside a table's own export, which has its own such test."""
    for key, value in data.items() if isinstance(data, dict) else enumerate(data):
        yield data, key
        if isinstance(value, dict | list) and key != "table":
            yield from places_in(value)


@pytest.mark.slow
@pytest.mark.parametrize("count", [15, pytest.param(300, marks=pytest.mark.slow)])
def test_a_changed_file_is_refused_whole_or_makes_a_club_that_works(busy, settings, count):
    settings.DAILY_QUOTAS = settings.DAILY_QUOTAS | {"uploads": 1000}
    export, rng, statuses = busy.export, random.Random(count), set()
    values = [
        None,
        -1,
        1,
        2,
        10**30,
        "",
        "\0",
        "\ud800",
        "x" * 300,
        "2026-01-01",
        [],
        {},
        [[]],
        True,
    ]
    before = Table.objects.count(), Result.objects.count()
    for _ in range(count):
        holder, key = rng.choice(list(places_in(file := json.loads(export))))
        holder[key] = rng.choice(values)
        reply = import_club(json.dumps(file).encode()).response
        statuses.add(reply.status_code)
        if reply.status_code == 302:
            here = reply["Location"].removesuffix("codes/")
            for path in ("", "standings/", "paper/", "day-book/", "tournaments/cup/export.xlsx"):
                assert Client().get(here + path).status_code in (200, 404), (key, holder[key])
            Club.objects.filter(key=here.split("/")[2]).update(deleted=True)
        sweep()

        assert (Table.objects.count(), Result.objects.count()) == before
    assert statuses == {302, 422}


def test_names_that_stand_for_each_other_are_refused(busy):
    file = json.loads(busy.export)
    one, other = file["members"][:2]
    one["same_as"], other["same_as"] = other["id"], one["id"]

    assert "被改过" in import_club(json.dumps(file).encode()).words


def test_an_export_that_is_made_while_a_guest_sits_down_imports(room):
    parts = club_as_json(room.club)
    first = next(parts)
    room.open(1, ["客人", "老张"]).put("a", win(0))

    assert CardRoom.imported(first + b"".join(parts)).totals == {"客人": "2", "老张": "-2"}


@pytest.mark.parametrize("text", ["\0", "\ud800"])
def test_a_record_that_no_database_could_hold_is_refused(busy, text):
    file = json.loads(busy.export)
    file["sheets"][0]["hands"][0]["record"]["wins"][0]["declared"] = [text]

    assert "被改过" in import_club(json.dumps(file).encode()).words
