"""The 牌型 column, where the hands are a house's own list: `七小对+豪华×2`.

A name that would be misread is written as its place in the list: `#2` is the second.
"""

import re
from collections.abc import Sequence
from contextlib import suppress

from calculator.scoring.house.house import House
from calculator.scoring.wording import in_every_language, words
from calculator.sheets.cells import Misread, is_blank, plain
from calculator.sheets.vocabulary import BETWEEN, SheetWords, vocabulary
from rules.core.big_hands import PLAIN
from rules.core.messages import quote, say

_BEFORE = {"双": 2, "三": 3}
_AFTER = re.compile(r"[×x*]([1-4])")
_PASSED_OVER = ""


def _spellings(house: House, by: str) -> SheetWords:
    """Later ones go over earlier ones. The way of winning may be said here again."""
    game, names = house.game, [hand.name for hand in house.big_hands]
    known = {word: _PASSED_OVER for word, way in vocabulary(game.id).ways.items() if way == by}
    known |= dict.fromkeys(map(plain, [PLAIN, *in_every_language(game.hands[PLAIN])]), PLAIN)
    known |= {word: x for x in (PLAIN, *names) for word in game.also_called.get(x, "").split()}
    spelled = [plain(name) for name in names]
    known |= {plain(name): name for name in names}
    known |= {f"#{place}": name for place, name in enumerate(names, start=1)}
    alike = {word for word in spelled if spelled.count(word) > 1 and not word.startswith("#")}
    return SheetWords({word: name for word, name in known.items() if word and word not in alike})


def read_big_hands(text: str, house: House, by: str) -> tuple[str, ...]:
    """With no big hand named, it is a plain win."""
    known, names = _spellings(house, by), list[str]()
    while text := text if known.at_start(text) else text.lstrip(BETWEEN):
        times = 1 if known.at_start(text) else _BEFORE.get(text[0], 0)
        text = text[times > 1 :]
        if not (word := known.at_start(text)):
            raise Misread("hands", say("sheet.no_such_hand", text=quote(text), game=house.name))
        text = text[len(word) :]
        if not known.at_start(text) and (count := _AFTER.match(text)):
            times, text = times * int(count[1]), text[count.end() :]
        names += [known[word]] * times
    return tuple(filter(None, names)) or (PLAIN,)


def big_hands_cell(declared: Sequence[str], house: House, by: str) -> str:
    text = "+".join(words(house.game.hand_name(name)) for name in declared)
    # Winners are told apart by these marks.
    is_safe = text.isprintable() and not is_blank(text) and not re.search("[;,、]", plain(text))
    with suppress(Misread):
        if is_safe and read_big_hands(plain(text), house, by) == tuple(declared):
            return text
    places = {hand.name: f"#{place}" for place, hand in enumerate(house.big_hands, start=1)}
    return "+".join(places.get(name, PLAIN) for name in declared)
