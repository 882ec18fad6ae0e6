"""The exceptions that 南县麻将's clauses make, each as a table that forgets it would pay."""

from collections.abc import Iterator

from rules.core.judging import Slip, SlipKind
from rules.core.messages import Seat, say
from rules.core.settlement import Line, Step, times
from rules.core.slips import WRONG_HAND, changed, overlooked, with_steps
from rules.games.nanxian.book import EVENTS, HANDS, KONG_PRICES
from rules.games.nanxian.hands import Fit
from rules.games.nanxian.payments import (
    bird_seat,
    hand_lines,
    kong_lines,
    takes_birds,
    win_lines,
)
from rules.games.nanxian.record import NanxianRecord
from rules.mahjong.birds import Bird
from rules.mahjong.laid import Laid

# 门清 is 平胡 with its birds, so it would always be named beside this.
BIRD_ON_PLAIN = SlipKind("bird_on_plain", say("slip.bird_on_plain"), covers=(WRONG_HAND.code,))
DIRECT_KONG_SHARED = SlipKind("direct_kong_shared", say("slip.direct_kong_shared"))


def exceptions(record: NanxianRecord, fits: list[Fit], table: list[Laid]) -> Iterator[Slip]:
    kongs = [laid for laid in table if laid.type in KONG_PRICES]
    yield from _kong_payers(record, fits, kongs)
    if not record.wins:
        return
    yield from _birds_on_plain(record, fits, kongs)
    yield from _kongs_beside_a_win(record, fits, kongs)
    yield from _rows_added_up(record, fits, kongs)
    yield from _several_winners(record, fits, kongs)
    yield from _extras_without_a_self_draw(record, fits, kongs)
    yield from _cap_on_the_whole_payment(record, fits, kongs)


def _with_options(record: NanxianRecord, **options: object) -> NanxianRecord:
    return changed(record, options=record.options.patched(options))


def _kong_payers(record: NanxianRecord, fits: list[Fit], kongs: list[Laid]) -> Iterator[Slip]:
    """N4: a 直杠 is paid once, by its discarder. No other kong has a discarder to pay it."""
    for laid in kongs:
        rest = [other for other in kongs if other is not laid]
        if laid.feeder is not None:
            feeder = Seat(laid.feeder)
            message = say("nanxian.slip.direct_kong_shared", seat=Seat(laid.seat), feeder=feeder)
            by_all = hand_lines(record, fits, [*rest, laid._replace(feeder=None)])
            yield Slip(DIRECT_KONG_SHARED, "N4", message, record, by_all)
            message = say("nanxian.slip.direct_kong_for_all", feeder=feeder)
            for_all = hand_lines(record, fits, [*rest, *[laid] * (record.seats - 1)])
            yield overlooked("N4", message, record, for_all)
        elif laid.type != "concealed_kong":
            for seat in record.opponents(laid.seat):
                message = say("nanxian.slip.kong_as_direct", kong=laid.name, seat=Seat(seat))
                alone = hand_lines(record, fits, [*rest, laid._replace(feeder=seat)])
                yield overlooked("N4", message, record, alone)


def _birds_on_plain(record: NanxianRecord, fits: list[Fit], kongs: list[Laid]) -> Iterator[Slip]:
    """N10. No bird is asked for with a 平胡, so where none is listed it may have been any."""
    if all(takes_birds(fit.hand, record.options) for fit in fits):
        return
    counted = _with_options(record, plain_takes_birds=True)
    if record.birds:
        lines = hand_lines(counted, fits, kongs)
        yield Slip(BIRD_ON_PLAIN, "N10", say("nanxian.slip.bird_on_plain"), record, lines)
        return
    for seat in range(record.seats):
        lines = hand_lines(changed(counted, birds=(Bird(seat=seat),)), fits, kongs)
        message = say("nanxian.slip.unlisted_bird_on_plain", seat=Seat(seat))
        yield Slip(BIRD_ON_PLAIN, "N10", message, record, lines)


