"""Scoring a hand by a price list: what the rules refuse, and its lines."""

from collections.abc import Iterator, Sequence

from rules.core.additions import unknown_name
from rules.core.big_hands import PLAIN
from rules.core.messages import Seat, say
from rules.core.record import Win
from rules.core.refusal import Fault, impossible, malformed, refuse
from rules.core.settlement import Line, NextHand, Notice, Score, SettledWin
from rules.games.price_list.book import EVENTS, KONGS, ROBBING_ID
from rules.games.price_list.payments import declared_in_order, hand_lines, kongs_are_void
from rules.games.price_list.record import PriceListOptions, PriceListRecord
from rules.mahjong.birds import leader
from rules.mahjong.laid import lay_out, own_win_faults, set_faults, several_winners_faults

NO_BIRD = Notice("no_bird", "L4", say("nanxian.no_bird"))
VOID_KONGS = Notice("void_kongs", "L7", say("nanxian.void_kongs"))

# Hands that multiply can outgrow the digits that a Decimal keeps exact, at either end.
LARGEST_SHARE, MOST_DECIMALS = 10**14, 8


def score(record: PriceListRecord) -> Score:
    refuse(_unlisted(record))
    refuse(_impossibilities(record))
    refuse(filter(None, (barred(record, index) for index in range(len(record.wins)))))
    lines = hand_lines(record)
    refuse(_inexact(lines))
    wins = [settled_win(win, record.options) for win in record.wins]
    next_hand = NextHand(leader(record)) if record.wins else None  # L9
    return Score(lines, next_hand, wins, _notices(record))


def _unlisted(record: PriceListRecord) -> Iterator[Fault]:
    """Parsing has seen to this, but a hand is also tried under other lists than its own."""
    listed = [row.name for row in record.options.hands]
    for index, win in enumerate(record.wins):
        for name in win.declared or ():
            if name != PLAIN and name not in listed:
                yield malformed(("wins", index, "declared"), unknown_name(name, listed))


def _impossibilities(record: PriceListRecord) -> Iterator[Fault]:
    if record.events:
        yield from set_faults(record, lay_out(record, EVENTS), "L7")
    yield from own_win_faults(record, "L6")
    yield from several_winners_faults(record, "L6")


def barred(record: PriceListRecord, index: int) -> Fault | None:
    """L2."""
    win, rule = record.wins[index], record.options.discard_wins
    if win.by != "discard" or rule == "all" or (rule == "big" and win.declared != (PLAIN,)):
        return None
    if rule == "big":
        message = say("price_list.plain_off_a_discard", seat=Seat(win.seat))
    else:
        message = say("price_list.no_discard_wins", seat=Seat(win.seat))
    return Fault("not_allowed", "L2", ("wins", index, "by"), message)


def _inexact(lines: Sequence[Line]) -> Iterator[Fault]:
    for amount in (line.amount for line in lines if len(line.steps) > 1):
        if amount > LARGEST_SHARE or amount != round(amount, MOST_DECIMALS):
            yield impossible("L1", ("wins", 0, "declared"), say("price_list.too_many_digits"))


def settled_win(win: Win, options: PriceListOptions) -> SettledWin:
    hands = declared_in_order(win, options)
    if win.by == "robbed_kong" and options.price("robbed_kong"):
        hands = (*(name for name in hands if name != PLAIN), ROBBING_ID)
    return SettledWin(win.seat, hands)


def _notices(record: PriceListRecord) -> list[Notice]:
    options = record.options
    if record.wins and options.bird_rule != "none" and record.hits is None:
        return [NO_BIRD]
    if kongs_are_void(record) and any(x.type in KONGS for x in record.events):
        return [VOID_KONGS]
    return []
