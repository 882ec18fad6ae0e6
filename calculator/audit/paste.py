"""Pasted text, which may have tables' links, a sheet's rows, or both."""

import re
from typing import NamedTuple

from calculator.sheets.cells import figure
from calculator.sheets.columns import says_total

LONGEST_LABEL, LONGEST_LINE = 20, 5000
_KEY = re.compile(r"/t/([0-9a-zA-Z]+)")
_ADDRESS = re.compile(r"(?:https?://|(?<![\w.])[a-z]+\.)[\w.:-]{1,100}\Z", re.ASCII)
_REST_OF_A_LINK = re.compile(r"\A[/#?][\w/#?=&-]*", re.ASCII)
_TABLE_NAME = re.compile(
    r"[0-9A-Z一二三四五六七八九十]{1,3} ?号?[桌台]|table ?\d{1,3}", re.IGNORECASE
)


class Paste(NamedTuple):
    labels: dict[str, str]  # by key, in order: what the paste calls each table, if anything
    rows: str  # the rest, with every line where it was


def read_paste(text: str) -> Paste:
    labels: dict[str, str] = {}
    lines = text.split("\n")
    for place, line in enumerate(lines):
        if "/t/" not in line or not _KEY.search(line) or _is_a_hand(line):
            continue
        parts = _KEY.split(line)
        around = [_without_links(part) for part in parts[::2]]
        if len(around) == 2 and not around[0]:
            around[0] = around[1] or _take_label_above(lines, place)
        for key, before in zip(parts[1::2], around, strict=False):
            labels.setdefault(key, _label(before))
        lines[place] = ""
    return Paste(labels, "\n".join(lines))


def _is_a_hand(line: str) -> bool:
    """A row of a sheet may have a link in its note."""
    cells = re.split(r"[\s,;，；]+", line[:LONGEST_LINE])
    figures = [number for cell in cells if cell and (number := figure(cell)) is not None]
    return len(figures) > 2 or (len(figures) == 2 and min(figures) < 0)


def _without_links(text: str) -> str:
    words = _ADDRESS.sub("", _REST_OF_A_LINK.sub("", text)[-LONGEST_LINE:])
    return " ".join(words.split()).strip(" :：,，;；、-—")


def _take_label_above(lines: list[str], place: int) -> str:
    above = _without_links(lines[place - 1]) if place else ""
    if len(above) > LONGEST_LABEL or not _TABLE_NAME.search(above):
        return ""
    lines[place - 1] = ""
    return above


def _label(words: str) -> str:
    if named := _TABLE_NAME.search(words):
        return named[0]
    is_a_name = len(words) <= LONGEST_LABEL and words.isprintable() and not says_total(words)
    return words if is_a_name else ""
