"""The ways that a hand of 南县麻将 gets paid wrongly."""

from collections.abc import Iterator

from rules.core.judging import Slip
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Totals, add_up, hands_name
from rules.core.slips import (
    Mistaken,
    changed,
    could_be_laid,
    fed_by_another,
    missed,
    other_hands,
    other_payers,
    settled,
    unrecorded,
    without_flag,
)
from rules.games.nanxian.book import EVENTS, EXTRAS, HANDS, KONG_PRICES, PAIRS
from rules.games.nanxian.hands import Fit
from rules.games.nanxian.payments import bird_seat, kong_lines, win_lines
from rules.games.nanxian.record import Bird, NanxianRecord
from rules.games.nanxian.settling import best_fits, settle
from rules.mahjong.laid import MOST_SETS, Laid, lay_out, sets_of
from rules.mahjong.ways import WAYS, robbing_missed

OWN_SLIPS = {"bird_ignored": say("slip.bird_ignored"), "bird_misplaced": say("slip.bird_misplaced")}


def slips(record: NanxianRecord) -> Iterator[Slip]:
    fits = [fit for fit, _lines in best_fits(record, lay_out(record, EVENTS))]
    mistakes = [*_birds(record), *_flags(record)]
    yield from settled(mistakes, settle)
    # A table that mistakes how a hand was won does not stop to ask whether it could have been.
    for mistake in (*mistakes, *other_payers(record, WAYS, "N9")):
        yield mistake.giving(_totals(mistake.record, fits))
    for index, win in enumerate(record.wins):
        priced = (
            (name, _totals(record, [*fits[:index], other, *fits[index + 1 :]]))
            for name, other in _other_fits(record)
        )
        yield from other_hands("N7", win.seat, priced)
    yield from _kongs(record, _totals(record, fits))


def _other_fits(record: NanxianRecord) -> Iterator[tuple[Message, Fit]]:
    """Every row or, where 门清 is an extra, every other row with it and without."""
    concealed = HANDS["concealed"]
    for hand in HANDS.values():
        if not record.options.concealed_bonus or hand is not concealed:
            yield hand.name, Fit(hand, bonus=False)
        if record.options.concealed_bonus and hand is not concealed and hand.pattern not in PAIRS:
            yield hands_name((hand.name, concealed.name)), Fit(hand, bonus=True)


def _totals(record: NanxianRecord, fits: list[Fit]) -> Totals:
    won = (win_lines(record, win, fit) for win, fit in zip(record.wins, fits, strict=True))
    kongs = kong_lines(record, lay_out(record, EVENTS))
    return add_up(record, (*(line for lines in won for line in lines), *kongs))


def _birds(record: NanxianRecord) -> Iterator[Mistaken]:
    if not record.wins:
        return
    birds, seats = record.birds, range(record.seats)
    if not birds:
        for seat in seats:
            message = say("nanxian.slip.unlisted_bird", seat=Seat(seat))
            with_one = changed(record, birds=(Bird(seat=seat),))
            yield Mistaken("bird_misplaced", "N10", message, with_one, in_doubt=True)
    if birds[1:]:
        message = say("nanxian.slip.no_birds")
        yield Mistaken("bird_ignored", "N10", message, changed(record, birds=()))
    for index, bird in enumerate(birds):
        others, landed = birds[:index] + birds[index + 1 :], Seat(bird_seat(record, bird))
        message = say("nanxian.slip.no_bird", seat=landed)
        yield Mistaken("bird_ignored", "N10", message, changed(record, birds=others))
        for seat in record.opponents(landed):
            message = say("nanxian.slip.bird_on", seat=landed, other=Seat(seat))
            moved = changed(record, birds=(*others, Bird(seat=seat)))
            yield Mistaken("bird_misplaced", "N10", message, moved)


def _flags(record: NanxianRecord) -> Iterator[Mistaken]:
    for flag, name in EXTRAS.items():
        yield from without_flag(record, flag, "N11", name)
    yield from robbing_missed(record, "N9")


def _kongs(record: NanxianRecord, due: Totals) -> Iterator[Slip]:
    """N4: a kong is paid by itself, so its figures are simply added or taken away."""

    def swapping(old: list[Laid], new: list[Laid]) -> Totals:
        less, more = (add_up(record, kong_lines(record, kongs)) for kongs in (old, new))
        return tuple(total - x + y for total, x, y in zip(due, less, more, strict=True))

    listed = [laid for laid in lay_out(record, EVENTS) if laid.type in KONG_PRICES]
    for laid in listed:
        yield missed("N4", laid.name, swapping([laid], []))
        for other in could_be_laid(record, laid.seat, laid.type, laid.kind):
            yield fed_by_another("N4", other.name, swapping([laid], [other]))
    for seat in range(record.seats):
        for type in KONG_PRICES if len(sets_of(listed, seat)) < MOST_SETS else ():
            for laid in could_be_laid(record, seat, type, EVENTS[type]):
                yield unrecorded("N4", laid.name, swapping([], [laid]))
