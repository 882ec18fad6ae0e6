"""People's names, as they are pasted from a list, a spreadsheet or a chat."""

import re

from calculator.scoring.typed import LONGEST_NAME, read_text
from calculator.sheets.cells import plain

# 1. 2、 3) (4) ⑤ or a number and a space, but not a name that is itself a number.
_NUMBER = re.compile(r"[(（]?\d{1,3}(?:\s*[.．、,，:：)）]|\s)\s*(?=\S)|[①-⑳]\s*")
_ONLY_A_NUMBER = re.compile(r"\d{1,3}\s*[.．、)）]")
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
    "name",
    "names",
    "player",
    "players",
}


def pasted_names(text: str) -> list[str]:
    """In order, and with any repeats. Raises `Unreadable` for one that cannot be a name."""
    lines = [line.strip() for line in text.splitlines() if line.strip()]
    lines = _items_of_a_numbered_list(lines) or [_SPACE.sub(",", line) for line in lines]
    cells = (cell.strip().removeprefix("@") for line in lines for cell in _BETWEEN.split(line))
    names = (read_text(cell, LONGEST_NAME) for cell in cells)
    return [name for name in names if name and plain(name) not in _HEADINGS]


def _items_of_a_numbered_list(lines: list[str]) -> list[str]:
    """What stands above a 接龙's first number is its title, and a number alone is a free place."""
    numbered = [place for place, line in enumerate(lines) if _NUMBER.match(line)]
    if len(numbered) < 2:
        return []
    items = (line for line in lines[numbered[0] :] if not _ONLY_A_NUMBER.fullmatch(line))
    return [line[number.end() :] if (number := _NUMBER.match(line)) else line for line in items]
