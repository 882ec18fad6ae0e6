"""E6, E9 to E13 and E17: what each opponent pays for a combination."""

from collections import Counter
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple

from rules.core.messages import Message, Seat, say
from rules.core.settlement import Line, Step, Steps, add, amount_of, hands_name, times
from rules.games.enshi.book import EVENTS, FAN, HANDS
from rules.games.enshi.checks import after_kong_name
from rules.games.enshi.hands import Combination
from rules.games.enshi.record import EnshiOptions, EnshiRecord, EnshiWin
from rules.house import extra_steps
from rules.mahjong.laid import Laid

HARD = times(2, "E10", say("enshi.hard"))


class Offer(NamedTuple):
    """A combination with its payments."""

    combination: Combination
    lines: list[Line]
    uncapped: list[Decimal]
    gold: bool
    top: Step | None  # what every payment is set to, in a 金顶 or 钻石顶 hand


def combination_name(combination: Combination) -> Message:
    return hands_name(_names(combination), soft=not combination.hard)


def _names(combination: Combination) -> tuple[Message, ...]:
    return tuple(HANDS[id] for id in combination.hands)


def price_of(combination: Combination, options: EnshiOptions) -> Decimal:
    return amount_of(tuple(_hands(combination, options)))


def offer_for(
    record: EnshiRecord, win: EnshiWin, table: list[Laid], combination: Combination
) -> Offer:
    options = record.options
    shared = (*_hands(combination, options), *_kongs(table, win.seat), *_after_kong(win))
    own = extra_steps(record, win)
    payments = {
        seat: (*shared, *_kongs(table, seat), *_discard(win, seat, combination, options), *own)
        for seat in record.opponents(win.seat)
    }
    uncapped = [amount_of(steps) for steps in payments.values()]
    gold = min(uncapped) >= options.gold_mark
    top = _top(min(uncapped), options)
    cause = hands_name(_names(combination))
    lines = [
        _line(win, seat, cause, (*steps, *_cap(amount, top, options)), options)
        for (seat, steps), amount in zip(payments.items(), uncapped, strict=True)
    ]
    return Offer(combination, lines, uncapped, gold, top)


def _hands(combination: Combination, options: EnshiOptions) -> Iterator[Step]:
    if options.stacking == "add":
        yield from (
            add(options.price(id), "E9" if index else "E8", HANDS[id])
            for index, id in enumerate(combination.hands)
        )
    else:
        dearest, *others = sorted(combination.hands, key=options.price, reverse=True)
        yield add(options.price(dearest), "E8", HANDS[dearest])
        yield from (times(2, "E9", HANDS[id]) for id in others)
    if combination.hard:
        yield HARD
        if options.hard_twice:
            yield times(2, "E10", say("enshi.no_wild_fan"))


def _kongs(table: list[Laid], seat: int) -> Steps:
    types = tuple([laid.type for laid in table if laid.seat == seat and laid.type in FAN])
    return (_fan(seat, types),) if types else ()


def _fan(seat: int, types: tuple[str, ...]) -> Step:
    fan = sum(FAN[type] for type in types)
    names = tuple(
        say("cause.several", name=EVENTS[type].name, count=count)
        if count > 1
        else EVENTS[type].name
        for type, count in Counter(types).items()
    )
    return times(2**fan, "E6", say("enshi.kongs", seat=Seat(seat), kongs=names, fan=fan))


def _after_kong(win: EnshiWin) -> Iterator[Step]:
    if win.after_kong and win.by != "robbed_kong":
        yield times(2, "E11", after_kong_name(win))


def _discard(
    win: EnshiWin, seat: int, combination: Combination, options: EnshiOptions
) -> Iterator[Step]:
    if seat == win.feeder and (
        options.discarder_doubles == "always" or "plain" in combination.hands
    ):
        if win.by == "discard":
            yield times(2, "E12", say("cause.discarded", seat=Seat(seat)))
        else:
            yield times(2, "E12", say("cause.robbed", seat=Seat(seat)))


def _top(least: Decimal, options: EnshiOptions) -> Step | None:
    if options.cap is None or least < options.cap:
        return None
    gold_cap = options.gold_cap or options.cap
    if options.diamond_cap and least >= gold_cap:
        return Step("cap", options.diamond_cap, "E17", say("enshi.diamond_cap"))
    return Step("cap", gold_cap, "E13", say("win.gold"))


def _cap(amount: Decimal, top: Step | None, options: EnshiOptions) -> Iterator[Step]:
    if top:
        yield top
    elif options.cap and amount > options.cap:
        yield Step("cap", options.cap, "E13", say("enshi.cap"))


def _line(win: EnshiWin, seat: int, cause: Message, steps: Steps, options: EnshiOptions) -> Line:
    covered = win.by == "robbed_kong" and options.robbed_pays_all and seat != win.feeder
    if covered and win.feeder is not None:
        share = say("cause.share_of", cause=cause, seat=Seat(seat))
        return Line(win.feeder, win.seat, share, steps, "win")
    return Line(seat, win.seat, cause, steps, "win")
