"""What a grid's other columns say of each row: a hand has its date or number, and a total not."""

from collections.abc import Sequence
from itertools import pairwise

from calculator.sheets.columns import LABELS, column_id
from calculator.sheets.shape.values import FIGURE, UNIT, Values

DIGITS, WORDS, AMOUNT = "digits", "words", "amount"
EARLIEST_DATE = 30_000  # as a spreadsheet counts days


def marks_of(heading: str, texts: Sequence[str], values: Values) -> list[str]:
    """A cost or a value is no hand's number, and its own sum is as good as a blank."""
    marks = {text: _mark(text) for text in set(texts)}
    figures = [values[text][1] for text in texts if values.kind(text) == FIGURE]
    if column_id(heading) not in LABELS and _are_amounts(figures, texts):
        whole = sum(figures) if len(figures) > 2 and len(set(figures)) > 1 else 0
        for text in filter(lambda text: values.kind(text) == FIGURE, marks):
            marks[text] = "" if whole and 2 * values[text][1] == whole else AMOUNT
    return [marks[text] for text in texts]


def _mark(text: str) -> str:
    return DIGITS if any(map(str.isdigit, text)) else WORDS if text else ""


def _are_amounts(figures: list[int], texts: Sequence[str]) -> bool:
    if len(figures) < 2 or 2 * len(figures) <= len(texts):
        return False
    counts_up = 2 * sum(abs(b - a) == UNIT for a, b in pairwise(figures)) >= len(figures) - 1
    is_a_count = counts_up and 2 * len(set(figures)) > len(figures)
    return not is_a_count and min(figures) < EARLIEST_DATE * UNIT
