"""The calculator page, as it is without JavaScript and as HTMX sees it."""

import json
import random
import re
from urllib.parse import parse_qsl, urlencode

import pytest

from calculator.scoring.games import FORMS
from tests.pages import EXAMPLES, Page


@pytest.fixture
def show(client):
    def show(entry, **options):
        game, _, query = entry.partition("?")
        return Page(client.get(f"/{game}/?v=1&{query}", follow=True, **options))

    return show


# These are released links: docs/links.md promises that each keeps its meaning.
@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "totals"),
    [
        ("nanxian?w=0&by=self&h=plain", "+6 -2 -2 -2"),
        (
            "nanxian?w=1&by=2&h=all_pungs&h=flush&b=2&e=0.concealed_kong&e=1.added_kong",
            "+7 +23 -25 -5",
        ),
        ("nanxian?w=0&by=self&h=seven_pairs&b=1&two=1&b2=3", "+64 -16 -32 -16"),
        ("nanxian?w=0&by=self&h=plain&kong=1&last=1&e=0.direct_kong.3", "+20 -6 -6 -8"),
        ("nanxian?w=0&by=1&rob=1&h=all_258", "+24 -24 0 0"),
        ("nanxian?w=0&by=3&h=seven_pairs&more=1&also=1&h1=all_pungs&b=2", "+16 +5 0 -21"),
        ("nanxian?w=none&e=0.concealed_kong&e=1.delayed_kong", "+7 +3 -5 -5"),
        ("nanxian?n=3&w=0&by=self&h=all_pungs&b=2", "+15 -10 -5"),
        ("nanxian?multiplier=0.5&values.flush=9&discarder_shares=2&w=0&by=1&h=flush", "+9 -9 0 0"),
        (
            "nanxian?m=tiles&w=0&by=self&t=222p888p33s99s&x=9s&b=2&e=0.pung.5m&e=1.direct_kong.2",
            "+20 -8 -7 -5",
        ),
        ("nanxian?w=0&by=1&h=plain&t=一一一三四五六六六六七八八条&x=７Ｓ", "+8 -8 0 0"),
        ("enshi?w=0&by=1&h=flush&soft=0", "+40 -20 -10 -10"),
        ("enshi?w=0&by=self&h=small&shut=0&soft=1", "+9 -3 -3 -3"),
        ("enshi?w=0&by=self&h=small&shut=1&soft=1", "+15 -5 -5 -5"),
        ("enshi?w=0&by=self&h=flush&h=all_pungs&shut=1&soft=1", "+45 -15 -15 -15"),
        ("enshi?w=0&by=self&h=seven_pairs&soft=0", "+60 -20 -20 -20"),
        ("enshi?w=0&by=self&h=small&soft=0&kong=1&e=0.added_kong", "+72 -24 -24 -24"),
        ("enshi?w=0&by=1&h=all_claimed", "+40 -20 -10 -10"),
        ("enshi?w=0&by=2&rob=1&h=plain&soft=0", "+8 0 -8 0"),
        ("enshi?cap=5&w=0&by=1&h=flush&soft=1&many=1&wilds=2", "+15 -5 -5 -5"),
        ("enshi?stake=0.1&cap=none&w=0&by=1&h=plain&soft=0", "+0.8 -0.4 -0.2 -0.2"),
        ("enshi?" + FORMS["enshi"].example, "-20 +140 -40 -80"),
        ("penghu?d=0&k=0&w=0&by=1&h=peng_win&e=0.kan&e=0.kan", "+39 -31 -4 -4"),
        ("penghu?d=0&k=3&w=0&by=stock&h=plain", "+24 -8 -8 -8"),
        ("penghu?streak_rule=add&d=0&k=2&w=0&by=stock&h=plain", "+36 -12 -12 -12"),
        ("penghu?streak_rule=none&d=0&w=0&by=stock&h=plain", "+12 -4 -4 -4"),
        ("penghu?d=0&w=1&by=0&first=1&h=plain", "-24 +24 0 0"),
        ("penghu?d=0&w=1&by=deal&t=11115577x226699d&e=0.kan", "-40 +120 -40 -40"),
        ("penghu?d=0&k=0&w=0&by=deal&t=111456789x123456d&e=0.kan", "+30 -10 -10 -10"),
        ("penghu?d=1&w=0&by=self&h=ti_win&e=0.peng&e=0.kan", "+45 -15 -15 -15"),
        ("penghu?d=1&w=0&by=stock&h=pao_win&on=1&e=2.sao&e=0.kan&e=0.peng.1", "+31 -23 0 -8"),
        ("penghu?d=1&w=0&by=stock&h=peng_win&alarm=0" + "&e=0.peng" * 4, "+156 -52 -52 -52"),
        ("penghu?w=none&e=0.peng.1-pao&e=2.sao-pao.3&e=3.chi.270d", "+13 -17 +18 -14"),
        ("penghu?" + FORMS["penghu"].example, "+23 -23 0 0"),
    ],
)
def test_an_entry_gives_its_totals_and_a_link_that_gives_them_again(show, client, entry, totals):
    page = show(entry)
    shared = page.find("input", id="share-link")[0]["value"]

    assert page.totals == totals
    assert show(entry, headers={"HX-Request": "true"}).totals == totals
    assert Page(client.get(shared)).totals == totals
    assert re.fullmatch(r"http://testserver/\w+/\?v=1[\w.&=-]+#result", shared, re.ASCII)
    assert len(shared) < 180


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "question"),
    [
        ("nanxian?", "谁胡了？"),
        ("nanxian?w=0", "怎么胡的？"),
        ("nanxian?w=0&by=self", "胡的什么牌？"),
        ("nanxian?w=0&by=1&h=flush&more=1", "还有谁胡？"),
        ("nanxian?w=0&by=1&h=flush&more=1&also=2", "西家是什么牌？"),
        ("nanxian?m=tiles&w=0&by=self&t=123m", "还差 10 张"),
        ("nanxian?m=tiles&w=0&by=self&e=0.pung", "这组碰是什么牌？"),
        ("nanxian?w=0&by=self&t=123789m456p78s99s", "胡的是哪一张？"),
        ("nanxian?w=0&by=self&t=123789m456p678s99s", "哪一张是胡的那张？"),
        ("nanxian?w=0&by=self&t=13579m2468p1357s", "没听牌"),
        ("enshi?w=0&by=1&h=flush", "软胡还是硬胡？"),
        ("enshi?w=0&by=self&h=flush&soft=0", "是门清吗？"),
        ("enshi?w=0&by=1&h=flush&soft=1&many=1", "几个癞子？"),
        ("nanxian?w=0&by=1&t=123456789m11p23s", "只能自摸"),
        ("enshi?m=tiles&w=0&by=1&p=1m&e=0.chow", "最小的那张"),
        ("enshi?m=tiles&w=0&by=1", "痞子是哪一张？"),
        ("penghu?w=0&by=stock&h=plain", "谁坐庄？"),
        ("penghu?d=0&w=0&by=stock&h=plain", "是不是中庄？"),
        ("penghu?d=1&w=0&by=stock&h=pao_win&e=0.kan&e=0.peng.1", "跑的是哪一组？"),
        ("penghu?m=tiles&d=1&w=0&by=stock&e=0.chi.12x", "这组吃是什么牌？"),
        ("penghu?m=tiles&d=1&w=1&k=0&by=deal&t=1111x", "还差 11 张"),
    ],
)
def test_an_unfinished_entry_asks_what_comes_next(show, entry, question):
    page = show(entry)

    assert question in page.text["strip"]
    assert page.find("p", **{"class": "objection"}) == []
    assert "谁付谁" not in page.text["settlement"]


