"""The ways that a hand of 南县麻将 gets paid wrongly."""

from collections.abc import Iterator

from rules.core.judging import OtherHand, Slip
from rules.core.messages import Message, Seat, say
from rules.core.settlement import hands_name
from rules.core.slips import (
    CAP_IGNORED,
    changed,
    fed_by_another,
    missed,
    other_payers,
    unrecorded,
    without_flag,
)
from rules.games.nanxian.book import EVENTS, EXTRAS, FLAGS, HANDS, KONG_PRICES, PAIRS
from rules.games.nanxian.forgotten_exceptions import BIRD_ON_PLAIN, DIRECT_KONG_SHARED, exceptions
from rules.games.nanxian.hands import Fit
from rules.games.nanxian.payments import bird_seat, hand_lines
from rules.games.nanxian.record import NanxianRecord
from rules.games.nanxian.score import best_fits
from rules.mahjong.birds import BIRD_IGNORED, BIRD_MISPLACED, Bird
from rules.mahjong.laid import MOST_SETS, Laid, could_be_laid, lay_out, sets_of
from rules.mahjong.ways import WAYS, robbing_missed

OWN_SLIPS = (BIRD_ON_PLAIN, DIRECT_KONG_SHARED, BIRD_IGNORED, BIRD_MISPLACED, CAP_IGNORED)


def slips(record: NanxianRecord) -> Iterator[Slip]:
    table = lay_out(record, EVENTS)
    fits = best_fits(record, table)
    in_the_win = [*_birds(record), *_flags(record), *_cap(record)]
    yield from in_the_win
    # A table that mistakes how a hand was won does not stop to ask whether it could have been.
    for slip in (*in_the_win, *other_payers(record, WAYS, "N9")):
        yield slip.paid_as(hand_lines(slip.record, fits, table))
    yield from _kongs(record, fits, table)
    yield from exceptions(record, fits, table)


def other_hands(record: NanxianRecord) -> Iterator[OtherHand]:
    table = lay_out(record, EVENTS)
    fits = best_fits(record, table)
    for index, win in enumerate(record.wins):
        for name, other in _other_fits(record):
            lines = hand_lines(record, [*fits[:index], other, *fits[index + 1 :]], table)
            yield OtherHand("N7", win.seat, name, record, lines)


def _other_fits(record: NanxianRecord) -> Iterator[tuple[Message, Fit]]:
    """Every row or, where 门清 is an extra, every other row with it and without."""
    concealed = HANDS["concealed"]
    for hand in HANDS.values():
        if not record.options.concealed_bonus or hand is not concealed:
            yield hand.name, Fit(hand, bonus=False)
        if record.options.concealed_bonus and hand is not concealed and hand.pattern not in PAIRS:
            yield hands_name((hand.name, concealed.name)), Fit(hand, bonus=True)


def _birds(record: NanxianRecord) -> Iterator[Slip]:
    if not record.wins:
        return
    birds, seats = record.birds, range(record.seats)
    if not birds:
        for seat in seats:
            message = say("nanxian.slip.unlisted_bird", seat=Seat(seat))
            with_one = changed(record, birds=(Bird(seat=seat),))
            yield Slip(BIRD_MISPLACED, "N10", message, with_one, in_doubt=True)
    if birds[1:]:
        message = say("nanxian.slip.no_birds_at_all") if birds[2:] else say("nanxian.slip.no_birds")
        yield Slip(BIRD_IGNORED, "N10", message, changed(record, birds=()))
    for index, bird in enumerate(birds):
        others, landed = birds[:index] + birds[index + 1 :], Seat(bird_seat(record, bird))
        message = say("nanxian.slip.no_bird", seat=landed)
        yield Slip(BIRD_IGNORED, "N10", message, changed(record, birds=others))
        for seat in record.opponents(landed):
            message = say("nanxian.slip.bird_on", seat=landed, other=Seat(seat))
            moved = changed(record, birds=(*others, Bird(seat=seat)))
            yield Slip(BIRD_MISPLACED, "N10", message, moved)


def _flags(record: NanxianRecord) -> Iterator[Slip]:
    for flag in FLAGS:
        yield from without_flag(record, flag, "N11", EXTRAS[flag.id])
    yield from robbing_missed(record, "N9")


def _cap(record: NanxianRecord) -> Iterator[Slip]:
    if cap := record.options.share_cap:
        uncapped = changed(record, options=record.options.without("share_cap"))
        yield Slip(CAP_IGNORED, "N12", say("nanxian.slip.no_cap", cap=cap), uncapped)


def _kongs(record: NanxianRecord, fits: list[Fit], table: list[Laid]) -> Iterator[Slip]:
    listed = [laid for laid in table if laid.type in KONG_PRICES]
    for laid in listed:
        rest = [other for other in listed if other is not laid]
        yield missed("N4", laid.name, record, hand_lines(record, fits, rest))
        for other in could_be_laid(record, laid.seat, laid.type, laid.kind):
            yield fed_by_another("N4", other.name, record, hand_lines(record, fits, [*rest, other]))
    for seat in range(record.seats):
        for type in KONG_PRICES if len(sets_of(listed, seat)) < MOST_SETS else ():
            for laid in could_be_laid(record, seat, type, EVENTS[type]):
                yield unrecorded("N4", laid.name, record, hand_lines(record, fits, [*listed, laid]))
