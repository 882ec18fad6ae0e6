import io
from datetime import datetime, timedelta
from urllib.parse import urlencode

import pytest
from django.utils import timezone
from python_calamine import CalamineWorkbook

from calculator.club.periods import Period
from calculator.club.standings import standings
from calculator.models import Result
from calculator.models.club import club_day
from tests.club.card_room import FOUR, OTHERS, CardRoom, accept, send
from tests.club.test_paper import add, check, night
from tests.pages import Page
from tests.table.evening import saved, win


def figures(room, name, period="all", game=""):
    rows = standings(room.club, Period(period, club_day()).days, game)
    (row,) = (row for row in rows if row.name == name)
    sums = row.sums
    return (
        sums.total,
        row.evenings,
        sums.hands,
        sums.wins,
        sums.self_draws,
        sums.discards_paid,
        sums.best,
    )


@pytest.fixture
def table(room):
    """老张: a self-drawn 清一色 (24), a discard to 碰碰胡 (-5), and a 平胡 (6)."""
    table = room.open()
    table.put("a", win(0, "flush"))
    table.put("b", win(1, "all_pungs", "discard", **{"from": 0}))
    table.put("c", win(0))
    return table


def test_every_figure_of_a_member_follows_a_void(room, table):
    assert figures(room, "老张") == (25, 1, 3, 2, 2, 1, 24)

    table.confirm(table.do("void", entry="a", replaces=1))

    assert figures(room, "老张") == (1, 1, 2, 1, 1, 1, 6)


def test_each_game_and_period_has_its_own_hands(room, table):
    table.put("d", {"variant": "penghu", "events": [{"seat": 0, "type": "kan"}]})  # 2 from each
    table.close()
    Result.objects.update(day=club_day() - timedelta(40))
    room.open().put("a", win(0))

    assert figures(room, "老张", "all", "penghu")[:3] == (6, 1, 1)
    assert figures(room, "老张", "all", "")[:3] == (37, 2, 5)
    assert {figures(room, "老张", period)[:3] for period in ("tonight", "week", "month")} == {
        (6, 1, 1)
    }


def test_agreed_figures_stay_with_the_game_that_was_being_played(room):
    table = room.open()
    table.put("a", points=[3, -1, -1, -1])
    table.post("rules/", table.draft("", "rules/?switch=penghu"))
    table.put("b", points=[1, -1, 0, 0])
    table.confirm(table.do("void", entry="b", replaces=1))

    assert figures(room, "老张", "all", "nanxian") == (3, 1, 1, 0, 0, 0, 0)


def test_the_page_the_picture_and_the_workbook_agree_and_names_stay_text(db):
    room = CardRoom()
    room.open(1, ["=1+1", "<b>乙</b>"]).put("a", win(0, "flush"))
    content = room.client.get(f"/c/{room.watch_key}/standings/export.xlsx").content
    rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()

    assert rows[1:3] == [[1, "=1+1", 8, 1, 1, 1, 1, 0, 8], [2, "<b>乙</b>", -8, 1, 1, 0, 0, 0, 0]]
    assert room.page("standings/").text["standings"].endswith("2 <b>乙</b> 1 1 0 0% 0 0 0 −8")
    assert '"1  =1+1", "+8"' in room.page("standings/picture/").response.text


def test_a_members_page_has_their_evenings_and_a_chart(room, table):
    page = room.page(f"members/{room.member('老张')}/", room.watch_key)

    assert page.text["evenings"] == f"{club_day()} 南县麻将 · 3 局 +25"
    assert page.find("polyline")


def change(room, member, **fields):
    return room.post(f"members/{room.member(member)}/change/", fields)


def test_a_new_name_reaches_the_open_table_and_keeps_the_figures(room, table):
    assert "已经有人叫李姐了" in change(room, "老张", name="李姐").words
    assert saved(change(room, "老张", name="张哥"))
    table.put("d", win(0))

    assert table.get()["players"][0] == "张哥"
    assert room.totals["张哥"] == "31"
    assert "老张" not in room.get()["members"]


def test_a_name_corrected_at_a_table_moves_its_hands_and_leaves_no_stray_guest(room):
    table = room.open(1, ["老章", *FOUR[1:]])
    table.put("a", win(0))
    table.answer("players", table.draft("name0=老张", "players/"), "other")

    assert room.totals["老张"] == "6"
    assert "老章" not in room.get()["members"]


