"""Sheets added to a club."""

from datetime import date

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from calculator.club.names import read_list
from calculator.club.paper.dates import day_of
from calculator.club.standings import standings
from calculator.models import PaperSheet, Result, Table
from calculator.models.club import club_day
from rules.core.messages import Unreadable
from tests.club.card_room import accept
from tests.pages import Page
from tests.table.evening import CAST, saved, sent_by, win

GRID = "日期,老 张,李姐,胖子\n2026/1/2,6,-3,-3\n,-2,4,-2\n2026年1月9日,1,1,-2\n"
FULL = "日期,玩法,东家,南家,胡牌人,方式,牌型,东家得分,南家得分\n"
FULL += "2026-01-02,南县麻将,老张,李姐,老张,自摸,清一色,"


def check(room, content):
    """The address that adds it."""
    content = content.encode() if isinstance(content, str) else content
    file = SimpleUploadedFile("周五.xlsx" if content[:2] == b"PK" else "周五.csv", content)
    audit = room.post("sheets/", {"file": file}).response["Location"]
    room.client.post(f"{audit}confirm/", {"variant": "nanxian"})
    return Page(room.client.get(audit)).link("/sheets/add/")


def preview(room, address, **answers):
    return Page(room.client.post(address, dict(sent_by(Page(room.client.get(address)))) | answers))


def add(room, address, **answers):
    return accept(room.client, preview(room, address, **answers))


def test_names_are_matched_and_dates_kept(room):
    address = check(room, GRID)
    assert Page(room.client.get(address)).values("name0") == ["老张"]

    question = preview(room, address, name2="王叔")
    assert "要加 3 局。 老张 +5、李姐 +2、王叔 −7" in question.words
    assert [saved(accept(room.client, question)) for _tap in range(2)] == [True, True]

    assert room.totals == {"老张": "5", "李姐": "2", "王叔": "-7"}
    assert room.get()["members"] == CAST
    days = Result.objects.filter(member__name="老张").order_by("day").values_list("day", "hands")
    assert list(days) == [(date(2026, 1, 2), 2), (date(2026, 1, 9), 1)]


def test_an_addition_is_taken_back_whole_and_can_be_made_again(room):
    add(room, check(room, GRID))

    assert saved(room.do(f"sheets/{PaperSheet.objects.get().pk}/take-back/"))
    assert room.totals == {}
    assert saved(add(room, check(room, GRID)))


def test_the_same_rows_are_never_added_twice_however_they_are_laid_out(room):
    add(room, check(room, GRID))
    turned = "李姐;胖子;老张;日期\n-3;-3;6;20260102\n4;-2;-2;20260102\n1;-2;1;20260109"

    assert "已经在排行里了" in preview(room, check(room, turned)).words
    grown = preview(room, check(room, GRID + ",1,1,-2\n"))
    assert "要加 1 局" in grown.words
    accept(room.client, grown)
    assert room.totals["老张"] == "6"


def test_like_figures_can_be_said_to_be_other_hands(room):
    add(room, check(room, GRID))
    question = preview(room, check(room, "日期,老张,李姐,胖子\n2026-01-02,6,-3,-3\n,10,-5,-5"))

    assert "第 2 行 · 2026-01-02 · 老张 +6、李姐 −3、胖子 −3" in question.text["repeats"]
    accept(room.client, accept(room.client, question, let_in="0"))

    assert room.totals["老张"] == "21"


def test_a_sheet_with_no_date_is_asked_for_one_and_is_known_under_another(room):
    sheet = "老张,李姐\n5,-5\n-1,1"

    assert "请选是哪天打的" in preview(room, check(room, sheet)).words
    assert saved(add(room, check(room, sheet), day0="2026-01-02"))
    assert "已经在排行里了" in preview(room, check(room, sheet), day0="2026-01-03").words


def test_the_export_of_one_of_its_own_tables_is_not_counted_again(room):
    table = room.open()
    table.put("a", win(0))
    workbook = table.client.get(f"/t/{table.key}/export.xlsx").content

    assert "已经在排行里了" in preview(room, check(room, workbook)).words


@pytest.mark.parametrize("written", ["2026-01-02", "2026-01-03"])
def test_a_tables_hand_after_midnight_is_known_under_either_date_and_a_new_name(room, written):
    room.open().put("a", win(0))
    Table.objects.update(day=date(2026, 1, 2), closed=True)
    room.post(f"members/{room.member('老张')}/change/", {"name": "张哥"})

    for first in ("老张", "张哥"):
        sheet = f"日期,{first},李姐,王叔,小陈\n{written},6,-2,-2,-2"
        assert "已经在排行里了" in preview(room, check(room, sheet), name0="张哥").words


