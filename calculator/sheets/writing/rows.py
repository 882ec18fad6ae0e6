"""A record as a row of the full layout, such that reading the row gives the record back."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import Any
from urllib.parse import quote_plus

from django.utils import translation

from calculator.scoring.house.house import house_of_record
from calculator.scoring.links import VERSION, Fields
from calculator.scoring.wording import seated, words
from calculator.sheets.cells import DRAWN, is_blank, plain
from calculator.sheets.checking.additions import addition_cells
from calculator.sheets.checking.big_hands import big_hands_cell
from calculator.sheets.checking.own_columns import own_cell
from calculator.sheets.checking.players import players_of
from calculator.sheets.columns import NAMES, POINTS, SEATS
from calculator.sheets.vocabulary import written
from rules import Record, Settlement
from rules.core.messages import Seat
from rules.core.record import Event, Win
from rules.core.settlement import SettledWin
from rules.core.tiles import SMALL_NUMERALS, write_tiles
from rules.games import GAMES
from rules.mahjong.birds import landings_of

Values = dict[str, Any]  # by column

_WINDS = [word for seat in SEATS for word in NAMES[seat].split()]


def figures_row(names: Sequence[str], points: Sequence[Decimal]) -> Values:
    """A name that would be read as an empty seat goes in brackets."""
    shown = (f"({name})" if is_blank(name) else name for name in names)
    return dict(zip(SEATS, shown, strict=False)) | dict(zip(POINTS, points, strict=False))


def hand_row(record: Record, settlement: Settlement, names: Sequence[str]) -> Values:
    """Always in Chinese. Its 规则 are whole, so it checks alike under any club's own."""
    house = house_of_record(record)
    stake = house.game.stake
    in_other_columns = ("n", "multiplier", stake and stake.id)
    rules = [(name, value) for name, value in house.plain_fields if name not in in_other_columns]
    row = figures_row(names, settlement.totals)
    players = players_of(tuple(row.get(seat, "") for seat in SEATS))
    with translation.override("zh-hans"), seated(_safe_names(names)):
        return {
            **row,
            "game": words(house.game.name),
            "dealer": words(Seat(record.dealer)),
            "stake": stake and stake.of(record.options),
            "multiplier": record.options.multiplier,
            **{column.id: own_cell(column, record) for column in house.game.columns},
            "events": "；".join(_event(record, event) for event in record.events),
            **addition_cells(record, players),
            "options": rules_cell([("v", VERSION), *rules]),
            **(_wins(record, settlement) if record.wins else {"winner": DRAWN[0]}),
        }


def rules_cell(fields: Fields) -> str:
    """As in a link, but with letters of any script left as they can be read."""

    def escaped(value: str) -> str:
        return "".join(char if char.isalnum() else quote_plus(char) for char in value)

    return "&".join(f"{name}={escaped(value)}" for name, value in fields)


def _safe_names(names: Sequence[str]) -> list[str]:
    """Names, unless any could be misread within a cell. Then all go by a wind that is no name."""
    called = list(map(plain, names))

    def is_safe(name: str) -> bool:
        reserved = name in (*DRAWN, *_WINDS) or is_blank(name) or name[0] in SMALL_NUMERALS
        within = sum(name in other for other in called) > 1
        return name.isalpha() and not (reserved or within or set(name) <= set("mpsxdw"))

    if all(name and is_safe(name) for name in called) and not any(" " in name for name in names):
        return list(names)
    return [
        next(wind for wind in (*NAMES[seat].split(), own) if wind not in called or wind == own)
        for seat, own in zip(SEATS, called, strict=False)
    ]


def _event(record: Record, event: Event) -> str:
    tiles = event.tiles or ()
    if event.on is not None:
        tiles = (record.events[event.on].tiles or tiles)[:1]
    feeder = "" if event.feeder is None else Seat(event.feeder)
    kind, which = GAMES[record.variant].events[event.type], _which_set(record, event.on)
    birds = map(Seat, landings_of(kind.hits.of(event)) if kind.hits else ())
    parts = (Seat(event.seat), kind.name, write_tiles(tiles), feeder, which, *birds)
    return " ".join(filter(None, map(words, parts)))


def _which_set(record: Record, on: int | None) -> str:
    """Named by its place in the row, where its owner has others."""
    if on is None:
        return ""
    own = [
        event
        for event in record.events
        if event.seat == record.events[on].seat and event.on is None
    ]
    return f"#{on + 1}" if own[1:] else ""


def _wins(record: Record, settlement: Settlement) -> Values:
    first, pairs = record.wins[0], zip(record.wins, settlement.wins, strict=True)
    game = GAMES[record.variant]
    flags = (flag for flag in game.flags if flag.of(first))
    return {
        "winner": "、".join(words(Seat(win.seat)) for win in record.wins),
        "by": " ".join([written(game.ways[first.by]), *map(written, flags)]),
        "from": None if first.feeder is None else words(Seat(first.feeder)),
        "hands": "；".join("".join(_hands(record, win, shown)) for win, shown in pairs),
        "hand": "；".join(write_tiles(win.hand or ()) for win in record.wins).rstrip("；"),
        "tile": next((str(win.tile) for win in record.wins if win.tile), None),
    }


def _hands(record: Record, win: Win, shown: SettledWin) -> Iterator[str]:
    game = GAMES[record.variant]
    if game.price_list:
        yield big_hands_cell(win.declared or (), house_of_record(record), win.by)
        return
    if shown.soft is not None:
        yield "软" if shown.soft else "硬"
    if game.wilds and (held := game.wilds.held.of(win)):
        yield f" {held}癞 "
    yield "+".join(words(game.hand_name(id)) for id in win.declared or shown.hands)
    if game.wins_on_a_set:
        yield _which_set(record, game.wins_on_a_set.event.of(win))