def test_two_are_merged_after_a_preview(room, table):
    room.open(2, OTHERS).put("a", win(0))
    preview = change(room, "阿五", into="老张")

    assert "合并后的老张：2 场 4 局，总分 +31" in preview.words
    assert room.totals["老张"] == "25"
    assert [saved(accept(room.client, preview)) for _tap in range(2)] == [True, True]
    assert room.totals["老张"] == "31"
    assert "阿五" not in room.totals


def test_a_removed_member_keeps_their_figures_under_a_blank_name(room, table):
    accept(room.client, change(room, "老张", remove=1))
    table.put("d", win(0))
    room.open(2, ["老张", "阿五"]).put("a", win(0))

    assert room.totals[""] == "31"
    assert room.totals["老张"] == "2"


def test_members_are_added_from_a_paste_and_found_by_name(room):
    room.post("members/", {"members": "Ann\n老张\nJoanna"})

    assert room.page("members/?q=ANN").text["members"].startswith("牌友 2 人 Joanna Ann")
    assert len(room.get()["members"]) == 7


def part(room, member, earlier):
    return accept(room.client, change(room, member, part=room.member(earlier)))


def test_two_who_played_each_other_are_never_merged(room, table):
    table.close()
    add(room, check(room, "日期,阿五,大勇,秀英\n2026-01-02,5,-5,0\n,1,1,-2"))
    room.open(2, ["秀英", "老张"])

    for one, other in (("李姐", "老张"), ("阿五", "大勇"), ("秀英", "老张")):
        assert "是两个人，不能合并" in change(room, one, into=other).words


def test_parting_gives_each_their_own_evenings_and_names_back(room, table):
    other = room.open(2, OTHERS)
    other.put("a", win(0))
    change(room, "阿五", name="五哥")
    accept(room.client, change(room, "五哥", into="老张"))
    assert other.get()["players"][0] == "老张"
    assert saved(change(room, "老张", name="五哥"))
    assert room.totals["五哥"] == "31"

    part(room, "五哥", "老张")

    assert room.totals["老张"] == "25"
    assert room.totals["五哥"] == "6"
    assert table.get()["players"][0] == "老张"
    assert other.get()["players"][0] == "五哥"
    assert room.open(3, ["阿五", "甲"]).get()["players"] == ["五哥", "甲"]


def test_everything_that_takes_a_name_knows_an_earlier_one(room, client):
    change(room, "老张", name="张哥")
    room.post("members/", {"members": "老张"})
    client.post(room.wall(1), {"guests": "老张，李姐"})
    table = room.open(2, ["甲", "乙"])
    table.answer("players", table.draft("name0=老张", "players/"), "other")
    accept(room.client, night(room, {"老张": 3, "李姐": -3}))
    plan = {"players": ["老张", *OTHERS], "rounds": 1, "hands": 1, "seating": "mixed"}
    cup = send("put", f"/api/clubs/{room.key}/tournaments/cup", plan).json()

    assert "老张" not in room.get()["members"]
    assert room.get()["tables"][0]["players"] == ["张哥", "李姐"]
    assert room.totals["张哥"] == "3"
    assert cup["standings"][0]["name"] == "张哥"
    assert room.page("members/?q=老张").text["members"].startswith("牌友 1 人 张哥")
    assert "张哥\t老张" in client.get(room.wall(3)).text
    assert "老张是张哥用过的名字" in change(room, "李姐", name="老张").words


def test_one_member_never_sits_twice_under_two_names(room):
    change(room, "老张", name="张哥")
    twice = send(
        "post", f"/api/clubs/{room.key}/tables", {"number": 1, "players": ["张哥", "老张"]}
    )
    table = room.open(1, ["张哥", "李姐"])

    assert "是同一位牌友" in twice.json()["errors"][0]["text"]
    assert "是同一位牌友" in table.post("players/", table.draft("name2=老张", "players/")).words
    part(room, "张哥", "老张")
    assert saved(table.post("players/", table.draft("name2=老张", "players/")))


def test_a_removed_members_earlier_names_go_too(room, table):
    change(room, "老张", name="张哥")
    table.close()
    accept(room.client, change(room, "张哥", remove=1))
    room.open(1, ["老张", "李姐"]).put("a", win(0))

    assert room.totals[""] == "25"
    assert room.totals["老张"] == "2"


