"""The one way from a game's lines to each seat's figure.

Games give lines and never add them up. A settlement, another reading, a wait and a slip all get
their totals from `price`, so a rule that is added to `rules.house` holds in all four.
"""

from collections.abc import Sequence
from typing import NamedTuple

from rules import house
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import ZERO, Line, Settlement, Totals
from rules.games import GAMES


class PricedLines(NamedTuple):
    lines: tuple[Line, ...]
    totals: Totals


def price(record: Record, lines: Sequence[Line]) -> PricedLines:
    """A game's lines with all that the house adds, and what they come to for each seat."""
    for rule in house.HOUSE_RULES:
        lines = rule(record, lines)
    totals = [ZERO] * record.seats
    for line in lines:
        amount = line.amount
        totals[line.payer] -= amount
        totals[line.payee] += amount
    return PricedLines(tuple(lines), tuple(totals))


def settle(record: Record) -> Settlement:
    """Who pays whom for one finished hand. Raises a `Refusal` where the rules refuse it."""
    score = GAMES[record.variant].score(record)
    lines, totals = price(record, score.lines)
    wins, notices = tuple(score.wins), tuple(score.notices)
    return Settlement(record.variant, totals, lines, wins, notices, score.next)


def totals_if_allowed(record: Record) -> Totals | None:
    """The totals of a hand, or None where the rules refuse it."""
    try:
        return settle(record).totals
    except Refusal:
        return None
