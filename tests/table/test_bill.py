"""The ledger's page, paying on the spot, and the bill."""

import io
import json
import re
import zipfile

from django.core.files.uploadedfile import SimpleUploadedFile
from python_calamine import CalamineWorkbook

from calculator.scoring.links import qr_code
from tests.table.evening import Evening, saved, sent_by, win


def owed(evening):
    return [(x["payer"], x["payee"], x["amount"]) for x in evening.get()["transfers"]]


def test_hands_paid_on_the_spot_add_up_and_are_not_asked_for_again(evening):
    evening.put("one", win(0, "flush", "discard", **{"from": 1}))
    evening.do("pay_at_once")
    evening.put("two", win(2))
    assert evening.totals == "6 -10 6 -2 0"
    assert owed(evening) == [(1, 0, "8")]

    confirmation = evening.post("hand/", evening.draft("w=3", "hand/?correct=two"))
    assert "差额请现在补上：王叔付给小陈 8" in confirmation.words
    evening.confirm(confirmation)

    assert evening.totals == "6 -10 -2 6 0"
    assert owed(evening) == [(1, 0, "8")]
    assert "1 局当场结清" in evening.page("bill/").text["bill"]


def test_a_late_hand_is_paid_as_the_table_paid_when_it_was_played(evening):
    late = evening.draft("w=0&by=1&h=flush")
    evening.do("pay_at_once")

    evening.from_outbox("hand", late, ago=60)

    assert owed(evening) == [(1, 0, "8")]


def test_the_bill_is_the_same_in_text_picture_and_excel(evening):
    evening.put("one", win(0, "flush", "discard", **{"from": 1}))
    evening.confirm(evening.leave(1))
    evening.put(
        "two", {"variant": "penghu", **win(0, by="discard", **{"from": 1})}, seating=[0, 2, 3]
    )
    evening.mark("two", dispute="没听牌")
    page = evening.page("bill/")
    picture = json.loads(re.search(r'id="bill-picture"[^>]*>(.*?)</', page.response.text)[1])
    content = evening.client.get(f"/t/{evening.key}/export.xlsx").content
    rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(1).to_python()

    link = f"http://testserver/t/{evening.watch_key}/"
    for said in (page.text["bill"], str(picture), str(rows)):
        for part in (
            "南县麻将、湖南碰胡",
            "已经结过",
            "李姐付给老张",
            "王叔付给老张",
            "没听牌",
        ):
            assert part in said
        assert evening.key not in said
    assert ["李姐付给老张", 8] in rows
    assert link in page.text["bill"]
    assert [link, ""] in rows
    assert picture["code"] == qr_code(link)
    assert "xl/media/image1.png" in zipfile.ZipFile(io.BytesIO(content)).namelist()


def test_the_ledger_starts_with_the_latest_hands_and_leads_to_the_rest(evening):
    for number in range(22):
        evening.put(number, win(number % 4))
    evening.do("undo", entry="21")
    page = evening.page()

    in_sight = page.text["book"].removesuffix(page.text["folded"])
    assert re.findall(r"第 (\d+) 局", in_sight) == ["21", "20"]
    assert page.text["folded"].startswith("前面 19 局 第 19 局")
    assert page.text["earlier"] == "前面 2 局"
    assert "第 2 局 李姐 平胡" in evening.page("hands/?before=2").text["book"]
    assert "第 2 局" in evening.page("hands/1/").words


def test_a_table_remembers_its_rules_for_each_game(db):
    evening = Evening("enshi", options={"stake": "0.5", "cap": "20"})

    for game in ("nanxian", "enshi"):
        assert saved(evening.post("rules/", evening.draft("", f"rules/?switch={game}")))

    assert evening.get()["options"] == {"stake": "0.5", "cap": "20"}
    assert "改打：南县麻将" in evening.page().text["book"]


def test_rules_typed_on_the_page_outlast_a_look_at_another_game(evening):
    enshi = evening.draft("stake=0.5&cap=20&switch=nanxian", "rules/?switch=enshi")
    nanxian = evening.post("rules/", enshi)

    back = evening.post("rules/", [*sent_by(nanxian), ("switch", "enshi")])

    assert back.values("stake") == ["0.5"]
    assert back.values("cap") == ["20"]


def test_a_streak_that_the_house_does_not_count_is_not_tagged(db):
    for rule, tagged in (("double", True), ("none", False)):
        evening = Evening("penghu", options={"streak_rule": rule})
        for id in ("one", "two"):
            evening.put(id, win(0, by="stock"))

        assert ("中庄" in evening.page().text["book"]) == tagged
        assert ("庄 中庄" in evening.page("hand/").words.replace("  ", " ")) == tagged


def test_all_of_an_evening_is_exported_and_imported(evening):
    evening.do("pay_at_once")
    evening.post("hand/", evening.draft("w=1&by=self&m=points&each=6&e=3.concealed_kong"))
    evening.post("rules/", evening.draft("game=enshi", "rules/"))
    evening.answer("players", evening.draft("name0=张哥&seat1=4", "players/"), "other")
    exported, table = evening.client.get(f"/t/{evening.key}/export.json").content, evening.get()

    file = SimpleUploadedFile("table.json", exported)
    evening.key = evening.client.post("/tables/", {"file": file})["Location"].split("/")[2]

    assert evening.get() == table
    assert evening.client.get(f"/t/{evening.key}/export.json").content == exported


def test_a_hand_from_the_calculator_becomes_a_tables_first(client, db):
    address = "/tables/new/penghu/?v=1&n=3&multiplier=2&d=1&k=1&w=1&by=stock&h=plain"

    (opened,) = {client.post(address, {"attempt": "x"})["Location"] for _tap in range(2)}

    table = client.get(f"/api/tables/{opened.split('/')[2]}").json()
    assert table["totals"] == ["-16", "32", "-16"]
    assert table["next"] == {"dealer": 1, "streak": 2}