def test_a_seat_or_the_fee_is_no_member_and_a_seat_counts_once_it_is_named(room):
    table = room.open(1, ["东家", "李姐", "台费"])
    table.put("a", points=[5, -7, 2])
    assert room.totals == {"李姐": "-7"}
    assert len(room.get()["members"]) == 5

    room.post("members/", {"members": "台费"})
    assert saved(table.post("players/", table.draft("name0=老张", "players/")))
    assert room.totals == {"老张": "5", "李姐": "-7"}


def test_a_list_that_had_to_be_tidied_is_shown_before_anybody_is_added(room):
    page = room.post("members/", {"members": "甲 13800000000\n乙：晚点到\n备注：周六"})

    assert "读出 2 个名字" in page.text["as-read"]
    assert page.text["left-out"][-5:] == "备注：周六"
    assert ">甲\n乙</textarea>" in page.response.text
    assert len(room.get()["members"]) == 5


def test_the_most_members_can_be_pasted_and_the_wall_page_stays_small(db, client):
    room, names = CardRoom(members=[]), [f"牌友名字{number}" for number in range(2001)]

    def paste(names):
        body = urlencode({"members": "\r\n".join(names)})
        form = "application/x-www-form-urlencoded"
        return Page(client.post(f"/c/{room.key}/members/", body, content_type=form))

    assert "最多写 2000 个名字" in paste(names).words
    assert saved(paste(names[:-1]))
    assert len(client.get(room.wall(1)).content) < 60_000
    assert len(CardRoom(members=[name * 5 for name in names[:-1]]).get()["members"]) == 2000


def test_a_day_and_a_month_end_at_six_in_the_morning(room, monkeypatch):
    def play_at(time, hand):
        now = datetime.fromisoformat(f"{time}+08:00")
        monkeypatch.setattr(timezone, "now", lambda: now)
        table = room.open(1, ["老张", "李姐"])
        table.put("a", win(0, hand))
        return table

    def first(query):
        return room.page(f"standings/{query}", room.watch_key).text["standings"].split()[-11]

    def over_http(query):
        reply = room.client.get(f"/api/clubs/{room.key}?{query}")
        return [row["total"] for row in reply.json()["standings"][:1]]

    play_at("2026-10-31T20:00", "plain").close()
    late = play_at("2026-11-01T05:59", "all_pungs")
    assert first("") == first("?period=tonight") == "+7"
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromisoformat("2026-11-01T06:00+08:00"))
    late.put("b", win(0))  # its evening is still October's
    late.close()
    november = room.page("standings/")
    assert "还没人打" in november.text["standings"]
    play_at("2026-11-01T06:01", "flush")

    (earlier,) = november.find("a", rel="prev")
    assert first(earlier["href"]) == "+9"
    assert first("") == "+8"
    assert first("?period=week") == "+17"
    assert not november.find("a", rel="next")
    assert "2026年10月" in room.page(f"standings/picture/{earlier['href']}").words
    queries = ["to=2026-10-31", "from=2026-11-01", "from=2026-10-31&to=2026-11-01", "to=2026-10-30"]
    assert list(map(over_http, queries)) == [["9"], ["8"], ["17"], []]


@pytest.mark.parametrize("query", ["from=yesterday", "to=2026-02-30", "from=2026-11", "to=%00"])
def test_what_is_no_date_is_refused_over_http_and_is_today_on_a_page(room, query):
    reply = room.client.get(f"/api/clubs/{room.key}?{query}")

    assert reply.status_code == 422
    assert reply.json()["errors"][0]["path"] == [query.split("=")[0]]
    assert "本月" in room.page("standings/?day=" + query.split("=")[1]).text["steps"]


def test_two_who_were_merged_never_take_two_seats(room):
    table = room.open(1, [*FOUR, "阿五"])
    assert "不能合并" in change(room, "阿五", into="老张").words
    table.close()
    accept(room.client, change(room, "阿五", into="老张"))
    assert saved(table.do("reopen", room.staff_key(table)))

    assert "是同一位牌友" in table.post("players/", table.draft("seat1=4", "players/")).words


def test_parting_keeps_to_the_most_members(room, monkeypatch):
    change(room, "老张", name="张哥")
    monkeypatch.setattr("calculator.club.core.members.MOST_MEMBERS", 5)

    assert "最多 5 人" in part(room, "张哥", "老张").words