def _kongs_beside_a_win(
    record: NanxianRecord, fits: list[Fit], kongs: list[Laid]
) -> Iterator[Slip]:
    """N4: a kong is paid whoever wins, and no bird doubles it. N5: a robbed one earns nothing."""
    winners = {win.seat for win in record.wins}
    own = [laid for laid in kongs if laid.seat in winners]
    if len(kongs) - len(own) > 1:  # one alone is `event_missed`
        message = say("nanxian.slip.losers_kongs")
        yield overlooked("N4", message, record, hand_lines(record, fits, own))
    if kongs and record.birds:
        doubled = (_with_birds(record, line) for line in kong_lines(record, kongs))
        lines = [*hand_lines(record, fits, []), *doubled]
        yield overlooked("N4", say("nanxian.slip.birds_on_kongs"), record, lines)
    if (win := record.wins[0]).by == "robbed_kong" and win.feeder is not None:
        robbed = Laid((), win.feeder, "added_kong", EVENTS["added_kong"], (), None)
        message = say("nanxian.slip.robbed_kong_paid", seat=Seat(win.feeder))
        yield overlooked("N5", message, record, hand_lines(record, fits, [*kongs, robbed]))


def _with_birds(record: NanxianRecord, line: Line) -> Line:
    hits = sum(bird_seat(record, bird) in (line.payer, line.payee) for bird in record.birds)
    return line._replace(steps=(*line.steps, times(2**hits, "N10", line.cause)))


def _rows_added_up(record: NanxianRecord, fits: list[Fit], kongs: list[Laid]) -> Iterator[Slip]:
    """N7: a win is one row, and never a sum of rows."""
    for hand in dict.fromkeys(fit.hand for fit in fits):
        if hand.pattern and hand.colour:
            price = record.options.price(hand.pattern) + record.options.price(hand.colour)
            lines = hand_lines(_with_options(record, values={hand.id: price}), fits, kongs)
            one, other = HANDS[hand.colour].name, HANDS[hand.pattern].name
            message = say("nanxian.slip.rows_added", hand=hand.name, one=one, other=other)
            yield overlooked("N7", message, record, lines)


def _several_winners(record: NanxianRecord, fits: list[Fit], kongs: list[Laid]) -> Iterator[Slip]:
    """N9: each is paid in full. N10: the birds then count from their payer."""
    if len(record.wins) < 2:
        return
    wins, for_kongs = list(zip(record.wins, fits, strict=True)), list(kong_lines(record, kongs))
    for win, fit in wins:
        message = say("nanxian.slip.one_winner", seat=Seat(win.seat))
        yield overlooked("N9", message, record, [*win_lines(record, win, fit), *for_kongs])
    alone = [
        line for win, fit in wins for line in win_lines(changed(record, wins=(win,)), win, fit)
    ]
    yield overlooked("N10", say("nanxian.slip.birds_from_winner"), record, [*alone, *for_kongs])


def _extras_without_a_self_draw(
    record: NanxianRecord, fits: list[Fit], kongs: list[Laid]
) -> Iterator[Slip]:
    """N11."""
    flagged = any(win.after_kong or win.last_tile for win in record.wins)
    if record.wins[0].by == "discard" and flagged:
        lines = hand_lines(_with_options(record, extras_on_discard=True), fits, kongs)
        yield overlooked("N11", say("nanxian.slip.extras_on_discard"), record, lines)


def _cap_on_the_whole_payment(
    record: NanxianRecord, fits: list[Fit], kongs: list[Laid]
) -> Iterator[Slip]:
    """N12: the cap is on a share, and a payer may owe several."""
    if (cap := record.options.share_cap) and record.wins[0].feeder is not None:
        to_the_cap = Step("cap", cap, "N12", say("nanxian.share_cap"))
        lines = [
            with_steps([line], [to_the_cap])[0] if line.amount > cap else line
            for line in hand_lines(record, fits, [])
        ]
        message = say("nanxian.slip.cap_on_all_shares", cap=cap)
        yield overlooked("N12", message, record, [*lines, *kong_lines(record, kongs)])
