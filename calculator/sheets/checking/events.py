"""The 事件 column: `张三 暗杠 5万；李四 直杠 王五`."""

import re
from collections.abc import Iterator
from typing import Any

from calculator.sheets.cells import Misread, is_blank, plain
from calculator.sheets.checking.players import Players
from calculator.sheets.vocabulary import vocabulary
from rules.core.game import Game
from rules.core.messages import Unreadable, quote, say
from rules.core.record import MOST_EVENTS
from rules.mahjong.birds import hits_of

Data = dict[str, Any]

LONGEST_CELL = 40 * MOST_EVENTS
_COUNT = re.compile(r"(?:(?:[×*]|(?<!\d)x)([1-4])|([1-4])[个次])$")
_NAMED_SET = re.compile(r"#(\d{1,3})")
_FILLER = re.compile("^(打的|放杠|点杠|放的|点的|打|放)")


def read_events(text: str, game: Game, players: Players) -> list[Data]:
    """A 跑 or 提 has its `on` only where the cell names its set."""
    if len(text) > LONGEST_CELL:
        raise Misread("events", say("table.text_too_long", text=quote(text), most=LONGEST_CELL))
    events = []
    for entry in () if is_blank(text) else _entries(plain(text), game, players):
        count = _COUNT.search(entry)
        event = _event(entry[: count.start()] if count else entry, game, players)
        events += [dict(event) for _ in range(int(count[1] or count[2]) if count else 1)]
    if all(event.get("on") is None for event in events):  # a fourth card may be written first
        events.sort(key=lambda event: "on" in event)
    return events


def named_set(text: str) -> tuple[str, int | None]:
    """`#2` is the second event of the row. Gives the text without it."""
    found = _NAMED_SET.search(text)
    return (_NAMED_SET.sub("", text), int(found[1]) - 1) if found else (text, None)


def _entries(text: str, game: Game, players: Players) -> Iterator[str]:
    """A comma starts another event only where a player and an event follow it."""
    for part in text.split(";"):
        entry = ""
        for piece in re.split("[,、.]", part):
            if entry and _start(piece, game, players):
                yield entry
                entry = ""
            entry += piece
        if entry:
            yield entry


def _start(text: str, game: Game, players: Players) -> tuple[str, str] | None:
    """The player and the event, as they are spelled."""
    events = vocabulary(game.id).events
    for name in players.words.all_at_start(text):
        if event := events.at_start(text[len(name) :].removeprefix(":")):
            return name, event
    return None


def _event(text: str, game: Game, players: Players) -> Data:
    if not (start := _start(text, game, players)):
        if players.words.at_start(text):
            kinds = tuple(kind.name for kind in game.events.values())
            raise Misread("events", say("sheet.no_such_event", text=quote(text), kinds=kinds))
        raise Misread("events", say("sheet.whose_event", text=quote(text)))
    name, word = start
    rest, on = named_set(text[len(name) :].removeprefix(":")[len(word) :])
    event: Data = {"seat": players.seat(name, "events"), "type": vocabulary(game.id).events[word]}
    if game.events[event["type"]].grows:
        event["on"] = on
    if hits := game.events[event["type"]].hits:
        birds = list(_landings(re.sub("[()]", "", rest), players))
        return event | ({hits.id: hits_of(birds, len(players.names))} if birds else {})
    tiles, feeder = _tiles_and_feeder(re.sub("[()]", "", rest), game, players)
    if feeder and (kind := game.events[event["type"]]).feeder == "never":
        fed = tuple(
            other.name
            for other in game.events.values()
            if other.feeder != "never" and other.size == kind.size
        )
        raise Misread("events", say("sheet.never_fed", name=kind.name, others=fed))
    if feeder:
        event["from"] = players.seat(feeder, "events")
    return event | ({"tiles": tiles} if tiles and game.events[event["type"]].size > 1 else {})


def _landings(text: str, players: Players) -> Iterator[int]:
    """An event's own birds, each as the player whom it landed on: `中李四 中王五`."""
    while text:
        if name := players.words.at_start(text):
            yield players.seat(name, "events")
        elif not text.startswith(("中", "鸟")):
            raise Misread("events", say("sheet.whose_birds", text=quote(text)))
        text = text[len(name) or 1 :]


def _tiles_and_feeder(text: str, game: Game, players: Players) -> tuple[str, str]:
    """In either order. A name can look like a card, so the whole is tried as a name first."""
    if not text or text in players.words:
        return "", text
    names = sorted((name for name in players.words if name in text), key=len, reverse=True)
    for name in ["", *names]:
        before, _, after = text.rpartition(name) if name else (text, "", "")
        tiles = before.removesuffix("from") + _FILLER.sub("", after)
        try:
            game.deck.read(tiles)
        except Unreadable:
            continue
        return tiles, name
    raise Misread("events", say("sheet.tiles_or_player", text=quote(text)))
