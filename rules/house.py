"""What a house adds to any game.

The order is: a share, its extras (H3), the game's minimum and cap, who pays it, side stakes (H2)
and the multiplier (H1). So a game puts `extra_steps` into its own shares, and the rest is done
here to its finished lines.
"""

from collections.abc import Callable, Iterator, Sequence

from rules.core.additions import as_typed
from rules.core.messages import Seat, say
from rules.core.record import Record, Win
from rules.core.refusal import Fault, impossible
from rules.core.settlement import Line, NextHand, Step, Steps, add, times

HouseRule = Callable[[Record, Sequence[Line]], Sequence[Line]]

# Eight extras on an uncapped hand could outgrow the digits that a Decimal keeps exact.
LARGEST_LINE = 10**18


def extra_steps(record: Record, win: Win) -> Steps:
    """H3: a share is multiplied by each `times` that it earned, and then each `add` is added."""
    if not win.extras:
        return ()
    earned = [extra for extra in record.options.extras if extra.name in win.extras]
    factors = (times(extra.times, "H3", as_typed(extra.name)) for extra in earned if extra.times)
    sums = (add(extra.figure, "H3", as_typed(extra.name)) for extra in earned if not extra.times)
    return (*factors, *sums)


def side_stake_lines(record: Record, lines: Sequence[Line]) -> Iterator[Line]:
    """H2: whoever pays for a win also pays the winner their two figures, once."""
    name = record.options.side_stake_name
    pairs = dict.fromkeys((line.payer, line.payee) for line in lines if line.paid_for == "win")
    for payer, winner in pairs:
        if steps := (*_side_stake(record, winner), *_side_stake(record, payer)):
            yield Line(payer, winner, name, steps, "win")


def _side_stake(record: Record, seat: int) -> Iterator[Step]:
    if record.side_stakes and (stake := record.side_stakes[seat]):
        name = record.options.side_stake_name
        yield add(stake, "H2", say("house.side_stake_of", seat=Seat(seat), name=name))


def with_side_stakes(record: Record, lines: Sequence[Line]) -> Sequence[Line]:
    return [*lines, *side_stake_lines(record, lines)] if record.side_stakes else lines


def with_payments(record: Record, lines: Sequence[Line]) -> Sequence[Line]:
    """H4: they stand whoever wins, and in a drawn hand."""
    return [*lines, *_payment_lines(record)] if record.payments else lines


def _payment_lines(record: Record) -> Iterator[Line]:
    by_name = {payment.name: payment for payment in record.options.payments}
    for made in record.payments:
        payment, name = by_name[made.name], as_typed(made.name)
        steps = (add(payment.figure, "H4", name),)
        for other in record.opponents(made.seat) if made.other is None else [made.other]:
            payer, payee = (made.seat, other) if payment.kind == "pays" else (other, made.seat)
            yield Line(payer, payee, name, steps, "event")


def multiplied(record: Record, lines: Sequence[Line]) -> Sequence[Line]:
    """H1: the multiplier is the last step of every line."""
    if record.options.multiplier == 1:
        return lines
    last = times(record.options.multiplier, "H1", say("option.multiplier"))
    return [line._replace(steps=(*line.steps, last)) for line in lines]


# In the order in which they apply.
HOUSE_RULES: tuple[HouseRule, ...] = (with_side_stakes, with_payments, multiplied)


def after_a_draw(record: Record) -> NextHand:
    """H5."""
    moves_on = record.options.after_draw == "next"
    return NextHand((record.dealer + 1) % record.seats if moves_on else record.dealer)


def payment_faults(record: Record) -> Iterator[Fault]:
    for index, made in enumerate(record.payments):
        if made.other == made.seat:
            message = say("house.pays_itself", seat=Seat(made.seat), name=made.name)
            yield impossible("H4", ("payments", index, "other"), message)


def size_faults(record: Record, lines: Sequence[Line]) -> Iterator[Fault]:
    for index, win in enumerate(record.wins):
        if win.extras and any(line.amount > LARGEST_LINE for line in lines):
            yield impossible("H3", ("wins", index, "extras"), say("house.too_large"))