def test_events_are_counted_before_anyone_has_won_and_say_so(show):
    page = show("nanxian?e=2.concealed_kong")

    assert page.totals == "-3 -3 +9 -3"
    assert "这把还没打完" in page.text["strip"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "place", "text"),
    [
        ("nanxian?w=0&by=1&h=plain", "by", "平胡只能自摸。 看规则"),
        ("nanxian?w=0&by=self&h=plain&kong=1", "by", "东家没有杠"),
        ("nanxian?w=0&by=self&h=plain&h=flush", "h", "不能叠在一起"),
        ("nanxian?w=0&by=self&h=concealed&e=0.pung", "h", "不可能是门清"),
        ("nanxian?w=0&by=1&h=flush&also=2&h2=plain", "also", "西家的平胡只能自摸"),
        ("nanxian?w=0&by=self&t=123m456z&x=1m", "t", "看不懂“z”"),
        ("nanxian?w=0&by=self&t=123789m456p78s99s&x=69s", "x", "只要一张牌"),
        ("nanxian?w=0&by=self&t=123789m456p78s9s&x=6s", "t", "少了 1 张"),
        ("nanxian?w=0&by=self&t=123789m456p78s99s&x=1s", "t", "诈胡"),
        ("nanxian?w=0&by=self&t=111123m456p789s9s&x=1m", "x", "5 张一万"),
        ("nanxian?e=0.pung.0", "e", "不能碰自己打的牌"),
        ("nanxian?n=3&w=3", "w", "请重新选"),
        ("nanxian?n=3&e=3.added_kong", "e", "和这一桌对不上"),
        ("enshi?w=0&by=1&p=东&t=1m", "p", "看不懂“东”"),
        ("enshi?w=0&by=1&h=flush&soft=1&wilds=2", "h", "2 个癞子"),
        ("penghu?d=1&w=0&by=stock&h=pao_win", "h", "先给胡家记上"),
        ("penghu?d=1&w=0&by=stock&h=plain&alarm=0", "by", "才能报警"),
        ("penghu?streak_rule=add&d=0&w=0&k=1001", "k", "1000"),
    ],
)
def test_a_refusal_is_beside_its_field_and_what_was_typed_stays(show, entry, place, text):
    page = show(entry)

    assert text in page.text[f"objections-{place}"]
    assert set(page.totals.split()) == {"–"}
    for name, typed in re.findall(r"\b([txpk])=([^&]+)", entry):
        assert page.values(name) == [typed]


