"""L1 and L3 to L8: who pays what."""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from rules.core.additions import as_typed
from rules.core.big_hands import PLAIN
from rules.core.messages import Message, Seat, say
from rules.core.record import Win
from rules.core.settlement import Line, Step, Steps, add, amount_of, hands_name, times
from rules.games.price_list.book import EVENTS, HANDS, OPENING_WIN, ROBBING
from rules.games.price_list.record import PriceListEvent, PriceListOptions, PriceListRecord
from rules.house import extra_steps
from rules.mahjong.birds import Hits


class Big(NamedTuple):
    """One big hand of a win, at its price for the way in which that was won."""

    name: Message
    price: Decimal


def hand_lines(record: PriceListRecord) -> list[Line]:
    return [*all_win_lines(record), *event_lines(record, record.events)]


def all_win_lines(record: PriceListRecord) -> list[Line]:
    return [line for win in record.wins for line in win_lines(record, win)]


def declared_in_order(win: Win, options: PriceListOptions) -> tuple[str, ...]:
    """As the house's list has them. With none of those, it is a plain win."""
    declared = win.declared or ()
    listed = (row.name for row in options.hands for name in declared if name == row.name)
    return tuple(listed) or (PLAIN,)


def big_hands(win: Win, options: PriceListOptions) -> list[Big]:
    on_a_discard = options.takes_discard_prices(win.by)
    found = [
        Big(as_typed(row.name), row.price_on(on_a_discard))
        for row in options.hands
        for name in win.declared or ()
        if name == row.name
    ]
    if win.by == "robbed_kong" and (price := options.price("robbed_kong")):
        found.append(Big(ROBBING, price))
    return found


def win_lines(record: PriceListRecord, win: Win) -> Iterator[Line]:
    options, big = record.options, big_hands(win, record.options)
    name = hands_name(tuple(each.name for each in big)) if big else HANDS[PLAIN]
    hand, extras = _hand_steps(options, win, big), extra_steps(record, win)
    for seat in _shares_owed(record, win):
        between = (win.seat, seat)
        dealer = _dealer_steps(record, between, len(big))
        steps = _capped(
            hand + dealer + _bird_steps(options, record.hits, between) + extras, options
        )
        payer = seat if win.feeder is None else win.feeder
        cause = name if payer == seat else say("cause.share_of", cause=name, seat=Seat(seat))
        yield Line(payer, win.seat, cause, steps, "win")


def _shares_owed(record: PriceListRecord, win: Win) -> list[int]:
    """L6: the seats whose shares are paid for this win. No winner is another's opponent."""
    pays = record.options.discarder_pays if win.by == "discard" else record.options.robbed_pays
    if win.feeder is not None and pays == "one":
        return [win.feeder]
    winners = [each.seat for each in record.wins]
    return [seat for seat in range(record.seats) if seat not in winners]


def _hand_steps(options: PriceListOptions, win: Win, big: Sequence[Big]) -> Steps:
    """L1."""
    if not big or options.stacking == "times":
        price = options.price("discard" if options.takes_discard_prices(win.by) else "self_draw")
        return add(price, "L1", HANDS[PLAIN]), *(times(x.price, "L1", x.name) for x in big)
    if options.stacking == "highest" and big[1:]:
        top = max(big, key=lambda each: each.price)
        return (add(top.price, "L1", say("price_list.highest", name=top.name)),)
    return tuple(add(each.price, "L1", each.name) for each in big)


def _dealer_steps(record: PriceListRecord, between: tuple[int, int], big: int = 0) -> Steps:
    """L3, for a win with this many big hands."""
    options = record.options
    if not options.dealer_bonus or record.dealer not in between:
        return ()
    if options.dealer_bonus_each and big > 1:
        message = say("price_list.dealer_bonus.several", count=big)
        return (add(options.dealer_bonus * big, "L3", message),)
    return (add(options.dealer_bonus, "L3", say("price_list.dealer_bonus")),)


def _bird_steps(options: PriceListOptions, hits: Hits | None, between: tuple[int, int]) -> Steps:
    """L4."""
    count = hits[between[0]] + hits[between[1]] if hits else 0
    if not count or options.bird_rule == "none":
        return ()
    message = say("price_list.birds", count=count)
    if options.bird_rule == "add":
        return (add(options.price("bird") * count, "L4", message),)
    return (times(count + 1 if options.bird_rule == "times" else 2**count, "L4", message),)


def _capped(steps: Steps, options: PriceListOptions) -> Steps:
    """L5."""
    if options.share_cap is None or amount_of(steps) <= options.share_cap:
        return steps
    return (*steps, Step("cap", options.share_cap, "L5", say("nanxian.share_cap")))


def kongs_are_void(record: PriceListRecord) -> bool:
    """L7."""
    return not record.wins and record.options.draw_voids_kongs


def event_lines(record: PriceListRecord, events: Iterable[PriceListEvent]) -> Iterator[Line]:
    """An event that has no price has no line."""
    for event in events:
        if not record.options.price(event.type):
            continue
        if event.type == OPENING_WIN:
            yield from _opening_lines(record, event)
        elif not kongs_are_void(record):
            yield from _kong_lines(record, event)


def _kong_lines(record: PriceListRecord, kong: PriceListEvent) -> Iterator[Line]:
    """L7."""
    name = EVENTS[kong.type].name
    steps = (add(record.options.price(kong.type), "L7", name),)
    for payer in record.opponents(kong.seat) if kong.feeder is None else [kong.feeder]:
        yield Line(payer, kong.seat, name, steps, "event")


def _opening_lines(record: PriceListRecord, opening: PriceListEvent) -> Iterator[Line]:
    """L8."""
    options, name = record.options, EVENTS[OPENING_WIN].name
    price = add(options.price(OPENING_WIN), "L8", name)
    for payer in record.opponents(opening.seat):
        between = (opening.seat, payer)
        more = _dealer_steps(record, between) + _bird_steps(options, opening.hits, between)
        yield Line(payer, opening.seat, name, (price, *more), "event")
