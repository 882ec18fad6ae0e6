"""The preview's roles, and the report that follows."""

import io

from python_calamine import CalamineWorkbook

from tests.audit.handing_in import checked, hand_in, page
from tests.pages import Page
from tests.sheets.saving import as_xlsx, summary

GRID = "局,甲,乙,丙,台费\n1,6,-3,-3,5\n2,-2,4,-2,5\n3,1,1,-2,5\n今晚,5,2,-7,15"


def tap(client, url, **roles):
    sent = {key.replace("_", ":"): role for key, role in roles.items()}
    return Page(client.post(f"{url}confirm/", sent, follow=True))


def test_a_tap_changes_a_role_and_checks_nothing(client):
    url = hand_in(client, GRID)
    assert "3 个人，3 局" in page(client, url).text["assumed"]

    assert "3 个人，4 局" in tap(client, url, row_0_5="hand").text["assumed"]
    assert "4 个人，4 局" in tap(client, url, column_0_1_4="player").text["assumed"]
    restored = Page(client.post(f"{url}confirm/", {"start_over": 1}, follow=True))
    assert "3 个人，3 局" in restored.text["assumed"]


def test_the_check_is_of_the_sheet_as_it_was_tapped(client):
    url = hand_in(client, GRID)
    tap(client, url, row_0_2="skip", row_0_5="skip")

    assert "甲 −1" in tap(client, url, row_0_2="skip").text["players"]


def test_a_tap_that_leaves_nothing_to_read_is_taken_back(client):
    url = hand_in(client, "甲,乙\n6,-6\n2,-2")

    for role in ({"column_0_1_0": "skip"}, {"layout_0_1": "results"}):
        shown = tap(client, url, **role)
        assert "那样读不通" in shown.words
        assert "2 个人，2 局" in shown.text["assumed"]


def test_the_totals_come_first_and_right_rows_wait_to_be_asked_for(client):
    right, faulty = page(client, checked(client, GRID)), page(client, checked(client))

    assert "players" in right.text
    assert "findings" not in right.text
    assert [id for id in faulty.text if id in ("owed", "players", "findings")] == [
        "owed",
        "players",
        "findings",
    ]


def test_looking_at_the_rules_keeps_a_finished_report(client):
    url = checked(client)

    rules = client.post(f"{url}confirm/", {"change": "enshi"})["Location"]
    client.post(rules, {"v": 1})

    assert "3 局算错了" in page(client, url).words


def test_the_download_keeps_a_hidden_page_hidden(client):
    url = checked(client, client.get("/audits/blank.xlsx").content)
    book = CalamineWorkbook.from_filelike(io.BytesIO(client.get(f"{url}findings.xlsx").content))

    assert [x.name for x in book.sheets_metadata if "Hidden" in str(x.visible)] == ["选项"]


def test_the_download_of_players_down_the_side_lists_its_problems_and_reads_alike(client):
    rows = [["姓名", "周一", "周二", "周三"], ["甲", "6", "-2", "1"], ["乙", "-6", "3", "-1"]]
    content = client.get(f"{checked(client, as_xlsx(rows))}findings.xlsx").content
    listed = CalamineWorkbook.from_filelike(io.BytesIO(content)).get_sheet_by_name("有问题的局")

    assert "周二" in listed.to_python()[1]
    assert summary(content) == summary(as_xlsx(rows))


def test_a_row_of_one_table_is_not_offered_again_above_the_next(client):
    shown = page(client, hand_in(client, "甲,乙\n6,-6\n丙,丁\n2,-2"))

    assert len(shown.find("select", name="row:0:2")) == 1


def test_each_row_that_an_assumption_cites_is_shown_with_its_number(client):
    hands = "".join(f"{n},{n + 5},-{n},-5\n" for n in range(1, 13))
    shown = page(client, hand_in(client, f"局,甲,乙,丙\n{hands}今晚,138,-78,-60"))

    assert "第 14 行" in shown.text["assumed"]
    assert "14 今晚 138" in shown.words


def test_a_note_is_shown_line_by_line_and_a_line_can_be_left_out(client):
    url = hand_in(client, "陈哥 +5 周姨 -5\n陈哥 -2 周姨 +2")

    assert "2 个人，1 局" in tap(client, url, row_0_2="skip").text["assumed"]
