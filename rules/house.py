"""What a house adds to any game. Each rule takes a hand's lines, and gives them back changed."""

from collections.abc import Callable, Sequence

from rules.core.messages import say
from rules.core.record import Record
from rules.core.settlement import Line, times

HouseRule = Callable[[Record, Sequence[Line]], Sequence[Line]]


def multiplied(record: Record, lines: Sequence[Line]) -> Sequence[Line]:
    """H1: the multiplier is the last step of every line."""
    if record.options.multiplier == 1:
        return lines
    last = times(record.options.multiplier, "H1", say("option.multiplier"))
    return [line._replace(steps=(*line.steps, last)) for line in lines]


# In the order in which they apply.
HOUSE_RULES: tuple[HouseRule, ...] = (multiplied,)