def test_rows_that_left_with_another_sheet_can_be_added_again(room):
    add(room, check(room, GRID))
    add(room, check(room, GRID + ",9,-4,-5\n"))
    room.do(f"sheets/{PaperSheet.objects.earliest('pk').pk}/take-back/")

    add(room, check(room, GRID + ",9,-4,-5\n"))

    assert room.totals["老张"] == "14"


@pytest.mark.parametrize(("answers", "total"), [({}, "8"), ({"as_recorded": 1}, "30")])
def test_a_hand_that_was_paid_wrongly_counts_as_put_right_unless_told(room, answers, total):
    add(room, check(room, FULL + "30,-30"), **answers)

    assert room.get()["standings"][0] == {"name": "老张", "total": total, "hands": 1, "wins": 1}


def test_a_row_that_does_not_add_up_is_named_and_left_out(room):
    address = check(room, GRID + ",9,-4,-4\n")

    assert "第 5 行" in Page(room.client.get(address)).text["about"]
    add(room, address)
    assert room.totals["老张"] == "5"


def test_two_names_in_one_hand_cannot_be_one_member(room):
    page = preview(room, check(room, GRID), name2="李姐")

    assert "第 2 行有两家是同一个人" in page.words
    assert page.values("name2") == ["李姐"]


@pytest.mark.parametrize(
    "text",
    [
        "2026-12-24",
        "2026/12/24",
        "2026.12.24",
        "２０２６年１２月２４日",
        "12月24日 星期四",
        "12/24",
        "24/12/2026",
        "12/24/2026",
        "20261224",
        "46380",
        "26年12月24日",
        "2026-12-24 00:00:00",
        "2026-12-24T21:30",
        "2026-12-25 01:30",
        "2026-12-24T04:10:00Z",
        "2026-12-24T16:00:00Z",
        "2026-12-23 23:10:00-05:00",
        "2026-12-24 04:10:00 UTC",
        "Dec 24, 2026",
        "24 December",
        "周四 12.24",
    ],
)
def test_a_date_is_read_however_it_is_spelled(text):
    assert day_of(text, date(2026, 12, 29)) == date(2026, 12, 24)


@pytest.mark.parametrize(
    "text", ["", "周四", "21:30", "3/4/2026", "2027-03-01", "2026-02-30", "Sheet1"]
)
def test_a_date_that_is_none_or_could_be_two_is_asked_about(text):
    assert day_of(text, date(2026, 12, 29)) is None


def test_a_date_with_no_year_is_never_in_the_future():
    assert day_of("12月24日", date(2027, 1, 5)) == date(2026, 12, 24)


@pytest.mark.parametrize(
    "text",
    [
        "老张\n李姐\n\n666\n",
        "姓名\r\n老张\r\n李姐\r\n666",
        "老张，李姐、666",
        "12.30 周六比赛\n1老张\n2️⃣李姐，晚点到\n3. 666\n报名截止周五",
        "1.老张 2.李姐 3. 666",
        "序号\t姓名\t电话\n1\t老张\t13800000000\n2\t李姐\t\n3\t666\t",
        "老张\t13800000000\n李姐\n666\n备注：周六下午两点",
        "老张 李姐\n666",
        "序号\t姓名\n1\t老张\n2\t李姐\n3\t666",
        "#接龙\n周五晚上七点，要来的写名字\n\n1. 老张\n2.李姐\n3、666\n4.",
        "老张 13800000000\n李姐：139 0000 0000\n666（手机+8613700000000）",
        "姓名：老张，电话：13800000000\n李姐:晚点到\n666",
        "1. 老张13800000000\n2. 李姐 - 0737-5221234\n3. 666",
        "①@老张\n②李姐\n③666",
    ],
)
def test_names_are_pasted_as_people_have_them(text):
    assert read_list(text, 10).names == ["老张", "李姐", "666"]


def nights_of(name):
    return list(
        Result.objects.filter(member__name=name).order_by("day").values_list("day__day", "hands")
    )


