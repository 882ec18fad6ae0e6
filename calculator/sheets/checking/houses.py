"""The house rules of a row: those chosen for the file, under its own 规则, 底分 and 倍数."""

import json
from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache
from typing import Any

from django.core.exceptions import BadRequest, TooManyFieldsSent
from django.http import QueryDict

from calculator.scoring.house.additions import slot_of
from calculator.scoring.house.big_hands import row_of
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.packing import PACKED
from calculator.sheets.cells import Cell, Misread, figure, is_blank, plain
from rules.core.game import Game
from rules.core.messages import Unreadable, quote, say
from rules.core.options import merged
from rules.games import GAMES

Options = Mapping[str, Any]

LONGEST_RULES = 16_000
_MARKS = str.maketrans("＆＝？＃;；\n", "&=?#&&&")


def row_options(cell: Cell, game: Game, chosen: Options) -> dict[str, Any]:
    options = dict(chosen)
    if not is_blank(text := cell("options")):
        try:
            own, whole = read_options(text, game.id)
        except Unreadable as error:
            raise Misread("options", error.message) from None
        options = dict(own) if whole else merged(chosen, own)
    return options | _stakes(cell, game)


def _stakes(cell: Cell, game: Game) -> dict[str, Decimal]:
    given = {id: _figure(cell(id), id) for id in ("stake", "multiplier") if not is_blank(cell(id))}
    if not given:
        return {}
    if game.stake:
        return {game.stake.id if column == "stake" else column: given[column] for column in given}
    # In the other games 底分 is the multiplier, and a 1 in either column says nothing.
    if len(figures := set(given.values()) - {1}) > 1:
        raise Misread("stake", say("sheet.two_multipliers", game=game.name))
    return {"multiplier": figures.pop() if figures else Decimal(1)}


def _figure(text: str, column: str) -> Decimal:
    if (number := figure(plain(text).strip("×x"))) is None:
        raise Misread(column, say("format.not_a_number", value=quote(text)))
    return number.normalize() + 0


@lru_cache(maxsize=256)
def read_options(text: str, variant: str) -> tuple[Options, bool]:
    """A record's `options` as JSON, or a link's. With a link's `v`, they are the whole rules."""
    if text.lstrip().startswith("{"):
        return options_in_json(text), False
    game = GAMES[variant]
    try:
        form = HouseForm(game, _query_in(text))
    except (BadRequest, TooManyFieldsSent):
        raise Unreadable(say("sheet.bad_options", text=quote(text))) from None
    for name, errors in form.errors.items():
        if slot_of(name) or row_of(name):
            raise Unreadable(say("house.own_name", name=errors[0]))
    for name in form.query:
        if name != "v" and (name not in form.fields or name in form.errors or not form.query[name]):
            raise Unreadable(say("sheet.bad_option", option=quote(name), game=game.name))
    return form.house.chosen, "v" in form.query


def _query_in(text: str) -> QueryDict:
    """Width, letter case and spaces mean nothing, but in own names and packed rules."""
    if len(text) > LONGEST_RULES:
        raise Unreadable(say("table.text_too_long", text=quote(text), most=LONGEST_RULES))
    typed = QueryDict(text.translate(_MARKS).rpartition("?")[2].partition("#")[0].strip())
    query = QueryDict(mutable=True)
    for key in filter(plain, typed):
        name, value = plain(key), typed.get(key, "")
        is_a_name = "." not in name and (slot_of(name) or row_of(name))
        is_kept = name in (PACKED, "title") or is_a_name
        query[name] = value if is_kept else plain(value)
    return query


def options_in_json(text: str) -> Options:
    try:
        options = json.loads(text, parse_float=Decimal, parse_constant=Decimal)
    except (ValueError, ArithmeticError, RecursionError):
        options = None
    if not isinstance(options, dict) or not isinstance(options.get("values", {}), dict):
        raise Unreadable(say("sheet.bad_options", text=quote(text)))
    return options
