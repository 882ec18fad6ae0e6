"""What a sheet may call a game and its hands, events and ways: from what the game declares."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.utils import translation
from django.utils.functional import cached_property

from calculator.scoring.wording import in_every_language, words
from calculator.sheets.cells import plain
from rules.core.features import Flag
from rules.core.game import Game, Way
from rules.core.messages import Message
from rules.games import GAMES

SOFTNESS = {"软": True, "软胡": True, "soft": True, "硬": False, "硬胡": False, "hard": False}
BETWEEN = "+,、/&."
SHORTEST_PART = 4  # letters of a name that is looked for within a longer text


class SheetWords(dict[str, str]):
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


def _words(names: Mapping[str, Message], more: Mapping[str, str]) -> SheetWords:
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
    return SheetWords(known)


@dataclass(frozen=True)
class Vocabulary:
    hands: SheetWords
    events: SheetWords
    ways: SheetWords  # and flags


@cache
def vocabulary(variant: str) -> Vocabulary:
    game = GAMES[variant]
    hows: dict[str, Way | Flag] = {**game.ways, **{flag.id: flag for flag in game.flags}}
    called = {id: way.called for id, way in game.ways.items()}
    called |= {flag.id: f"{flag.called} {flag.off_a_discard}" for flag in game.flags}
    return Vocabulary(
        _words(game.hands, game.also_called),
        _words({id: kind.name for id, kind in game.events.items()}, game.also_called),
        _words({id: how.name for id, how in hows.items()}, called),
    )


def written(how: Way | Flag) -> str:
    """As our own sheets have it."""
    with translation.override("zh-hans"):
        return how.called.partition(" ")[0] or words(how.name)


def game_called(text: str, houses: Mapping[str, Mapping[str, Any]] | None = None) -> Game | None:
    """By a house's own title for it, by its name, or else by a part of that, such as 南县.

    `houses` are options by game.
    """
    said = plain(text)
    titled = {id for id, options in (houses or {}).items() if _title(id, options) == said != ""}
    within = {
        spelling: id
        for spelling, id in _game_words().items()
        if spelling == said or (spelling in said and not _is_part_of_other_words(spelling))
    }
    # 长沙 and 红中 are also a place and a tile, which the name of another game may mention.
    published = {id for id in within.values() if not GAMES[id].price_list}
    found = titled or published or set(within.values())
    return GAMES[found.pop()] if len(found) == 1 else None


def _title(variant: str, options: Mapping[str, Any]) -> str:
    price_list = GAMES[variant].price_list
    return plain(options.get(price_list.title.id) or "") if price_list else ""


def _is_part_of_other_words(spelling: str) -> bool:
    return spelling.isascii() and len(spelling) < SHORTEST_PART


@cache
def _game_words() -> SheetWords:
    more = {id: game.also_called.get(id, "") for id, game in GAMES.items()}
    return _words({id: game.name for id, game in GAMES.items()}, more)