def test_among_more_than_four_an_empty_cell_is_a_hand_sat_out(room):
    rows = "2026-01-05,30,-10,-10,-10,\n2026-01-10,,20,-5,-5,-10\n2026-01-20,5,-5,,0,0"
    add(room, check(room, f"日期,{','.join(CAST)}\n{rows}"))

    assert [nights_of(name) for name in ("老张", "阿五")] == [[(5, 1), (20, 1)], [(10, 1), (20, 1)]]


@pytest.mark.parametrize(
    "sheet",
    [
        "2026年1月5日 1号桌\n老张,李姐\n5,-5\n1,-1\n\n2026年1月12日 2号桌\n老张,李姐\n-3,3\n",
        "姓名,2026年1月5日,2026年1月5日,2026年1月12日\n老张,5,1,-3\n李姐,-2,-1,1\n王叔,-3,0,2",
    ],
)
def test_dates_in_titles_and_over_columns_are_kept(room, sheet):
    assert saved(add(room, check(room, sheet)))
    assert nights_of("老张") == [(5, 2), (12, 1)]


def test_a_night_that_is_added_in_two_goes_is_one_night(room):
    add(room, check(room, GRID))
    add(room, check(room, GRID + ",9,-4,-5\n"))

    assert standings(room.club)[0].evenings == 2


def test_a_column_can_be_nobodys_and_the_answers_outlast_the_preview(room):
    question = preview(room, check(room, GRID), nobody2=1, name1="王叔")
    assert Page(room.client.get(question.link("name1="))).values("name1") == ["王叔"]

    accept(room.client, question)

    assert room.totals == {"老张": "5", "王叔": "2"}
    assert room.get()["members"] == CAST


def test_a_name_that_starts_with_a_number_does_not_make_a_numbered_list():
    names = ["老张", "3 号楼老李", "5 号楼老王"]

    assert read_list("\n".join(names), 10).names == names


@pytest.mark.slow
@pytest.mark.parametrize("change", [{"into": "阿五"}, {"name": "张哥"}])
def test_a_sheet_is_known_again_after_its_names_have_been_mended(room, change):
    add(room, check(room, GRID))
    asked = room.post(f"members/{room.member('老张')}/change/", change)
    if "into" in change:
        accept(room.client, asked)
    (name,) = change.values()

    for sheet in (GRID.replace("老 张", name), GRID.replace(",6,-3,-3\n,", ",").replace(" ", "")):
        assert "都已经在排行里了" in preview(room, check(room, sheet)).words
    room.open(1, ["老张", "李姐"]).put("a", win(0))
    assert room.totals[name] == "7"
    assert "老张" not in room.get()["members"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("row", "is_a_repeat"),
    [
        ("老张,李姐,王叔,小陈\n2026-01-02,5,-5,0,0", True),
        ("老张,李姐,阿五,大勇\n2026-01-02,5,-5,0,0", False),
        ("老张,李姐,王叔,小陈\n2026-01-02,0,0,0,0", True),
        ("老张,李姐,阿五,大勇\n2026-01-02,0,0,0,0", False),
        ("老张,李姐,王叔,小陈\n2026-01-03,5,-5,0,0", False),
    ],
)
def test_a_repeat_has_the_same_day_and_members_with_those_who_had_nothing(room, row, is_a_repeat):
    add(room, check(room, "日期,老张,李姐,王叔,小陈\n2026-01-02,5,-5,0,0\n,0,0,0,0\n,1,1,1,-3"))

    header, row = row.split("\n")
    sheet = f"日期,{header}\n2026-01-01,9,-2,-3,-4\n{row}\n2026-01-04,-7,1,2,4"

    question = preview(room, check(room, sheet))

    assert f"要加 {3 - is_a_repeat} 局" in question.words


def test_a_whole_sheet_can_be_let_in_again_and_two_taps_add_it_once(room):
    add(room, check(room, GRID))
    question = accept(room.client, preview(room, check(room, GRID)), let_in="all")

    assert [saved(accept(room.client, question)) for _tap in range(2)] == [True, True]
    assert room.totals["老张"] == "10"


def test_a_name_is_taken_for_whom_it_was_last_time(room):
    add(room, check(room, GRID), name2="王叔")

    assert (
        "要加 1 局。 老张 +9、李姐 −4、王叔 −5"
        in preview(room, check(room, GRID + ",9,-4,-5")).words
    )


