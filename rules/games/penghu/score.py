"""Scoring a hand of 湖南碰胡: what the rules refuse, the hand that stands, and its lines."""

from rules.core.features import LONGEST_STREAK
from rules.core.messages import Seat, say
from rules.core.refusal import Fault, Refusal, refuse
from rules.core.settlement import NextHand, Notice, Score, SettledWin, total_of
from rules.games.penghu.book import EVENTS
from rules.games.penghu.checks import WIN, copies, hand_size_faults, impossibilities
from rules.games.penghu.payments import PricedSplit, event_lines, offers
from rules.games.penghu.piles import Side, lay_piles
from rules.games.penghu.record import PenghuRecord, PenghuWin
from rules.games.penghu.uses import bar, uses
from rules.mahjong.laid import copy_faults


def score(record: PenghuRecord) -> Score:
    table = lay_piles(record)
    refuse(impossibilities(record, table))
    refuse(copy_faults(copies(record, table), "P1"))
    events = [
        line for seat, side in enumerate(table.sides) for line in event_lines(record, seat, side)
    ]
    if not record.wins:
        return Score(events)
    (win,) = record.wins
    side = table.sides[win.seat]
    refuse(hand_size_faults(record, win, side))
    best = best_offer(record, win, side)
    settled = [SettledWin(win.seat, (best.id,), best.use.groups)]
    if win.by == "deal":
        return Score(best.lines, _next_hand(record, win), settled, _voided(record))
    return Score([*best.lines, *events], _next_hand(record, win), settled)


def best_offer(record: PenghuRecord, win: PenghuWin, side: Side) -> PricedSplit:
    """The one that pays most. A tie goes to 地胡 (P13), and then to the later row (P10, P12)."""
    found = uses(record, win, side)
    if not found:
        raise Refusal(_no_shape(win))
    bars = [bar(record, win, side, use) for use in found]
    legal = [use for use, barred in zip(found, bars, strict=True) if not barred]
    if not legal:
        path = (*WIN, "alarm" if win.alarm else "by")
        refuse(Fault("not_allowed", clause, path, why) for clause, why in filter(None, bars))
    priced = [offer for use in legal for offer in offers(record, win, side, use)]
    return max(reversed(priced), key=lambda offer: (total_of(offer.lines), offer.id == "earth"))


def _no_shape(win: PenghuWin) -> Fault:
    seat, path = Seat(win.seat), (*WIN, "hand")
    if win.tile is None:
        return Fault("not_a_win", "P12", path, say("penghu.no_dealt_win", seat=seat))
    return Fault("not_a_win", "P9", path, say("penghu.not_a_win", seat=seat, card=win.tile))


def _voided(record: PenghuRecord) -> list[Notice]:
    """P12: a win at the deal voids every kan and snake."""
    return [
        Notice(
            "void_set",
            "P12",
            say("penghu.void", seat=Seat(event.seat), name=EVENTS[event.type].name),
        )
        for event in record.events
    ]


def _next_hand(record: PenghuRecord, win: PenghuWin) -> NextHand:
    """P14."""
    streak = record.streak + 1 if win.seat == record.dealer else 1
    return NextHand(win.seat, min(streak, LONGEST_STREAK))
