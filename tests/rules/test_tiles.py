import pytest

from rules.core.messages import Unreadable
from rules.core.tiles import CARDS, MAHJONG, write_tiles


@pytest.mark.parametrize(
    "text",
    [
        "125m456p189s",
        "125万 456筒 189条",
        "一二五万四五六筒一八九条",
        "1万2万5万4筒5筒6筒1条8条9条",
        "一二伍萬 456饼 189索",
        "125w 456餅 189條",
        "125万，456筒、幺鸡, 89条",
        "125M456P189S",
        "１２５ｍ　４５６Ｐ　１８９ｓ",
        " 1 2 5 m\t4p 5p 6p\n1s89s ",
    ],
)
def test_every_way_to_write_mahjong_tiles(text):
    assert write_tiles(MAHJONG.read(text)) == "125m456p189s"


@pytest.mark.parametrize(
    "text",
    [
        "130x23360d",
        "130X 23360D",
        "一三十 贰叁叁陆拾",
        "一、三、十，貳參叄陸拾",
        "１３０ｘ贰33d陆拾",
    ],
)
def test_every_way_to_write_cards(text):
    assert write_tiles(CARDS.read(text)) == "130x23360d"


def test_zero_is_the_tenth_card():
    assert [card.rank for card in CARDS.read("190x")] == [1, 9, 10]


@pytest.mark.parametrize(
    ("deck", "text"),
    [(MAHJONG, text) for text in ("0m", "十万", "123", "123t", "1x", "23幺鸡", "东", "1m-2m")]
    + [(CARDS, text) for text in ("12", "1m", "x", "1贰")],
)
def test_what_is_no_tile_is_not_guessed(deck, text):
    with pytest.raises(Unreadable):
        deck.read(text)