def test_a_sheet_counts_for_nothing_until_all_of_it_is_written(room, monkeypatch):
    seen = []
    monkeypatch.setattr("calculator.club.paper.adding.STEP", 2)
    monkeypatch.setattr("calculator.models.steps.sleep", lambda _: seen.append(room.totals))

    add(room, check(room, GRID))

    assert seen == [{}, {}, {}]
    assert room.totals["老张"] == "5"


def test_two_phones_that_add_one_sheet_together_add_it_once(room, monkeypatch):
    mine, theirs = (preview(room, check(room, GRID)) for _phone in range(2))
    waiting = [theirs]
    monkeypatch.setattr(
        "calculator.models.steps.sleep", lambda _: waiting and accept(room.client, waiting.pop())
    )

    assert "都已经在排行里了" in accept(room.client, mine).words
    assert room.totals["老张"] == "5"
    assert PaperSheet.objects.count() == 1


def night(room, totals, day="2026-01-02", **more):
    fields = {"day": day} | more
    for place, (name, points) in enumerate(totals.items()):
        fields |= {f"name{place}": name, f"points{place}": points, f"sign{place}": "gets"}
    return room.post("paper/", fields)


def test_a_night_is_added_from_its_totals_and_counts_no_hands(room):
    assert room.page().link("/paper/")
    question = night(room, {"老张": "１２.５", "李姐": "-12.5", "新来的": "0"})

    assert "2026-01-02" in question.words
    assert [saved(accept(room.client, question)) for _tap in range(2)] == [True, True]
    assert room.totals == {"老张": "12.5", "新来的": "0", "李姐": "-12.5"}
    assert {(row.evenings, row.sums.hands) for row in standings(room.club)} == {(1, 0)}
    assert saved(room.do(f"sheets/{PaperSheet.objects.get().pk}/take-back/"))
    assert room.totals == {}


def test_a_night_that_a_table_has_kept_is_left_out_unless_it_is_let_in(room):
    table = room.open(1, ["老张", "李姐"])
    table.put("a", win(0))
    table.put("b", win(0, "flush"))
    question = night(room, {"李姐": -10, "老张": 10}, club_day())

    assert "都已经在排行里了" in accept(room.client, question).words
    accept(room.client, accept(room.client, question, let_in="0"))
    assert room.totals["老张"] == "20"
    assert standings(room.club)[0].evenings == 2


@pytest.mark.parametrize(
    ("totals", "day", "said"),
    [
        ({"老张": 5, "李姐": -4}, "2026-01-02", "加起来是 +1"),
        ({"老张": 5, "李姐": ""}, "2026-01-02", "请写上李姐的输赢"),
        ({"老张": 5, "": -5}, "2026-01-02", "是谁的"),
        ({"老张": 5, "台费": -5}, "2026-01-02", "是谁的"),
        ({"老张": 0}, "2026-01-02", "至少写两个人"),
        ({"Ann": 5, "ann": -5}, "2026-01-02", "有两个人都叫"),
        ({"老张": "五", "李姐": -5}, "2026-01-02", "老张 · "),
        ({"老张": 5, "李姐": -5}, "2999-01-02", "请选是哪天打的"),
    ],
)
def test_a_doubtful_night_is_told_why_and_keeps_what_was_typed(room, totals, day, said):
    page = night(room, totals, day)

    assert said in page.words
    assert page.values("name0") == [*totals][:1]
    assert room.totals == {}


@pytest.mark.parametrize("since", ["removed", "joined"])
def test_a_growing_sheet_is_known_by_its_names_whatever_has_become_of_them(room, since):
    add(room, check(room, GRID), name2="王叔")
    if since == "removed":
        room.do(f"members/{room.member('王叔')}/change/", {"remove": 1})
    else:
        room.post("members/", {"members": "胖子"})

    add(room, check(room, GRID + ",1,1,-2\n"))

    assert room.totals["老张"] == "6"


@pytest.mark.parametrize("text", ["-\n" * 41, "," * 801])
def test_a_list_that_is_far_too_long_is_refused_before_it_is_read(text):
    with pytest.raises(Unreadable):
        read_list(text, 10)


def test_two_tables_that_kept_the_winds_for_names_are_not_taken_for_one(room):
    sheet = "日期,东家,南家\n2026-01-02,5,-5\n"
    add(room, check(room, sheet + ",-1,1"), name0="老张", name1="李姐")
    add(room, check(room, sheet + ",-2,2"), name0="王叔", name1="小陈")

    assert room.totals == {"老张": "4", "王叔": "3", "小陈": "-3", "李姐": "-4"}
