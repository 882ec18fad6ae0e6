"""N4 and N9 to N11: who pays what."""

from collections.abc import Iterator

from rules.core.messages import Seat, say
from rules.core.settlement import Line, Step, Steps, add, times
from rules.games.nanxian.book import EXTRAS, HANDS, KONG_PRICES, Hand
from rules.games.nanxian.hands import Fit
from rules.games.nanxian.record import NanxianRecord, NanxianWin
from rules.mahjong.birds import Bird
from rules.mahjong.laid import Laid


def hand_lines(record: NanxianRecord, fits: list[Fit], table: list[Laid]) -> list[Line]:
    """Every line of a hand, given the row that each win is paid as."""
    wins = zip(record.wins, fits, strict=True)
    won = [line for win, fit in wins for line in win_lines(record, win, fit)]
    return [*won, *kong_lines(record, table)]


def kong_lines(record: NanxianRecord, table: list[Laid]) -> Iterator[Line]:
    for laid in table:
        if laid.type in KONG_PRICES:
            steps = (add(record.options.price(laid.type), "N4", laid.kind.name),)
            payers = record.opponents(laid.seat) if laid.feeder is None else [laid.feeder]
            yield from (Line(payer, laid.seat, laid.kind.name, steps, "event") for payer in payers)


def win_lines(record: NanxianRecord, win: NanxianWin, fit: Fit) -> list[Line]:
    name, opponents, shares = fit.hand.name, record.opponents(win.seat), _share(record, win, fit)
    if win.feeder is None:
        return [Line(payer, win.seat, name, shares[payer], "win") for payer in opponents]
    if win.by == "robbed_kong" and record.options.robbed_as_self_draw:
        causes = {seat: say("cause.share_of", cause=name, seat=Seat(seat)) for seat in opponents}
        return [Line(win.feeder, win.seat, causes[seat], shares[seat], "win") for seat in opponents]
    return [Line(win.feeder, win.seat, name, (*shares[win.feeder], *_shares(record, win)), "win")]


def _share(record: NanxianRecord, win: NanxianWin, fit: Fit) -> list[Steps]:
    """By seat: the hand, doubled by each bird on that seat or on the winner, and the extras."""
    price = add(record.options.price(fit.hand.id), "N7", fit.hand.name)
    extras = tuple(_extras(record, win, fit))
    first, last = ((price, *extras), ()) if record.options.extras_doubled else ((price,), extras)
    shares = [first] * record.seats
    for bird in record.birds if takes_birds(fit.hand) else ():
        landed = bird_seat(record, bird)
        for seat in range(record.seats) if landed == win.seat else [landed]:
            shares[seat] += (_doubling(bird.rank, landed),)
    return [share + last for share in shares] if last else shares


def _shares(record: NanxianRecord, win: NanxianWin) -> Iterator[Step]:
    if win.by == "robbed_kong":
        count = record.seats - 1
        message = say("nanxian.robbed_pays", count=count)
    else:
        count = record.options.discarder_shares
        message = say("nanxian.discarder_shares.count", count=count)
    if count > 1:
        yield times(count, "N9", message)


def takes_birds(hand: Hand) -> bool:
    return hand.id != "plain"


def leader(record: NanxianRecord) -> int:
    """The winner or, when several win, their payer: birds count from here, and it deals next."""
    first = record.wins[0]
    return first.feeder if len(record.wins) > 1 and first.feeder is not None else first.seat


def bird_seat(record: NanxianRecord, bird: Bird) -> int:
    return bird.lands_on(leader(record), record.seats)


def _doubling(rank: int | None, seat: int) -> Step:
    if rank:
        return times(2, "N10", say("nanxian.bird", rank=rank, seat=Seat(seat)))
    return times(2, "N10", say("nanxian.bird_on", seat=Seat(seat)))


def _extras(record: NanxianRecord, win: NanxianWin, fit: Fit) -> Iterator[Step]:
    if fit.bonus:
        yield add(record.options.price("concealed"), "N7", HANDS["concealed"].name)
    for id, flagged in (("after_kong", win.after_kong), ("last_tile", win.last_tile)):
        if flagged and win.by == "self_draw":
            yield add(record.options.price(id), "N11", EXTRAS[id])
