"""Both languages are complete, and no page has words of its own outside the catalogues."""

import re
from string import Formatter

import pytest

from rules.games import GAMES
from tests.catalogue import catalogue, english_texts, message_ids
from tests.pages import EVERY_PAGE, Page

CHINESE = re.compile("[\u4e00-\u9fff]+")


@pytest.mark.parametrize(
    ("language", "in_place"), [("zh_Hans", english_texts()), ("en", set())], ids=["zh", "en"]
)
def test_a_catalogue_has_every_text_and_no_other(language, in_place):
    translated = {key for key, text in catalogue(language).items() if text}
    needed = {(None, id) for id in message_ids()} | in_place

    assert translated == needed, f"missing: {needed - translated}; unused: {translated - needed}"


@pytest.mark.slow
@pytest.mark.parametrize("language", ["zh_Hans", "en"])
def test_a_message_uses_only_the_parameters_that_it_is_given(language):
    texts = catalogue(language)
    for id, params in message_ids().items():
        assert {name for _, name, _, _ in Formatter().parse(texts[None, id]) if name} <= params, id


@pytest.mark.slow
def test_a_translation_keeps_its_placeholders():
    texts = catalogue("zh_Hans")
    for key in english_texts():
        assert set(re.findall(r"%\(\w+\)s", texts[key])) == set(re.findall(r"%\(\w+\)s", key[1]))


def test_no_english_message_is_left_in_chinese():
    assert [key for key, text in catalogue("en").items() if CHINESE.search(text)] == []


@pytest.mark.slow
@pytest.mark.parametrize("url", EVERY_PAGE)
def test_a_chinese_page_has_no_english(client, url):
    words = set(re.findall(r"[A-Za-z]{3,}", re.sub(r"http\S+", "", Page(client.get(url)).words)))

    assert words <= {"English", "Excel"}


@pytest.mark.slow
@pytest.mark.parametrize("url", EVERY_PAGE)
def test_an_english_page_has_no_chinese_but_for_examples_of_notation(client, url):
    client.cookies["django_language"] = "en"
    found = set(CHINESE.findall(Page(client.get(url)).words))

    # A house's own names are never translated, and a preset is one.
    presets = {preset.name for game in GAMES.values() for preset in game.presets}
    presets |= {hand.name for game in GAMES.values() for hand in game.big_hands_in(game.options())}
    assert found <= {"简体中文", "万", "筒", "条", "一二三", "贰柒拾", *presets}


def test_chinese_is_the_default_whatever_the_phone_is_set_to(client):
    assert "只算一局" in Page(client.get("/", headers={"Accept-Language": "en-US"})).words


def test_the_switch_keeps_the_hand_and_is_remembered(client):
    here = "http://testserver/nanxian/?v=1&w=1"
    response = client.post("/language/", {"language": "en"}, headers={"Referer": here})

    assert response["Location"] == here
    assert "Just one hand" in Page(client.get("/")).words
