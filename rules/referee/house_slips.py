"""The ways that a house's own additions get paid wrongly, in any game."""

from collections.abc import Collection, Iterator, Sequence
from decimal import Decimal
from itertools import combinations
from math import prod

from rules.core.judging import Slip
from rules.core.messages import Seat, say
from rules.core.record import Record
from rules.core.settlement import ZERO, Line, Step, amount_of, times
from rules.core.slips import (
    EXCEPTION_MISSED,
    PAYMENT_MISSED,
    SIDE_STAKE_DOUBLED,
    SIDE_STAKE_MISSED,
    changed,
    overlooked,
    without_extras,
)
from rules.games import GAMES
from rules.house import side_stake_lines


def house_slips(record: Record) -> Iterator[Slip]:
    """For a hand that settles."""
    if record.side_stakes and record.wins:
        yield from _side_stakes_missed(record, record.side_stakes)
        yield from _side_stakes_doubled(record)
        yield from _side_stakes_exceptions(record)
    yield from without_extras(record)
    if any(win.extras for win in record.wins):
        yield from _extras_out_of_order(record)
    for index, made in enumerate(record.payments):
        others = record.payments[:index] + record.payments[index + 1 :]
        message = say("slip.left_out", seat=Seat(made.seat), name=made.name)
        yield Slip(PAYMENT_MISSED, "H4", message, changed(record, payments=others))
        if made.other is not None:
            with_all = (*others, made.model_copy(update={"other": None}))
            message = say("slip.payment_with_all", name=made.name, seat=Seat(made.other))
            yield Slip(EXCEPTION_MISSED, "H4", message, changed(record, payments=with_all))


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


def _is_capped(line: Line) -> bool:
    return any(step.op == "cap" for step in line.steps)


def _side_stakes_exceptions(record: Record) -> Iterator[Slip]:
    """H2: only those who pay for the win pay them, and they are outside any cap."""
    lines, name = GAMES[record.variant].score(record).lines, record.options.side_stake_name
    won, unstaked = (
        [line for line in lines if line.paid_for == "win"],
        changed(record, side_stakes=None),
    )
    from_all = [line._replace(payer=seat) for line in won for seat in record.opponents(line.payee)]
    under_the_cap = [line for line in won if not _is_capped(line)]
    for message, payers in (
        (say("slip.side_stake_from_all", name=name), from_all),
        (say("slip.side_stake_capped", name=name), under_the_cap),
    ):
        yield overlooked("H2", message, unstaked, [*lines, *side_stake_lines(record, payers)])


def _extras_out_of_order(record: Record) -> Iterator[Slip]:
    """H3: an extra that adds is not multiplied by another, and the cap comes after both."""
    lines = GAMES[record.variant].score(record).lines
    capped = [_extras_last(line) if _is_capped(line) else line for line in lines]
    yield overlooked("H3", say("slip.extra_past_cap"), record, capped)
    yield overlooked("H3", say("slip.extra_added_first"), record, map(_added_first, lines))


def _extras_last(line: Line) -> Line:
    """The share is capped as if it had no extra, and the extras then go on top."""
    extras = [step for step in line.steps if step.clause == "H3"]
    at = next(place for place, step in enumerate(line.steps) if step.op == "cap")
    share = [step for step in line.steps[:at] if step.clause != "H3"]
    cap = line.steps[at : at + 1] if amount_of(share) > line.steps[at].value else ()
    return line._replace(steps=(*share, *cap, *extras, *line.steps[at + 1 :]))


def _added_first(line: Line) -> Line:
    def is_extra(step: Step) -> bool:
        return step.clause == "H3"

    reordered = iter(sorted(filter(is_extra, line.steps), key=lambda step: step.op != "add"))
    return line._replace(
        steps=tuple(next(reordered) if is_extra(step) else step for step in line.steps)
    )
