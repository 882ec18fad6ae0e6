"""散场: who pays whom, what has been handed over, and the 台费."""

import io
import json
import re

import pytest
from django.test import Client
from python_calamine import CalamineWorkbook

from tests.pages import Page
from tests.table.evening import CAST, Evening, saved, win


@pytest.fixture
def closed(db):
    """老张 +22, 李姐 −2, 王叔 −10 and 小陈 −10."""
    evening = Evening("nanxian", CAST[:4])
    evening.put("one", win(0, "flush"))
    evening.put("two", win(1))
    evening.do("close")
    return evening


def dues(evening):
    return evening.page().text["ending"]


def test_a_closed_table_leads_with_who_pays_whom(closed):
    page = closed.page()

    assert page.text["title"] == "散场了"
    assert page.text["book"].startswith("散场这样结 还差 3 笔")
    assert page.values("due") == ["2-0-10", "3-0-10", "1-0-2"]


def test_a_payment_that_both_its_players_tick_counts_once_and_can_be_taken_back(closed):
    for phone in "ab":
        assert closed.from_outbox("hand_over", {"due": "3-0-10"}, phone=phone)["outcome"] == "saved"
    page = closed.page()
    assert page.values("due") == ["2-0-10", "1-0-2"]
    assert re.search("王叔 .* 10 给了 .*小陈 .* 10 ✓ 给了 .*李姐", page.text["ending"])
    assert closed.totals == "22 -2 -10 -10"
    assert closed.get()["closed"]

    closed.do("take_back", entry=page.values("entry")[0])
    assert closed.page().values("due") == ["2-0-10", "3-0-10", "1-0-2"]


def test_a_payment_that_the_bill_no_longer_has_is_refused(closed):
    closed.do("reopen")
    closed.put("three", win(3))

    reply = closed.from_outbox("hand_over", {"due": "3-0-10"})

    assert reply["outcome"] == "refused"
    assert "账刚有变动" in reply["text"]


def test_what_was_handed_over_stays_paid_when_the_table_plays_on(closed):
    closed.do("hand_over", due="3-0-10")
    closed.do("reopen")
    closed.put("three", win(0))

    owed = [(x["payer"], x["payee"], x["amount"]) for x in closed.get()["transfers"]]
    assert owed == [(2, 0, "12"), (1, 0, "4"), (3, 0, "2")]


def test_the_watching_link_sees_the_ticks_and_has_no_buttons(closed):
    closed.do("hand_over", due="3-0-10")
    page = closed.page(key=closed.watch_key)

    assert page.text["ending"].count("✓ 给了") == 1
    assert not page.find("button", name="do")


@pytest.mark.parametrize(
    ("fields", "parts", "said"),
    [
        ({"fee": "40"}, "10 10 10 10", "每人 10"),
        ({"fee": "４０", "payer": 1}, "0 40 0 0", "李姐出 40"),
        ({"fee": "0.1"}, "0.03 0.03 0.02 0.02", "王叔出 0.02"),
    ],
)
def test_the_fee_adds_up_and_is_in_no_total_or_transfer(closed, fields, parts, said):
    before = closed.get()

    assert saved(closed.post("fee/", {"do": "fee", **fields}))

    assert closed.get() == before | {"fee": parts.split()}
    assert said in closed.page().text["fee"]


def test_a_fee_is_shared_by_those_who_played(db):
    evening = Evening("nanxian", CAST)
    evening.put("one", win(0), seating=[0, 1, 2])
    evening.do("fee", fee=40)

    assert evening.get()["fee"] == ["13.34", "13.33", "13.33", "0", "0"]


@pytest.mark.parametrize("typed", ["四十", "-5", "10%", "1.234"])
def test_a_fee_that_is_no_flat_figure_is_refused_and_stays_in_its_field(closed, typed):
    page = closed.post("fee/", {"do": "fee", "fee": typed})

    assert page.response.status_code == 422
    assert page.values("fee") == [typed]
    assert closed.get()["fee"] == ["0"] * 4


def test_the_fee_and_the_ticks_are_on_every_form_of_the_bill_and_in_a_backup(closed):
    closed.do("hand_over", due="3-0-10")
    closed.do("fee", fee=40)
    page, path = closed.page("bill/"), f"/t/{closed.key}/export."
    picture = json.loads(re.search(r'id="bill-picture"[^>]*>(.*?)</', page.response.text)[1])
    book = CalamineWorkbook.from_filelike(io.BytesIO(closed.client.get(path + "xlsx").content))
    rows = book.get_sheet_by_index(1).to_python()

    for said in (page.text["bill"], str(picture)):
        assert re.search("小陈付给老张 10 ✓.*台费 40.*每人 10", said, re.S)
    assert ["小陈付给老张", 10, "✓"] in rows
    assert ["台费 40", "", ""] in rows
    assert picture["players"][0]["feats"] == "胡 1 局 · 最大一把 +24"

    backup = io.BytesIO(closed.client.get(path + "json").content)
    imported = Page(closed.client.post("/tables/", {"file": backup}, follow=True))
    assert imported.text["ending"] == dues(closed)


def test_importing_the_workbook_asks_for_the_backup(closed):
    workbook = io.BytesIO(closed.client.get(f"/t/{closed.key}/export.xlsx").content)

    assert (
        "请选同一页上导出的“备份文件”" in Page(Client().post("/tables/", {"file": workbook})).words
    )
