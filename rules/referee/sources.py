"""Where a figure comes from that one seat is said to owe another."""

from decimal import Decimal

from rules.core.record import Record
from rules.core.settlement import for_the_win, owed
from rules.core.slips import EVENT_UNRECORDED, FALSE_WIN_PAID, WRONG_HAND, WRONG_PAYER
from rules.games import GAMES
from rules.pricing import totals_if_allowed
from rules.referee.causes import PricedCause, bars_overlooked, customs, possible_causes

# Two who argue over a figure have agreed on what happened, so these explain it worst.
UNLIKELY = tuple(kind.code for kind in (FALSE_WIN_PAID, WRONG_PAYER, WRONG_HAND, EVENT_UNRECORDED))


def sources(record: Record, payer: int, payee: int, figure: Decimal) -> list[PricedCause]:
    """Each slip or reading that makes it the payment, or the win's part of it, likeliest first."""
    possible = [*possible_causes(record, totals_if_allowed(record)), *customs(record)]
    fitting = {
        each.cause: each
        for each in (*possible, *bars_overlooked(record))
        if each.lines
        if figure in (owed(each.lines, payer, payee), owed(for_the_win(each.lines), payer, payee))
    }
    own = [kind.code for kind in GAMES[record.variant].referee.own_slips]

    def unlikeliness(each: PricedCause) -> tuple[int, bool, bool]:
        """A forgotten bird comes before a reading, and that before one that nobody listed."""
        code = each.cause.code
        place = UNLIKELY.index(code) if code in UNLIKELY else -1
        return place, each.cause.in_doubt and not each.patch, code not in own

    return sorted(fitting.values(), key=unlikeliness)
