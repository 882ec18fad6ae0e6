"""A row need not say which set a 跑 or a 提 joined. These are the ways that it could have."""

from collections.abc import Iterator
from itertools import chain, permutations, product
from typing import NamedTuple

from calculator.sheets.cells import Misread
from calculator.sheets.checking.events import Data
from rules.core.game import Game
from rules.core.messages import say


def joinings(data: Data, game: Game) -> Iterator[Data]:
    """The record with each way for its fourth cards to join their owners' sets."""
    events, fours = data["events"], list(_fours(data, game))
    if not (unjoined := [four for four in fours if four.on is None]):
        yield data
        return
    taken = {four.on for four in fours}
    by_seat = [
        [four for four in unjoined if four.part["seat"] == seat] for seat in range(data["seats"])
    ]
    ways = (_sets_for([four.part for four in own], events, taken, game) for own in by_seat)
    for choice in product(*ways):
        joined = {
            id(four.part): {four.field: index}
            for four, index in zip(chain(*by_seat), chain(*choice), strict=True)
        }
        yield data | {
            key: [part | joined.get(id(part), {}) for part in data[key]]
            for key in ("events", "wins")
        }


class _Four(NamedTuple):
    """An event or a win whose card joins an earlier set, and its field that says which."""

    part: Data
    field: str

    @property
    def on(self) -> object:
        return self.part.get(self.field)


def _fours(data: Data, game: Game) -> Iterator[_Four]:
    yield from (_Four(event, "on") for event in data["events"] if game.events[event["type"]].grows)
    if on_a_set := game.wins_on_a_set:
        for win in data["wins"]:
            if set(win.get("declared", ())) & set(on_a_set.hands):
                yield _Four(win, on_a_set.event.id)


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
        tuple(repr(events[index]) for index in some): some
        for some in reversed(list(permutations(threes, len(fours))))
        if all(
            card(four) not in cards - {()} or card(events[index]) == card(four)
            for four, index in zip(fours, some, strict=True)
        )
    }
    return list(fitting.values()) or [tuple(threes[: len(fours)])]
