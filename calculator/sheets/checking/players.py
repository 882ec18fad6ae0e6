"""Who sits in a row, and whom a cell means."""

import re
from collections.abc import Mapping

from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import Misread, is_blank, plain, spaced
from calculator.sheets.columns import NAMES, SEATS
from calculator.sheets.vocabulary import SheetWords
from rules.core.messages import quote, say

SHARED = "shared"  # by two players


class Players:
    """Empty seats are left out, so the others are numbered on. A name outweighs a wind."""

    def __init__(self, by_seat: Mapping[str, str]) -> None:
        self.columns, self.names = list(by_seat), list(by_seat.values())
        self.words = SheetWords(
            (word, str(seat)) for seat, id in enumerate(by_seat) for word in NAMES[id].split()
        )
        called = list(map(plain, self.names))
        for seat, name in enumerate(called):
            self.words[name] = str(seat) if called.count(name) == 1 else SHARED

    def seat(self, text: str, column: str) -> int:
        found = self.words.get(plain(text))
        if found is None:
            raise Misread(column, say("sheet.stranger", name=quote(text)))
        if found == SHARED and list(map(spaced, self.names)).count(spaced(text)) == 1:
            return list(map(spaced, self.names)).index(spaced(text))
        if found == SHARED:
            raise Misread(column, say("sheet.two_of_a_name", name=quote(text)))
        return int(found)

    def seats(self, text: str, column: str) -> list[int]:
        """A name may hold a separator, so the text is cut no finer than it has to be."""
        names = [text]
        for separators in ("、", r"[,，;；/\n]", r"[+＋&\s]"):
            cut = (
                [name] if plain(name) in self.words else re.split(separators, name)
                for name in names
            )
            names = [name for some in cut for name in some if name.strip()]
        return [self.seat(name, column) for name in names or [text]]


def players_of(names: tuple[str, ...]) -> Players:
    """`names` has one for each of the four seats."""
    seated = {id: name for id, name in zip(SEATS, names, strict=True) if not is_blank(name)}
    for id, name in seated.items():
        if len(name) > LONGEST_NAME:
            raise Misread(id, say("table.text_too_long", text=quote(name), most=LONGEST_NAME))
    if len(seated) < 2:
        empty = next(id for id in SEATS if id not in seated)
        raise Misread(empty, say("sheet.too_few_players"))
    return Players(seated)
