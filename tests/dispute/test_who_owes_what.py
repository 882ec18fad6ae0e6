"""A claim's remedy, in the box and in a ruling. The figures are worked from the rulebooks."""

import re

import pytest

from calculator.models import Ruling
from rules.games import GAMES
from tests.dispute.test_pages import BIRD, FALSE_WIN, TWO_WILDS, causes, rule
from tests.pages import Page

PAID_FIVE = {"paid0": 15, "sign0": "gets", "paid1": 5, "paid2": 5, "paid3": 5}
BARRED = "v=1&w=0&by=1&m=tiles&t=123456p7899s&x=6s&e=0.pung.5m"  # 平胡 on a discard


def told(client, claim, hand=BIRD, path="/nanxian/dispute/"):
    return " ".join(causes(client, claim, path, hand).split())


def ruled(client, hand=BIRD, **fields):
    return Page(client.get(rule(client, hand, **fields)["Location"]))


def picture_of(page):
    return re.search(r'id="ruling-picture"[^>]*>(.*?)</script>', page.response.text)[1]


def escaped(text):
    return text.encode("unicode_escape").decode()


@pytest.mark.parametrize("game", GAMES)
def test_a_dispute_starts_by_asking_what_it_is_about(client, game):
    page = Page(client.get(f"/{game}/dispute/"))
    paid, foul = (page.find("a", id=f"about-{x}")[0]["href"] for x in ("paid", "foul"))
    keypads = [link["href"] for link in page.find("a", id="about-win")]

    assert keypads == [f"/{game}/?m=tiles&about=win&w=0"] * GAMES[game].takes_tiles
    assert paid == f"/{game}/?about=paid"
    asked = Page(client.get(foul))
    assert asked.text["questions"].count("如果是") == len(GAMES[game].referee.fouls) > 2
    assert Page(client.get(asked.link("w=none"))).text["rule"].startswith("判 ")


def test_a_hand_entered_for_its_points_leads_to_its_dispute(client):
    page = Page(client.get(f"/nanxian/?{BIRD}&about=paid"))

    assert page.find("a", href=f"/nanxian/dispute/?{BIRD}&visit=1", **{"class": "button main"})


def test_penghu_asks_who_fed_a_card(client):
    page = Page(client.get("/penghu/dispute/?v=1&d=1&w=0&by=self&h=plain&e=2.peng"))

    assert "第三张还留在别人那边" in page.text["questions"]


def test_a_group_of_steps_names_its_clause_once(client):
    sets = "".join(f"&e={seat}.kan&e={seat}.peng.{(seat + 1) % 4}" for seat in range(4))
    page = Page(client.get(f"/penghu/dispute/?v=1&d=1&w=0&by=self&h=plain{sets}"))

    assert page.text["steps"].count("P6") == 1
    assert len([x for x in page.find("a") if x["href"].endswith("result#P6")]) == 12


def test_one_seats_claim_gets_one_card_about_birds(client):
    assert told(client, "paid1=5").count("N10") == 1


def test_the_other_side_is_not_guessed_where_several_seats_were_paid(client):
    said = told(client, "paid3=1", f"{BIRD}&e=2.concealed_kong")

    assert "北家少付了 7 分" in said
    assert "还要给" not in said


@pytest.mark.parametrize(
    ("hand", "claim", "payments"),
    [
        (BARRED, "paid1=2", ["东家退给南家 2 分"]),
        (BARRED, "paid0=%2B2&paid1=2&paid2=0&paid3=0", ["东家退给南家 2 分"]),
        # 西家's 暗杠 is due all the same: 9, and 3 from each.
        (
            FALSE_WIN,
            "paid0=%2B3&paid1=5&paid2=%2B7&paid3=5",
            [f"东家退给{seat} 2 分" for seat in ("南家", "西家", "北家")],
        ),
    ],
)
def test_a_false_win_that_was_paid_is_handed_back(client, hand, claim, payments):
    said = told(client, claim, hand)

    assert re.findall(r"\w家(?:退给|还要给)\w家 \d+ 分", said) == payments
    assert "不能胡的牌也付了分" in said
    assert "像是" not in said


def test_a_false_win_for_which_only_the_kong_was_paid_is_right(client):
    assert "没错" in told(client, "paid1=3", FALSE_WIN)


def test_each_barred_wait_says_why_and_how_it_could_win(client):
    nanxian = Page(client.get(f"/nanxian/dispute/?{BARRED}")).text["hand"]
    enshi = Page(client.get(f"/enshi/dispute/?{TWO_WILDS}")).text["hand"]

    assert re.search("来六条、九条，.*平胡只能自摸。 要能胡，得这样：自摸。", nanxian)
    assert re.search("两个癞子没到金顶。.*还差 77", enshi)


@pytest.mark.django_db
def test_a_ruling_keeps_what_was_paid_the_slip_and_what_is_still_owed(client):
    page = ruled(client, outcome="stands", **PAID_FIVE, sign1="pays")

    for text in ("南家还要给东家 5 分", "南家已付 5，该付 10", "像是漏算了鸟"):
        assert text in page.text["still-owed"]
        assert escaped(text) in picture_of(page)
    assert page.text["who-pays-whom"].startswith("这一局的全数（含已经付的）")


