"""A dispute's first screen, and its rulings. The figures are worked from the rulebooks."""

import pytest
from django.test import Client

from calculator.models import Ruling
from tests.dispute.test_pages import causes
from tests.pages import Page
from tests.table.evening import sent_by

FLUSH = "/nanxian/dispute/?v=1&w=0&by=1&h=flush&b=2"  # 南家 pays 8 × 2
SELF_DRAWN = "/nanxian/dispute/?v=1&w=0&by=self&h=flush&b=2"  # +32, −16, −8, −8
BARRED = "/nanxian/dispute/?v=1&w=0&by=1&h=plain"
KONG = "&e=2.concealed_kong"
DEALT_SET = "/penghu/dispute/?v=1&d=2&w=0&by=1&t=111456789x12345d&x=9d"


def shown(client, link):
    return Page(client.get(link))


def posted(client, link, **fields):
    """With the likely outcome, unless another is given."""
    sent = sent_by(shown(client, link))
    hand = [x for x in sent if x[0] in ("e", "h")]
    lists = {name: list(dict.fromkeys(y for x, y in hand if x == name)) for name, _ in hand}
    return client.post(link.partition("?")[0], dict(sent) | lists | fields)


def ruled(client, link, **fields):
    return shown(client, posted(client, link, **fields)["Location"])


def test_the_first_screen_has_both_sides_the_rules_and_the_other_figures_source(client):
    page = shown(client, f"{FLUSH}&asks=48&offers=16")

    assert page.text["says-asks"] == "东家说南家该给"
    assert page.text["says-offers"] == "南家说该给 ✓"
    assert page.text["by-the-rules"] == "按这桌的规矩 南家给东家 16 清一色 8，中鸟，落在南家 ×2。"
    assert (
        "48 是怎么来的 N9 按“放炮的付 3 份”算，正好是这个数。"
        "这条各地不同，这桌定的是“放炮的付 1 份”。 从下一局起改成“放炮的付 3 份”"
    ) in page.text["findings"]


@pytest.mark.parametrize(
    ("link", "said"),
    [
        (f"{FLUSH}&offers=8", "不算落在南家的鸟"),
        (f"{FLUSH}&offers=-８分", "不算落在南家的鸟"),
        (f"{FLUSH}&asks=17", "差 1 分"),
        (f"{FLUSH}&asks=十六", "十六"),
        (f"{FLUSH}&e=1.concealed_kong&asks=16", "南家给东家 13"),
        (f"{FLUSH}&e=1.concealed_kong&asks=16", "只算胡的分，正好是这个数"),
        (SELF_DRAWN, "南家给东家 16"),
        (f"{SELF_DRAWN}&between=3.0&asks=16", "北家给东家 8"),
        (f"{SELF_DRAWN}&between=3.0&asks=16", "鸟落在南家；算成落在"),
        (f"{SELF_DRAWN}&between=9", "南家给东家 16"),
        ("/nanxian/dispute/?v=1&w=0&by=1&h=flush", "还没记鸟"),
        (f"{BARRED}&asks=2", "南家不用给东家"),
        (f"{BARRED}&rob=1&asks=6", "从下一局起改成"),
        (f"{DEALT_SET}&asks=14", "南家给东家 2"),
    ],
)
def test_one_figure_or_none_is_enough(client, link, said):
    assert said in shown(client, link).text["findings"]


def test_a_hand_by_name_says_that_its_tiles_were_not_checked_and_never_that_it_wins(client):
    page = shown(client, FLUSH)

    assert page.text["the-hand"] == "东家 清一色，南家放炮 · 没有验牌 验一下 ›"
    assert "能胡" not in page.words


def test_the_other_way_becomes_this_phones_rules(client):
    page = shown(client, f"{FLUSH}&asks=48")
    client.post(next(x["action"] for x in page.find("form") if "data-label" in x))

    assert shown(client, "/nanxian/?w=0&by=1&h=flush&b=2").totals == "+48 -48 0 0"


def test_a_links_names_stay_with_its_dispute(client):
    names = "&player0=张伯&player1=李姐&player2=王叔&player3=小陈"
    entry = shown(client, FLUSH.replace("dispute/", "") + names)

    assert "李姐给张伯 16" in shown(client, entry.link("/dispute/")).text["findings"]


