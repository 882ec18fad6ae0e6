"""P6 to P8 and P10 to P15: who pays what."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.messages import Message, Seat, say
from rules.core.settlement import Line, PaidFor, Step, Steps, add, times
from rules.games.penghu.book import (
    AT_THE_DEAL,
    CARD_EVENTS,
    HANDS,
    LATE_SETS,
    MOST_STREAK_FACTOR,
    NEVER_DOUBLED,
    PRICED,
)
from rules.games.penghu.piles import Side
from rules.games.penghu.record import PenghuOptions, PenghuRecord, PenghuWin
from rules.games.penghu.uses import Use
from rules.house import extra_steps
from rules.mahjong.laid import Laid


class Payer(NamedTuple):
    """The seat that pays for every opponent and the clause that says so. No seat: each pays."""

    seat: int | None
    clause: str = "P6"


class PricedSplit(NamedTuple):
    id: str
    use: Use
    lines: list[Line]


def _lines(
    record: PenghuRecord, payee: int, payer: Payer, cause: Message, steps: Steps, paid_for: PaidFor
) -> list[Line]:
    opponents = record.opponents(payee)
    if payer.seat is None:
        return [Line(seat, payee, cause, steps, paid_for) for seat in opponents]
    if (count := len(opponents)) > 1:
        seat = Seat(payer.seat)
        if payer.clause == "P8":
            message = say("penghu.fed_the_peng", seat=seat, count=count)
        else:
            message = say("penghu.pays_for_all", seat=seat, count=count)
        steps = (*steps, times(count, payer.clause, message))
    return [Line(payer.seat, payee, cause, steps, paid_for)]


def _price(options: PenghuOptions, id: str, place: int = 0) -> Step:
    """`place` is a set's place in P7's count."""
    id, name = LATE_SETS.get((id, place), (id, PRICED[id].name))
    return add(options.price(id), PRICED[id].clause, name)


def event_lines(
    record: PenghuRecord, seat: int, side: Side, unpaid: Laid | None = None
) -> Iterator[Line]:
    for place, pile in enumerate(side.counted(), start=1):
        laid, fourth = pile.laid, pile.fourth
        step = _price(record.options, laid.type, place)
        if laid is not unpaid:
            yield from _lines(record, seat, Payer(laid.feeder), step.message, (step,), "event")
        if fourth:
            payer = Payer(laid.feeder, "P8") if laid.type == "peng" else Payer(fourth.feeder)
            step = _price(record.options, fourth.type)
            yield from _lines(record, seat, payer, step.message, (step,), "event")


def offers(record: PenghuRecord, win: PenghuWin, side: Side, use: Use) -> Iterator[PricedSplit]:
    """What a use can be paid as."""
    options = record.options
    id = "five_blessings" if _is_five_blessings(record, win, side, use) else use.id
    flat = id in (*AT_THE_DEAL, "five_blessings")
    card = () if flat else tuple(_card(options, side, use))
    base = _price(options, id if flat else "win")
    yield PricedSplit(id, use, _win_lines(record, win, use, id, base, card))
    if win.on_first_discard:
        steps = (_price(options, "earth"), *(card if options.earth_stacks else ()))
        steps += extra_steps(record, win)
        yield PricedSplit(
            "earth", use, _lines(record, win.seat, Payer(win.feeder), HANDS["earth"], steps, "win")
        )


def _is_five_blessings(record: PenghuRecord, win: PenghuWin, side: Side, use: Use) -> bool:
    fifth_set = use.id in ("peng_win", "sao_win") and side.has_four_threes
    return fifth_set and (win.alarm or not record.options.alarm_required)


def _card(options: PenghuOptions, side: Side, use: Use) -> Iterator[Step]:
    """P10: the price that the winning card's event would have had."""
    if event := CARD_EVENTS.get(use.id):
        yield _price(options, event, 0 if options.flat_set_wins else len(side.counted()) + 1)


def _win_lines(
    record: PenghuRecord, win: PenghuWin, use: Use, id: str, base: Step, card: Steps
) -> list[Line]:
    added, factor = _streak(record, win, id)
    own = extra_steps(record, win)
    payer, whole = Payer(win.feeder), (base, *card, *added, *factor, *own)
    if not use.on or use.on.laid.feeder is None:
        return _lines(record, win.seat, payer, HANDS[id], whole, "win")
    # P8: the card made a 跑 of a 碰 that somebody fed.
    feeder = Payer(use.on.laid.feeder, "P8")
    if record.options.feeder_pays_win:
        return _lines(record, win.seat, feeder, HANDS[id], whole, "win")
    # H3: what an extra adds goes with the win's own part alone.
    pao_part = (*card, *factor, *(step for step in own if step.op == "times"))
    return [
        *_lines(record, win.seat, payer, HANDS[id], (base, *added, *factor, *own), "win"),
        *_lines(record, win.seat, feeder, say("penghu.pao_part"), pao_part, "event"),
    ]


def _streak(record: PenghuRecord, win: PenghuWin, id: str) -> tuple[Steps, Steps]:
    """P14 and P15: whose win the streak counts for."""
    if id in NEVER_DOUBLED:
        return (), ()
    if win.seat == record.dealer:
        return streak_steps(record, "P14")
    if win.feeder == record.dealer and record.options.streak_backfires:
        return streak_steps(record, "P15")
    return (), ()


def streak_steps(record: PenghuRecord, clause: str) -> tuple[Steps, Steps]:
    """What 中庄 adds to a win, and what it multiplies the whole by."""
    streak, rule = record.streak, record.options.streak_rule
    if not streak or rule == "none":
        return (), ()
    if clause == "P15":
        message = say("penghu.streak_backfires")
    elif rule == "double":
        message = say("penghu.streak")
    else:
        message = say("penghu.streak_of", count=streak)
    if rule == "add":
        return (add(streak * record.options.price("win"), clause, message),), ()
    factor = 2 if rule == "double" else min(streak + 1, MOST_STREAK_FACTOR)
    return (), (times(factor, clause, message),)
