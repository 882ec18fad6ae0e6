import re
from urllib.parse import parse_qsl

import pytest

from calculator.models import Ruling
from tests.pages import Page

BIRD = "v=1&w=0&by=self&h=all_pungs&b=2"  # 20, -10, -5, -5
FALSE_WIN = "v=1&m=tiles&w=0&by=self&t=123m456789p1399s&x=5s&e=2.concealed_kong"
TWO_WILDS = "v=1&m=tiles&w=0&by=self&p=3s&t=123456p4499s&x=8s&e=0.pung.5m"
SIGNED = {"referee": "刘老板", "reason": "店里的规矩"}


def causes(client, claim, path="/nanxian/", hand=BIRD):
    headers = {"HX-Request": "true", "HX-Target": "causes"}
    page = Page(client.get(f"{path}?{hand}&{claim}", headers=headers))
    return page.words.replace(page.text["likely-ruling"], "")


def rule(client, hand=FALSE_WIN, **fields):
    return client.post("/nanxian/dispute/", dict(parse_qsl(hand)) | SIGNED | fields)


def test_the_claim_box_starts_empty(client):
    page = Page(client.get(f"/nanxian/?{BIRD}"))

    assert [page.values(f"paid{seat}") for seat in range(4)] == [[""]] * 4
    assert page.text["causes"] == ""


@pytest.mark.parametrize("path", ["/nanxian/", "/nanxian/dispute/"])
@pytest.mark.parametrize(
    "claim",
    [
        "paid0=15&sign0=gets&paid1=5&paid2=5&paid3=5",
        "paid0=%2B15&paid1=-5&sign1=gets&paid2=−5&paid3=５分",
        "paid0=15&sign0=gets",
        "paid0=15&paid1=-5&paid2=-5&paid3=-5",
        "paid0=15",
        "paid0=+15",
        "paid1=5",
    ],
)
def test_a_claim_gets_its_cause_and_the_transfer_that_puts_it_right(client, path, claim):
    said = " ".join(causes(client, claim, path).split())

    assert "像是漏算了鸟 N10" in said
    assert "南家还要给东家 5 分" in said


def test_a_claim_that_nothing_explains_gets_the_difference_alone(client):
    said = " ".join(causes(client, "paid0=%2B21&paid1=-11&paid2=-5&paid3=-5").split())

    assert "像是" not in said
    assert "东家退给南家 1 分" in said


@pytest.mark.parametrize(
    ("claim", "text"), [("paid1=10", "没错"), ("paid1=十", "十"), ("paid1=1e99", "1e99")]
)
def test_a_right_or_unreadable_claim(client, claim, text):
    assert text in causes(client, claim)


def test_a_link_can_carry_a_claim(client):
    page = Page(client.get(f"/nanxian/?{BIRD}&paid0=%2B15&paid1=-5&paid2=-5&paid3=-5"))

    assert "漏算了鸟" in page.text["causes"]
    assert page.values("paid0") == ["15"]


def test_a_sheets_figures_that_do_not_add_up_get_no_guess(client):
    said = causes(client, "paid0=%2B20&paid1=-5&paid2=-5&paid3=-5")

    assert "加起来不是 0" in said
    assert "像是" not in said


def test_a_false_win_is_explained(client):
    entry = Page(client.get(f"/nanxian/?{FALSE_WIN}"))
    page = Page(client.get(entry.link("/dispute/")))

    assert page.text["verdict"].startswith("诈胡")
    assert "凑不成组" in page.words
    assert re.search(r"其实听的是\s+二条", page.words)


def test_a_barred_win_is_read_aloud_with_what_it_needed(client):
    page = Page(client.get(f"/enshi/dispute/?{TWO_WILDS}"))

    assert page.text["verdict"] == "不能胡：两个癞子没到金顶。"
    assert "现在是 3，还差 77，也就是 5 番" in page.words
    assert "◇" in page.words


def test_an_unfinished_hand_is_sent_back_with_nothing_lost(client):
    page = Page(client.get("/nanxian/dispute/?v=1&w=2&by=self"))

    assert page.link("w=2") == "/nanxian/?v=1&w=2&by=self"
    assert page.find("a", id="about-win")[0]["href"].endswith("w=2&by=self&m=tiles&about=win")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("hand", "fields", "figures"),
    [
        (BIRD, {"outcome": "stands"}, "+20 −10 −5 −5"),
        (BIRD, {"outcome": "void", "penalty": "junk"}, "0 0 0 0"),
        (FALSE_WIN, {"outcome": "penalty", "offender": 0, "penalty": "８分"}, "−24 +8 +8 +8"),
        (
            FALSE_WIN,
            {"outcome": "no_win", "offender": 0, "penalty": 8},
            "−27 +5 +17 +5",
        ),
        (
            f"{BIRD}&payment1=喜钱&payment1.kind=collects&payment1.figure=2&pay=喜钱:2.house",
            {"outcome": "no_win", "offender": 0, "penalty": 1},
            "−5 −1 +7 −1",
        ),
        (f"{BIRD}&n=3", {"outcome": "penalty", "offender": 2, "penalty": "0.5"}, "+0.5 +0.5 −1"),
    ],
)
def test_a_ruling_has_a_link_of_its_own(client, hand, fields, figures):
    response = client.get(rule(client, hand, **fields)["Location"])
    page = Page(response)

    assert page.text["figures"].split()[1::2] == figures.split()
    assert "刘老板" in page.words
    assert "店里的规矩" in page.words
    assert ("其实听的是" in page.words) == (hand == FALSE_WIN)
    assert response["X-Robots-Tag"].startswith("noindex")


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fields", "text"),
    [
        ({}, "选一下这局怎么判"),
        ({"outcome": "stands"}, "照规则这手不能胡"),
        ({"outcome": "penalty", "penalty": "8"}, "选一下罚谁"),
        ({"outcome": "penalty", "offender": 0, "penalty": "-8"}, "-8"),
        ({"outcome": "no_win", "penalty": "8"}, "选一下罚谁"),
        ({"outcome": "void", "referee": "名" * 41}, "40"),
    ],
)
def test_an_unfinished_ruling_keeps_what_was_typed(client, fields, text):
    page = Page(rule(client, **fields))

    assert text in page.text["rule"]
    assert "店里的规矩" in page.text["rule"]
    assert not Ruling.objects.exists()


@pytest.mark.django_db
def test_a_double_tap_rules_once_and_names_stay_text(client):
    fields = {"outcome": "void", "attempt": "a", "referee": "<b>=1+1</script>"}
    first, second = (rule(client, **fields)["Location"] for _ in range(2))

    assert first == second != rule(client, **fields, reason="别的理由")["Location"]
    assert b"<b>=1+1" not in client.get(first).content
    assert client.get("/r/0123/").status_code == 404


@pytest.mark.parametrize(
    ("query", "text"),
    [
        ("x=五&t=三四五六七", "能吃，手里的 1 张小五也要一起摆下来"),
        ("x=4x&t=34567x", "不能吃"),
        ("x=五五&t=三四", "2"),
        ("x=五&t=五五五五", "5 张"),
    ],
)
def test_the_chi_check(client, query, text):
    assert text in Page(client.get(f"/penghu/check/?{query}")).text["answer"]
    assert client.get("/nanxian/check/").status_code == 404
