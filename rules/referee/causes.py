"""They paid something else: every single slip that gives the figures that were paid."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from itertools import combinations

from rules.core.judging import Slip
from rules.core.messages import Message, Seat, say
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import ZERO, Totals
from rules.core.slips import Mistaken, changed, other_payers, settled
from rules.games import GAMES, settle
from rules.referee.readings import alternatives

Paid = Sequence[Decimal | None]

# The plainest explanations come first.
TITLES = {
    "not_zero_sum": say("slip.not_zero_sum"),
    **{code: x for game in GAMES.values() for code, x in game.referee.own_slips.items()},
    "flag_missed": say("slip.flag_missed"),
    "event_missed": say("slip.event_missed"),
    "wrong_payer": say("slip.wrong_payer"),
    "wrong_hand": say("slip.wrong_hand"),
    "other_reading": say("slip.other_reading"),
    "event_unrecorded": say("slip.event_unrecorded"),
    "seats_swapped": say("slip.seats_swapped"),
}


@dataclass(frozen=True, slots=True)
class Cause:
    code: str
    clause: str | None
    message: Message
    totals: Totals | None  # every seat's figure under this slip; None for `not_zero_sum`
    in_doubt: bool = False  # the record or the rules may be what is wrong, and not the payment

    @property
    def repeats(self) -> bool:
        """Whether it is an option that only switches a rule off, which is a slip of its own too."""
        return self.code == "other_reading" and not self.in_doubt

    @property
    def title(self) -> Message:
        return TITLES[self.code]


def causes(record: Record, paid: Paid) -> tuple[Cause, ...]:
    """Each slip that gives exactly `paid`: a figure for each seat, or None where it is not known.

    There are none where `paid` is what was due, or where no single slip explains it.
    """
    if len(paid) != record.seats:
        raise ValueError(f"{len(paid)} figures for {record.seats} seats")
    if unbalanced := not_zero_sum(paid):
        return unbalanced
    due, slips = _every_slip(record, record.options.given_ids)
    if all(figure is None for figure in paid) or (due and agrees(paid, due)):
        return ()
    found = dict.fromkeys(Cause(*slip) for slip in slips if agrees(paid, slip.totals))
    return tuple(sorted(found, key=lambda cause: list(TITLES).index(cause.code)))


def not_zero_sum(paid: Paid) -> tuple[Cause, ...]:
    off = sum(filter(None, paid), ZERO)
    if not off or None in paid:
        return ()
    return (Cause("not_zero_sum", None, say("slip.not_zero_sum.by", sum=off), None),)


def agrees(paid: Paid, totals: Totals) -> bool:
    return all(figure is None or figure == x for figure, x in zip(paid, totals, strict=True))


@lru_cache(maxsize=128)  # a claim is typed a digit at a time, and a night's hands repeat
def _every_slip(record: Record, given: object) -> tuple[Totals | None, tuple[Slip, ...]]:
    """What was due, and the slips. A refused hand has those that would have made it a win.

    `given` is there for the cache: a cap follows another stake only if it was not given.
    """
    game = GAMES[record.variant]
    payers = other_payers(record, game.ways, game.who_pays)
    slips = tuple(settled((*_other_readings(record), *payers), settle))
    try:
        due = settle(record).totals
    except Refusal:
        return None, slips
    return due, (*game.referee.slips(record), *slips, *_swaps(due))


def _other_readings(record: Record) -> Iterator[Mistaken]:
    for other in alternatives(record):
        mistaken = changed(record, options=other.options)
        message = say("slip.other_reading.which", rule=other.message)
        yield Mistaken("other_reading", other.clause, message, mistaken, not other.is_a_slip)


def _swaps(due: Totals) -> Iterator[Slip]:
    for one, other in combinations(range(len(due)), 2):
        totals = list(due)
        totals[one], totals[other] = due[other], due[one]
        message = say("slip.seats_swapped.which", one=Seat(one), other=Seat(other))
        yield Slip("seats_swapped", None, message, tuple(totals))
