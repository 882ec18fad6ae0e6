import re

import pytest

from rules.games import GAMES
from tests.pages import Page
from tests.rules.worked import CASES, result, settle


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_rulebooks_examples_open_in_the_calculator_as_they_say(client, game):
    book = Page(client.get(f"/{game.id}/rules/?v=1"))
    links = [x["href"] for x in book.find("a", **{"class": "example"})]

    for link, example in zip(links, game.examples, strict=True):
        page = Page(client.get(link))
        said = example.result or result({"variant": game.id, **example.record})
        if isinstance(said, str):
            assert page.totals == "– – – –"
            assert re.match("诈胡|不能胡|这桌不能接炮", page.text["settlement"])
        else:
            assert list(map(int, page.totals.split())) == list(said)


def figures_under(client, address, clause):
    text = Page(client.get(address)).text[clause]
    return " ".join(re.findall(r"[东南西北]家 ([+−]\d+|0)\b", text))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("address", "clause", "figures"),
    [
        ("/nanxian/rules/?v=1", "N9", "+5 −5 0 0"),
        ("/nanxian/rules/?v=1&discarder_shares=2", "N9", "+10 −10 0 0"),
        ("/nanxian/rules/?v=1&n=3&multiplier=3&values.all_pungs=6", "N9", "+18 −18 0"),
        ("/nanxian/rules/?v=1&plain_on_discard=1", "N8", "+2 −2 0 0"),
        ("/nanxian/rules/?v=1&share_cap=6", "N12", "+16 −6 −5 −5"),
        ("/enshi/rules/?v=1&stake=0.5", "E10", "+12 −4 −4 −4"),
        ("/penghu/rules/?v=1&streak_rule=none", "P14", "+12 −4 −4 −4"),
    ],
)
def test_examples_are_settled_by_the_rules_in_force(client, address, clause, figures):
    assert figures_under(client, address, clause) == figures


def test_an_example_of_a_custom_says_so_unless_the_house_plays_it(client):
    def says_if(query):
        return "假如你们打" in Page(client.get(f"/nanxian/rules/?v=1&{query}")).text["N12"]

    assert says_if("") is True
    assert says_if("share_cap=6") is False


@pytest.mark.parametrize(
    "address",
    ["/nanxian/rules/?v=1&n=2", "/enshi/rules/?v=1&cap=none", "/enshi/rules/?v=1&stake=5"],
)
def test_an_example_that_a_house_cannot_have_is_left_out(client, address):
    game, shown = GAMES[address.split("/")[1]], Page(client.get(address))

    assert 15 < len(shown.find("a", **{"class": "example"})) < len(game.examples)


def test_the_rulebook_marks_what_is_ours_disputed_or_a_house_rule(client):
    book = Page(client.get("/nanxian/rules/?v=1&values.flush=9&plain_may_rob=1")).text

    assert "有我们补的" not in book["N2"]
    assert "有我们补的" in book["N9"]
    assert [id for id in GAMES["nanxian"].clauses if "各地不同" in book[id]] == [
        "N7",
        "N8",
        "N10",
        "N11",
    ]
    assert "清一色 8 9" in book["N7"]
    assert "本桌规矩 平胡、门清也能抢杠" in book["N8"]


def test_every_clause_that_a_case_cites_has_its_text():
    for case in CASES:
        if "totals" in case:
            steps = [step for line in settle(case["record"]).lines for step in line.steps]
            assert {x.clause for x in steps} <= set(GAMES[case["record"]["variant"]].clauses)
