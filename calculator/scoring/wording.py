"""Puts the rules' messages into the active language, with the players' names."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from decimal import Decimal

from django.conf import settings
from django.utils.translation import gettext, override

from rules.core.messages import Message, Seat, say
from rules.core.points import write_points
from rules.core.refusal import Refusal
from rules.core.tiles import BIG_NUMERALS, SMALL_NUMERALS, Tile

SEATS = (say("seat.east"), say("seat.south"), say("seat.west"), say("seat.north"))
SEPARATOR = say("list.separator")
LONGEST_IN_A_LINE = 10
_NAMES: ContextVar[tuple[str, ...]] = ContextVar("names", default=())
_PLAYERS: ContextVar[tuple[int, ...]] = ContextVar("players", default=())


@contextmanager
def seated(names: Sequence[str], players: Sequence[int] = ()) -> Iterator[None]:
    """Within it, seats are called by these players' names, and have their colours."""
    were_named, were_seated = _NAMES.set(tuple(names)), _PLAYERS.set(tuple(players))
    try:
        yield
    finally:
        _NAMES.reset(were_named)
        _PLAYERS.reset(were_seated)


def colour(seat: int) -> str:
    """A class. A colour belongs to a person for the evening."""
    return f"player-{players[seat] if (players := _PLAYERS.get()) else int(seat)}"


def seat_names() -> tuple[str, ...]:
    return _NAMES.get() or tuple(map(words, SEATS))


def words(value: object) -> str:
    """A message, or any of its parameters, as the user reads it."""
    match value:
        case Message(id, params):
            return gettext(id).format_map({name: words(param) for name, param in params.items()})
        case Seat():
            return names[value] if (names := _NAMES.get()) else words(SEATS[value])
        case Tile():
            return words(_tile_name(value))
        case Decimal():
            return write_points(value)
        case tuple():
            return listed(map(words, value))
    return str(value)


def in_every_language(message: Message) -> list[str]:
    """For reading what was typed, which must not hang on the language of whoever checks it."""
    texts = []
    for language, _ in settings.LANGUAGES:
        with override(language):
            texts.append(words(message))
    return texts


def listed(texts: Iterable[str]) -> str:
    items = list(texts)
    return gettext(SEPARATOR.id).join(items) if items[1:] else "".join(items)


def signed(points: Decimal | int, minus: str = "−") -> str:
    return ("+" if points > 0 else minus if points else "") + write_points(abs(Decimal(points)))


def gain_or_loss(points: Decimal) -> str:
    return "gain" if points > 0 else "loss" if points else "even"


def width(points: Decimal) -> str:
    """A class that sets a figure small enough to keep to one line of its column."""
    length = len(signed(points))
    return " long" if length > LONGEST_IN_A_LINE else f" length-{length}" if length > 3 else ""


def initial(name: str) -> str:
    """For a player's badge. 老张 and 小陈 go by their surnames."""
    return (name[1:] if len(name) > 1 and name[0] in "老小阿" else name)[:1].upper()


def _tile_name(tile: Tile) -> Message:
    rank, numeral = tile.rank, SMALL_NUMERALS[tile.rank - 1]
    match tile.suit:
        case "m":
            return say("tile.characters", rank=rank, numeral=numeral)
        case "p":
            return say("tile.dots", rank=rank, numeral=numeral)
        case "s":
            return say("tile.bamboo", rank=rank, numeral=numeral)
        case "x":
            return say("tile.small", rank=rank, numeral=numeral)
    return say("tile.big", rank=rank, numeral=BIG_NUMERALS[rank - 1])


def short_name(name: str, names: Sequence[str]) -> str:
    """For a narrow column, which cuts a name's end off: one that starts like another is shown
    from where it differs."""
    fits = 7 if name.isascii() else 4
    alike = max((_shared_start(name, other) for other in names if other != name), default=0)
    if len(name) <= fits or alike < fits - 2:
        return name
    return f"{name[0]}…{name[min(alike, len(name) - 2) :]}"


def _shared_start(one: str, other: str) -> int:
    differing = (
        place for place, pair in enumerate(zip(one, other, strict=False)) if len(set(pair)) > 1
    )
    return next(differing, min(len(one), len(other)))


def first_words(refused: Refusal) -> str:
    return words(refused.errors[0].message)
