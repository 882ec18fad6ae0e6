"""N4 and N9 to N11: who pays what."""

from collections.abc import Iterator

from rules.laid import Laid
from rules.messages import Seat, say
from rules.nanxian.book import EXTRAS, HANDS, KONG_PRICES, Hand
from rules.nanxian.hands import Fit
from rules.nanxian.record import Bird, NanxianRecord, NanxianWin
from rules.settlement import Line, Step, Steps, add, times


def kong_lines(record: NanxianRecord, table: list[Laid]) -> Iterator[Line]:
    for laid in table:
        if laid.type in KONG_PRICES:
            steps = (add(record.options.price(laid.type), "N4", laid.kind.name),)
            payers = record.opponents(laid.seat) if laid.feeder is None else [laid.feeder]
            yield from (Line(payer, laid.seat, laid.kind.name, steps) for payer in payers)


def win_lines(record: NanxianRecord, win: NanxianWin, fit: Fit) -> list[Line]:
    name, opponents = fit.hand.name, record.opponents(win.seat)

    def share(opponent: int) -> Steps:
        return _share(record, win, fit, opponent)

    if win.feeder is None:
        return [Line(payer, win.seat, name, share(payer)) for payer in opponents]
    if win.by == "robbed_kong" and record.options.robbed_as_self_draw:
        return [
            Line(win.feeder, win.seat, say("cause.share_of", cause=name, seat=Seat(x)), share(x))
            for x in opponents
        ]
    return [Line(win.feeder, win.seat, name, (*share(win.feeder), *_shares(record, win)))]


def _share(record: NanxianRecord, win: NanxianWin, fit: Fit, opponent: int) -> Steps:
    price = add(record.options.price(fit.hand.id), "N7", fit.hand.name)
    birds = _birds(record, (win.seat, opponent)) if takes_birds(fit.hand) else ()
    extras = _extras(record, win, fit)
    return (price, *extras, *birds) if record.options.extras_doubled else (price, *birds, *extras)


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


def landing(rank: int, origin: int, seats: int) -> int:
    """N10: a 1 lands on the origin, and each higher rank one seat further on."""
    return (origin + rank - 1) % seats


def leader(record: NanxianRecord) -> int:
    """The winner or, when several win, their payer: birds count from here, and it deals next."""
    first = record.wins[0]
    return first.feeder if len(record.wins) > 1 and first.feeder is not None else first.seat


def bird_seat(record: NanxianRecord, bird: Bird) -> int:
    return landing(bird.rank, leader(record), record.seats) if bird.rank else bird.seat or 0


def _birds(record: NanxianRecord, parties: tuple[int, int]) -> Iterator[Step]:
    for bird in record.birds:
        if (seat := Seat(bird_seat(record, bird))) not in parties:
            continue
        if bird.rank:
            yield times(2, "N10", say("nanxian.bird", rank=bird.rank, seat=seat))
        else:
            yield times(2, "N10", say("nanxian.bird_on", seat=seat))


def _extras(record: NanxianRecord, win: NanxianWin, fit: Fit) -> Iterator[Step]:
    if fit.bonus:
        yield add(record.options.price("concealed"), "N7", HANDS["concealed"].name)
    for id, flagged in (("after_kong", win.after_kong), ("last_tile", win.last_tile)):
        if flagged and win.by == "self_draw":
            yield add(record.options.price(id), "N11", EXTRAS[id])
