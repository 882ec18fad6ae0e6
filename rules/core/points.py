"""Points are exact decimals. The limits here keep every amount within Decimal's 28 digits."""

from decimal import Decimal, InvalidOperation

from rules.core.messages import Unreadable, quote, say

MOST_POINTS = 10_000
CENT = Decimal("0.01")


def read_number(value: object) -> Decimal:
    """A JSON number or string. A float is taken as it was written, so 0.1 is one tenth."""
    typo = isinstance(value, str) and "_" in value  # Decimal would skip it
    if isinstance(value, int | float | str | Decimal) and not isinstance(value, bool) and not typo:
        try:
            number = Decimal(str(value) if isinstance(value, float) else value)
        except (InvalidOperation, ValueError):
            pass
        else:
            if number.is_finite():
                return number
    raise Unreadable(say("format.not_a_number", value=quote(value)))


def read_points(value: object, least: Decimal = Decimal(0), most: int = MOST_POINTS) -> Decimal:
    number = read_number(value)
    if not least <= number <= most:
        raise Unreadable(say("format.out_of_range", value=quote(value), least=least, most=most))
    if number != number.quantize(CENT):
        raise Unreadable(say("format.too_precise", value=quote(value)))
    return Decimal(write_points(number.quantize(CENT)))


def write_points(points: Decimal) -> str:
    """No exponent, no trailing zeros and no negative zero."""
    return f"{points.normalize():f}" if points else "0"
