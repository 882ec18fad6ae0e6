import re

import pytest
from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

from rules.games import GAMES
from tests.browser.access import FLEX_GAPS, STICKING_OUT, TOO_SMALL, axe_report
from tests.sheets.saving import as_xlsx, sample


def assert_usable(phone):
    assert axe_report(phone) == ""
    assert phone.page.evaluate(TOO_SMALL) == phone.page.evaluate(FLEX_GAPS) == []
    for scale in (150, 100):
        phone.page.evaluate(f"document.documentElement.style.fontSize = '{scale}%'")
        assert phone.page.evaluate(STICKING_OUT) == []


@pytest.mark.parametrize(("size", "language"), [((360, 560), "zh-hans"), ((1280, 800), "en")])
def test_from_an_upload_to_the_downloaded_workbook(new_phone, language, tmp_path):
    club = new_phone(language=language).open("/audits/")
    assert_usable(club)
    sheet = {
        "name": "12月24日.xlsx",
        "mimeType": "application/zip",
        "buffer": as_xlsx(sample("night")),
    }
    club.find("#file").set_input_files(sheet)
    club.follow("#upload button").find("#house-enshi button").click(timeout=60_000)
    club.tap("[name=cap][value=none]").follow(".dock .main").tap("summary")
    assert_usable(club)

    club.follow("#check")
    with club.page.expect_download(timeout=60_000) as started:
        club.find("#workbook").click(timeout=60_000)
    started.value.save_as(tmp_path / "checked.xlsx")

    rows = CalamineWorkbook.from_path(tmp_path / "checked.xlsx").get_sheet_by_index(0).to_python()
    assert started.value.suggested_filename.startswith("12月24日")
    assert [number for number, row in enumerate(rows[1:], start=2) if row[-1]] == [
        3,
        4,
        5,
        7,
        10,
        13,
        15,
        17,
        18,
    ]
    assert_usable(club)
    club.follow(".finding .what a")
    expect(club.find("#causes .tag")).to_have_text("N10")


@pytest.mark.parametrize("size", [(360, 560)])
def test_without_javascript_and_past_the_limit(new_phone):
    club = new_phone(java_script_enabled=False).open("/audits/")
    club.find("#text").fill("张三\t李四\n5\t-4\n-3\t3\n7\t-7\n-1\t1")
    club.follow("#paste button").find("#check").click(timeout=60_000)
    expect(club.find("#findings")).to_contain_text("加起来不是 0", timeout=60_000)

    club.expects_errors = True
    club.open("/audits/").find("#file").set_input_files(
        {"name": "a.csv", "mimeType": "text/csv", "buffer": bytes(25 * 2**20)}
    )
    assert "20 MB" in club.follow("#upload button").text("main")


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("size", [(360, 560)])
def test_four_score_slips_fit_on_a_page(new_phone, language):
    club = new_phone(language=language)
    for game in GAMES:
        assert_usable(club.open(f"/{game}/slip/"))
        assert len(re.findall(rb"/Type\s*/Page\b", club.page.pdf(format="A4"))) == 1
        club.page.set_viewport_size({"width": 733, "height": 1000})
        club.page.emulate_media(media="print")
        assert club.find(".scorecard").first.evaluate("x => x.scrollHeight <= x.offsetHeight")
        club.page.emulate_media(media="null")
        club.page.set_viewport_size({"width": 360, "height": 560})


@pytest.mark.parametrize(("size", "language"), [((360, 560), "zh-hans"), ((360, 560), "en")])
def test_a_role_is_changed_with_a_tap(new_phone, language):
    club = new_phone(language=language).open("/audits/")
    club.find("#text").fill("甲 乙 666 台费\n6 -3 -3 5\n-2 4 -2 5\n5 -9 4 5\n1 1 -2 5\n10 -7 -3 20")
    club.follow("#text ~ button").find(".preview").wait_for(timeout=60_000)
    assert_usable(club)

    with club.page.expect_navigation():
        club.find('[name="row:0:6"]').select_option("hand")

    expect(club.find("#assumed h2")).to_contain_text("5")
    club.follow("#check")
    club.find("#workbook").wait_for(timeout=60_000)
    expect(club.find("#players")).to_contain_text("+20")
    assert_usable(club)


@pytest.mark.parametrize("language", ["zh-hans", "en"])
@pytest.mark.parametrize("size", [(360, 560)])
def test_a_question_shows_its_row_and_is_answered_with_one_tap(new_phone, language):
    club = new_phone(language=language).open("/audits/")
    club.find("#text").fill("甲,乙,丙\n6,-3,-3\n-2,4,-2\n5,-9,4\n1,1,-2\n10,-7,-3")
    club.follow("#text ~ button").find("#question").wait_for(timeout=60_000)
    assert_usable(club)
    assert club.text(".glimpse").endswith("6 10 -7 -3")

    club.page.reload()
    club.started().follow(".answer:has-text('+20')")

    expect(club.find("#players")).to_contain_text("+20", timeout=60_000)
