"""One cell's text, however it was typed."""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal
from functools import lru_cache

from rules.core.messages import Message, quote, say

_DASHES = str.maketrans(dict.fromkeys("−–—‐‑﹣", "-") | {"。": ".", "\n": ";"})
_NOTHING = {"", "-", "--", "_", "__", "/", "\\", "×", "无", "没有", "none", "n/a", "$-", "¥-"}
_NOTHING |= {"休", "休息", "歇", "轮空"}  # of a player who sat out
LOST = ("输", "负", "输了", "lost", "loss", "down")
DRAWN = ("流局", "黄庄", "荒庄", "draw", "drawn")
_UNIT = "分|元|倍|pts?|points?"
_FIGURE = re.compile(r"([+-]?)(\d{1,20}(?:\.\d{0,20})?|\.\d{1,20})(e-\d\d?|e\+?0?\d)?")
_SPOILED = re.compile(r"[+-]\d|\d+[^\w/:.\-#]")
_ERROR = re.compile(r"#(?:[A-Z/0_]+[!?]|N/A|#+$)|Err:\d|=(?:[-+]?[A-Z]|…)")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d+)?")

Cell = Callable[[str], str]  # a row's text, by column


class Misread(Exception):
    """A cell that cannot be read, or can be read in more than one way."""

    def __init__(self, column: str, message: Message) -> None:
        super().__init__(column, message)
        self.column, self.message = column, message


@lru_cache(maxsize=8192)
def plain(text: str) -> str:
    """Without the differences that mean nothing: width, letter case and spaces."""
    return "".join(unicodedata.normalize("NFKC", text).casefold().translate(_DASHES).split())


def spaced(text: str) -> str:
    """As `plain`, but with the spaces inside it, which can be all that tells two names apart."""
    return " ".join(map(plain, text.split()))


def is_an_error(text: str) -> bool:
    """What a spreadsheet shows for a formula that has no result, or the formula itself."""
    return bool(_ERROR.match(text))


def is_blank(text: str) -> bool:
    return plain(text) in _NOTHING


def is_a_unit(text: str) -> bool:
    """As a row under the header may have, with a dash for a column that has none."""
    return is_blank(text) or bool(re.fullmatch(_UNIT, plain(text).strip("()")))


def looks_like_a_figure(text: str) -> bool:
    """A figure, or one that has been written over, such as `6?`. A date is neither."""
    if is_blank(text):
        return False
    return figure(text) is not None or bool(_SPOILED.match(plain(text))) or is_an_error(text)


def figure(text: str) -> Decimal | None:
    """None if it is no number. An empty cell is 0, and so is a drawn hand."""
    if is_blank(text) or text in ("x", "X") or plain(text) in DRAWN:
        return Decimal(0)
    number = re.sub(f"^'|(?<!\\d)[¥$€£]|({_UNIT}|[€$])$", "", plain(text))
    number = re.sub(
        r"^\((.*)\)$|^[输付负](.*)$|^(.*)-$", r"-\1\2\3", re.sub("^[赢收]", "+", number)
    )
    number = number.replace(",", "" if _THOUSANDS.fullmatch(number) else ".")
    if not _FIGURE.fullmatch(number):
        return None
    # A spreadsheet's own sums can be out in their last place.
    return Decimal(f"{Decimal(number):.6f}") + 0


LONGEST_CELL = 1500
BETWEEN = r"[;；,，、/+＋\n]"


def text_in(cell: Cell, column: str) -> str:
    if len(text := cell(column)) > LONGEST_CELL:
        raise Misread(column, say("table.text_too_long", text=quote(text), most=LONGEST_CELL))
    return "" if not text or is_blank(text) or text == "0" else text
