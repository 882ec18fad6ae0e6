"""They paid something else: every single slip that gives the figures that were paid."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import combinations
from typing import Any, NamedTuple

from rules.core.judging import OtherHand, Slip
from rules.core.messages import Message, Seat, say
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import ZERO, Line, Totals
from rules.core.slips import (
    FALSE_WIN_PAID,
    IN_EVERY_GAME,
    NOT_ZERO_SUM,
    OTHER_READING,
    SEATS_SWAPPED,
    WRONG_HAND,
    other_payers,
)
from rules.games import GAMES, SLIP_KINDS
from rules.pricing import as_in_play, price, settle, totals_if_allowed
from rules.referee.false_wins import false_win
from rules.referee.house_slips import house_slips
from rules.referee.readings import Alternative, alternatives, other_answers

Paid = Sequence[Decimal | None]

MOST_LISTED = 5  # of the hands that pay alike, as a cap can make dozens do


@dataclass(frozen=True, slots=True)
class Cause:
    """A slip, with the figures that it gives."""

    code: str
    clause: str | None
    message: Message
    totals: Totals | None  # every seat's figure under this slip, where it gives them all
    in_doubt: bool = False  # the record or the rules may be what is wrong, and not the payment

    @property
    def title(self) -> Message:
        return SLIP_KINDS[self.code].title


class PricedCause(NamedTuple):
    cause: Cause
    lines: Sequence[Line] = ()
    patch: Mapping[str, Any] | None = None  # the options under which it would be no mistake


def causes(record: Record, paid: Paid) -> tuple[Cause, ...]:
    """Each slip that gives exactly `paid`: a figure for each seat, or None where it is not known.

    There are none where `paid` is what was due, or where no single slip explains it.
    """
    if len(paid) != record.seats:
        raise ValueError(f"{len(paid)} figures for {record.seats} seats")
    if unbalanced := not_zero_sum(paid):
        return unbalanced
    due = totals_if_allowed(record)
    if all(figure is None for figure in paid) or (due and agrees(paid, due)):
        return ()
    # A custom often pays as a plain slip does, so it is named only where nothing else fits.
    found = _that_fit(paid, possible_causes(record, due)) or _that_fit(paid, customs(record))
    if not due:
        # Any other slip would have made it a win, so it says that the record or a rule is wrong.
        found = [
            *_false_win_paid(record, paid),
            *(replace(cause, in_doubt=True) for cause in found),
        ]
    order = [kind.code for kind in (*GAMES[record.variant].referee.own_slips, *IN_EVERY_GAME)]
    return tuple(sorted(found, key=lambda cause: order.index(cause.code)))


def _that_fit(paid: Paid, possible: Iterable[PricedCause]) -> list[Cause]:
    found = (each.cause for each in possible)
    return list(dict.fromkeys(x for x in found if x.totals and agrees(paid, x.totals)))


def _false_win_paid(record: Record, paid: Paid) -> Iterator[Cause]:
    """Whatever it was paid as, it should have been paid nothing."""
    if (false := false_win(record)) and false.was_paid(paid):
        message = say("slip.false_win_paid.which", seats=tuple(map(Seat, false.seats)))
        known = tuple(figure for figure in paid if figure is not None)
        unpriced = Cause(
            FALSE_WIN_PAID.code, false.clause, message, None if None in paid else known
        )
        yield next(iter(_that_fit(paid, bars_overlooked(record))), unpriced)


def bars_overlooked(record: Record) -> Iterator[PricedCause]:
    """A win that has its shape, paid as though nothing barred it."""
    game = GAMES[record.variant]
    if record.wins[1:] or not false_win(record):
        return
    for candidate in game.referee.candidates(record, 0):
        if bar := candidate.bar:
            laid = game.score(as_in_play(game.referee.with_sets_listed(record))).lines
            lines, totals = price(record, [*candidate.lines, *laid])
            hands = candidate.win.name(game.hand_name)
            message = say("slip.false_win_paid.barred", why=bar.message, hands=hands)
            yield PricedCause(Cause(FALSE_WIN_PAID.code, bar.clause, message, totals), lines)


def without_repeats(causes: Sequence[Cause]) -> list[Cause]:
    """Less those that say no more than another, as an option that only switches a rule off says
    no more than the slip of forgetting it."""
    plain = {cause.totals for cause in causes if cause.code != OTHER_READING.code}
    covered = {(code, cause.totals) for cause in causes for code in SLIP_KINDS[cause.code].covers}
    return [
        cause
        for cause in causes
        if cause.code != OTHER_READING.code or cause.in_doubt or cause.totals not in plain
        if (cause.code, cause.totals) not in covered
    ]


def not_zero_sum(paid: Paid) -> tuple[Cause, ...]:
    off = sum(filter(None, paid), ZERO)
    if not off or None in paid:
        return ()
    return (Cause(NOT_ZERO_SUM.code, None, say("slip.not_zero_sum.by", sum=off), None),)


def agrees(paid: Paid, totals: Totals) -> bool:
    return all(figure in (None, total) for figure, total in zip(paid, totals, strict=True))


def possible_causes(record: Record, due: Totals | None) -> Iterator[PricedCause]:
    """A hand that the rules refuse has only the slips that would have made it a win."""
    game = GAMES[record.variant]
    if due:
        yield from _priced(game.referee.slips(record))
        yield from _wrong_hands(game.referee.other_hands(record) if record.wins else ())
        yield from _priced(house_slips(record))
        yield from _swaps(due)
    yield from _priced(_other_readings(record, alternatives(record)))
    yield from _priced(other_payers(record, game.ways, game.who_pays))


def customs(record: Record) -> Iterator[PricedCause]:
    return _priced(_other_readings(record, other_answers(record.options, customs=True)))


def _priced(slips: Iterable[Slip]) -> Iterator[PricedCause]:
    for slip in slips:
        try:
            priced = settle(slip.record) if slip.lines is None else price(slip.record, slip.lines)
        except Refusal:
            continue
        cause = Cause(slip.kind.code, slip.clause, slip.message, priced.totals, slip.in_doubt)
        yield PricedCause(cause, priced.lines, slip.patch)


def _other_readings(record: Record, others: Iterable[Alternative]) -> Iterator[Slip]:
    for other in others:
        taken_as = other.applied_to(record)
        message = say("slip.other_reading.which", rule=other.message)
        in_doubt = not other.is_a_slip
        yield Slip(OTHER_READING, other.clause, message, taken_as, None, in_doubt, other.patch)


def _wrong_hands(hands: Iterable[OtherHand]) -> Iterator[PricedCause]:
    """A winner's hands that pay alike are one cause, as the figures cannot tell them apart."""
    alike: dict[tuple[str, int, Totals], tuple[Sequence[Line], list[Message]]] = {}
    for hand in hands:
        priced = price(hand.record, hand.lines)
        _, names = alike.setdefault((hand.clause, hand.seat, priced.totals), (priced.lines, []))
        if hand.name not in names:
            names.append(hand.name)
    for (clause, seat, totals), (lines, names) in alike.items():
        message = say("slip.wrong_hand.which", seat=Seat(seat), hand=_one_of(names))
        yield PricedCause(Cause(WRONG_HAND.code, clause, message, totals), lines)


def _one_of(names: list[Message]) -> Message:
    listed, *others = (say("list.quoted", name=name) for name in names[:MOST_LISTED])
    for other in others:
        listed = say("list.or", one=listed, other=other)
    return say("list.or_alike", hands=listed) if len(names) > MOST_LISTED else listed


def _swaps(due: Totals) -> Iterator[PricedCause]:
    for one, other in combinations(range(len(due)), 2):
        totals = list(due)
        totals[one], totals[other] = due[other], due[one]
        message = say("slip.seats_swapped.which", one=Seat(one), other=Seat(other))
        yield PricedCause(Cause(SEATS_SWAPPED.code, None, message, tuple(totals)))
