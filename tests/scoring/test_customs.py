"""A house's side stakes, extras and payments on its pages and in its links."""

from urllib.parse import urlencode

import pytest
from django.http import QueryDict

from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import House
from calculator.scoring.house.worked import WorkedHands
from calculator.scoring.links import link
from rules.core.options import Choice
from rules.games import GAMES
from tests.customs import ODD_NAMES, USUAL_LINK, hand_link, largest, using_all, with_names
from tests.games import BY_TILES
from tests.pages import Page

CALLED = "w=0&by=self&h=plain&earned=报听"


@pytest.mark.parametrize("game", GAMES)
def test_a_house_with_none_of_them_is_asked_about_none(client, game):
    page = Page(client.get(f"/{game}/?v=1"))

    assert not {tag["name"] for _, tag in page.tags if "name" in tag} & {"s0", "earned", "pay"}


def test_a_link_carries_all_three(client):
    page = Page(client.get(f"/nanxian/?{USUAL_LINK}&{CALLED}&s1=2&pay=喜钱:3.house.1"))

    assert page.totals == "+14 -8 -4 -2"
    assert all(
        text in page.text["settlement"] for text in ("H2", "H3 报听", "H4 南家付给北家 喜钱")
    )


def test_odd_names_stay_text_from_the_link_to_the_settlement(client):
    house = with_names(ODD_NAMES)
    page = Page(client.get(hand_link("nanxian", house, using_all(house))))

    # The share is 2 + 8. 南家 collects 8 from each opponent, and 8 more from 西家.
    assert page.totals == "+27 +21 -27 -21"
    assert all(name in page.text["settlement"] for name in ODD_NAMES)
    assert set(page.values("earned")) == set(ODD_NAMES)


@pytest.mark.parametrize(
    ("hand", "place", "named"),
    [
        (f"{CALLED}&earned=天听", "earned", "天听"),
        (f"{CALLED}&pay=包牌:1.house", "pay", "包牌"),
        (CALLED + "&pay=诈胡:1.house" * 16 + "&pay=喜钱:1.house", "pay", "喜钱"),
        (f"{CALLED}&s2=很多", "s", "很多"),
    ],
    ids=["an unknown extra", "an unknown payment", "one too many", "a stake in words"],
)
def test_a_refusal_names_what_is_wrong_and_keeps_all_that_was_entered(client, hand, place, named):
    page = Page(client.get(f"/nanxian/?{USUAL_LINK}&{hand}"))

    assert named in page.text[f"objections-{place}"]
    assert not any(char.isdigit() and char != "0" for char in page.totals)
    for name, values in QueryDict(hand).lists():
        assert page.values(name) == values


@pytest.mark.parametrize(
    ("typed", "row", "said"),
    [
        ({"extra1": "报听"}, "extra1", "报听"),
        ({"extra1.figure": "2"}, "extra1", "名字"),
        ({"extra1": "报听", "extra1.figure": "17"}, "extra1", "16"),
        ({"extra1": "报" * 13, "extra1.figure": "2"}, "extra1", "12"),
        ({f"payment{n}{part}": "7" for n in (1, 5) for part in ("", ".figure")}, "payment5", "7"),
        (
            {f"extra{n}{part}": f"{n + 1}" for n in range(1, 10) for part in ("", ".figure")},
            "extra9",
            "10",
        ),
    ],
    ids=["no figure", "no name", "too many times", "too long", "one name twice", "a ninth"],
)
def test_an_addition_at_fault_is_marked_and_kept_and_nothing_is_saved(client, typed, row, said):
    page = Page(client.post("/nanxian/house/", {"v": 1, **typed}))

    assert said in page.text[f"remarks-{row}"]
    assert {name: page.values(name)[0] for name in typed} == typed
    assert "house-nanxian" not in client.cookies


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_largest_house_fits_a_link_a_qr_code_a_cookie_and_the_rules_page(client, game):
    house = House(game, 4, largest(game.id))
    address = link("house", game, house.fields)
    page = Page(client.get(address))
    client.post(f"/{game.id}/house/", {"v": 1, **dict(house.plain_fields)})
    cookie = client.cookies[f"house-{game.id}"]

    assert page.find("img", **{"class": "qr dense"})
    assert len(address) < (2850 if game.price_list else 1800)  # a QR code holds 2,953
    assert len(cookie.OutputString()) < (3000 if game.price_list else 2000)
    assert HouseForm(game, QueryDict(cookie.value)).house.options == house.options
    rules_page = Page(client.get(f"/{game.id}/rules/"))
    assert all(extra.name in rules_page.text["H3"] for extra in house.options.extras)
    assert all(payment.name in rules_page.text["H4"] for payment in house.options.payments)


@pytest.mark.parametrize("page", ["", "house/", "rules/", "dispute/"])
def test_packed_rules_that_were_cut_short_are_refused(client, page):
    fields = urlencode(House(GAMES["nanxian"], 4, largest("nanxian")).fields)

    assert client.get(f"/nanxian/{page}?v=1&{fields[:-9]}").status_code == 400


def test_a_worked_hand_shows_what_a_change_does(client):
    page = Page(client.get(f"/nanxian/house/?{USUAL_LINK}"))

    assert "东家 +8 0 南家 −24 0 西家 +8 0 北家 +8 0" in page.text["remarks-payment1"]
    assert "东家 +12 +6 南家 −4 −2" in page.text["remarks-extra1"]


FIGURES = {"multiplier": 2, "share_cap": 16, "cap": 30, "gold_cap": 100, "diamond_cap": 200}


@pytest.mark.slow
@pytest.mark.parametrize("game", BY_TILES.values(), ids=BY_TILES)
def test_every_change_of_an_option_or_a_price_has_a_worked_hand(game):
    changes = [("values", {id: 77}, id, priced.clause) for id, priced in game.prices.items()]
    for id, option in game.options.declared().items():
        answers = option.answers if isinstance(option, Choice) else [FIGURES.get(id, 4)]
        changes += [(id, answer, id, option.clause) for answer in answers]
    houses = [(House(game, 4, {key: value}), id, clause) for key, value, id, clause in changes]

    # At a stake of 1, 全求人 and 门清 have the same price, so that option changes no hand.
    # Nor does the number of birds, which only says how many the pages ask for.
    houses = [each for each in houses if each[1] not in ("all_claimed_as_big", "birds_drawn")]
    assert [
        house.chosen
        for house, id, clause in houses
        if not house.is_default and not WorkedHands(house).for_option(id, clause)
    ] == []


def test_turning_side_stakes_off_takes_them_out_of_the_hand(client):
    hand = {"v": 1, "s0": 2, "w": 0, "by": "self", "h": "plain"}

    def totals(**house):
        return Page(client.post("/nanxian/house/", hand | house, follow=True)).totals

    assert totals(side_stakes=1) == "+12 -4 -4 -4"
    assert totals() == "+6 -2 -2 -2"