@pytest.mark.django_db
def test_the_likely_ruling_needs_nothing_typed(client):
    page = ruled(client, f"{FLUSH}&asks=48&offers=16")

    assert page.text["still-owed"] == "南家给东家 16"
    assert page.text["argument"] == "东家说南家该给 48，南家说该给 16"
    assert Ruling.objects.get().reason.startswith(
        "清一色 8，中鸟，落在南家 ×2。至于 48，按“放炮的付 3 份”"
    )


@pytest.mark.django_db
def test_a_ruling_against_the_rules_needs_its_own_reason(client):
    assert posted(client, FLUSH, outcome="void").status_code == 200
    assert not Ruling.objects.exists()


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fields", "sentence", "figures"),
    [
        ({}, "东家这手不算胡。桌上已有的分照算。", "−3 −3 +9 −3"),
        (
            {"offender": 0, "penalty": 8},
            "东家这手不算胡。东家赔每家 8 分。桌上已有的分照算。",
            "−27 +5 +17 +5",
        ),
    ],
)
def test_a_false_win_fails_and_what_was_laid_stands(client, fields, sentence, figures):
    page = ruled(client, f"{BARRED}{KONG}&paid0=-1&paid1=-5&paid2=9&paid3=-3", **fields)

    assert page.text["decision"] == sentence
    assert page.text["figures"].split()[1::2] == figures.split()
    assert page.text["still-owed"].startswith("东家退给南家 2 分。")
    assert "西家" not in page.text["still-owed"]


@pytest.mark.parametrize(
    ("cards", "paid", "refund"),
    [
        ("t=111456789x12345d", (18, -14, -2, -2), 12),
        ("t=456789x12345d&e=0.kan.1x", (18, -14, -2, -2), 12),
        ("t=1111456789x1234d", (42, -22, -10, -10), 12),
    ],
)
def test_a_dealt_set_is_paid_though_the_win_is_false(client, cards, paid, refund):
    claim = "&".join(f"paid{seat}={figure}" for seat, figure in enumerate(paid))
    said = causes(client, claim, "/penghu/dispute/", f"v=1&d=2&w=0&by=1&{cards}&x=9d")

    assert said.count("退给") == 1
    assert f"东家退给南家 {refund} 分" in said


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("paid", "question"),
    [("paid0=24", "南家、西家、北家各付了"), ("paid0=24&paid1=16&paid2=8&paid3=8", "对不上")],
)
def test_a_ruling_asks_before_it_guesses_who_paid(client, paid, question):
    link = f"{SELF_DRAWN}&{paid}"

    assert shown(client, link).text["likely-ruling"] == "先填上谁付了多少"
    assert question in Page(posted(client, link, outcome="void", reason="重打")).text["rule"]
    assert not Ruling.objects.exists()


@pytest.mark.django_db
def test_a_refund_names_the_only_seat_that_would_have_paid(client):
    assert ruled(client, f"{BARRED}&paid0=2").text["still-owed"].startswith("东家退给南家 2 分")


@pytest.mark.parametrize("paid", ["paid0=18", "paid1=-6", "paid0=18&paid1=-6&paid2=-6&paid3=-6"])
def test_a_win_below_the_minimum_that_was_paid_gets_its_cause(client, paid):
    """A hard 小胡 is 3 × 2 from each."""
    said = causes(
        client, paid, "/enshi/dispute/", "v=1&minimum=8&w=0&by=self&h=small&shut=0&soft=0"
    )

    assert "不够起胡" in said
    assert "东家退给南家 6 分" in said


@pytest.mark.django_db
def test_only_the_phone_that_made_a_ruling_can_delete_it(client):
    link, other = posted(client, FLUSH)["Location"], Client()

    assert "删除" not in shown(other, link).words
    assert other.post(f"{link}delete/").status_code == 403
    question = Page(client.post(shown(client, link).find("form", method="post")[0]["action"]))
    assert Ruling.objects.exists()
    assert "已经删除" in Page(client.post(f"{link}delete/", dict(sent_by(question)))).words
    assert other.get(link).status_code == 404


@pytest.mark.django_db
def test_a_ruling_that_outlasted_its_table_does_not_pass_for_current(client):
    link = posted(client, FLUSH)["Location"]
    assert "改判" not in shown(client, link).words

    Ruling.objects.update(names=["张伯", "李姐", "王叔", "小陈"], maker="")

    assert "看不出这局后来有没有改判" in shown(client, link).words