def test_typed_text_stays_text(show):
    typed = '"><script>alert(1)</script>'
    page = show("nanxian?" + urlencode({"w": typed, "t": typed, "e": typed}))

    assert page.values("t") == [typed]
    assert b"<script>alert" not in page.response.content


def test_the_settlement_shows_the_split_the_payments_and_every_step(show):
    shown = show("enshi?" + FORMS["enshi"].example).text["settlement"]

    assert "南家 碰碰胡 软胡 西家放炮" in shown
    assert "七万当三条" in shown
    assert "西家 放炮 付给 南家 40 分 北家 封顶 付给 南家 80 分" in shown
    assert (
        "碰碰胡 5 南家明杠、痞子杠，2 番 ×4 20 北家暗杠、痞子杠，3 番 ×8 160 E13 封顶 80" in shown
    )
    assert "E8 碰碰胡 5 E6 南家明杠、痞子杠，2 番 ×4 20" in shown


def test_payments_between_two_seats_are_set_off(show):
    shown = show("nanxian?w=0&by=1&h=flush&e=1.concealed_kong").text["settlement"]

    assert "南家 放炮 付给 东家 5 分" in shown
    assert "东家 付给 南家" not in shown


def test_every_step_links_to_its_clause_and_the_way_back_keeps_the_hand(show, client):
    address, _, clause = show("nanxian?w=0&by=self&h=flush&b=1").link("#N10").partition("#")
    hand = "http://testserver/nanxian/?v=1&w=0&by=self&h=flush&b=1"
    rulebook = Page(client.get(address, headers={"Referer": hand}))

    assert "中鸟" in rulebook.text[clause]
    assert rulebook.link("#result") == f"{hand}#result"


def test_the_waits_show_what_each_would_pay(show):
    waits = show("nanxian?w=0&by=1&t=111m333p777p4555s").text["waits"]

    assert (
        waits
        == "听 1 张 点胡的那张 碰碰胡 +5 不能胡 不能胡 三条、六条 不能胡：东家的门清只能自摸。"
    )


def test_after_the_last_tile_its_rank_is_offered_as_the_bird_and_not_assumed(show):
    page = show("nanxian?w=0&by=self&last=1&t=123789m456p78s99s&x=6s")

    assert page.totals == "+12 -4 -4 -4"
    assert "六条" in page.text["offered-bird"]
    assert page.find("label", **{"for": "b-2"})


def test_the_next_hand_keeps_the_rules_and_carries_the_dealer_and_streak(client, show):
    client.post("/penghu/house/", {"v": 1, "n": 3, "flat_set_wins": 1})
    page = show("penghu?n=3&flat_set_wins=1&d=1&k=2&w=1&by=stock&h=plain&mine=1")

    assert page.link("k=3") == "/penghu/?v=1&n=3&flat_set_wins=1&d=1&k=3"


@pytest.mark.parametrize(
    ("entry", "events"),
    [
        (
            "nanxian?add-seat=1&add-type=direct_kong&add-feeder=2&add-tiles=伍万",
            ["1.direct_kong.2.5m"],
        ),
        (
            "enshi?e=0.pizi_kong&add-seat=0&add-type=chow&add-tiles=345筒",
            ["0.pizi_kong", "0.chow.345p"],
        ),
        ("penghu?e=0.kan&e=1.sao&add-type=pao&add-on=1&add-feeder=2", ["0.kan", "1.sao-pao.2"]),
    ],
)
def test_an_event_is_added_without_javascript(show, entry, events):
    page = show(entry)

    assert page.values("e") == events
    assert page.values("add-tiles") == [""]


@pytest.mark.parametrize(
    ("entry", "text"),
    [
        ("nanxian?add-tiles=5m", "要选是谁的"),
        ("enshi?add-seat=0&add-type=chow&add-tiles=5m", "三张牌都写出来"),
        ("penghu?e=0.kan&add-seat=1&add-type=ti&add-on=0&add-tiles=5m", "这种玩法没有这张牌"),
    ],
)
def test_an_event_that_cannot_be_added_stays_in_its_row(show, entry, text):
    page = show(entry)

    assert text in page.words
    assert page.values("add-tiles") == ["5m"]


