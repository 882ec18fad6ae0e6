"""The one way from a game's lines to each seat's figure.

Games give lines and never add them up. A settlement, another reading, a wait and a slip all get
their totals from `price`, so a rule that is added to `rules.house` holds in all four.
"""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from rules import house
from rules.core.additions import as_typed
from rules.core.features import LONGEST_STREAK
from rules.core.messages import say
from rules.core.record import Record, Win
from rules.core.refusal import Refusal, refuse
from rules.core.settlement import ZERO, Line, NextHand, SettledWin, Settlement, Totals, add
from rules.core.slips import changed
from rules.games import GAMES

TYPED_FIGURE = say("table.typed_figure")
A_WIN = say("table.a_win")  # where every win is given by its figure, that is not worth saying


class PricedLines(NamedTuple):
    lines: tuple[Line, ...]
    totals: Totals


def price(record: Record, lines: Sequence[Line]) -> PricedLines:
    """A game's lines with all that the house adds, and what they come to for each seat."""
    for rule in house.HOUSE_RULES:
        lines = rule(record, lines)
    return _added_up(record, lines)


def _added_up(record: Record, lines: Sequence[Line]) -> PricedLines:
    totals = [ZERO] * record.seats
    for line in lines:
        amount = line.amount
        totals[line.payer] -= amount
        totals[line.payee] += amount
    return PricedLines(tuple(lines), tuple(totals))


def settle(record: Record) -> Settlement:
    """Who pays whom for one finished hand. Raises a `Refusal` where the rules refuse it."""
    refuse(house.payment_faults(record))
    score = GAMES[record.variant].score(record)
    lines, totals = price(record, score.lines)
    refuse(house.size_faults(record, lines))
    wins = tuple(map(_with_its_extras, score.wins, record.wins))
    next_hand = score.next or house.after_a_draw(record)
    return Settlement(record.variant, totals, lines, wins, tuple(score.notices), next_hand)


def as_in_play(record: Record) -> Record:
    """With no winner yet, which is not the same as drawn."""
    return changed(record, wins=(), options=record.options.while_in_play())


def settle_so_far(record: Record) -> Settlement:
    """What has been paid in a hand that is still in play."""
    return settle(as_in_play(record))


def settle_by_figure(record: Record, winner: int, pays: Sequence[Decimal]) -> Settlement:
    """直接填分: a win whose figure the table knows. `record` has the hand's events and no win.

    `pays` is what each seat pays the winner. It is final, so the house adds only to the events.
    """
    cause = TYPED_FIGURE if record.options.prices_a_win else A_WIN
    won = (
        Line(payer, winner, cause, (add(amount, "", cause),), "win")
        for payer, amount in enumerate(pays)
        if amount
    )
    lines, totals = _added_up(record, [*won, *settle_so_far(record).lines])
    return Settlement(record.variant, totals, lines, (), (), _after_a_win_by(winner, record))


def _after_a_win_by(winner: int, record: Record) -> NextHand:
    """The winner deals, and a game that has a streak counts it."""
    if not (streak := GAMES[record.variant].streak):
        return NextHand(winner)
    before = streak.of(record) if winner == record.dealer else 0
    return NextHand(winner, min(before + 1, LONGEST_STREAK))


def _with_its_extras(settled: SettledWin, win: Win) -> SettledWin:
    if not win.extras:
        return settled
    return settled._replace(tags=(*settled.tags, *map(as_typed, win.extras)))


def totals_if_allowed(record: Record) -> Totals | None:
    """The totals of a hand, or None where the rules refuse it."""
    try:
        return settle(record).totals
    except Refusal:
        return None
