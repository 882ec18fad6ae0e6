"""A row's side stakes: a column for each seat, or one column for all."""

import re
from decimal import Decimal

from calculator.sheets.cells import BETWEEN, Cell, Misread, figure, plain, text_in
from calculator.sheets.columns import SIDE_STAKES
from calculator.sheets.players import Players
from rules.core.messages import quote, say

_NOBODYS = {"0", "不飘", "都不飘", "不打", "不打鸟"}
_STAKE = re.compile(r"(.*?):?(?:(不飘|不打鸟?)|(?:飘|打鸟)?([0-9.]+)分?)")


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
    entries = re.split(rf"{BETWEEN}|(?<=[\d飘分])\s+(?=[^\d\s])", text)
    if len(bare := re.split(rf"(?:{BETWEEN}|\s)+", text.strip())) == len(players.names) and all(
        figure(each) is not None for each in bare
    ):
        return [_stake(each, "side_stakes") for each in bare]
    stakes: dict[int, Decimal] = {}
    for entry in filter(None, map(plain, entries)):
        found = _STAKE.fullmatch(entry)
        if not found or not found[1] or (seat := players.seat(found[1], "side_stakes")) in stakes:
            raise Misread("side_stakes", say("sheet.whose_stake", text=quote(text)))
        stakes[seat] = _stake(found[3] or "0", "side_stakes")
    return [stakes.get(seat, Decimal(0)) for seat in range(len(players.names))]