@pytest.mark.parametrize("game", FORMS)
def test_a_tap_is_answered_with_outputs_alone_each_of_which_is_on_the_page(show, game):
    entry = f"{game}?{EXAMPLES[game]}"
    page, partial = show(entry), show(entry, headers={"HX-Request": "true"})

    def outputs(page):
        return sorted(attrs["id"] for _, attrs in page.tags if "hx-swap-oob" in attrs)

    # The page empties its places for objections itself, and an answer fills those that it needs.
    assert outputs(partial) == [id for id in outputs(page) if not id.startswith("objections-")]
    refused = show(f"{entry}&e=nonsense", headers={"HX-Request": "true"})
    assert set(outputs(partial)) | {"objections-e"} == set(outputs(refused)) <= set(outputs(page))
    assert partial.find("input", name="w") == []
    assert "won" in json.loads(partial.response["HX-Trigger-After-Swap"])["answered"]["facts"]
    assert "no-store" in partial.response["Cache-Control"]


def test_the_first_page_is_the_game_last_used(client, db):
    assert "只算一局" in Page(client.get("/?from=groupmessage")).words
    client.get("/penghu/")

    assert client.get("/")["Location"] == "/penghu/"


def test_a_link_of_an_unknown_version_is_not_guessed_at(client):
    response = client.get("/nanxian/?v=2&w=0&by=self&h=plain")

    assert response.status_code == 400
    assert "链接读不懂" in Page(response).words


@pytest.mark.slow
@pytest.mark.parametrize("game", FORMS)
def test_any_mix_of_answers_gives_a_page(show, game):
    rng, blank = random.Random(game), show(f"{game}?{EXAMPLES[game]}")
    answers = [
        (x["name"], x["value"])
        for x in blank.find("input")
        if x.get("type") in ("radio", "checkbox") and "name" in x
    ]
    answers += [("e", x["data-add"].replace("w.", "0.")) for _, x in blank.tags if "data-add" in x]
    example = parse_qsl(EXAMPLES[game])
    junk = ["", "9", "-1", "\0", "0.kan-ti.9", "0.pao", "0.pung.55m", "1m", "１", "1x" * 200]
    names = [name for name, _ in answers + example if "." not in name] + [
        "add-type",
        "add-seat",
        "add-on",
    ]
    for _ in range(120):
        fields = rng.sample(example, rng.randint(len(example) - 3, len(example))) + rng.sample(
            answers, 3
        )
        fields += [(rng.choice(names), rng.choice(junk))] * (rng.random() < 0.3)
        page = show(f"{game}?{urlencode(fields)}", headers={"HX-Request": "true"})
        assert page.response.status_code == 200
        assert len(page.totals.split()) == 4


def test_a_kept_piece_of_a_page_is_never_another_requests(client):
    client.get("/nanxian/?v=1&w=0&by=self&h=all_claimed+all_258")
    page = Page(client.get("/nanxian/?v=1&w=0&by=self&h=all_claimed&h=all_258"))

    assert set(page.values("h")) == {"all_claimed", "all_258"}


@pytest.mark.parametrize("language", ["en", "zh-hans"])
@pytest.mark.parametrize("cap", ["不封顶", "No cap"])
def test_no_cap_is_read_in_either_language(client, language, cap):
    client.cookies["django_language"] = language

    assert Page(client.get("/enshi/", {"v": 1, "cap": cap})).values("cap") == ["none"]


@pytest.mark.parametrize(
    ("events", "due"),
    [
        ("e=0.kan", "每家付给东家 2"),
        ("e=0.kan&e=2.peng.1", "南家付给西家 3"),
        ("e=0.kan-ti&e=2.chi", "每家付给东家 8"),
    ],
)
def test_each_penghu_event_says_who_pays_whom_now(client, events, due):
    assert Page(client.get(f"/penghu/?v=1&{events}")).text["dues"] == due


def test_waits_of_which_none_may_win_are_not_counted(client):
    page = Page(client.get("/nanxian/?v=1&m=tiles&w=0&by=1&e=0.pung.1m&t=234m456p78s55s"))

    assert page.text["waits"].startswith("这些牌能凑成，但这样都不能胡")


def test_each_of_several_winners_can_be_entered_by_tiles(client):
    hand = "m=tiles&w=0&by=1&t=222m333p444p6669s&x=9s&more=1&also=2&t2=1122334455779s"

    # 碰碰胡 is 5, and 清一色 with 七小对 is 16.
    assert Page(client.get(f"/nanxian/?v=1&{hand}")).totals == "+5 -21 +16 0"
