"""From a mapping to a record, or to everything that is malformed in it."""

from collections.abc import Collection, Iterator, Mapping, Sequence

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from rules.core.additions import (
    MOST_NAMED,
    MOST_PAYMENTS,
    Addition,
    list_faults,
    repeat_faults,
    unknown_name,
)
from rules.core.big_hands import declared_faults, row_faults
from rules.core.game import EventKind, Game
from rules.core.messages import Message, Unreadable, quote, say
from rules.core.options import Options
from rules.core.record import Event, Record, Win
from rules.core.refusal import Fault, Path, Refusal, malformed, refuse
from rules.core.tiles import alike

MOST_FAULTS = 20


def read_record(data: Mapping[str, object], games: Mapping[str, Game]) -> Record:
    game = _game_of(data, games)
    try:
        record = game.record.model_validate(data, context=game.deck)
    except ValidationError as error:
        # A default that depends on a bad value is no fault of its own.
        found = [e for e in error.errors() if e["type"] != "default_factory_not_called"]
        raise Refusal(*map(_field_fault, found[:MOST_FAULTS])) from None
    refuse(
        [*_format_faults(record, game), *_house_faults(record), *game.format_faults(record)][
            :MOST_FAULTS
        ]
    )
    return record


def _game_of(data: object, games: Mapping[str, Game]) -> Game:
    if not isinstance(data, Mapping):
        raise Refusal(malformed((), say("format.not_a_record")))
    if "variant" not in data:
        raise Refusal(_missing(("variant",)))
    variant = data["variant"]
    if not isinstance(variant, str) or variant not in games:
        raise Refusal(_not_one_of(("variant",), variant, games))
    return games[variant]


def _field_fault(error: ErrorDetails) -> Fault:
    path = tuple(part if isinstance(part, int) else quote(part) for part in error["loc"])
    return malformed(path, _describe(error, field=quote(path[-1]) if path else ""))


def _describe(error: ErrorDetails, field: str) -> Message:
    context = error.get("ctx", {})
    if isinstance(cause := context.get("error"), Unreadable):
        return cause.message
    return {
        "missing": say("format.missing", field=field),
        "extra_forbidden": say("format.unknown_field", field=field),
        "too_long": say("format.too_many", field=field, most=context.get("max_length")),
        "bool_type": say("format.not_true_or_false", field=field),
        "int_type": say("format.not_whole", value=quote(error["input"])),
        "tuple_type": say("format.not_a_list", field=field),
    }.get(error["type"], say("format.wrong_type", value=quote(error["input"])))


def _missing(path: Path) -> Fault:
    return malformed(path, say("format.missing", field=path[-1]))


def _out_of_place(path: Path, name: Message) -> Fault:
    return malformed(path, say("format.out_of_place", field=path[-1], name=name))


def _not_one_of(path: Path, value: object, allowed: Collection[str]) -> Fault:
    return malformed(path, say("format.not_one_of", value=quote(value), allowed=tuple(allowed)))


def _format_faults(record: Record, game: Game) -> Iterator[Fault]:
    yield from record.seat_faults(("dealer",), record.dealer)
    for id in record.options.values:
        if id not in game.prices:
            yield _not_one_of(("options", "values", quote(id)), id, game.prices)
    if game.price_list:
        yield from row_faults(
            ("options", game.price_list.hands.id), game.big_hands_in(record.options)
        )
    if not game.takes_tiles and (tiles := list(_tile_faults(record, game))):
        yield from tiles
        return
    parts: dict[str, Sequence[Event | Win]] = {"events": record.events, "wins": record.wins}
    for key in parts:
        for index, part in enumerate(parts[key]):
            yield from record.seat_faults((key, index, "seat"), part.seat)
            yield from record.seat_faults((key, index, "from"), part.feeder)
    shown = {win.seat for win in record.wins if win.hand is not None and win.tile}
    for index, event in enumerate(record.events):
        at = ("events", index)
        if kind := game.events.get(event.type):
            yield from _event_faults(at, event, kind)
            yield from _set_faults(at, event, kind, needed=event.seat in shown)
        else:
            yield _not_one_of((*at, "type"), event.type, game.events)
    for index, win in enumerate(record.wins):
        yield from _win_faults(("wins", index), win, game, record.options)


