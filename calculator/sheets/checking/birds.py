"""The 鸟 column."""

import re
from collections.abc import Iterator

from calculator.sheets.cells import Misread, plain
from calculator.sheets.checking.events import Data
from calculator.sheets.checking.players import Players
from calculator.sheets.columns import HEADINGS
from rules.core.game import Game
from rules.core.messages import Unreadable, quote, say
from rules.core.tiles import SMALL_NUMERALS

NO_BIRD = ("", "0", "没中", "未中", "不中", "没抓", "不抓", "没", "无", "miss", "missed")


def read_birds(text: str, column: str, game: Game, players: Players) -> Iterator[int | Data]:
    """Each is a rank, a tile or the player that it landed on."""
    whole = plain(text) in players.words
    for part in (
        [text] if whole else re.split(r"[,，、;；/+＋]|\s+(?![万萬筒饼餅条條索])", text[:200])
    ):
        word = re.sub(r"\.0+$", "", plain(part).removesuffix(HEADINGS[column]))
        if re.fullmatch(f"[1-9{SMALL_NUMERALS[:9]}.]+", word):
            yield from (
                int(digit) if digit.isdigit() else SMALL_NUMERALS.index(digit) + 1
                for digit in word
                if digit != "."
            )
        elif plain(part) in players.words:
            yield {"seat": players.seat(part, column)}
        elif word not in NO_BIRD:
            try:
                yield from (tile.rank for tile in game.deck.read(word))
            except Unreadable:
                raise Misread(column, say("sheet.bad_bird", text=quote(part))) from None
