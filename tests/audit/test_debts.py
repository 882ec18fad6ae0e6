"""Only a certain debt is owed, and pasted tables are checked whole."""

import re

import pytest

from tests.audit.handing_in import checked, page
from tests.pages import Page
from tests.sheets.saving import findings
from tests.table.evening import CAST, Evening, win
from tests.table.test_dispute import mark_false_win

HEADER = "玩法,东家,南家,西家,北家,底分,胡牌人,方式,牌型,东家得分,南家得分,西家得分,北家得分\n"
# With its kong this comes to more than 80 from each, so the cap decides it.
CAPPED = {
    "events": [{"seat": 0, "type": "concealed_kong"}] * 3,
    "wins": [{"seat": 0, "by": "self_draw", "declared": ["flush"], "soft": False}],
}


def row(figures, game="南县", won="甲,自摸,平胡"):
    return f"{HEADER}{game},甲,乙,丙,丁,1,{won},{figures}".encode()


@pytest.mark.slow
@pytest.mark.parametrize("figures", [",,,", "0,0,0,0", "6,2,2,2", "6,-2,-2,2"])
def test_figures_that_were_not_written_down_properly_are_asked_about(client, figures):
    report = page(client, checked(client, row(figures)))

    assert len(report.find("li", **{"class": "finding ask"})) == 1
    assert "甲" not in report.text["owed"]


def test_a_win_with_no_winner_is_asked_about():
    (found,) = findings(row("60,-20,-20,-20", won=",自摸,平胡"))

    assert found["status"] == "unreadable"
    assert found["errors"][0]["column"] == "胡牌人"


def test_a_row_that_gives_its_stake_was_not_played_at_another(client):
    # A hard 清一色 is 10 from each at a stake of 1, and 6 at 0.5.
    report = page(client, checked(client, row("18,-6,-6,-6", "恩施", "甲,自摸,硬清一色")))

    assert len(report.find("li", **{"class": "finding wrong"})) == 1
    assert "底分" not in report.text["findings"].replace("底分 1", "")


@pytest.mark.parametrize(
    ("variant", "options", "record", "said"),
    [
        ("enshi", {"cap": 50}, CAPPED, "封顶 50"),
        ("enshi", {"cap": 40}, CAPPED, "封顶 40"),
        ("nanxian", {"values": {"plain": 3}}, win(0), "平胡算 3 分"),
    ],
)
def test_a_table_with_its_own_rules_is_asked_about(client, variant, options, record, said):
    evening = Evening(variant, options=options)
    assert evening.put("a", record).status_code == 201

    report = page(client, checked(client, f"/t/{evening.key}/"))

    assert len(report.find("li", **{"class": "finding ask"})) == 1
    assert said in report.text["findings"]
    assert CAST[0] not in report.text["owed"]


@pytest.mark.slow
@pytest.mark.parametrize("gap", ["\t", " ", ","])
def test_links_and_a_grid_together_are_all_read(client, gap):
    evenings = [Evening("nanxian") for _ in range(3)]
    for evening in evenings:
        evening.put("a", win(0))
    links = (
        f"{x}号桌{gap}https://example.org/t/{y.key}/" for x, y in zip("573", evenings, strict=True)
    )
    grid = ("甲 乙 丙", "6 -3 -3", "-2 4 -2")
    url = checked(client, "\n".join([*links, *(line.replace(" ", gap) for line in grid)]))

    report, right = page(client, url), page(client, f"{url}?show=ok")

    assert "5 局" in report.words
    assert "老张 +18" in report.text["players"]
    assert "甲 +4" in report.text["players"]
    assert "5号桌" in right.text["findings"]
    assert right.link("/hands/") == f"/t/{evenings[0].watch_key}/hands/a/"
    assert "老张" in page(client, right.link("player0")).words


def test_hands_that_wait_for_the_referee_are_not_passed_as_right(client):
    evening = Evening("nanxian")
    evening.put("a", win(0))
    evening.mark("a", dispute="少算了鸟")
    mark_false_win(evening)

    report = page(client, checked(client, f"/t/{evening.watch_key}/"))

    assert "2 局要看一下" in report.words
    assert "少算了鸟" in report.text["findings"]


def test_two_bills_and_a_grid_are_two_tables_and_the_grid(client):
    evenings = [Evening("nanxian"), Evening("nanxian", ["小王", "老刘", "阿芬", "阿康"])]
    for evening in evenings:
        evening.put("a", win(0))
    bills = [client.get(f"/t/{x.key}/bill/").context["text"] for x in evenings]

    report = page(client, checked(client, "\n".join([*bills, "甲,乙", "3,-3"])))

    assert "3 局，" in report.words
    assert "老张 +6 小王 +6 甲 +3" in report.text["players"]
    assert "付给" not in report.words


def test_a_link_is_read_whatever_figures_are_on_its_line(client):
    evening = Evening("nanxian")
    evening.put("a", win(0))

    report = page(client, checked(client, f"12.29 1号桌 4 人 3 局 https://x.org/t/{evening.key}/"))

    assert "老张 +6" in report.text["players"]


def test_tables_that_kept_the_winds_are_different_people(client):
    evenings = [Evening("nanxian", ["东家", "南家", "西家", "北家"]) for _ in range(2)]
    for evening in evenings:
        evening.put("a", win(0))

    report = page(client, checked(client, "\n".join(f"/t/{x.key}/" for x in evenings)))

    assert report.text["players"].count("东家 +6") == 2


def test_a_debt_that_hangs_on_the_cap_waits_until_the_cap_is_given(client):
    # With three concealed kongs it is far past any cap, and this table paid at 50.
    kongs = "甲 暗杠；甲 暗杠；甲 暗杠"
    sheet = f"事件,{HEADER}{kongs},恩施,甲,乙,丙,丁,1,甲,自摸,硬清一色,150,-50,-50,-50"
    url = checked(client, sheet.encode())
    report = page(client, url)
    assert "甲" not in report.text["owed"]
    assert "封顶是多少" in report.words

    def at(cap):
        sent = {"v": 1, "check": 1, "cap": cap}
        return Page(client.post(f"{url}rules/enshi/", sent, follow=True))

    assert "甲 +90" in at(80).text["owed"]
    assert "没查出错" in at(50).words


def test_a_row_that_does_not_add_up_is_no_debt(client):
    report = page(client, checked(client, row("16,-2,-2,-2")))

    assert len(report.find("li", **{"class": "finding ask"})) == 1
    assert "甲" not in report.text["owed"]


def test_the_report_names_people_and_not_their_winds(client):
    url = checked(client)

    for shown in ("", "?show=ok"):
        assert not re.findall(".{9}[东南西北]家.{9}", page(client, url + shown).text["findings"])