def _tile_faults(record: Record, game: Game) -> Iterator[Fault]:
    message = say("format.takes_no_tiles", game=game.name)
    for index, event in enumerate(record.events):
        if event.tiles is not None:
            yield malformed(("events", index, "tiles"), message)
    for index, win in enumerate(record.wins):
        if win.hand is not None or win.tile is not None:
            yield malformed(("wins", index, "tile" if win.hand is None else "hand"), message)
        elif win.declared is None:
            yield _missing(("wins", index, "declared"))


def _house_faults(record: Record) -> Iterator[Fault]:
    for id, additions in record.options.additions.items():
        names = [addition.name for addition in additions]
        yield from list_faults(("options", id), names, MOST_NAMED)
        yield from repeat_faults(("options", id), names)
    if record.side_stakes is not None and len(record.side_stakes) != record.seats:
        yield malformed(("side_stakes",), say("house.one_stake_each", seats=record.seats))
    for index, win in enumerate(record.wins):
        path = ("wins", index, "extras")
        yield from _unknown_names(path, win.extras, record.options.extras)
        yield from repeat_faults(path, win.extras)
    made = [payment.name for payment in record.payments]
    yield from _unknown_names(("payments",), made, record.options.payments)
    yield from list_faults(("payments",), made, MOST_PAYMENTS)
    for index, payment in enumerate(record.payments):
        yield from record.seat_faults(("payments", index, "seat"), payment.seat)
        yield from record.seat_faults(("payments", index, "other"), payment.other)


def _unknown_names(path: Path, names: Sequence[str], known: Sequence[Addition]) -> Iterator[Fault]:
    for index, name in enumerate(names):
        if all(addition.name != name for addition in known):
            yield malformed((*path, index), unknown_name(name, [each.name for each in known]))


def _event_faults(at: Path, event: Event, kind: EventKind) -> Iterator[Fault]:
    if event.feeder is None and kind.feeder == "required":
        yield malformed((*at, "from"), say("format.no_feeder", name=kind.name))
    if event.feeder is not None and kind.feeder == "never":
        yield _out_of_place((*at, "from"), kind.name)
    if event.on is None and kind.grows:
        yield _missing((*at, "on"))
    if event.on is not None and not kind.grows:
        yield _out_of_place((*at, "on"), kind.name)


def _set_faults(at: Path, event: Event, kind: EventKind, needed: bool) -> Iterator[Fault]:
    path, tiles = (*at, "tiles"), event.tiles
    if tiles is None:
        if needed and kind.is_set:
            yield malformed(path, say("format.set_unnamed", name=kind.name))
    elif kind.size == 1:
        yield _out_of_place(path, kind.name)
    elif not kind.alike:
        if len(tiles) != kind.size:
            yield malformed(path, say("format.set_of_three", name=kind.name))
    elif len(tiles) not in (1, kind.size) or not alike(tiles):
        yield malformed(path, say("format.set_alike", name=kind.name, size=kind.size))


def _win_faults(at: Path, win: Win, game: Game, options: Options) -> Iterator[Fault]:
    way = game.ways.get(win.by)
    if way is None:
        yield _not_one_of((*at, "by"), win.by, game.ways)
        return
    if way.has_feeder and win.feeder is None:
        yield malformed((*at, "from"), say("format.no_feeder", name=way.name))
    if not way.has_feeder and win.feeder is not None:
        yield _out_of_place((*at, "from"), way.name)
    if (win.declared is None) == (win.hand is None) or (win.declared and win.tile):
        yield malformed(at, say("format.tiles_or_declared"))
    elif win.declared is not None and game.price_list:
        yield from declared_faults((*at, "declared"), win.declared, game.big_hands_in(options))
    elif win.declared is not None:
        yield from _declared_faults((*at, "declared"), win.declared, game)
    elif way.has_tile and win.tile is None:
        yield _missing((*at, "tile"))
    elif not way.has_tile and win.tile is not None:
        yield _out_of_place((*at, "tile"), way.name)


def _declared_faults(path: Path, ids: tuple[str, ...], game: Game) -> Iterator[Fault]:
    for index, id in enumerate(ids):
        if id not in game.hands:
            yield _not_one_of((*path, index), id, game.hands)
    if not game.hands_stack and len(ids) != 1:
        yield malformed(path, say("format.one_id"))
    elif not ids or len(set(ids)) < len(ids):
        yield malformed(path, say("format.different_ids"))
