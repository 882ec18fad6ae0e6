import csv
import io
import re
from datetime import timedelta
from string import ascii_uppercase
from zipfile import ZipFile

from django.utils import timezone
from python_calamine import CalamineWorkbook

from calculator.audit import supervising
from calculator.audit.work import work
from calculator.models import Audit, AuditFile, AuditRow
from calculator.web import housekeeping
from rules.games import GAMES
from tests.audit.handing_in import NIGHT, checked, hand_in, page
from tests.customs import USUAL, using_all
from tests.pages import Page
from tests.sheets.saving import as_xlsx, findings, sample
from tests.table.evening import CAST, Evening, win
from tests.table.test_exports import download, long_evening  # noqa: F401


def test_nothing_is_called_wrong_until_the_reading_is_confirmed(client):
    confirm = page(client, hand_in(client))

    assert "读到 17 局" in confirm.words
    assert "底分 1 封顶 80" in confirm.text["house-enshi"]
    assert "算错" not in confirm.words
    assert not AuditRow.objects.exists()


def test_the_report(client):
    url = checked(client)
    report = page(client, url)

    assert "17 局里有 3 局算错了，另有 7 局要看一下" in report.words
    # Rows 3, 4 and 15. Row 10 does not add up, 12 hangs on the cap, and 5, 13 and 17 are in doubt.
    owed = "1 桌 张三 +14 王五 −3 赵六 −3 李四 −8 3 桌 张三 +12 李四 −4 王五 −4 赵六 −4"
    assert owed in report.text["owed"]
    assert "张三 +105.5 +131.5" in report.text["players"]
    assert "有一笔没记上 2" in report.text["slips"]
    assert len(page(client, f"{url}?show=ask").find("li", **{"class": "finding ask"})) == 5
    assert len(page(client, f"{url}?show=ok&page=x").find("li", **{"class": "finding ok"})) == 7


def test_each_row_opens_in_the_calculator_with_its_claim(client):
    links = [x["href"] for x in page(client, checked(client)).find("a") if "paid0" in x["href"]]
    opened = [page(client, link) for link in links]

    assert [x.totals.replace("+", "") for x in opened] == [
        " ".join(x["due"] or "––––") for x in findings(NIGHT) if x["status"] in ("wrong", "refused")
    ]
    assert "漏算了鸟" in opened[0].text["causes"]


def test_the_game_is_asked_for_and_the_rules_can_be_changed(client):
    pasted = "东家\t南家\t胡牌人\t方式\t牌型\t东家得分\t南家得分\n"
    pasted += "张三\t李四\t张三\t自摸\t硬清一色\t6\t-6"
    url = hand_in(client, pasted)

    assert "先选一下玩法" in Page(client.post(f"{url}confirm/")).words
    rules = client.post(f"{url}confirm/", {"variant": "enshi", "change": "enshi"})["Location"]
    assert "0.01" in Page(client.post(rules, {"v": 1, "cap": "0"})).text["remarks-cap"]
    client.post(rules, {"v": 1, "stake": "0.5"})
    assert page(client, url).values("variant") == ["enshi"]
    client.post(f"{url}confirm/", {"variant": "enshi"})
    assert "没查出错" in page(client, url).words


def test_a_check_starts_from_this_phones_house_rules(client):
    client.post("/enshi/house/", {"v": 1, "cap": "none"})

    assert "3 局算错了，另有 6 局" in page(client, checked(client)).words


def test_the_downloads_keep_the_sheet_and_its_text(client):
    rows = [
        [cell.replace("张三", "=1+1").replace("孙七", "@x") for cell in row]
        for row in sample("night")
    ]
    url = checked(client, as_xlsx([["十二月"], [], *rows], sample("grid")))
    workbook, problems = (client.get(f"{url}findings.{kind}").content for kind in ("xlsx", "csv"))
    book = CalamineWorkbook.from_filelike(io.BytesIO(workbook))
    cells = book.get_sheet_by_index(0).to_python(skip_empty_area=False)
    listed = list(csv.reader(io.StringIO(problems.decode("utf-8-sig"))))

    assert cells[2] == [*rows[0], "核对结果", "应为", "原因"]
    assert cells[4][4] == "=1+1"
    assert cells[4][-7:-1] == [15, -5, -5, -5, "算错", "=1+1 +20、李四 -10、王五 -5、赵六 -5"]
    assert ["李四", 175, -12, 163] in book.get_sheet_by_index(2).to_python()
    assert problems.startswith(b"\xef\xbb\xbf")
    assert [row[1] for row in listed[1:]] == [
        "5",
        "6",
        "7",
        "9",
        "12",
        "14",
        "15",
        "17",
        "19",
        "20",
        "5",
    ]
    assert not [cell for row in listed for cell in row if cell.startswith(("=", "@"))]
    assert findings(workbook) == findings(as_xlsx([["十二月"], [], *rows], sample("grid")))


