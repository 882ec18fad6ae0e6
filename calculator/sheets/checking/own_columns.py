"""The columns that games declare for fields of their own, read and written by what they hold."""

from typing import Any

from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from calculator.sheets.cells import Cell, Misread, figure, is_blank, plain
from calculator.sheets.checking.birds import read_birds
from calculator.sheets.checking.events import Data
from calculator.sheets.checking.hits import hits_cell, read_hits
from calculator.sheets.checking.players import Players
from calculator.sheets.columns import HEADINGS
from rules import Record
from rules.core.features import Column, CountColumn, TileColumn
from rules.core.messages import Seat, quote, say
from rules.mahjong.birds import BirdsColumn, HitsColumn

YES = {"是": 1, "中庄": 1, "连": 1, "√": 1, "✓": 1, "yes": 1, "y": 1, "否": 0, "no": 0, "n": 0}


def read_own_columns(cell: Cell, house: House, players: Players, wins: list[Data]) -> Data:
    """The record's fields that they fill. Other games' are passed over."""
    fields: Data = {}
    for column in house.game.columns:
        text = cell(column.id)
        match column:
            case HitsColumn():
                fields |= read_hits(cell, column, house, players, wins)
            case _ if is_blank(text):
                pass
            case CountColumn():
                fields[column.id] = _count(text, column.id)
            case BirdsColumn():
                fields[column.id] = list(read_birds(text, column.id, house.game, players))
            case TileColumn():
                fields[column.id] = text
    return fields


def own_cell(column: Column[Any], record: Record) -> object:
    """What a sheet of ours has in this column."""
    match column:
        case BirdsColumn():
            return "、".join(words(bird.rank or Seat(bird.seat or 0)) for bird in column.of(record))
        case HitsColumn():
            return hits_cell(column.of(record))
        case TileColumn():
            return (tile := column.of(record)) and str(tile)
    return column.of(record)


def _count(text: str, column: str) -> int:
    """Its heading's own words may stand beside it, as in 连2 or 2局."""
    count = YES.get(plain(text), figure(plain(text).strip(f"{HEADINGS[column]}局次个")))
    if count is None or count != int(count):
        raise Misread(column, say("format.not_whole", value=quote(text)))
    return int(count)
