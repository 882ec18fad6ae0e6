"""N4 and N9 to N14: who pays what."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.messages import Seat, say
from rules.core.settlement import ZERO, Line, Step, Steps, add, amount_of, times
from rules.games.nanxian.book import EXTRAS, EXTRAS_ON_A_DISCARD, HANDS, KONG_PRICES, HandRow
from rules.games.nanxian.hands import Fit
from rules.games.nanxian.record import NanxianOptions, NanxianRecord, NanxianWin
from rules.house import extra_steps
from rules.mahjong.birds import Bird, leader
from rules.mahjong.laid import Laid


def hand_lines(record: NanxianRecord, fits: list[Fit], table: list[Laid]) -> list[Line]:
    """Every line of a hand, given the row that each win is paid as."""
    wins = zip(record.wins, fits, strict=True)
    won = [line for win, fit in wins for line in win_lines(record, win, fit)]
    return [*won, *kong_lines(record, table)]


def kongs_are_void(record: NanxianRecord) -> bool:
    """N14."""
    return not record.wins and record.options.draw_voids_kongs


def kong_lines(record: NanxianRecord, table: list[Laid]) -> Iterator[Line]:
    if kongs_are_void(record):
        return
    for laid in table:
        if laid.type in KONG_PRICES:
            steps = (add(record.options.price(laid.type), "N4", laid.kind.name),)
            payers = record.opponents(laid.seat) if laid.feeder is None else [laid.feeder]
            yield from (Line(payer, laid.seat, laid.kind.name, steps, "event") for payer in payers)


def worth(record: NanxianRecord, win: NanxianWin, fit: Fit) -> Decimal:
    """What a row pays before the cap, which is what it is chosen by (N12)."""
    steps = (line.steps for line in win_lines(record, win, fit))
    return sum((amount_of([step for step in some if step.op != "cap"]) for some in steps), ZERO)


def win_lines(record: NanxianRecord, win: NanxianWin, fit: Fit) -> list[Line]:
    name, opponents, shares = fit.hand.name, record.opponents(win.seat), _shares(record, win, fit)
    if win.feeder is None:
        return [Line(payer, win.seat, name, shares[payer], "win") for payer in opponents]
    if win.by == "robbed_kong" and record.options.robbed_as_self_draw:
        causes = {seat: say("cause.share_of", cause=name, seat=Seat(seat)) for seat in opponents}
        return [Line(win.feeder, win.seat, causes[seat], shares[seat], "win") for seat in opponents]
    return [
        Line(win.feeder, win.seat, name, (*shares[win.feeder], *_shares_paid(record, win)), "win")
    ]


def _shares(record: NanxianRecord, win: NanxianWin, fit: Fit) -> list[Steps]:
    """By seat: the hand, its birds, the game's extras, the house's, and the cap."""
    options = record.options
    price = add(options.price(fit.hand.id), "N7", fit.hand.name)
    extras, own = tuple(_extras(record, win, fit)), extra_steps(record, win)
    first, last = ((price, *extras), own) if options.extras_doubled else ((price,), extras + own)
    birds = _bird_steps(record, win) if takes_birds(fit.hand, options) else [()] * record.seats
    shares, cap = [first + steps + last for steps in birds], options.share_cap
    return shares if cap is None else [_capped(share, cap) for share in shares]


def _bird_steps(record: NanxianRecord, win: NanxianWin) -> list[Steps]:
    """By seat: what the birds that count do to its share (N10, N13)."""
    origin_only = record.options.origin_birds_only
    for_everyone = leader(record) if origin_only else win.seat
    by_seat: list[Steps] = [()] * record.seats
    for bird in record.birds:
        landed = bird_seat(record, bird)
        if landed == for_everyone:
            doubling = _doubling(bird.rank, landed)
            by_seat = [(*steps, doubling) for steps in by_seat]
        elif not origin_only:
            by_seat[landed] += (_doubling(bird.rank, landed),)
    return list(map(_added_up, by_seat)) if record.options.birds_add else by_seat


def _added_up(doublings: Steps) -> Steps:
    """N13: n birds make n + 1 times, which for one bird is the same as doubling."""
    if (count := len(doublings)) < 2:
        return doublings
    return (times(count + 1, "N13", say("nanxian.birds_added", count=count)),)


def _capped(steps: Steps, cap: Decimal) -> Steps:
    if amount_of(steps) <= cap:
        return steps
    return (*steps, Step("cap", cap, "N12", say("nanxian.share_cap")))


def _shares_paid(record: NanxianRecord, win: NanxianWin) -> Iterator[Step]:
    if win.by == "robbed_kong":
        count = record.seats - 1
        message = say("nanxian.robbed_pays", count=count)
    else:
        count = record.options.discarder_shares
        message = say("nanxian.discarder_shares.count", count=count)
    if count > 1:
        yield times(count, "N9", message)


def takes_birds(hand: HandRow, options: NanxianOptions) -> bool:
    return hand.id != "plain" or options.plain_takes_birds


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
        elif flagged and record.options.counts_flags(win.by):
            yield add(record.options.price(id), "N14", EXTRAS_ON_A_DISCARD[id])
