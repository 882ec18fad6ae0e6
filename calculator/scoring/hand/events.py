"""An event as the entry form holds it: `seat.type[.from][.tiles]`, such as `1.pung.2.5m`.

A four that grew from a set follows it, as in `0.peng.1-pao`, so that taking a set away never
leaves an `on` pointing at the wrong one. At a table, an event that all phones share ends in `~id`.
"""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from calculator.scoring.records.phrases import house_payments, side_stake_text
from calculator.scoring.wording import listed, words
from rules.core.game import Game
from rules.core.messages import Seat, Unreadable
from rules.core.record import MOST_EVENTS, Record
from rules.core.tiles import Tiles, write_tiles
from rules.games import GAMES

_ID = r"(?:~([A-Za-z0-9]{1,64}))?"
_TOKEN = re.compile(r"([0-3])\.([a-z_]+)(?:\.([0-3]))?(?:\.((?:[0-9]+[a-z])+))?" + _ID)
_FOURTH = re.compile(r"([a-z_]+)(?:\.([0-3]))?" + _ID)


@dataclass(frozen=True)
class EnteredEvent:
    seat: int
    type: str
    feeder: int | None = None
    tiles: Tiles = ()
    fourth: "EnteredEvent | None" = None
    id: str | None = None

    @property
    def token(self) -> str:
        parts = (self.seat, self.type, self.feeder, write_tiles(self.tiles) or None)
        token = ".".join(str(part) for part in parts if part is not None)
        token += f"~{self.id}" if self.id else ""
        return token + (f"-{self.fourth.token.partition('.')[2]}" if self.fourth else "")

    def is_named(self, game: Game) -> bool:
        """Whether all its tiles have been tapped."""
        kind = game.events[self.type]
        return len(self.tiles) >= (1 if kind.alike else kind.size)

    def describe(self, game: Game) -> str:
        source = "" if self.feeder is None else source_text(self.feeder)
        text = " ".join(
            filter(None, (words(game.events[self.type].name), words(self.tiles), source))
        )
        return listed((text, self.fourth.describe(game))) if self.fourth else text

    def told(self, game: Game) -> str:
        return f"{words(Seat(self.seat))} {self.describe(game)}"

    def as_record(self, game: Game) -> dict[str, Any]:
        tiles = write_tiles(self.tiles) if self.is_named(game) else None
        return {"seat": self.seat, "type": self.type, "from": self.feeder, "tiles": tiles}


def source_text(feeder: int) -> str:
    return _("from %(seat)s") % {"seat": words(Seat(feeder))}


def record_events(events: list[EnteredEvent], game: Game) -> list[dict[str, Any]]:
    """The fours come last, so that a set's `on` is its place in the entry."""
    return [event.as_record(game) for event in events] + [
        {**event.fourth.as_record(game), "on": index}
        for index, event in enumerate(events)
        if event.fourth
    ]


def entered_events(record: Record) -> list[EnteredEvent]:
    """A record's events as the form holds them."""
    fourths = {
        event.on: EnteredEvent(event.seat, event.type, event.feeder)
        for event in record.events
        if event.on is not None
    }
    return [
        EnteredEvent(event.seat, event.type, event.feeder, event.tiles or (), fourths.get(index))
        for index, event in enumerate(record.events)
        if event.on is None
    ]


def facts_of(record: Record) -> list[str]:
    """What a record says beside its wins, for a reader to check."""
    events = (event.told(GAMES[record.variant]) for event in entered_events(record))
    name = record.options.side_stake_name
    stakes = (
        f"{words(Seat(seat))} {side_stake_text(name, stake)}"
        for seat, stake in enumerate(record.side_stakes or ())
        if stake
    )
    extras = (f"{words(Seat(win.seat))} {extra}" for win in record.wins for extra in win.extras)
    return [*map(words, record.facts), *stakes, *extras, *events, *house_payments(record)]


def read_event(token: str, game: Game, seats: int) -> EnteredEvent | None:
    """None unless it is an event of this game, between seats at this table."""
    head, _dash, tail = token.partition("-")
    base, four = _TOKEN.fullmatch(head), _FOURTH.fullmatch(tail)
    if not base or (tail and not four):
        return None
    seat = int(base[1])
    fourth = EnteredEvent(seat, four[1], _seat(four[2]), id=four[3]) if four else None
    try:
        event = EnteredEvent(
            seat, base[2], _seat(base[3]), game.deck.read(base[4] or ""), fourth, base[5]
        )
    except Unreadable:
        return None
    for part in filter(None, (event, fourth)):
        kind = game.events.get(part.type)
        if not kind or kind.grows != (part is fourth) or max(seat, part.feeder or 0) >= seats:
            return None
    return event


def _seat(digit: str | None) -> int | None:
    return None if digit is None else int(digit)


class EventsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def __init__(self, game: Game, seats: int) -> None:
        super().__init__(required=False)
        self.game, self.seats = game, seats

    def readable(self, tokens: list[str]) -> list[EnteredEvent]:
        events = (read_event(token, self.game, self.seats) for token in tokens[:MOST_EVENTS])
        return list(filter(None, events))

    def to_python(self, value: Any) -> list[EnteredEvent]:
        tokens = list(filter(None, value or ()))
        events = self.readable(tokens)
        if len(events) < len(tokens):
            text = _("A set or kong did not fit this table and was left out. Check the rest.")
            raise forms.ValidationError(text)
        return events
