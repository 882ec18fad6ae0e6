"""Names, notes and figures, as people type them."""

from decimal import Decimal
from typing import Any

from rules.core.messages import Message, Unreadable, quote, say
from rules.core.points import read_number
from rules.core.refusal import Path, Refusal, malformed

Json = dict[str, Any]

MOST_AGREED = 1_000_000
LONGEST_NAME = 40
LONGEST_NOTE = 200
# Unseen characters that turn the text around them. A name that is pasted from a chat can have them.
TURNING_MARKS = dict.fromkeys([*range(0x202A, 0x202F), *range(0x2066, 0x206A)])
SMALLEST = Decimal("0.0001")  # a price's two decimal places, and a multiplier's two


def refusal(path: Path, message: Message) -> Refusal:
    return Refusal(malformed(path, message))


def read_text(value: object, longest: int) -> str:
    """A name or a note: one line, with nothing in it that a page or a database would choke on."""
    if not isinstance(value, str):
        raise Unreadable(say("format.wrong_type", value=quote(value)))
    text = " ".join(value.translate(TURNING_MARKS).split())
    if len(text) > longest:
        raise Unreadable(say("table.text_too_long", text=quote(text), most=longest))
    if any(char < " " or "\ud800" <= char <= "\udfff" for char in text):
        raise Unreadable(say("table.odd_character", text=quote(text)))
    return text


def read_agreed(value: object, most: int = MOST_AGREED) -> Decimal:
    """A figure that players settled on, rather than one that the rules gave."""
    number = read_number(value)
    if not -most <= number <= most:
        raise Unreadable(say("format.out_of_range", value=quote(value), least=-most, most=most))
    if number != number.quantize(SMALLEST):
        raise Unreadable(say("table.too_precise", value=quote(value)))
    return number


def read_paid(value: object) -> Decimal:
    """What a seat was paid, which with no cap can be as large as any hand."""
    return read_agreed(value, most=10**20)
