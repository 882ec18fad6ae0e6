"""Birds in a game that counts them by seat: its own column, or the 鸟 column of their ranks."""

import re
from collections.abc import Iterator, Sequence

from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from calculator.sheets.cells import BETWEEN, Cell, Misread, is_blank, plain, text_in
from calculator.sheets.checking.birds import NO_BIRD, read_birds
from calculator.sheets.checking.events import Data
from calculator.sheets.checking.players import Players
from rules.core.messages import Seat, quote, say
from rules.mahjong.birds import BIRDS, BY_COUNT, FROM_THE_DEALER, Hits, HitsColumn, hits_of, landing

_COUNT = re.compile(r":?[中×x*]?([0-9]{1,2}|[一二两三四五六七八九十])(?:\.0+)?[个只]?[鸟码]?")
_NUMERALS = dict(zip("一二三四五六七八九十两", [*range(1, 11), 2], strict=True))


def read_hits(
    cell: Cell, column: HitsColumn, house: House, players: Players, wins: list[Data]
) -> Data:
    """Nothing where the row gives no birds, or where they would change no figure."""
    counted, ranked = (cell(id) for id in (column.id, BIRDS.id))
    if not wins or not house.options.plays(column.told.id) or is_blank(counted + ranked):
        return {}
    winners = [win["seat"] for win in wins]
    if text_in(cell, column.id) and text_in(cell, BIRDS.id):
        raise Misread(BIRDS.id, say("sheet.birds_twice"))
    if not text_in(cell, BIRDS.id):
        landings = list(_counted(text_in(cell, column.id), column.id, players, winners))
    elif re.search("[中个只]", ranked) and (count := _count(plain(ranked))):
        landings = winners * count
    else:
        landings = list(_ranked(cell, column.told.of(house.options), house, players, wins))
    return {column.id: hits_of(landings, house.seats)}


def _count(text: str) -> int | None:
    if text in NO_BIRD:
        return 0
    found = _COUNT.fullmatch(text)
    return (_NUMERALS.get(found[1]) or int(found[1])) if found else None


def _counted(text: str, column: str, players: Players, winners: Sequence[int]) -> Iterator[int]:
    """A count alone is each winner's. Otherwise each follows its player, or there is one a seat."""
    if (count := _count(plain(text))) is not None:
        yield from [*winners] * count
        return
    counts = [_count(plain(part)) for part in re.split(rf"(?:{BETWEEN}|\s)+", text.strip())]
    if len(counts) == len(players.names) and None not in counts:
        yield from (seat for seat, count in enumerate(counts) for _ in range(count or 0))
        return
    for part in filter(str.strip, re.split(rf"{BETWEEN}|(?<=[\d个只])\s+(?=\D)", text)):
        entry = plain(part)
        rests = {name: entry[len(name) :] for name in players.words.all_at_start(entry)}
        ways = {name: _count(rest) if rest else 1 for name, rest in rests.items()}
        if len(found := {name: n for name, n in ways.items() if n is not None}) != 1:
            raise Misread(column, say("sheet.whose_birds", text=quote(part)))
        name, count = found.popitem()
        yield from [players.seat(name, column)] * count


def _ranked(
    cell: Cell, told: str, house: House, players: Players, wins: list[Data]
) -> Iterator[int]:
    for bird in read_birds(cell(BIRDS.id), BIRDS.id, house.game, players):
        if isinstance(bird, dict):
            yield bird["seat"]
        elif told == BY_COUNT:  # where a 2 could as well be a count
            raise Misread(BIRDS.id, say("sheet.count_or_rank", text=quote(cell(BIRDS.id))))
        else:
            yield landing(bird, _origin(cell, told, players, wins), house.seats)


def _origin(cell: Cell, told: str, players: Players, wins: list[Data]) -> int:
    if told != FROM_THE_DEALER:
        return int(wins[0]["from" if wins[1:] and "from" in wins[0] else "seat"])
    if is_blank(cell("dealer")):
        raise Misread("dealer", say("sheet.dealer_matters"))
    return players.seat(cell("dealer"), "dealer")


def hits_cell(hits: Hits | None) -> str:
    if hits is None:
        return ""
    each = (f"{words(Seat(seat))} {count}" for seat, count in enumerate(hits) if count)
    return "；".join(each) or "0"
