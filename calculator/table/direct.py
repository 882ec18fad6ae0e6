"""直接填分: a win whose figure the table already knows. The rules still price the events."""

from decimal import Decimal

from calculator.scoring.typed import read_agreed
from rules import Record, Settlement
from rules.core.features import LONGEST_STREAK
from rules.core.messages import say
from rules.core.settlement import ZERO, Line, NextHand, add
from rules.games import GAMES
from rules.pricing import settle_so_far

TYPED = say("table.typed_figure")


def settle_direct(record: Record, winner: int, pays: list[str]) -> Settlement:
    """`record` has the hand's events and no win. `pays` is what each seat pays the winner."""
    events = settle_so_far(record)
    amounts = [read_agreed(figure) for figure in pays]
    lines = [
        Line(payer, winner, TYPED, (add(amount, "", TYPED),), "win")
        for payer, amount in enumerate(amounts)
        if amount
    ]
    totals = tuple(total + _gain(seat, winner, amounts) for seat, total in enumerate(events.totals))
    following = _next_hand(record, winner)
    return Settlement(record.variant, totals, (*lines, *events.lines), (), (), following)


def _gain(seat: int, winner: int, amounts: list[Decimal]) -> Decimal:
    return (sum(amounts, ZERO) if seat == winner else ZERO) - amounts[seat]


def _next_hand(record: Record, winner: int) -> NextHand:
    """The winner deals, and a game that has a streak counts it."""
    if not (streak := GAMES[record.variant].streak):
        return NextHand(winner)
    before = streak.of(record) if winner == record.dealer else 0
    return NextHand(winner, min(before + 1, LONGEST_STREAK))
