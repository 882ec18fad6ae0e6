"""A night at a club, on the owner's, the referee's and the players' phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import MAIN, NAMES, SAVE, all_sent
from tests.browser.phone import answer
from tests.browser.test_audit import assert_usable
from tests.serving import call

OTHERS = ["阿五", "大勇", "秀英", "老周"]
THIRD = ["阿明", "老陈", "胖哥", "梅姐"]
SOON = {"timeout": 15_000}


def found_a_club(owner):
    """From the first page. Gives each table's wall code."""
    owner.open("/start/").follow("text=建个牌友圈")
    owner.find("[name=name]").fill("沿河棋牌室")
    owner.find("[name=tables]").fill("3")
    owner.tap("text=牌友名单", wait=False).find("[name=members]").fill(
        "\n".join([*NAMES, *OTHERS, *THIRD])
    )
    owner.follow(MAIN)
    return [link.get_attribute("href") for link in owner.page.locator(".wall-code a").all()]


def sit_down(phone, code, names):
    phone.open(code).tap(*(answer("player", name) for name in names)).follow("#start").wait()
    assert phone.taps == 5
    return phone


def self_draw(phone, seat, hand):
    phone.tap(answer("w", seat), answer("by", "self"), answer("h", hand)).tap(SAVE, wait=False)
    expect(phone.find("#receipt")).to_contain_text("自摸", **SOON)
    all_sent(phone)


def link_in_settings(owner, field):
    return owner.page.locator(f"#link-{field}").input_value()


@pytest.mark.parametrize("size", [(360, 560)])
def test_a_night_at_three_tables(new_phone):
    owner, referee, member = new_phone(), new_phone(), new_phone()
    codes = found_a_club(owner)
    assert len(re.findall(rb"/Type\s*/Page\b", owner.page.pdf(format="A4"))) == 1
    owner.follow("text=去牌友圈").follow("text=设置")
    referee.open(link_in_settings(owner, "referee_key"))
    member.open(link_in_settings(owner, "watch_key")).follow("text=排行")

    groups = (NAMES[::-1], OTHERS, THIRD)
    one, two, three = (sit_down(new_phone(), *table) for table in zip(codes, groups, strict=True))
    self_draw(one, 0, "plain")
    self_draw(two, 1, "plain")
    self_draw(three, 2, "plain")
    expect(referee.find("#tables dd").first).to_have_text("+6", **SOON)
    expect(referee.find("#tables dt").first).to_have_text("小陈")

    two.tap("summary.icon-button", wait=False).follow("text=叫裁判")
    expect(referee.find("#queue")).to_contain_text("2 号桌", **SOON)
    two.follow("a.hand").follow("a[href$='/dispute/']").find("[name=dispute]").fill("没听牌")
    two.follow("[form=mark]")
    expect(referee.find("#queue")).to_contain_text("没听牌", **SOON)
    assert referee.page.title().startswith("(1)")  # its hand has taken the table's place
    assert_usable(referee)

    referee.follow("#queue a[href$='/dispute/']").tap(answer("outcome", "void"), wait=False)
    referee.find("[name=referee]").fill("刘师傅")
    referee.find("[name=reason]").fill("诈胡")
    referee.tap("#rule button.main", wait=False).confirm()
    expect(member.find(".standings .total")).to_have_text(["+6"] * 2 + ["−2"] * 6, **SOON)

    owner.follow("#sheets").follow("text=核对一张记分表").find("#text").fill(
        "日期 大勇 老张\n2026-01-02 30 -30\n2026-01-02 -5 5"
    )
    owner.follow("#paste button").find("#check").click(timeout=60_000)
    owner.find(".add-to-club").click(timeout=60_000)
    owner.find("#add").wait_for()
    assert_usable(owner)
    owner.follow(MAIN).follow("#accept")
    member.follow("text=全部")
    assert member.text(".standings tr:nth-child(2)") == "1 大勇 1 2 – +25"
    assert member.text(".standings tr:last-child") == "9 老张 2 3 0% −27"


