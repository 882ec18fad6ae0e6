"""Names and figures as a notebook has them: `陈哥 +35`, or `周姨：输20 老何：赢20`."""

import re
import unicodedata
from collections.abc import Sequence

from calculator.sheets.cells import figure, is_blank
from calculator.sheets.columns import says_total
from calculator.sheets.titles import without_title
from calculator.sheets.worksheet import Cells, Row

LONGEST_LINE = 500
_RESULT = re.compile(
    r"""[\s,;、。|]* (?P<name> \d{3,}(?=[\s:]+[-+−输赢]) | [^\W\d][^\s,;:=+−]*?(?:\ [A-Za-z]+)?? )
    [\s:=]* (?P<sign> [-+−–—(] | [输赢]了? | (?:won|lost|up|down)\  )?
    \s* [¥]? (?P<size> \d+(?:[.,]\d+)* ) \)?
    \s? (?:[分元块]钱?|pts?)? (?= [\s,;、。|] | $ | (?<!\s)[^\W\d] )""",
    re.VERBOSE,
)
_LABEL = re.compile(r"([^\W\d]+)(?:[\s:]+(?=[^\W\d输赢])|[\s:]*$)")
_SIGNS = {"(": "-", "输了": "输", "赢了": "赢", "won ": "+", "up ": "+", "lost ": "-", "down ": "-"}


def results_in(cells: Cells) -> list[tuple[str, str]]:
    """Each name and figure, if a line has nothing else but a title, a list's number or a remark."""
    text = _as_pairs(without_title(unicodedata.normalize("NFKC", " ".join(cells)[:LONGEST_LINE])))
    results, place = [], 0
    while found := _RESULT.match(text, place):
        sign = found["sign"] or ""
        results.append((found["name"], _SIGNS.get(sign, sign) + found["size"]))
        place = found.end()
    are_sound = all(not is_blank(name) and figure(size) is not None for name, size in results)
    return results if are_sound and not text[place:].strip(" ,;、。|") else []


def _as_pairs(text: str) -> str:
    """The other ways to write a line, turned into a name and then its figure."""
    text = re.sub(r"^\d{1,2}[.、)](?!\d)|^[-*•] (?=[^\W\d])|\([^\d)]+\)$", "", text.strip())
    text = re.sub(r"(?<=\d)\s*\(([^\W\d]+ ?\d+)\)", r" \1", text)
    text = re.sub(r"(?<=[\s:])(平|持平|[不没]输[不没]赢|even)(?!\w)", "0", text)
    if (label := _LABEL.match(text)) and (is_a_total(text) or label[1] in ("输", "赢")):
        sign = "" if is_a_total(text) else label[1]
        return re.sub(r"(?<![-+−\d.,])(?=\d)", sign, text[label.end() :])
    if text.startswith(("+", "-", "−")):
        return re.sub(r"([-+−][\d.]+)\s*([^\W\d]\w*)", r"\2 \1", text)
    return text


def is_a_total(line: str) -> bool:
    """Whether it is, or begins with, such a word as 合计."""
    label = _LABEL.match(without_title(unicodedata.normalize("NFKC", line[:LONGEST_LINE])))
    return bool(label and says_total(label[1]))


def is_a_note(rows: Sequence[Row]) -> bool:
    """Most lines with figures are names and figures, and somebody has lost."""
    lines = [results_in(x) for _, x in rows if re.search(r"\d", without_title(" ".join(x)))]
    figures = [figure(size) or 0 for results in lines for _, size in results]
    return len(figures) > 1 and min(figures) < 0 and 2 * sum(map(bool, lines)) >= len(lines)
