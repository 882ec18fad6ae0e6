"""A tournament, on the owner's phone, a player's and a wall screen."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.at_a_table import MAIN, SAVE, SAVE_UNPRICED, all_sent
from tests.browser.phone import NO_BIRD, answer
from tests.browser.test_audit import assert_usable
from tests.browser.test_club import SOON
from tests.serving import call

SELF_DRAW = {"record": {"wins": [{"seat": 0, "by": "self_draw", "declared": ["plain"]}]}}
PLAIN = (answer("w", 0), answer("by", "self"), answer("h", "plain"))


def new_club(server, tables):
    return call(
        server, "POST", "/api/clubs", {"name": "沿河", "variant": "nanxian", "tables": tables}
    )[1]["key"]


@pytest.mark.parametrize("size", [(360, 560)])
def test_from_a_pasted_list_to_the_second_round(new_phone, server):
    key, owner, player, out_of_signal = new_club(server, 2), new_phone(), new_phone(), new_phone()
    code = owner.open(f"/c/{key}/codes/").find(".wall-code a").first.get_attribute("href")
    owner.open(f"/c/{key}/").follow("text=比赛").follow(MAIN)
    owner.find("[name=players]").fill(
        "周六比赛\n" + "\n".join(f"{n}. 选手{n}" for n in range(1, 8))
    )
    owner.find("[name=hands]").fill("1")
    assert "读出 7 个名字" in owner.follow(MAIN).text("#as-read")
    assert_usable(owner)
    owner.follow(MAIN).follow("#seat").find("#find").fill("选手3")
    assert owner.find("#tables > .card").count() == 1
    owner.find("#find").fill("")
    assert_usable(owner)

    for phone in (player, out_of_signal):
        phone.open(code).follow("[name=join]").wait()
    out_of_signal.expects_errors = True
    out_of_signal.page.context.set_offline(True)
    out_of_signal.tap(answer("w", 1), answer("by", "self"), answer("h", "flush"), wait=False)
    out_of_signal.tap(NO_BIRD, SAVE_UNPRICED, wait=False)
    player.tap(*PLAIN).tap(SAVE, wait=False)
    expect(player.find("#round")).to_contain_text("这桌打完了", **SOON)
    expect(owner.find("#round")).to_contain_text("还有 1 桌在打", **SOON)
    player.follow("text=撤销末局").wait()
    player.tap(*PLAIN).tap(SAVE, wait=False)
    expect(player.find("#round")).to_contain_text("这桌打完了", **SOON)

    out_of_signal.page.context.set_offline(False)
    expect(player.find("#book")).to_contain_text("散场以后才送到", **SOON)
    all_sent(out_of_signal)

    owner.page.reload()
    owner.follow("#tables button").follow("#accept").follow("#seat")
    assert "第 2 轮，共 4 轮" in owner.text("#round h2")
    assert_usable(owner.follow(".standings a"))
    assert "+6" in owner.text("#rounds")


@pytest.mark.parametrize(("size", "players"), [((1280, 720), 32), ((1920, 1080), 100)])
def test_the_wall_screen_needs_no_scrolling_and_the_seating_prints(new_phone, server, players):
    key, screen = new_club(server, 25), new_phone()
    plan = {
        "players": [f"选手{n}" for n in range(players)],
        "rounds": 2,
        "hands": 2,
        "seating": "mixed",
    }
    call(server, "PUT", f"/api/clubs/{key}/tournaments/cup", plan)
    table = call(server, "PUT", f"/api/clubs/{key}/tournaments/cup/rounds/1")[1]["tables"][0]
    screen.open(f"/c/{key}/tournaments/cup/").follow("text=大屏")

    call(server, "PUT", f"/api/tables/{table['key']}/hands/a", SELF_DRAW)

    expect(screen.find("#standings li").first).to_contain_text("+6", **SOON)
    assert key not in screen.page.url
    assert screen.find("#standings li").count() == min(players, 48)
    assert screen.page.evaluate("document.documentElement.scrollHeight <= innerHeight")
    printed = screen.open(f"/c/{key}/tournaments/cup/seating/").page.pdf(format="A4")
    assert len(re.findall(rb"/Type\s*/Page\b", printed)) == 1 + players // 100