@pytest.fixture
def club(server):
    founding = {
        "name": "沿河棋牌室",
        "variant": "nanxian",
        "tables": 2,
        "members": [f"牌友{n}" for n in range(40)],
    }
    key = call(server, "POST", "/api/clubs", founding)[1]["key"]
    table = call(server, "POST", f"/api/clubs/{key}/tables", {"number": 1, "players": NAMES})[1]
    call(
        server,
        "PUT",
        f"/api/tables/{table['key']}/hands/a",
        {"points": [3000, -1000, -1000, -1000]},
    )
    return f"/c/{key}/"


@pytest.mark.parametrize(("size", "language"), [((360, 560), "zh-hans"), ((1280, 800), "en")])
def test_each_page_is_usable(new_phone, club, language):
    owner = new_phone(language=language)
    for path in ("settings/", "codes/", "members/", "rules/", "standings/picture/", "standings/"):
        assert_usable(owner.open(club + path))
    assert_usable(owner.follow(".standings a"))
    assert_usable(owner.open(club).follow("#free a"))
    assert_usable(owner.open("/clubs/new/"))


@pytest.mark.parametrize("size", [(360, 560)])
def test_a_name_is_searched_for_and_a_guest_typed(phone, club):
    phone.open(club).follow("#free a").find("[name=guests]").fill("39")
    assert "要点一下" in phone.tap("#start").text("#unpicked")
    phone.tap(answer("player", "牌友39")).find("[name=guests]").fill("表哥")
    phone.tap(
        "#add-guest",
        answer("player", "牌友0"),
        answer("player", "牌友1"),
        answer("player", "牌友0"),
    )

    assert phone.text("#order") == "牌友39 → 表哥 → 牌友1"
    assert phone.follow("#start").follow("#to-ledger").text("#players .who") == "牌友39 表哥 牌友1"


@pytest.mark.parametrize("size", [(360, 560)])
def test_tonight_says_when_its_figures_are_old(phone, club):
    phone.open(club).expects_errors = True
    phone.page.context.set_offline(True)
    expect(phone.find("#stale")).to_contain_text("没信号", **SOON)
    phone.page.context.set_offline(False)
    expect(phone.page.locator("#stale")).to_be_hidden(**SOON)


@pytest.mark.parametrize("size", [(360, 560)])
def test_an_owners_month(new_phone):
    owner, player = new_phone(), new_phone()
    codes = found_a_club(owner)
    owner.follow("text=打印成卡片")
    assert len(re.findall(rb"/Type\s*/Page\b", owner.page.pdf(format="A4"))) == 1
    assert_usable(owner)
    owner.follow("text=去牌友圈").follow("text=设置")
    owner.find("[name=usual_fee]").fill("40")
    owner.follow("#club .main").follow("text=牌友 12 人").follow("text=老张")
    owner.find("#rename input").fill("张哥")
    owner.follow("#rename button")
    assert_usable(owner)

    player.open(codes[0]).find("[name=guests]").fill("老张")
    expect(player.page.locator("#names .choice:visible")).to_have_text(["张哥"])
    player.tap(*(answer("player", name) for name in ["张哥", *NAMES[1:]])).follow("#start").wait()
    self_draw(player, 0, "plain")

    owner.open("/tables/").follow("text=沿河棋牌室")
    assert_usable(owner)
    owner.follow("text=补记一场")
    day = owner.find("[name=day]").get_attribute("max")
    owner.find("[name=day]").fill(day)
    for place, name in enumerate(["老张", "阿五"]):
        owner.find(f"[name=name{place}]").fill(name)
        owner.find(f"[name=points{place}]").fill("12.5")
    owner.tap(answer("sign0", "gets"), wait=False)
    assert_usable(owner)
    owner.follow(MAIN).follow("text=去改")
    expect(owner.find("[name=points1]")).to_have_value("12.5")
    owner.follow(MAIN).follow("#accept").follow("#added")
    expect(owner.find("#standings .total").first).to_have_text("+18.5")
    assert_usable(owner)
    owner.follow("[rel=prev]")
    expect(owner.find("#standings")).to_contain_text("还没人打")

    owner.follow("text=今天").follow("text=台费和流水账").follow("text=收到了")
    expect(owner.find("#fees")).to_have_text("台费 80，还有 40 没收")
    assert_usable(owner)
    owner.follow(MAIN)
    expect(owner.find("#picture")).to_have_js_property("naturalWidth", 1080)
    assert_usable(owner)
