"""台费, the day book and the monthly statement."""

import io
from datetime import datetime, timedelta

import pytest
from django.utils import timezone
from python_calamine import CalamineWorkbook

from calculator.models import PaperFee, Table
from tests.club.card_room import FOUR, OTHERS, accept
from tests.club.test_paper import add, check, night
from tests.club.test_tournaments import Cup
from tests.pages import Page
from tests.table.evening import saved, win


@pytest.fixture
def clock(monkeypatch):
    now = [datetime.fromisoformat("2026-10-30T19:00+08:00")]
    monkeypatch.setattr(timezone, "now", lambda: now[0])
    monkeypatch.setattr(Table._meta.get_field("opened_at"), "_get_default", timezone.now)

    def wait(**time):
        now[0] += timedelta(**time)

    return wait


def set_usual_fee(room, fee):
    return room.post("settings/", {"name": "沿河", "tables": 3, "usual_fee": fee})


def collect(room, table, paid, key=None):
    pk = Table.objects.get(key=table.key).pk
    return room.post(f"day-book/tables/{pk}/", {"paid": paid}, key)


def sheets_of(room, query=""):
    content = room.client.get(f"/c/{room.key}/statement/export.xlsx{query}").content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    return {name: book.get_sheet_by_name(name).to_python() for name in book.sheet_names}


def test_an_owner_with_no_fee_sees_nothing_of_it(room):
    room.open().put("a", win(0))

    for path in ("", "standings/", "paper/", "day-book/", "statement/"):
        assert "台费" not in room.page(path).words
    assert list(sheets_of(room)) == ["排行"]


def test_the_usual_fee_is_on_each_new_evenings_bill_and_in_no_standing(room):
    assert saved(set_usual_fee(room, "４０元"))
    table = room.open()
    table.put("a", win(0))
    table.close()

    assert "台费 40" in table.page("bill/").words
    assert room.totals == {"老张": "6", "李姐": "-2", "王叔": "-2", "小陈": "-2"}
    assert room.page().link("/day-book/")
    assert {Table.objects.get(key=x.key).fee for x in Cup(room).tables(1)} == {"0"}
    assert set_usual_fee(room, "-1").values("usual_fee") == ["-1"]


def test_the_day_book_has_each_evenings_times_and_fee(room, clock, client):
    set_usual_fee(room, "40")
    first, left_open = room.open(), room.open(2, OTHERS)
    clock(minutes=30)
    left_open.put("a", win(0))
    first.put("a", win(0))
    clock(hours=2)
    first.close()
    assert [saved(collect(room, first, "40")) for _tap in range(2)] == [True, True]
    clock(days=1)
    (close,) = Page(client.get(room.wall(2))).find("button", name="close")
    client.post(room.wall(2), {"close": close["value"]})

    words = " ".join(room.page("day-book/?day=2026-10-30").words.split())

    assert "台费 80，还有 40 没收" in words
    assert f"1 号桌 19:00 ～ 21:30 · 1 局 {' · '.join(FOUR)} 台费 40 已收" in words
    assert f"2 号桌 19:00 ～ 19:30 · 1 局 {' · '.join(OTHERS)} 台费 40 未收 40" in words
    assert first.page().words.count("台费已收 40") == 1


def test_only_the_owner_says_that_a_fee_is_paid_and_no_player_takes_that_away(room):
    set_usual_fee(room, "40")
    table = room.open()

    assert collect(room, table, "40", room.referee_key).response.status_code == 403
    collect(room, table, "40")
    table.do("fee", fee="0")
    assert "台费 40，已收齐" in room.page("day-book/").words
    table.do("fee", fee="60")
    assert "台费 60，还有 20 没收" in room.page("day-book/").words


def test_a_months_statement_has_its_standings_and_fees_on_paper_too(room, clock):
    set_usual_fee(room, "40")
    table = room.open(1, ["=老张", "李姐"])
    table.put("a", win(0))
    table.close()
    add(room, check(room, "日期,李姐,王叔,台费\n2026-10-02,5,-7,2\n,-4,3,1"))
    accept(room.client, night(room, {"李姐": 1, "王叔": -1}, "2026-10-03", fee="12.5"))
    room.post(f"day-book/paper/{PaperFee.objects.latest('pk').pk}/", {"paid": "12.5"})
    clock(days=2)
    room.open()

    sheets, page = sheets_of(room, "?day=2026-10-01"), room.page("statement/?day=2026-10-01")

    assert [row[1:3] for row in sheets["排行"][1:4]] == [["=老张", 2], ["李姐", 0], ["王叔", -5]]
    assert sheets["台费"][1:] == [
        ["2026-10-02", "", "", "", "李姐、王叔", 3, 3, 0],
        ["2026-10-03", "", "", "", "李姐、王叔", 12.5, 12.5, 0],
        ["2026-10-30", 1, "19:00", "19:00", "=老张、李姐", 40, 0, 40],
        ["合计", "", "", "", "", 55.5, 15.5, 40],
    ]
    assert "台费合计 55.5 已收 15.5 未收 40" in page.words
    assert page.text["owing"] == "10-30 · 台费 40，还有 40 没收"
    assert "台费" not in room.get()["members"]


def test_a_false_start_owes_no_fee_unless_it_was_given_one(room):
    set_usual_fee(room, "40")
    room.open().close()
    by_the_hour = room.open()
    by_the_hour.do("fee", fee="60")
    by_the_hour.close()

    assert room.page("day-book/").text["fees"] == "台费 60，还有 60 没收"
