"""What a sheet may call a game and its hands, events and ways: from what the game declares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import get_args

from django.utils.functional import cached_property

from calculator.sheets.cells import plain
from calculator.wording import in_every_language
from rules.game import Game
from rules.games import GAMES
from rules.messages import Message

# The layout's own words, which are the same in every game. The first is the one that we write.
WAYS = {
    "self_draw": "自摸 自摸胡",
    "discard": "点炮 放炮 抓炮 接炮",
    "robbed_kong": "抢杠 抢杠胡",
    "stock": "牌堆 墩上",
    "deal": "起手",
}
FLAGS = {
    "after_kong": "杠爆 杠上开花 杠上花 杠开 杠上炮",
    "last_tile": "海底 海底捞 海底捞月",
    "alarm": "报警",
    "first_discard": "地胡 胡第一张",
}
OFF_A_DISCARD = {"杠上炮", "地胡", "胡第一张"}  # any other flag alone means a self-draw
DRAWN = ("流局", "黄庄", "荒庄", "draw", "drawn")
SOFTNESS = {"软": True, "软胡": True, "soft": True, "硬": False, "硬胡": False, "hard": False}
BETWEEN = "+,、/&."


class Words(dict[str, str]):
    """Ids by their spellings."""

    @cached_property
    def _lengths(self) -> list[int]:
        return sorted(set(map(len, self)), reverse=True)

    def at_start(self, text: str) -> str:
        """The longest spelling that `text` starts with, or nothing."""
        return next(iter(self.all_at_start(text)), "")

    def all_at_start(self, text: str) -> list[str]:
        return [start for size in self._lengths if (start := text[:size]) in self]

    def split(self, text: str) -> tuple[list[str], str]:
        """The spellings that `text` is made of, and what is left where one is not known."""
        found = []
        while word := self.at_start(text := text.lstrip(BETWEEN)):
            found.append(word)
            text = text[len(word) :]
        return found, text


def _words(names: Mapping[str, Message], more: Mapping[str, str]) -> Words:
    known: Iterable[tuple[str, str]] = (
        (spelling, id)
        for id, name in names.items()
        for spelling in (
            id,
            id.replace("_", ""),
            *map(plain, in_every_language(name)),
            *more.get(id, "").split(),
        )
    )
    return Words(known)


@dataclass(frozen=True)
class Vocabulary:
    hands: Words
    events: Words
    ways: Words  # and flags
    win_fields: frozenset[str]


@cache
def vocabulary(variant: str) -> Vocabulary:
    game = GAMES[variant]
    win, _ = get_args(game.record.model_fields["wins"].annotation)
    ways = _words({id: way.name for id, way in game.ways.items()}, WAYS)
    ways |= {
        x: id for id, names in FLAGS.items() for x in (id, id.replace("_", ""), *names.split())
    }
    events = _words({id: kind.name for id, kind in game.events.items()}, game.also_called)
    return Vocabulary(
        _words(game.hands, game.also_called), events, ways, frozenset(win.model_fields)
    )


@lru_cache(maxsize=256)
def game_called(text: str) -> Game | None:
    """A name may have more to it, as 南县麻将 has."""
    found = {id for spelling, id in _game_words().items() if spelling in plain(text)}
    return GAMES[found.pop()] if len(found) == 1 else None


@cache
def _game_words() -> Words:
    more = {id: game.also_called.get(id, "") for id, game in GAMES.items()}
    return _words({id: game.name for id, game in GAMES.items()}, more)
