"""The ways that a house's own additions get paid wrongly, in any game."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from math import prod

from rules.core.judging import Slip
from rules.core.messages import Seat, say
from rules.core.record import Record
from rules.core.settlement import ZERO, Line, times
from rules.core.slips import (
    PAYMENT_MISSED,
    SIDE_STAKE_DOUBLED,
    SIDE_STAKE_MISSED,
    changed,
    without_extras,
)
from rules.games import GAMES
from rules.house import side_stake_lines


def house_slips(record: Record) -> Iterator[Slip]:
    """For a hand that settles."""
    if record.side_stakes and record.wins:
        yield from _side_stakes_missed(record, record.side_stakes)
        yield from _side_stakes_doubled(record)
    yield from without_extras(record)
    for index, made in enumerate(record.payments):
        others = record.payments[:index] + record.payments[index + 1 :]
        message = say("slip.left_out", seat=Seat(made.seat), name=made.name)
        yield Slip(PAYMENT_MISSED, "H4", message, changed(record, payments=others))


def _side_stakes_missed(record: Record, stakes: tuple[Decimal, ...]) -> Iterator[Slip]:
    """One seat's left out, or everyone's."""
    name, staked = (
        record.options.side_stake_name,
        [seat for seat, stake in enumerate(stakes) if stake],
    )
    for seat in staked:
        others = (*stakes[:seat], ZERO, *stakes[seat + 1 :])
        message = say("slip.left_out", seat=Seat(seat), name=name)
        yield Slip(SIDE_STAKE_MISSED, "H2", message, changed(record, side_stakes=others))
    if len(staked) > 1:
        message = say("slip.side_stake_missed.all", name=name)
        yield Slip(SIDE_STAKE_MISSED, "H2", message, changed(record, side_stakes=None))


def _side_stakes_doubled(record: Record) -> Iterator[Slip]:
    """A table may put the stakes through all of a win's doublings, or through only some."""
    game = GAMES[record.variant]
    lines = game.score(record).lines
    won = [line for line in lines if line.paid_for == "win"]
    stakes, unstaked = list(side_stake_lines(record, won)), changed(record, side_stakes=None)
    message = say("slip.side_stake_doubled.which", name=record.options.side_stake_name)
    doubling = {step.clause for line in won for step in line.steps if step.op == "times"}
    clauses = sorted({game.who_pays, *doubling})
    for count in range(1, len(clauses) + 1):
        for some in combinations(clauses, count):
            doubled = [_doubled(stake, won, some, game.who_pays in some) for stake in stakes]
            yield Slip(SIDE_STAKE_DOUBLED, "H2", message, unstaked, [*lines, *doubled])


def _doubled(stake: Line, won: Sequence[Line], clauses: Collection[str], each_share: bool) -> Line:
    shares = [line for line in won if (line.payer, line.payee) == (stake.payer, stake.payee)]
    factor = sum(
        prod(step.value for step in share.steps if step.op == "times" and step.clause in clauses)
        for share in (shares if each_share else shares[:1])
    )
    return stake._replace(steps=(*stake.steps, times(factor, "H2", stake.cause)))
