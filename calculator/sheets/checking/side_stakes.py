"""A row's side stakes: a column for each seat, or one column for all."""

import re
from decimal import Decimal

from calculator.sheets.cells import BETWEEN, Cell, Misread, figure, plain, text_in
from calculator.sheets.checking.players import Players
from calculator.sheets.columns import SIDE_STAKES
from rules.core.messages import quote, say

_NOBODYS = {"0", "不飘", "都不飘", "不打", "不打鸟"}
_NEXT_PLAYER = re.compile(r"(?<=[\d飘分])\s+(?=[^\d\s])")
_STAKE = re.compile(r":?(?:不飘|不打鸟?|(?:飘|打鸟)?([0-9.]+)分?)")


def read_side_stakes(cell: Cell, players: Players) -> list[Decimal] | None:
    by_seat = [f"{seat}_side_stake" for seat in players.columns]
    text = text_in(cell, "side_stakes")
    text = "" if plain(text) in _NOBODYS else text
    if not any(cell(column) for column in SIDE_STAKES):
        return _stakes_in_one_cell(text, players) if text else None
    if text:
        raise Misread("side_stakes", say("sheet.stakes_twice"))
    return [_stake(cell(column), column) for column in by_seat]


def _stake(text: str, column: str) -> Decimal:
    number = figure(re.sub("^不.*|^飘|^打鸟", "", plain(text)))
    if number is None:
        raise Misread(column, say("sheet.not_a_figure", value=quote(text)))
    return number.normalize() + 0


def _stakes_in_one_cell(text: str, players: Players) -> list[Decimal]:
    """A figure for every seat in turn, or each after its player's name."""
    # Between figures that have spaces too, a comma is a decimal point.
    between = r"\s+" if re.search(r"\d\s+\d", text) else rf"(?:{BETWEEN}|\s)+"
    bare = re.split(between, text.strip())
    if len(bare) == len(players.names) and all(figure(each) is not None for each in bare):
        return [_stake(each, "side_stakes") for each in bare]
    found = [
        _whose(entry, players)
        for part in filter(str.strip, re.split(BETWEEN, text))
        for entry in ([part] if _whose(part, players) else _NEXT_PLAYER.split(part.strip()))
    ]
    stakes = dict(filter(None, found))
    if len(stakes) < len(found):
        raise Misread("side_stakes", say("sheet.whose_stake", text=quote(text)))
    return [stakes.get(seat, Decimal(0)) for seat in range(len(players.names))]


def _whose(entry: str, players: Players) -> tuple[int, Decimal] | None:
    """A name may end as a stake begins, as 小王2 and 阿飘 do, and then only a space can tell."""
    ways = {
        name: stake[1] or "0"
        for name in players.words
        if plain(entry).startswith(name) and (stake := _STAKE.fullmatch(plain(entry), len(name)))
    }
    spaced = {plain(entry[: space.start()]) for space in re.finditer(r"\s+", entry)}
    names = list(ways.keys() & spaced or ways)
    if len(names) != 1:
        return None
    return players.seat(names[0], "side_stakes"), _stake(ways[names[0]], "side_stakes")
