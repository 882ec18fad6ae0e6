"""JSON text to records' data. What cannot be read comes out as a refusal, in its place."""

import json
from collections import Counter
from decimal import Decimal
from typing import Any

from charset_normalizer import from_bytes

from rules.core.messages import Message, Unreadable, quote, say
from rules.core.refusal import Refusal, malformed

DEEPEST = 64  # a table's export is about 25 deep, and a record 4


TOO_BIG = say("json.too_big", levels=DEEPEST)


def to_text(content: bytes) -> str | None:
    """Unlimited, the detector misreads short GBK files. Valid UTF-8 is no accident."""
    matches = from_bytes(content, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1)
    match = min(matches, key=lambda each: each.encoding != "utf_8", default=None)
    return None if match is None else str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_one(content: bytes) -> Any:
    """The data of a body that holds one record, or a `Refusal`."""
    text = to_text(content)
    return _refusal(say("json.not_text")) if text is None else _decode(text)


def read_all(text: str) -> list[tuple[int, Any]]:
    """Each record's line number, and its data or a `Refusal`: JSON Lines, or a single record."""
    lines = [(number, line) for number, line in enumerate(text.split("\n"), 1) if line.strip()]
    each = [(number, _decode(line, number)) for number, line in lines]
    # Told from the lines rather than the whole, so that a typo in a record is one refusal.
    json_lines = (
        not isinstance(each[0][1], Refusal)
        or any(isinstance(data, dict) and "variant" in data for _, data in each)
        or all(line.startswith("{") for _, line in lines)
    )
    return each if json_lines else [(lines[0][0], _decode(text))]


def _decode(text: str, first_line: int = 1) -> Any:
    try:
        data = json.loads(
            text, parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats
        )
        return _refusal(TOO_BIG) if _is_too_deep(data) else data
    except Unreadable as error:
        return _refusal(error.message)
    except json.JSONDecodeError as error:
        return _refusal(_describe(error, line=first_line + error.lineno - 1))
    except (ValueError, ArithmeticError, RecursionError):
        return _refusal(TOO_BIG)


def _is_too_deep(data: Any) -> bool:
    level = [data]
    for _ in range(DEEPEST + 1):
        holders = [
            item.values() if isinstance(item, dict) else item
            for item in level
            if isinstance(item, dict | list)
        ]
        if not holders:
            return False
        level = [item for holder in holders for item in holder]
    return True


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two `events` and drop the first without a word."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(field, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Unreadable(say("json.repeated_field", field=quote(field)))
    return fields


def _describe(error: json.JSONDecodeError, line: int) -> Message:
    char = error.doc[error.pos : error.pos + 1]
    if char and char in "“”‘’，：'｛｝［］":
        return say("json.punctuation", line=line, column=error.colno, char=char)
    if error.msg == "Extra data":
        return say("json.extra", line=line, column=error.colno)
    return say("json.broken", line=line, column=error.colno)


def _refusal(message: Message) -> Refusal:
    return Refusal(malformed((), message))
