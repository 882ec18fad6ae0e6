"""The columns for what a house adds: 飘, 名堂 and 奖罚. Each is read, and written to read back.

A house's names are its own text, and may look like anything else in a cell. Where one would be
misread, it is written as its place in the house's list: `#2` is the second.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypeVar

from calculator.scoring.wording import words
from calculator.sheets.cells import (
    BETWEEN,
    Cell,
    Misread,
    is_blank,
    plain,
    text_in,
)
from calculator.sheets.checking.events import Data
from calculator.sheets.checking.players import Players
from calculator.sheets.checking.side_stakes import read_side_stakes
from rules import Record
from rules.core.messages import Seat, quote, say

T = TypeVar("T")

_REPEATED = re.compile(r"(.+)[×x*]([1-9][0-9]?)")
_TOWARDS = re.compile(r"\(?(?:赔给|付给|给|赔|向|收|跟|to|from|→|->)?(.+?)\)?")


def read_additions(cell: Cell, players: Players, data: Data) -> Data:
    """The record's fields that these columns fill, `wins` among them."""
    fields: Data = {}
    if stakes := read_side_stakes(cell, players):
        fields["side_stakes"] = stakes
    if text := text_in(cell, "extras"):
        earned = _extras(text, _names_in(data["options"], "extras"), len(data["wins"]))
        fields["wins"] = [
            win | {"extras": names} for win, names in zip(data["wins"], earned, strict=True)
        ]
    if text := text_in(cell, "payments"):
        fields["payments"] = _payments(text, _names_in(data["options"], "payments"), players)
    return fields


def _names_in(options: Mapping[str, Any], list_id: str) -> list[str]:
    """The options have not been checked yet, and whatever is wrong with them is said later."""
    listed = options.get(list_id)
    entries = listed if isinstance(listed, list | tuple) else ()
    return [str(entry.get("name")) for entry in entries if isinstance(entry, Mapping)]


def _spellings(names: Sequence[str]) -> list[tuple[str, str]]:
    numbered = [(f"#{place}", name) for place, name in enumerate(names, start=1)]
    return numbered + [(plain(name), name) for name in names if plain(name) not in dict(numbered)]


def _unknown(column: str, text: str, names: Sequence[str]) -> Misread:
    if names:
        return Misread(column, say("house.not_one_of", name=quote(text), known=tuple(names)))
    return Misread(column, say("house.has_none", name=quote(text)))


def _extras(text: str, names: Sequence[str], winners: int) -> list[list[str]]:
    """With several winners there is an entry for each, as it is not ours to guess whose one is."""
    if not winners:
        raise Misread("extras", say("sheet.extras_without_a_win"))
    entries = [text] if winners == 1 else re.split("[;；\n]", text)
    if len(entries) != winners:
        raise Misread("extras", say("sheet.whose_extras", winners=winners, entries=len(entries)))
    return [[] if is_blank(entry) else list(_named(entry, names)) for entry in entries]


def _named(text: str, names: Sequence[str], separators: str = BETWEEN) -> Iterator[str]:
    """A name may hold a separator, so the text is cut no finer than it has to be."""
    found = {name for spelling, name in _spellings(names) if spelling == plain(text)}
    if len(found) == 1:
        yield from found
    elif separators:
        for part in filter(str.strip, re.split(separators, text)):
            yield from _named(part, names, r"\s" if separators == BETWEEN else "")
    else:
        raise _unknown("extras", text, names)


def _payments(text: str, names: Sequence[str], players: Players) -> list[Data]:
    payments = []
    for entry in filter(str.strip, re.split("[;；,，、\n]", text)):
        ways, times = set(_ways_to_take(plain(entry), names, players)), 1
        if not ways and (repeated := _REPEATED.fullmatch(plain(entry))):
            ways, times = set(_ways_to_take(repeated[1], names, players)), int(repeated[2])
        if len(ways) != 1:
            is_named = any(spelling in plain(entry) for spelling, _ in _spellings(names))
            if not is_named and plain(entry) not in players.words:
                raise _unknown("payments", entry.strip(), names)
            raise Misread("payments", say("sheet.whose_payment", text=quote(entry)))
        name, seat, other = ways.pop()
        made = {"name": name, "seat": seat} | ({} if other is None else {"other": other})
        payments += [made] * times
    return payments


def _ways_to_take(
    entry: str, names: Sequence[str], players: Players
) -> Iterator[tuple[str, int, int | None]]:
    """A player and a payment in either order, and then perhaps the one other player."""
    for player in players.words:
        for spelling, name in _spellings(names) if player in entry else ():
            starts = (
                f"{one}{colon}{two}"
                for one, two in ((player, spelling), (spelling, player))
                for colon in ("", ":")
            )
            for rest in (entry.removeprefix(start) for start in starts if entry.startswith(start)):
                seat = players.seat(player, "payments")
                towards = _TOWARDS.fullmatch(rest)
                others = {rest, towards and towards[1]} & players.words.keys()
                yield from ((name, seat, players.seat(str(other), "payments")) for other in others)
                if not rest:
                    yield name, seat, None


def addition_cells(record: Record, players: Players) -> dict[str, str]:
    """Within `seated`, by the names that `players` knows the seats by."""
    stakes = enumerate(record.side_stakes or ())
    cells = {
        "side_stakes": "；".join(
            f"{words(Seat(seat))} {words(stake)}" for seat, stake in stakes if stake
        )
    }
    if any(win.extras for win in record.wins):
        cells["extras"] = _extras_cell(record)
    if record.payments:
        cells["payments"] = _payments_cell(record, players)
    return cells


def _extras_cell(record: Record) -> str:
    names = [extra.name for extra in record.options.extras]

    def write(spell: Callable[[str], str]) -> str:
        return "；".join("、".join(map(spell, win.extras)) or "无" for win in record.wins)

    earned = [list(win.extras) for win in record.wins]
    return _so_that_it_reads_back(
        write, lambda text: _extras(text, names, len(earned)), earned, names
    )


def _payments_cell(record: Record, players: Players) -> str:
    names = [payment.name for payment in record.options.payments]

    def write(spell: Callable[[str], str]) -> str:
        return "；".join(
            f"{words(Seat(made.seat))} {spell(made.name)}"
            + ("" if made.other is None else f" {words(Seat(made.other))}")
            for made in record.payments
        )

    made = [payment.model_dump(exclude_none=True) for payment in record.payments]
    return _so_that_it_reads_back(write, lambda text: _payments(text, names, players), made, names)


def _so_that_it_reads_back(
    write: Callable[[Callable[[str], str]], str],
    read: Callable[[str], T],
    meant: T,
    names: Sequence[str],
) -> str:
    text = write(str)
    with suppress(Misread):
        if text.isprintable() and text_in(lambda _: text, "extras") and read(text) == meant:
            return text
    return write(lambda name: f"#{names.index(name) + 1}")
