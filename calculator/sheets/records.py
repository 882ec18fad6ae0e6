"""From a row of the full layout to the record that it means."""

import json
import re
from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import islice, permutations, product
from typing import NamedTuple

import rules
from calculator.sheets.cells import Misread, figure, is_blank, plain
from calculator.sheets.columns import HEADINGS, OWN
from calculator.sheets.events import Data, read_events
from calculator.sheets.houses import Options, row_options
from calculator.sheets.players import Players
from calculator.sheets.vocabulary import game_called
from calculator.sheets.wins import Cell, read_wins
from rules import Record, Refusal
from rules.core.game import Game
from rules.core.messages import Unreadable, quote, say
from rules.core.refusal import Fault
from rules.core.settlement import Totals
from rules.core.tiles import SMALL_NUMERALS
from rules.games import GAMES

YES = {"是": 1, "中庄": 1, "连": 1, "√": 1, "✓": 1, "yes": 1, "y": 1, "否": 0, "no": 0, "n": 0}
MOST_READINGS = 200
# The column behind each field of a record.
COLUMNS = {
    **{id: id for id in (*OWN, "stake", "multiplier", "dealer", "options")},
    **{id: id for id in ("hand", "tile", "by", "from")},
    **dict.fromkeys(("declared", "soft", "wilds", "on"), "hands"),
    **{id: "by" for game in GAMES.values() for id in game.flags},
    "wins": "winner",
}


class Hand(NamedTuple):
    data: Data
    record: Record
    due: Totals | None
    faults: tuple[Fault, ...] = ()


def column_of(fault: Fault) -> str:
    if fault.path[:1] == ("events",):
        return "events"
    return next((COLUMNS[x] for x in reversed(fault.path) if x in COLUMNS), "winner")


def read_hand(cell: Cell, players: Players, variant: str, chosen: Mapping[str, Options]) -> Hand:
    """`variant` and `chosen` are for the whole file. Raises `Misread`."""
    game = _game(cell("game"), variant)
    data = {
        "variant": game.id,
        "seats": len(players.names),
        "options": row_options(cell, game, chosen.get(game.id, {})),
        "wins": read_wins(cell, game, players),
        "events": read_events(cell("events"), game, players),
        **_own_fields(cell, game, players),
    }
    if not is_blank(cell("dealer")):
        data["dealer"] = players.seat(cell("dealer"), "dealer")
    elif data.get("streak"):
        raise Misread("dealer", say("sheet.who_dealt"))
    return _the_one_reading(data, game)


def _game(text: str, variant: str) -> Game:
    if game := GAMES.get(variant) if is_blank(text) else game_called(text):
        return game
    names = tuple(game.name for game in GAMES.values())
    if is_blank(text):
        raise Misread("game", say("sheet.which_game"))
    raise Misread("game", say("sheet.no_such_game", text=quote(text), games=names))


def _own_fields(cell: Cell, game: Game, players: Players) -> Data:
    """Another game's column is passed over, as one sheet serves every game."""
    fields: Data = {id: cell(id) for id in game.columns if not is_blank(cell(id))}
    for id, text in fields.items():
        if game.columns[id].holds == "count":
            fields[id] = _count(text, id)
        elif game.columns[id].holds == "landings":
            fields[id] = list(_landings(text, id, game, players))
    return fields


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
                int(x) if x.isdigit() else SMALL_NUMERALS.index(x) + 1 for x in word if x != "."
            )
        elif plain(part) in players.words:
            yield {"seat": players.seat(part, column)}
        elif word not in ("", "0"):
            try:
                yield from (tile.rank for tile in game.deck.read(word))
            except Unreadable:
                raise Misread(column, say("sheet.bad_bird", text=quote(part))) from None


def _the_one_reading(data: Data, game: Game) -> Hand:
    """What the row leaves open does not matter, so long as every way to take it pays the same."""
    hands = [_with_any_dealer(x, game) for x in islice(_joinings(data, game), MOST_READINGS)]
    settled = [hand for hand in hands if hand.due]
    if len({hand.due for hand in settled}) > 1:
        raise Misread("events", say("sheet.which_set"))
    return (settled or hands)[0]


def _with_any_dealer(data: Data, game: Game) -> Hand:
    """Where none is named, a win that needs a certain dealer says who it was."""
    first = _settled(data)
    if first.due or "dealer" in data or not game.has_streak:
        return first
    others = (_settled(data | {"dealer": seat}) for seat in range(1, data["seats"]))
    return next((hand for hand in others if hand.due), first)


def _settled(data: Data) -> Hand:
    try:
        record = rules.parse(
            data
            | {"options": _parsed(data["variant"], json.dumps(data["options"], default=_plainly))}
        )
    except Refusal as refusal:
        raise Misread(column_of(refusal.errors[0]), refusal.errors[0].message) from None
    try:
        return Hand(data, record, rules.settle(record).totals)
    except Refusal as refusal:
        return Hand(data, record, None, refusal.errors)


@lru_cache(maxsize=64)  # a night has few sets of rules, and each takes as long to read as a hand
def _parsed(variant: str, options: str) -> object:
    return rules.parse({"variant": variant, "options": json.loads(options)}).options


def _plainly(value: object) -> object:
    return dict(value) if isinstance(value, Mapping) else str(value)


def _joinings(data: Data, game: Game) -> Iterator[Data]:
    """The record with each way for its fourth cards to join their owners' sets."""
    events = data["events"]
    fours = [x for x in events if game.events[x["type"]].grows]
    fours += [x for x in data["wins"] if set(x.get("declared", ())) & set(game.wins_on_a_set)]
    if not (open_fours := [four for four in fours if four.get("on") is None]):
        yield data
        return
    taken = {four.get("on") for four in fours}
    seats = [[x for x in open_fours if x["seat"] == seat] for seat in range(data["seats"])]
    for choice in product(*(_sets_for(own, events, taken, game) for own in seats)):
        on = {
            id(four): x
            for own, some in zip(seats, choice, strict=True)
            for four, x in zip(own, some, strict=True)
        }
        yield data | {
            key: [part | {"on": on[id(part)]} if id(part) in on else part for part in data[key]]
            for key in ("events", "wins")
        }


def _sets_for(
    fours: list[Data], events: list[Data], taken: set[object], game: Game
) -> list[tuple[int, ...]]:
    """For one seat. Sets that differ in nothing are tried once."""
    if not fours:
        return [()]
    threes = [
        index
        for index, event in enumerate(events)
        if event["seat"] == fours[0]["seat"] and index not in taken
        if (kind := game.events[event["type"]]).alike and kind.size == 3
    ][:4]
    if len(threes) < len(fours):
        raise Misread("events", say("sheet.no_set_to_join"))

    def card(part: Data) -> object:
        return game.deck.read(part.get("tiles", ""))[:1]

    cards = {card(events[index]) for index in threes}
    fitting = {
        tuple(repr(events[x]) for x in some): some
        for some in reversed(list(permutations(threes, len(fours))))
        if all(
            card(four) not in cards - {()} or card(events[x]) == card(four)
            for four, x in zip(fours, some, strict=True)
        )
    }
    return list(fitting.values()) or [tuple(threes[: len(fours)])]
