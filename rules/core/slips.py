"""The mistakes that can be made in any game, for each game's `slips.py` to build on."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TypeVar

from rules.core.features import Flag
from rules.core.game import Way
from rules.core.judging import Slip, SlipKind
from rules.core.messages import Message, Seat, say
from rules.core.record import Record
from rules.core.settlement import Line, Step

R = TypeVar("R", bound=Record)

NOT_ZERO_SUM = SlipKind("not_zero_sum", say("slip.not_zero_sum"))
FALSE_WIN_PAID = SlipKind("false_win_paid", say("slip.false_win_paid"))
EXCEPTION_MISSED = SlipKind("exception_missed", say("slip.exception_missed"))
FLAG_MISSED = SlipKind("flag_missed", say("slip.flag_missed"))
EVENT_MISSED = SlipKind("event_missed", say("slip.event_missed"))
WRONG_PAYER = SlipKind("wrong_payer", say("slip.wrong_payer"))
WRONG_HAND = SlipKind("wrong_hand", say("slip.wrong_hand"))
OTHER_READING = SlipKind("other_reading", say("slip.other_reading"))
EVENT_UNRECORDED = SlipKind("event_unrecorded", say("slip.event_unrecorded"))
SEATS_SWAPPED = SlipKind("seats_swapped", say("slip.seats_swapped"))
SIDE_STAKE_MISSED = SlipKind("side_stake_missed", say("slip.side_stake_missed"))
SIDE_STAKE_DOUBLED = SlipKind("side_stake_doubled", say("slip.side_stake_doubled"))
EXTRA_MISSED = SlipKind("extra_missed", say("slip.extra_missed"))
PAYMENT_MISSED = SlipKind("payment_missed", say("slip.payment_missed"))
CAP_IGNORED = SlipKind("cap_ignored", say("slip.cap_ignored"))  # for a game with a cap to declare

# The plainest explanations come first. A game's own kinds come before all of these.
IN_EVERY_GAME = (
    NOT_ZERO_SUM,
    FALSE_WIN_PAID,
    SIDE_STAKE_MISSED,
    SIDE_STAKE_DOUBLED,
    EXTRA_MISSED,
    PAYMENT_MISSED,
    FLAG_MISSED,
    EVENT_MISSED,
    EXCEPTION_MISSED,
    WRONG_PAYER,
    WRONG_HAND,
    OTHER_READING,
    EVENT_UNRECORDED,
    SEATS_SWAPPED,
)


def changed(record: R, **fields: object) -> R:
    return record.model_copy(update=fields)


def with_wins(record: R, **fields: object) -> R:
    return changed(record, wins=tuple(win.model_copy(update=fields) for win in record.wins))


def without_flag(record: Record, flag: Flag, clause: str, name: Message) -> Iterator[Slip]:
    if any(map(flag.of, record.wins)):
        message = say("slip.flag_missed.which", name=name)
        yield Slip(FLAG_MISSED, clause, message, with_wins(record, **{flag.id: False}))


def without_extras(record: Record) -> Iterator[Slip]:
    """H3: one of a win's extras left out."""
    for index, win in enumerate(record.wins):
        for name in win.extras:
            others = tuple(other for other in win.extras if other != name)
            wins = list(record.wins)
            wins[index] = win.model_copy(update={"extras": others})
            message = say("slip.left_out", seat=Seat(win.seat), name=name)
            yield Slip(EXTRA_MISSED, "H3", message, changed(record, wins=tuple(wins)))


def other_payers(record: Record, ways: Mapping[str, Way], clause: str) -> Iterator[Slip]:
    """The winning tile from any other seat, or from nobody."""
    if not record.wins or not ways[(first := record.wins[0]).by].has_tile:
        return
    fed = first.by if first.feeder is not None else "discard"
    involved = {first.feeder, *(win.seat for win in record.wins)}
    for seat in sorted(set(range(record.seats)) - involved):
        message = say("slip.wrong_payer.fed", seat=Seat(seat), role=ways[fed].role)
        yield Slip(WRONG_PAYER, clause, message, with_wins(record, by=fed, feeder=seat))
    for by, way in ways.items():
        if way.has_tile and not way.has_feeder and by != first.by and len(record.wins) == 1:
            message = say("slip.wrong_payer.unfed", way=way.name)
            yield Slip(WRONG_PAYER, clause, message, with_wins(record, by=by, feeder=None))


def missed(clause: str, event: Message, record: Record, lines: Sequence[Line]) -> Slip:
    return Slip(EVENT_MISSED, clause, say("slip.event_missed.which", event=event), record, lines)


def unrecorded(clause: str, event: Message, record: Record, lines: Sequence[Line]) -> Slip:
    message = say("slip.event_unrecorded.which", event=event)
    return Slip(EVENT_UNRECORDED, clause, message, record, lines, in_doubt=True)


def fed_by_another(clause: str, event: Message, record: Record, lines: Sequence[Line]) -> Slip:
    return Slip(WRONG_PAYER, clause, say("slip.wrong_payer.event", event=event), record, lines)


def overlooked(clause: str, message: Message, record: Record, lines: Iterable[Line]) -> Slip:
    """The hand as it is paid by a table that forgets an exception which `clause` makes."""
    return Slip(EXCEPTION_MISSED, clause, message, record, list(lines))


def with_steps(lines: Iterable[Line], steps: Sequence[Step]) -> list[Line]:
    return [line._replace(steps=(*line.steps, *steps)) for line in lines]
