"""From a row of the full layout to the record that it means."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import rules
from calculator.sheets.cells import Cell, Misread, is_blank
from calculator.sheets.checking.additions import read_additions
from calculator.sheets.checking.events import Data, read_events
from calculator.sheets.checking.fours import joinings
from calculator.sheets.checking.houses import Options, row_options
from calculator.sheets.checking.own_columns import read_own_columns
from calculator.sheets.checking.players import Players
from calculator.sheets.checking.wins import read_wins
from calculator.sheets.vocabulary import game_called
from rules import Record, Refusal
from rules.core.game import Game
from rules.core.messages import quote, say
from rules.core.refusal import Fault
from rules.core.settlement import Totals
from rules.games import GAMES

MOST_READINGS = 200


class Hand(NamedTuple):
    data: Data
    record: Record
    due: Totals | None
    faults: tuple[Fault, ...] = ()


def column_of(fault: Fault, game: Game) -> str:
    """The column behind the field of a record that is at fault."""
    match fault.path:
        case ["events" | "side_stakes" | "payments" as column, *_]:
            return str(column)
        case ["options", "extras" | "payments", *_]:
            return "options"
    same_name = ("multiplier", "dealer", "options", "extras", "hand", "tile", "by", "from")
    columns: dict[str | int, str] = {"wins": "winner", "declared": "hands"}
    columns |= {own_field.id: "hands" for own_field in game.win_fields}
    columns |= {flag.id: "by" for flag in game.flags}
    columns |= {id: id for id in (*same_name, *(column.id for column in game.columns))}
    columns |= {game.stake.id: "stake"} if game.stake else {}
    return next((columns[name] for name in reversed(fault.path) if name in columns), "winner")


def read_hand(cell: Cell, players: Players, variant: str, chosen: Mapping[str, Options]) -> Hand:
    """`variant` and `chosen` are for the whole file. Raises `Misread`."""
    game = _game(cell("game"), variant)
    data: Data = {
        "variant": game.id,
        "seats": len(players.names),
        "options": row_options(cell, game, chosen.get(game.id, {})),
        "wins": read_wins(cell, game, players),
        "events": read_events(cell("events"), game, players),
    }
    data |= read_own_columns(cell, game, players, data["wins"])
    data |= read_additions(cell, players, data)
    if not is_blank(cell("dealer")):
        data["dealer"] = players.seat(cell("dealer"), "dealer")
    elif game.streak and data.get(game.streak.id):
        raise Misread("dealer", say("sheet.who_dealt"))
    return _the_one_reading(data, game)


def _game(text: str, variant: str) -> Game:
    if game := GAMES.get(variant) if is_blank(text) else game_called(text):
        return game
    names = tuple(game.name for game in GAMES.values())
    if is_blank(text):
        raise Misread("game", say("sheet.which_game"))
    raise Misread("game", say("sheet.no_such_game", text=quote(text), games=names))


def _the_one_reading(data: Data, game: Game) -> Hand:
    """What the row leaves open does not matter, so long as every way to take it pays the same."""
    joined = islice(joinings(data, game), MOST_READINGS)
    hands = [_with_any_dealer(each, game) for each in joined]
    return _if_all_agree(hands, Misread("events", say("sheet.which_set")))


def _with_any_dealer(data: Data, game: Game) -> Hand:
    """A row need not name its dealer, if every dealer that it allows gives the same figures."""
    if "dealer" in data or not game.dealer_matters:
        return _settled(data)
    hands = [_settled(data | {"dealer": seat}) for seat in range(data["seats"])]
    return _if_all_agree(hands, Misread("dealer", say("sheet.dealer_matters")))


def _if_all_agree(hands: list[Hand], otherwise: Misread) -> Hand:
    settled = [hand for hand in hands if hand.due]
    if len({hand.due for hand in settled}) > 1:
        raise otherwise
    return (settled or hands)[0]


def _settled(data: Data) -> Hand:
    try:
        record = rules.parse(data)
    except Refusal as refusal:
        fault = refusal.errors[0]
        raise Misread(column_of(fault, GAMES[data["variant"]]), fault.message) from None
    try:
        return Hand(data, record, rules.settle(record).totals)
    except Refusal as refusal:
        return Hand(data, record, None, refusal.errors)
