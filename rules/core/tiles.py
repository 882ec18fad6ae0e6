"""Mahjong tiles and 碰胡 cards, and the ways that people write them."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import groupby

from rules.core.messages import Unreadable, quote, say

SUITS = "mpsxd"
COPIES = 4
LONGEST_TEXT = 200


class Tile(int):
    """One kind of tile or card. Kinds sort by suit and then rank, and print as `5m`."""

    __slots__ = ()

    @classmethod
    def of(cls, suit: str, rank: int) -> "Tile":
        return cls(SUITS.index(suit) * 16 + rank)

    @property
    def suit(self) -> str:
        return SUITS[self // 16]

    @property
    def rank(self) -> int:
        return self % 16

    def __repr__(self) -> str:
        return f"{self.rank % 10}{self.suit}"


Tiles = tuple[Tile, ...]


def write_tiles(tiles: Iterable[Tile]) -> str:
    """The canonical notation, in the order given."""
    return "".join(
        "".join(str(tile.rank % 10) for tile in run) + suit
        for suit, run in groupby(tiles, key=lambda tile: tile.suit)
    )


@dataclass(frozen=True, eq=False)
class Deck:
    """A game's kinds of tile. Text is ranks followed by their suit, or tiles with a name."""

    tiles: Tiles
    ranks: Mapping[str, int]
    suits: Mapping[str, str]
    names: Mapping[str, Tile]
    example: str

    def read(self, text: str) -> Tiles:
        """The tiles in `text`, in the order written."""
        if len(text) > LONGEST_TEXT:
            raise Unreadable(say("tiles.too_long", most=LONGEST_TEXT))
        plain = re.sub(r"[\s,、]", "", unicodedata.normalize("NFKC", text).lower())
        return tuple(self._read_words(re.findall("[幺么][鸡雞]|.", plain)))

    def _read_words(self, words: list[str]) -> Iterator[Tile]:
        ranks = ""
        for word in words:
            if word in self.ranks:
                ranks += word
            elif word in self.suits:
                if not ranks:
                    raise Unreadable(say("tiles.no_rank", suit=word, example=self.example))
                yield from (Tile.of(self.suits[word], self.ranks[rank]) for rank in ranks)
                ranks = ""
            elif word not in self.names:
                raise Unreadable(say("tiles.unknown", text=quote(word), example=self.example))
            elif ranks:
                break
            else:
                yield self.names[word]
        if ranks:
            raise Unreadable(say("tiles.no_suit", ranks=quote(ranks), example=self.example))


def _ranks(*spellings: str) -> dict[str, int]:
    return {char: rank for chars in spellings for rank, char in enumerate(chars, start=1)}


SMALL_NUMERALS = "一二三四五六七八九十"
BIG_NUMERALS = "壹贰叁肆伍陆柒捌玖拾"
_BIG_RANKS = _ranks(BIG_NUMERALS) | {"貳": 2, "參": 3, "叄": 3, "参": 3, "陸": 6}

MAHJONG = Deck(
    tiles=tuple(Tile.of(suit, rank) for suit in "mps" for rank in range(1, 10)),
    ranks=_ranks("123456789", SMALL_NUMERALS[:9], "幺")
    | {char: rank for char, rank in _BIG_RANKS.items() if rank < 10},
    suits=dict.fromkeys("mw万萬", "m")
    | dict.fromkeys("p筒饼餅", "p")
    | dict.fromkeys("s条條索", "s"),
    names=dict.fromkeys(("幺鸡", "幺雞", "么鸡", "么雞"), Tile.of("s", 1)),
    example="123m456p789s",
)

CARDS = Deck(
    tiles=tuple(Tile.of(case, rank) for case in "xd" for rank in range(1, 11)),
    ranks=_ranks("1234567890"),
    suits={"x": "x", "d": "d"},
    names={char: Tile.of("x", rank) for char, rank in _ranks(SMALL_NUMERALS).items()}
    | {char: Tile.of("d", rank) for char, rank in _BIG_RANKS.items()},
    example="123x2770d",
)


def alike(group: Tiles) -> bool:
    return bool(group) and group.count(group[0]) == len(group)
