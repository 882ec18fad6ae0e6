"""How to play, the glossary, the price card and the guide."""

import re
from collections import Counter

import pytest
from django.conf import settings

from calculator.rulebook.glossary import glossary
from calculator.scoring.wording import words
from rules.games import GAMES
from tests.pages import Page

each_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


@each_game
def test_the_rules_open_with_how_to_play_and_the_words(client, game):
    page = Page(client.get(f"/{game.id}/rules/"))
    ids = [attrs["id"] for _, attrs in page.tags if "id" in attrs]

    assert ids[: 3 + len(game.clauses)] == ["how", "words", "clauses", *game.clauses]
    assert len(game.primer.how_to_play) >= 5
    assert all(page.find("a", href=f"#{id}") for id in game.clauses)
    assert ("没有公开的规则" if game.price_list else "不是官方规则") in page.words


@each_game
def test_the_glossary_has_every_word_that_the_game_declares(client, game):
    explained = Page(client.get(f"/{game.id}/rules/")).text["words"]
    parts = (*game.events.values(), *game.ways.values(), *game.flags)
    names = {*(words(part.name) for part in parts), *map(words, game.hand_names_in(game.options()))}
    # 南县's combined hands are explained once, as two words joined.
    simple = {re.sub("^(清一色|将将胡)(?=.)", "", name) for name in names} - {"胡第一张"}

    assert [name for name in simple if name not in explained] == []


@each_game
def test_every_picture_could_lie_on_a_table_and_every_clause_exists(game):
    for section in glossary(game):
        for term, picture in section.terms:
            tiles = Counter(tile for group in picture for part in group for tile in part)
            assert max(tiles.values(), default=0) <= 4, term
            assert term.clause in (None, *game.clauses), term
    assert all(term.picture for term in game.primer.sets if term.clause not in ("P4", "P7", "P8"))


def card(client, address):
    return Page(client.get(address)).text["price-card"]


def test_the_price_card_has_this_houses_prices_and_rules(client):
    own = "values.flush=9&discarder_shares=2&multiplier=2&share_cap=30&extra1=报听&extra1.figure=2"
    said = card(client, f"/nanxian/prices/?v=1&{own}")

    for text in (
        "碰碰胡 5",
        "清一色 9",
        "暗杠 3",
        "★ 放炮的付 2 份",
        "再乘 2",
        "★ 封顶 30",
        "报听",
    ):
        assert text in said
    assert "放炮的付 1 份" not in said


def test_the_price_card_goes_by_the_stake(client):
    said = card(client, "/enshi/prices/?v=1&stake=0.5")

    assert all(text in said for text in ("小胡 2", "全求人 6", "底分 0.5", "封顶 40"))


@pytest.mark.parametrize("address", ["/enshi/prices/", "/nanxian/prices/?v=1&values.flush=十二"])
def test_no_card_is_made_from_rules_that_are_unknown_or_unreadable(client, address):
    assert "/house/" in client.get(address)["Location"]


def test_the_guide_is_the_docs_own_and_is_in_the_menus(client):
    page, source = Page(client.get("/guide/")), settings.GUIDE.read_text("utf-8")

    def characters(text):
        return re.findall("[\u4e00-\u9fff]", text)

    assert characters(page.text["guide"]) == characters(source.partition("\n")[2])
    assert "**" not in page.text["guide"]
    assert "原话" not in source
    for address in ("/start/", "/nanxian/?v=1"):
        assert Page(client.get(address)).link("/guide/")


def test_a_price_card_counts_birds_round_its_own_number_of_seats(client):
    card = Page(client.get("/nanxian/prices/?v=1&n=3")).text["price-card"]

    assert "3 个人打" in card
    assert "1、4、7 胡家，2、5、8 下家，3、6、9 上家" in card
    assert "杠爆 +2" in card
