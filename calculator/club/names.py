"""People's names, as they are pasted from a list, a spreadsheet or a chat."""

import re
from dataclasses import dataclass, field
from unicodedata import numeric

from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.sheets.cells import plain
from rules.core.messages import Unreadable, say

LONGEST_LINE, LINES_FOR_A_NAME = 80, 4  # on average, with telephone numbers and remarks

# 1. 2、 3) (4) ⑤ 6️⃣, or a number and a space or a Chinese name.
_NUMBER = re.compile(
    r"[(（]?([0-9]{1,4})(?:\ufe0f?\u20e3|\s*[.．、,，:：)）](?![0-9]+\s)|\s|(?=[一-鿿])(?!号))\s*|([①-⑳])\s*"
)
_NEXT_ITEM = re.compile(r"(?<=[^\s0-9])\s+(?=[0-9]{1,4}[.．、][^0-9])")
_TELEPHONE = re.compile(r"[(（]?(?:电话|手机号?|tel)?[:：]?\+?(?:[0-9][ -]?){6,}[0-9][)）]?", re.I)
_COLON = re.compile("[:：]")
_BETWEEN = re.compile(r"[\t,，、;；]")
# Between two Chinese names, and not the one that pads out a name of two characters.
_SPACE = re.compile(r"(?<=[一-鿿]{2})[ \u3000]+(?=[一-鿿]{2})")
_BEFORE_NAMES = {
    "姓名",
    "名字",
    "名单",
    "昵称",
    "微信",
    "牌友",
    "玩家",
    "选手",
    "name",
    "names",
    "player",
    "players",
}
_BEFORE_REMARKS = {"序号", "电话", "手机", "备注", "时间", "地点", "note", "phone"}


@dataclass
class Pasted:
    names: list[str] = field(default_factory=list)  # in order, and with any repeats
    left_out: list[str] = field(default_factory=list)  # the lines in which no name was read
    is_plain: bool = True  # it had just the names, one on each line, so nothing was guessed

    @property
    def text(self) -> str:
        return "\n".join(self.names)


def read_list(text: str, most: int) -> Pasted:
    """Raises `Unreadable` past `most` names, and for one that cannot be a name."""
    too_many = Unreadable(say("club.too_many_names", most=most))
    if len(text) > most * LONGEST_LINE:
        raise too_many
    lines = [line.strip() for line in _NEXT_ITEM.sub("\n", text).splitlines() if line.strip()]
    if len(lines) > most * LINES_FOR_A_NAME:
        raise too_many
    pasted, first_item = Pasted(), _start_of_a_numbered_list(lines)
    for place, line in enumerate(lines):
        if first_item is None:
            names = _names_in(line)
        else:
            number = _NUMBER.match(line) if place >= first_item else None
            names = _names_in(line[number.end() :], only_one=True) if number else []
        if len(pasted.names) + len(names) > most:
            raise too_many
        pasted.names += (read_text(name, LONGEST_NAME) for name in names)
        pasted.left_out += [] if names else [line]
    pasted.is_plain = pasted.names == [x.strip() for x in text.splitlines() if x.strip()]
    return pasted


def _start_of_a_numbered_list(lines: list[str]) -> int | None:
    """A 接龙 counts from 1. Its other lines are remarks, and so is what follows a name's comma."""
    found = [(place, x) for place, x in enumerate(map(_NUMBER.match, lines)) if x]
    firsts = (place for place, x in found[:-1] if (int(x[1]) if x[1] else numeric(x[2])) == 1)
    return next(firsts, None)


def _names_in(line: str, only_one: bool = False) -> list[str]:
    line = _TELEPHONE.sub(",", line).lstrip(",\t ")
    cells = _BETWEEN.split(line)[:1] if only_one else _BETWEEN.split(_SPACE.sub(",", line))
    names = []
    for cell in cells:
        before, *after = _COLON.split(cell)
        if after and plain(before) in _BEFORE_REMARKS:
            break
        name = after[0] if after and plain(before) in _BEFORE_NAMES else before
        names.append(name.strip(" \u3000-").removeprefix("@"))
    return [x for x in names if x and plain(x) not in _BEFORE_NAMES | _BEFORE_REMARKS]
