"""Pasted text, which may have tables' links, a sheet's rows, or both."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from django.conf import settings
from django.utils import translation

from calculator.sheets.cells import figure
from calculator.sheets.columns import says_total
from calculator.sheets.titles import TABLE_NAME

LONGEST_LABEL, LONGEST_LINE = 20, 5000
_KEY = re.compile(r"/t/([0-9a-zA-Z]+)")
_ADDRESS = re.compile(r"(?:https?://|(?<![\w.])[a-z]+\.)[\w.:-]{1,100}\Z", re.ASCII)
_REST_OF_A_LINK = re.compile(r"\A[/#?][\w/#?=&-]*", re.ASCII)
_BILLS_TITLE = re.compile(r"\d{4}-\d\d-\d\d .* · ")
LONGEST_BILL = 200  # lines


class Paste(NamedTuple):
    labels: dict[str, str]  # by key, in order: what the paste calls each table, if anything
    rows: str  # the rest, with every line where it was


def read_paste(text: str) -> Paste:
    labels: dict[str, str] = {}
    lines = text.split("\n")
    for place, line in enumerate(lines):
        if "/t/" not in line or not _KEY.search(line) or _is_a_hand(line):
            continue
        parts, top = _KEY.split(line), _take_bill_above(lines, place)
        around = [_without_links(part) for part in parts[::2]]
        if len(around) == 2 and not around[0]:
            around[0] = around[1] or _take_label_above(lines, top)
        for key, before in zip(parts[1::2], around, strict=False):
            labels.setdefault(key, _label(before))
        lines[place] = ""
    return Paste(labels, "\n".join(lines))


def _is_a_hand(line: str) -> bool:
    """A row of a sheet may have a link in its note."""
    cells = re.split(r"[\s,;，；]+", line[:LONGEST_LINE])
    figures = [number for cell in cells if cell and (number := figure(cell)) is not None]
    return len(figures) > 1 and (min(figures) < 0 or figures.count(Decimal(0)) > 1)


def _take_bill_above(lines: list[str], place: int) -> int:
    """Our own bill ends in its link, and stands for it. Gives the line where it began."""
    above = range(place - 1, max(place - LONGEST_BILL, -1), -1)
    caption = next((lines[x].strip() for x in above if lines[x].strip()), "")
    is_a_bill = any(x == caption or x in lines[place] for x in _captions_of_a_bill())
    top = next((x for x in above if is_a_bill and _BILLS_TITLE.search(lines[x][:200])), place)
    lines[top:place] = [""] * (place - top)
    return top


def _captions_of_a_bill() -> Iterator[str]:
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            caption = translation.gettext("Every hand, to read:")
        yield caption


def _without_links(text: str) -> str:
    words = _ADDRESS.sub("", _REST_OF_A_LINK.sub("", text)[-LONGEST_LINE:])
    return " ".join(words.split()).strip(" :：,，;；、-—")


def _take_label_above(lines: list[str], place: int) -> str:
    above = _without_links(lines[place - 1]) if place else ""
    if len(above) > LONGEST_LABEL or not TABLE_NAME.search(above):
        return ""
    lines[place - 1] = ""
    return above


def _label(words: str) -> str:
    if named := TABLE_NAME.search(words):
        return named[0]
    is_a_name = len(words) <= LONGEST_LABEL and words.isprintable() and not says_total(words)
    return words if is_a_name else ""
