"""Names and figures as a notebook has them: `陈哥 +35`, or `周姨：输20 老何：赢20`."""

import re
import unicodedata
from collections.abc import Sequence

from calculator.sheets.cells import figure, is_blank
from calculator.sheets.titles import without_title
from calculator.sheets.worksheet import Cells, Row

LONGEST_LINE = 500
_RESULT = re.compile(
    r"""[\s,;、。|]* (?P<name> \d{3,}(?=[\s:]+[-+−输赢]) | [^\W\d][^\s,;:=+−]*?(?:\ [A-Za-z]+)?? )
    [\s:=]* (?P<sign> [-+−–—(] | [输赢]了? )? \s* [¥]? (?P<size> \d+(?:[.,]\d+)* ) \)?
    \s? (?:[分元块]钱?|pts?)? (?= [\s,;、。|] | $ | (?<!\s)[^\W\d] )""",
    re.VERBOSE,
)
_SIGNS = {"(": "-", "输了": "输", "赢了": "赢"}


def results_in(cells: Cells) -> list[tuple[str, str]]:
    """Each name and figure, if a line has nothing else but a title, a list's number or a remark."""
    text = unicodedata.normalize("NFKC", " ".join(cells)[:LONGEST_LINE])
    text = re.sub(r"^\d{1,2}[.、)](?!\d)|\([^\d)]+\)$", "", without_title(text).strip())
    text = re.sub(r"(?<=[\s:])(平|持平|不输不赢)(?!\w)", "0", text)
    if text.startswith(("+", "-", "−")):
        text = re.sub(r"([-+−][\d.]+)\s*([^\W\d]\w*)", r"\2 \1", text)
    results, place = [], 0
    while found := _RESULT.match(text, place):
        sign = found["sign"] or ""
        results.append((found["name"], _SIGNS.get(sign, sign) + found["size"]))
        place = found.end()
    are_sound = all(not is_blank(name) and figure(size) is not None for name, size in results)
    return results if are_sound and not text[place:].strip(" ,;、。|") else []


def is_a_note(rows: Sequence[Row]) -> bool:
    """Most lines with figures are names and figures, and somebody has lost."""
    lines = [results_in(x) for _, x in rows if re.search(r"\d", without_title(" ".join(x)))]
    figures = [figure(size) or 0 for results in lines for _, size in results]
    return len(figures) > 1 and min(figures) < 0 and 2 * sum(map(bool, lines)) >= len(lines)
