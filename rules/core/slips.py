"""The mistakes that can be made in any game, for each game's `slips.py` to build on."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, NamedTuple, TypeVar

from rules.core.game import EventKind, Way
from rules.core.judging import Slip
from rules.core.messages import Message, Seat, say
from rules.core.record import Record
from rules.core.refusal import Refusal
from rules.core.settlement import Settlement, Totals
from rules.mahjong.laid import Laid

R = TypeVar("R", bound=Record)
MOST_LISTED = 5  # of the hands that pay alike, as a cap can make dozens do


class Mistaken(NamedTuple):
    """The hand as somebody took it to be."""

    code: str
    clause: str | None
    message: Message
    record: Any
    in_doubt: bool = False

    def giving(self, totals: Totals) -> Slip:
        return Slip(self.code, self.clause, self.message, totals, self.in_doubt)


def settled(mistakes: Iterable[Mistaken], settle: Callable[[Any], Settlement]) -> Iterator[Slip]:
    """What the rules make of each, where they allow it."""
    for mistake in mistakes:
        try:
            yield mistake.giving(settle(mistake.record).totals)
        except Refusal:
            continue


def changed(record: R, **fields: object) -> R:
    return record.model_copy(update=fields)


def with_wins(record: R, **fields: object) -> R:
    return changed(record, wins=tuple(win.model_copy(update=fields) for win in record.wins))


def without_flag(record: Record, flag: str, clause: str, name: Message) -> Iterator[Mistaken]:
    if any(getattr(win, flag) for win in record.wins):
        message = say("slip.flag_missed.which", name=name)
        yield Mistaken("flag_missed", clause, message, with_wins(record, **{flag: False}))


def other_payers(record: Record, ways: Mapping[str, Way], clause: str) -> Iterator[Mistaken]:
    """The winning tile from any other seat, or from nobody."""
    if not record.wins or not ways[(first := record.wins[0]).by].has_tile:
        return
    fed = first.by if first.feeder is not None else "discard"
    for seat in sorted(set(range(record.seats)) - {first.feeder, *(x.seat for x in record.wins)}):
        message = say("slip.wrong_payer.fed", seat=Seat(seat), role=ways[fed].role)
        yield Mistaken("wrong_payer", clause, message, with_wins(record, by=fed, feeder=seat))
    for by, way in ways.items():
        if way.has_tile and not way.has_feeder and by != first.by and len(record.wins) == 1:
            message = say("slip.wrong_payer.unfed", way=way.name)
            yield Mistaken("wrong_payer", clause, message, with_wins(record, by=by, feeder=None))


def could_be_laid(record: Record, seat: int, type: str, kind: EventKind) -> Iterator[Laid]:
    """Such an event from every seat that it can be from, or from nobody."""
    seats = [] if kind.feeder == "never" else record.opponents(seat)
    for feeder in seats if kind.feeder == "required" else [None, *seats]:
        yield Laid((), seat, type, kind, (), feeder)


def missed(clause: str, event: Message, totals: Totals) -> Slip:
    return Slip("event_missed", clause, say("slip.event_missed.which", event=event), totals)


def unrecorded(clause: str, event: Message, totals: Totals) -> Slip:
    message = say("slip.event_unrecorded.which", event=event)
    return Slip("event_unrecorded", clause, message, totals, in_doubt=True)


def fed_by_another(clause: str, event: Message, totals: Totals) -> Slip:
    return Slip("wrong_payer", clause, say("slip.wrong_payer.event", event=event), totals)


def other_hands(clause: str, seat: int, hands: Iterable[tuple[Message, Totals]]) -> Iterator[Slip]:
    """Hands that pay alike are one slip, as the figures cannot tell them apart."""
    alike: dict[Totals, list[Message]] = defaultdict(list)
    for name, totals in hands:
        if (quoted := say("list.quoted", name=name)) not in alike[totals]:
            alike[totals].append(quoted)
    for totals, (name, *others) in alike.items():
        for other in others[: MOST_LISTED - 1]:
            name = say("list.or", one=name, other=other)
        if others[MOST_LISTED - 1 :]:
            name = say("list.or_alike", hands=name)
        message = say("slip.wrong_hand.which", seat=Seat(seat), hand=name)
        yield Slip("wrong_hand", clause, message, totals)
