"""People's names, as they are pasted from a list, a spreadsheet or a chat."""

import re
from unicodedata import numeric

from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.sheets.cells import plain

# 1. 2、 3) (4) ⑤ 6️⃣, or a number and a space or a Chinese name.
_NUMBER = re.compile(
    r"[(（]?([0-9]{1,3})(?:\ufe0f?\u20e3|\s*[.．、,，:：)）](?![0-9]+\s)|\s|(?=[一-鿿])(?!号))\s*|([①-⑳])\s*"
)
_NEXT_ITEM = re.compile(r"(?<=[^\s0-9])\s+(?=[0-9]{1,3}[.．、][^0-9])")
_NO_NAME = re.compile(r"[:：]|[0-9]{7}")  # a remark, or a telephone number
_BETWEEN = re.compile(r"[\t,，、;；]")
# Between two Chinese names, and not the one that pads out a name of two characters.
_SPACE = re.compile(r"(?<=[一-鿿]{2})[ \u3000]+(?=[一-鿿]{2})")
_HEADINGS = {
    "姓名",
    "名字",
    "名单",
    "牌友",
    "玩家",
    "选手",
    "序号",
    "电话",
    "手机",
    "name",
    "names",
    "player",
    "players",
}


def pasted_names(text: str) -> list[str]:
    """In order, and with any repeats. Raises `Unreadable` for one that cannot be a name."""
    lines = [line.strip() for line in _NEXT_ITEM.sub("\n", text).splitlines() if line.strip()]
    cells = _items_of_a_numbered_list(lines) or [
        cell for line in lines for cell in _BETWEEN.split(_SPACE.sub(",", line))
    ]
    wanted = (cell.strip().removeprefix("@") for cell in cells if not _NO_NAME.search(cell))
    names = (read_text(cell, LONGEST_NAME) for cell in wanted)
    return [name for name in names if name and plain(name) not in _HEADINGS]


def _items_of_a_numbered_list(lines: list[str]) -> list[str]:
    """A 接龙 counts from 1. Its other lines are remarks, and so is what follows a name's comma."""
    found = [(line, number) for line in lines if (number := _NUMBER.match(line))]
    counts = [int(number[1]) if number[1] else numeric(number[2]) for _line, number in found]
    if 1 not in counts[:-1]:
        return []
    items = found[counts.index(1) :]
    return [_BETWEEN.split(line[number.end() :])[0] for line, number in items]