def test_a_tables_export_checks_clean_whatever_the_clubs_rules(long_evening):  # noqa: F811
    club = {id: {"values": dict.fromkeys(game.prices, 1)} for id, game in GAMES.items()}
    found = findings(download(long_evening, "xlsx"), options=club)

    assert [x["status"] for x in found] == ["ok"] * 3 + ["unchecked"] * 4


def test_pasted_links_are_checked_against_the_clubs_rules(client):
    own, usual = Evening("nanxian", options={"discarder_shares": 3}), Evening("nanxian", CAST[1:])
    for evening in (own, usual):
        evening.put("a", win(0, "flush", "discard", **{"from": 1}))
    links = f"一桌\thttp://testserver/t/{own.watch_key}/\n二桌：https://example.org/t/{usual.key}/#invite"

    assert "放炮的付 3 份" in page(client, checked(client, links)).text["findings"]
    refused = Page(client.post("/audits/", {"text": f"{links} /t/0123/"}))
    assert "第 3 个链接" in refused.words
    assert own.watch_key in refused.text["text"]


def test_a_pasted_table_keeps_its_own_extras_and_payments(client):
    evening = Evening("nanxian", options=USUAL)
    evening.put("a", using_all(USUAL))

    assert "1 局，没查出错" in page(client, checked(client, f"/t/{evening.watch_key}/")).words


def test_a_paste_that_cannot_be_read_comes_back_to_be_mended(client):
    failed = page(client, hand_in(client, "张三赢了六分"))

    assert "没找到表头" in failed.text["error"]
    assert page(client, failed.link("again=")).text["text"] == "张三赢了六分"


def test_a_check_can_be_deleted_and_expires_by_itself(client):
    deleted, expired = checked(client), checked(client)
    assert client.get(deleted)["X-Robots-Tag"].startswith("noindex")

    client.post(f"{deleted}delete/")
    Audit.objects.update(expires_at=timezone.now())

    assert {
        client.get(url + x).status_code for url in (deleted, expired) for x in ("", "findings.csv")
    } == {404}
    housekeeping.sweep()
    assert not any(model.objects.exists() for model in (Audit, AuditFile, AuditRow))


def test_a_check_whose_server_stopped_is_taken_up_again(client, monkeypatch):
    url = hand_in(client)
    with monkeypatch.context() as stopped:
        stopped.setattr(supervising, "launch", lambda pk, run: None)
        client.post(f"{url}confirm/")
    assert "共 17 局，查了 0 局" in page(client, url).words

    Audit.objects.update(heard_at=timezone.now() - timedelta(minutes=3))
    client.get(url)
    work(Audit.objects.get().pk, 3)  # the run that was lost must not write as well

    assert AuditRow.objects.count() == 17


PRICED_GAMES = ["南县麻将", "恩施一痞二癞", "湖南碰胡", "转转麻将", "红中麻将", "长沙麻将"]


def test_the_blank_sheet_has_a_right_example_of_each_game(client):
    content = client.get("/audits/blank.xlsx").content
    rows = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_index(0).to_python()

    assert [x["status"] for x in findings(content, tapped={"examples": "yes"})] == ["ok"] * 6
    assert [row[3] for row in rows] == ["玩法", *PRICED_GAMES]


def test_the_blank_sheet_offers_each_column_what_it_can_hold(client):
    content = client.get("/audits/blank.xlsx").content
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    header = dict(zip(ascii_uppercase, book.get_sheet_by_index(0).to_python()[0], strict=False))
    lists = dict(
        zip("ABCD", zip(*book.get_sheet_by_name("选项").to_python(), strict=True), strict=True)
    )
    xml = ZipFile(io.BytesIO(content)).read("xl/worksheets/sheet1.xml").decode()
    sources = {header[x]: y for x, y in re.findall(r'sqref="([A-Z])2:.*?<formula1>(.*?)<', xml)}

    def offered(heading):
        column, last = re.fullmatch(r"选项!\$([A-Z])\$2:\$\1\$(\d+)", sources[heading]).groups()
        return set(lists[column][1 : int(last)])

    assert offered("玩法") == {*PRICED_GAMES, "自定玩法"}
    assert offered("底分") == {"0.1", "0.25", "0.5", "1", "2.5", "5"}
    assert offered("方式") >= {"自摸", "点炮", "抢杠", "牌堆", "起手", "自摸 杠爆"}
    assert offered("牌型") >= {"七小对", "软清一色", "硬屁胡", "跑胡"}
    assert {sources[x] for x in ("庄家", "胡牌人", "放炮人")} == {"$E2:$H2"}
    assert [header[x] for x in "EFGH"] == ["东家", "南家", "西家", "北家"]
