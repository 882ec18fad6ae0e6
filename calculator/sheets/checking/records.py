"""From a row of the full layout to the record that it means."""

from collections.abc import Mapping
from itertools import islice
from typing import NamedTuple

import rules
from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.sheets.cells import Cell, Misread, is_blank
from calculator.sheets.checking.additions import read_additions
from calculator.sheets.checking.events import Data, read_events
from calculator.sheets.checking.fourth_cards import joinings
from calculator.sheets.checking.houses import Options, row_options
from calculator.sheets.checking.own_columns import read_own_columns
from calculator.sheets.checking.players import Players
from calculator.sheets.checking.wins import names_no_hand, read_wins
from calculator.sheets.vocabulary import game_called
from rules import Record, Refusal
from rules.core.game import Game
from rules.core.messages import quote, say
from rules.core.refusal import Fault
from rules.core.settlement import Totals
from rules.games import GAMES

MOST_READINGS = 200


class RowsHand(NamedTuple):
    data: Data
    record: Record
    due: Totals | None
    faults: tuple[Fault, ...] = ()


def column_of(fault: Fault, game: Game) -> str:
    """The column behind the field of a record that is at fault."""
    match fault.path:
        case ["events" | "side_stakes" | "payments" as column, *_]:
            return str(column)
        case ["options", "extras" | "payments" | "hands", *_]:
            return "options"
    same_name = ("multiplier", "dealer", "options", "extras", "hand", "tile", "by", "from")
    columns: dict[str | int, str] = {"wins": "winner", "declared": "hands"}
    columns |= {own_field.id: "hands" for own_field in game.win_fields}
    columns |= {flag.id: "by" for flag in game.flags}
    columns |= {id: id for id in (*same_name, *(column.id for column in game.columns))}
    columns |= {game.stake.id: "stake"} if game.stake else {}
    return next((columns[name] for name in reversed(fault.path) if name in columns), "winner")


def read_hand(
    cell: Cell, players: Players, variant: str, chosen: Mapping[str, Options]
) -> RowsHand:
    """`variant` and `chosen` are for the whole file. Raises `Misread`."""
    game = _game(cell("game"), variant, chosen)
    house = _house(cell, game, len(players.names), chosen)
    data: Data = {
        **house.record,
        "wins": read_wins(cell, house, players),
        "events": read_events(cell("events"), game, players),
    }
    data |= read_own_columns(cell, house, players, data["wins"])
    data |= read_additions(cell, players, data)
    if not is_blank(cell("dealer")):
        data["dealer"] = players.seat(cell("dealer"), "dealer")
    elif game.streak and data.get(game.streak.id):
        raise Misread("dealer", say("sheet.who_dealt"))
    return _the_one_reading(data, game)


def has_only_figures(cell: Cell, variant: str, chosen: Mapping[str, Options]) -> bool:
    """Whether a row says too little of its win, or its house has no prices, to work it out."""
    game = _named_game(cell("game"), variant, chosen)
    if not game or not game.price_list:
        return names_no_hand(cell)
    house = _house(cell, game, USUAL_SEATS, chosen)
    # On a list with no big hands, how a hand was won is all there is to say.
    says_enough = not house.big_hands and not (is_blank(cell("by")) and is_blank(cell("from")))
    return not house.options.prices_a_win or (names_no_hand(cell) and not says_enough)


def _house(cell: Cell, game: Game, seats: int, chosen: Mapping[str, Options]) -> House:
    """A price list is read at once, as the rest of its row is in its words."""
    house = House(game, seats, row_options(cell, game, chosen.get(game.id, {})))
    if game.price_list:
        _parsed(house.record)
    return house


def _named_game(text: str, variant: str, chosen: Mapping[str, Options]) -> Game | None:
    return GAMES.get(variant) if is_blank(text) else game_called(text, chosen)


def _game(text: str, variant: str, chosen: Mapping[str, Options]) -> Game:
    if game := _named_game(text, variant, chosen):
        return game
    names = tuple(game.name for game in GAMES.values())
    if is_blank(text):
        raise Misread("game", say("sheet.which_game"))
    raise Misread("game", say("sheet.no_such_game", text=quote(text), games=names))


def _the_one_reading(data: Data, game: Game) -> RowsHand:
    """What the row leaves open does not matter, so long as every way to take it pays the same."""
    joined = islice(joinings(data, game), MOST_READINGS)
    hands = [_with_any_dealer(each, game) for each in joined]
    return _if_all_agree(hands, Misread("events", say("sheet.which_set")))


def _with_any_dealer(data: Data, game: Game) -> RowsHand:
    """A row need not name its dealer, if every dealer that it allows gives the same figures."""
    if "dealer" in data or not game.dealer_matters:
        return _settled(data)
    hands = [_settled(data | {"dealer": seat}) for seat in range(data["seats"])]
    return _if_all_agree(hands, Misread("dealer", say("sheet.dealer_matters")))


def _if_all_agree(hands: list[RowsHand], otherwise: Misread) -> RowsHand:
    settled = [hand for hand in hands if hand.due]
    if len({hand.due for hand in settled}) > 1:
        raise otherwise
    return (settled or hands)[0]


def _parsed(data: Data) -> Record:
    try:
        return rules.parse(data)
    except Refusal as refusal:
        fault = refusal.errors[0]
        raise Misread(column_of(fault, GAMES[data["variant"]]), fault.message) from None


def _settled(data: Data) -> RowsHand:
    record = _parsed(data)
    try:
        return RowsHand(data, record, rules.settle(record).totals)
    except Refusal as refusal:
        return RowsHand(data, record, None, refusal.errors)
