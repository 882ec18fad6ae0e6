"""The columns that games declare for fields of their own, read and written by what they hold."""

import re
from collections.abc import Iterator
from typing import Any

from calculator.scoring.wording import words
from calculator.sheets.cells import Cell, Misread, figure, is_blank, plain
from calculator.sheets.checking.events import Data
from calculator.sheets.checking.players import Players
from calculator.sheets.checking.wins import one_each
from calculator.sheets.columns import HEADINGS
from rules import Record
from rules.core.features import Column, CountColumn, TileColumn, WinCountColumn
from rules.core.game import Game
from rules.core.messages import Seat, Unreadable, quote, say
from rules.core.tiles import SMALL_NUMERALS
from rules.mahjong.birds import BirdsColumn

NO_BIRD = ("", "0", "没中", "未中", "不中", "没抓", "不抓", "没", "无", "miss", "missed")
YES = {"是": 1, "中庄": 1, "连": 1, "√": 1, "✓": 1, "yes": 1, "y": 1, "否": 0, "no": 0, "n": 0}


def read_own_columns(cell: Cell, game: Game, players: Players, wins: list[Data]) -> Data:
    """The record's fields that they fill, `wins` among them. Other games' are passed over."""
    fields: Data = {"wins": wins}
    for column in game.columns:
        if is_blank(text := cell(column.id)):
            continue
        match column:
            case CountColumn():
                fields[column.id] = _count(text, column.id)
            case WinCountColumn():
                counts = one_each(text, len(wins), column.id) if wins else []
                fields["wins"] = [
                    win | {column.id: _count(count, column.id)}
                    for win, count in zip(fields["wins"], counts, strict=True)
                ]
            case BirdsColumn():
                fields[column.id] = list(_landings(text, column.id, game, players))
            case TileColumn():
                fields[column.id] = text
    return fields


def own_cell(column: Column[Any], record: Record) -> object:
    """What a sheet of ours has in this column."""
    match column:
        case WinCountColumn():
            counts = [column.of(win) for win in record.wins]
            return counts[0] if len(counts) == 1 else "；".join(map(str, counts))
        case BirdsColumn():
            return "、".join(words(bird.rank or Seat(bird.seat or 0)) for bird in column.of(record))
        case TileColumn():
            return (tile := column.of(record)) and str(tile)
    return column.of(record)


def _count(text: str, column: str) -> int:
    """Its heading's own words may stand beside it, as in 连2 or 2局."""
    count = YES.get(plain(text), figure(plain(text).strip(f"{HEADINGS[column]}局次个")))
    if count is None or count != int(count):
        raise Misread(column, say("format.not_whole", value=quote(text)))
    return int(count)


def _landings(text: str, column: str, game: Game, players: Players) -> Iterator[int | Data]:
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
