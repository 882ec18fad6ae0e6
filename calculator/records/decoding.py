"""JSON text to records' data. What cannot be read comes out as a refusal, in its place."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from charset_normalizer import from_bytes

from rules.messages import Message, Unreadable, quote, say
from rules.refusal import Refusal, malformed

_SPACE = re.compile(r"\s*")
_REST_OF_LINE = re.compile(r"[^\S\n]*(\n|\Z)")


def to_text(content: bytes) -> str | None:
    """Unlimited, the detector misreads short GBK files."""
    match = from_bytes(content, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1).best()
    return None if match is None else str(match).replace("\r\n", "\n").replace("\r", "\n")


def read_one(content: bytes) -> Any:
    """The data of a body that holds one record, or a `Refusal`."""
    text = to_text(content)
    if text is None:
        return _refusal(say("json.not_text"))
    try:
        return _DECODER.decode(text)
    except _BAD_JSON as error:
        return _refusal(_describe(error))


def read_all(text: str) -> Iterator[tuple[int, Any]]:
    """Each record's first line number, and its data or a `Refusal`.

    A record starts on a line of its own and may run over several, so this reads a single
    record and JSON Lines alike.
    """
    end, line, counted = 0, 1, 0
    while (start := _skip_space(text, end)) < len(text):
        line, counted = line + text.count("\n", counted, start), start
        try:
            data, end = _DECODER.raw_decode(text, start)
            if not _REST_OF_LINE.match(text, end):
                raise json.JSONDecodeError("Extra data", text, end)
        except _BAD_JSON as error:
            end = _next_record(text, start)
            if isinstance(error, json.JSONDecodeError) and error.pos >= end:
                error = json.JSONDecodeError(error.msg, text, len(text[:end].rstrip()))
            data = _refusal(_describe(error))
        yield line, data


def _skip_space(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _next_record(text: str, start: int) -> int:
    """Past a broken record: the next line that is no deeper, and does not carry this one on."""
    indent = start - text.rfind("\n", 0, start) - 1
    found = re.compile(rf'\n[^\S\n]{{0,{indent}}}[^\s"\]}}]').search(text, start)
    return found.start() if found else len(text)


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two `events` and drop the first without a word."""
    fields = dict(pairs)
    if len(fields) < len(pairs):
        [(field, _)] = Counter(name for name, _ in pairs).most_common(1)
        raise Unreadable(say("json.repeated_field", field=quote(field)))
    return fields


_DECODER = json.JSONDecoder(
    parse_float=Decimal, parse_constant=Decimal, object_pairs_hook=_without_repeats
)
_BAD_JSON = (ValueError, ArithmeticError, RecursionError)


def _describe(error: Exception) -> Message:
    if isinstance(error, Unreadable):
        return error.message
    if not isinstance(error, json.JSONDecodeError):
        return say("json.too_big")
    char = error.doc[error.pos : error.pos + 1]
    if char and char in "“”‘’，：'｛｝［］":
        return say("json.punctuation", line=error.lineno, column=error.colno, char=char)
    return say("json.broken", line=error.lineno, column=error.colno)


def _refusal(message: Message) -> Refusal:
    return Refusal(malformed((), message))