@pytest.mark.django_db
def test_a_ruling_with_no_claim_says_nothing_of_one(client):
    page = ruled(client, outcome="stands", paid0="", sign0="")

    assert page.text["still-owed"] == ""
    assert page.text["who-pays-whom"].startswith("谁付谁")


@pytest.mark.django_db
def test_a_ruling_from_before_claims_were_kept_says_no_more_than_it_did(client):
    address = rule(client, BIRD, outcome="void")["Location"]
    Ruling.objects.update(claim=None)

    assert Page(client.get(address)).text["still-owed"] == ""


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"outcome": "stands", **PAID_FIVE, "paid0": 20, "paid1": 10}, "付的分没错"),
        ({"outcome": "stands", "paid1": 10}, "南家的分没错，别家的没有报"),
        (
            {"outcome": "void", **PAID_FIVE},
            "东家退给南家 5 分。 东家退给西家 5 分。 东家退给北家 5",
        ),
        ({"outcome": "void", "paid1": 5}, "东家退给南家 5 分"),
        ({"outcome": "void"}, "付过的分，各自退回"),
        ({"outcome": "penalty", "offender": 0, "penalty": 8, "paid1": 5}, "东家退给南家 5 分"),
        ({"outcome": "penalty", "offender": 0, "penalty": 8, "paid1": 5}, "赔的分另外付"),
    ],
)
def test_each_outcome_says_what_becomes_of_points_already_paid(client, fields, said):
    page, overrules = ruled(client, **fields), fields["outcome"] != "stands"

    assert said in page.text["still-owed"]
    assert ("已被推翻 南家 付给 东家 10" in page.text["who-pays-whom"]) == overrules
    assert ("struck" in picture_of(page)) == overrules


@pytest.mark.django_db
@pytest.mark.parametrize("typed", ["5", "五块"])
def test_a_form_that_comes_back_keeps_the_claim(client, typed):
    page = Page(rule(client, BIRD, outcome="", paid1=typed, sign1="pays"))

    assert page.values("paid1")[-3:] == [typed] * 3  # in the box, and in both rulings' forms
    assert ("漏算了鸟" in page.text["causes"]) == (typed == "5")


@pytest.mark.django_db
def test_a_claim_that_cannot_be_read_stops_a_ruling(client):
    assert "看不懂" in Page(rule(client, BIRD, outcome="stands", paid1="五块")).text["rule"]
    assert not Ruling.objects.exists()


def payments_in(said):
    return re.findall(r"\w家(?:退给|还要给)\w家 \d+ 分", said.partition("像是")[0])


def typed(*figures):
    """As the box sends them."""
    signs = ("gets" if figure > 0 else "pays" for figure in figures)
    boxes = enumerate(zip(figures, signs, strict=True))
    return "&".join(f"paid{seat}={abs(x)}&sign{seat}={sign}" for seat, (x, sign) in boxes)


def test_no_payee_is_named_where_the_likely_slip_is_that_another_seat_paid(client):
    said = told(client, "paid1=0", "v=1&w=0&by=1&h=all_pungs")

    assert payments_in(said) == []
    assert "南家少付了 5 分" in said


def test_a_figure_that_was_left_alone_never_makes_up_a_sum(client):
    assert "北家" not in told(client, typed(15, -4, -4, -5))


@pytest.mark.parametrize(
    ("game", "hand", "paid", "payments"),
    [
        # 南家's 暗杠 leaves them ahead, though it is they who paid too little.
        ("nanxian", f"{BIRD}&e=1.concealed_kong", (12, 4, -8, -8), ["南家还要给东家 5 分"]),
        # 东家 is behind for 西家's 暗杠, and still has a false win's points to hand back.
        (
            "nanxian",
            "v=1&w=0&by=1&h=plain&e=2.concealed_kong",
            (-1, -5, 9, -3),
            ["东家退给南家 2 分"],
        ),
    ],
)
def test_a_kong_does_not_turn_owing_into_handing_back(client, game, hand, paid, payments):
    assert payments_in(told(client, typed(*paid), hand, f"/{game}/dispute/")) == payments


@pytest.mark.parametrize(("paid", "seat"), [((12, -4, -4, -4), "东家"), ((8, -4, -2, -2), "南家")])
def test_a_bird_on_a_plain_hand_is_named_though_none_was_asked_for(client, paid, seat):
    said = told(client, typed(*paid), "v=1&w=0&by=self&h=plain")

    assert f"平胡不中鸟；要是算上一只落在{seat}的鸟" in said


def test_a_false_win_for_which_nothing_changed_hands_was_not_paid(client):
    assert "不能胡的牌也付了分" not in told(client, typed(0, 0, 0, 0), FALSE_WIN)


@pytest.mark.parametrize("claim", ["paid9=1", "paid1=+"])
def test_no_figure_is_no_claim(client, claim):
    assert told(client, claim) == ""


@pytest.mark.django_db
def test_a_ruling_on_one_seats_claim_says_nothing_of_the_others(client):
    said = ruled(client, "v=1&w=0&by=self&h=all_pungs&b=1", outcome="stands", paid1=5)

    assert "南家还要给东家 5 分" in said.text["still-owed"]
    assert "西家" not in said.text["still-owed"]
