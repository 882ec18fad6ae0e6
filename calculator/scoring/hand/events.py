"""An event as the entry form holds it: `seat.type[.from][.tiles]`, such as `1.pung.2.5m`.

A four that grew from a set follows it, as in `0.peng.1-pao`, so that taking a set away never
leaves an `on` pointing at the wrong one. At a table, an event that all phones share ends in `~id`.
One with birds of its own has the seat that each landed on, as in `2.opening_win@01`.
"""

import re
from dataclasses import dataclass, replace
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from calculator.scoring.records.phrases import house_payments, side_stake_text
from calculator.scoring.wording import listed, words
from rules.core.game import Game
from rules.core.messages import Seat, Unreadable
from rules.core.record import MOST_EVENTS, Event, Record
from rules.core.tiles import Tiles, write_tiles
from rules.games import GAMES
from rules.mahjong.birds import hits_of, landings_of

_ID = r"(?:~([A-Za-z0-9]{1,64}))?"
_BIRDS = r"(?:@([0-3]{1,40}))?"
_TOKEN = re.compile(r"([0-3])\.([a-z_]+)(?:\.([0-3]))?(?:\.((?:[0-9]+[a-z])+))?" + _BIRDS + _ID)
_FOURTH = re.compile(r"([a-z_]+)(?:\.([0-3]))?" + _ID)


@dataclass(frozen=True)
class EnteredEvent:
    seat: int
    type: str
    feeder: int | None = None
    tiles: Tiles = ()
    fourth: "EnteredEvent | None" = None
    id: str | None = None
    birds: tuple[int, ...] = ()

    @property
    def token(self) -> str:
        parts = (self.seat, self.type, self.feeder, write_tiles(self.tiles) or None)
        token = ".".join(str(part) for part in parts if part is not None)
        token += "@" + "".join(map(str, self.birds)) if self.birds else ""
        token += f"~{self.id}" if self.id else ""
        return token + (f"-{self.fourth.token.partition('.')[2]}" if self.fourth else "")

    def is_named(self, game: Game) -> bool:
        """Whether all its tiles have been tapped."""
        kind = game.events[self.type]
        return len(self.tiles) >= (1 if kind.alike else kind.size)

    def describe(self, game: Game) -> str:
        source = "" if self.feeder is None else source_text(self.feeder)
        source = source or listed(map(landing_text, self.birds))
        text = " ".join(
            filter(None, (words(game.events[self.type].name), words(self.tiles), source))
        )
        return listed((text, self.fourth.describe(game))) if self.fourth else text

    def told(self, game: Game) -> str:
        return f"{words(Seat(self.seat))} {self.describe(game)}"

    def as_record(self, game: Game, seats: int) -> dict[str, Any]:
        tiles = write_tiles(self.tiles) if self.is_named(game) else None
        event = {"seat": self.seat, "type": self.type, "from": self.feeder, "tiles": tiles}
        hits = game.events[self.type].hits
        return event | ({hits.id: hits_of(self.birds, seats)} if hits and self.birds else {})


def source_text(feeder: int) -> str:
    return _("from %(seat)s") % {"seat": words(Seat(feeder))}


def landing_text(seat: int) -> str:
    return _("on %(seat)s") % {"seat": words(Seat(seat))}


def record_events(events: list[EnteredEvent], game: Game, seats: int) -> list[dict[str, Any]]:
    """The fours come last, so that a set's `on` is its place in the entry."""
    return [event.as_record(game, seats) for event in events] + [
        {**event.fourth.as_record(game, seats), "on": index}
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
        replace(_entered(event, GAMES[record.variant]), fourth=fourths.get(index))
        for index, event in enumerate(record.events)
        if event.on is None
    ]


def _entered(event: Event, game: Game) -> EnteredEvent:
    hits = game.events[event.type].hits
    birds = landings_of(hits.of(event)) if hits else ()
    return EnteredEvent(event.seat, event.type, event.feeder, event.tiles or (), birds=birds)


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
        tiles, birds = game.deck.read(base[4] or ""), tuple(sorted(map(int, base[5] or "")))
    except Unreadable:
        return None
    event = EnteredEvent(seat, base[2], _seat(base[3]), tiles, fourth, base[6], birds)
    for part in filter(None, (event, fourth)):
        kind = game.events.get(part.type)
        if not kind or kind.grows != (part is fourth) or (part.birds and not kind.hits):
            return None
        if max(seat, part.feeder or 0, *part.birds) >= seats:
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
