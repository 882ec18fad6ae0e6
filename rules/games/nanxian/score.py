"""Scoring a hand of 南县麻将: what the rules refuse, the hand that stands, and its lines."""

from rules.core.messages import Seat, say
from rules.core.refusal import Fault, refuse
from rules.core.settlement import (
    NextHand,
    Notice,
    Score,
    SettledWin,
)
from rules.games.nanxian.book import EVENTS, HANDS, KONG_PRICES
from rules.games.nanxian.checks import impossibilities
from rules.games.nanxian.hands import Fit, fits, may_win
from rules.games.nanxian.payments import (
    hand_lines,
    kongs_are_void,
    takes_birds,
    worth,
)
from rules.games.nanxian.record import NanxianRecord, NanxianWin
from rules.mahjong.birds import leader
from rules.mahjong.checks import copies, hand_size_faults, no_shape
from rules.mahjong.groups import name_groups
from rules.mahjong.laid import Laid, copy_faults, lay_out, sets_of

NO_BIRD = Notice("no_bird", "N10", say("nanxian.no_bird"))
VOID_KONGS = Notice("void_kongs", "N14", say("nanxian.void_kongs"))


def score(record: NanxianRecord) -> Score:
    table = lay_out(record, EVENTS)
    refuse(impossibilities(record, table))
    refuse(copy_faults(copies(record, table), "N1"))
    refuse(hand_size_faults(record, table, "N6"))
    best = best_fits(record, table)
    wins = [
        settled_win(win, fit, sets_of(table, win.seat))
        for win, fit in zip(record.wins, best, strict=True)
    ]
    next_hand = NextHand(leader(record)) if record.wins else None  # N3
    return Score(hand_lines(record, best, table), next_hand, wins, _notices(record, wins))


def best_fits(record: NanxianRecord, table: list[Laid]) -> list[Fit]:
    """For each win, the row that stands."""
    best, shapeless, not_allowed = [], [], []
    for index, win in enumerate(record.wins):
        found = fits(win, sets_of(table, win.seat), record.options)
        if legal := [fit for fit in found if may_win(fit.hand, win.by, record.options)]:
            best.append(_dearest(record, win, legal))
        elif found:
            not_allowed.append(barred(record, index, found[-1]))
        else:
            shapeless.append(no_shape(index, win, "N6"))
    refuse(shapeless or not_allowed)
    return best


def barred(record: NanxianRecord, index: int, fit: Fit) -> Fault:
    seat, hand = Seat(record.wins[index].seat), fit.hand
    if may_win(hand, "robbed_kong", record.options):
        message = say("nanxian.no_discard", seat=seat, hand=hand.name)
    elif may_win(hand, "discard", record.options):
        message = say("nanxian.no_robbing", seat=seat, hand=hand.name)
    else:
        message = say("nanxian.self_draw_only", seat=seat, hand=hand.name)
    return Fault("not_allowed", "N8", ("wins", index, "by"), message)


def _dearest(record: NanxianRecord, win: NanxianWin, legal: list[Fit]) -> Fit:
    """N7: the row that pays most, and the later one on a tie."""
    options = record.options
    top = max(reversed(legal), key=lambda fit: options.price(fit.hand.id))
    if takes_birds(top.hand, options) and not options.concealed_bonus:  # none can overtake it
        return top
    return max(reversed(legal), key=lambda fit: worth(record, win, fit))


def settled_win(win: NanxianWin, fit: Fit, sets: list[Laid]) -> SettledWin:
    if win.declared:
        return SettledWin(win.seat, (fit.hand.id,))
    groups = (*[laid.group for laid in sets], *name_groups(fit.shape, fit.groups, win))
    return SettledWin(win.seat, (fit.hand.id,), groups)


def _notices(record: NanxianRecord, wins: list[SettledWin]) -> list[Notice]:
    if not record.birds and any(takes_birds(HANDS[win.hands[0]], record.options) for win in wins):
        return [NO_BIRD]
    if kongs_are_void(record) and any(event.type in KONG_PRICES for event in record.events):
        return [VOID_KONGS]
    return []
