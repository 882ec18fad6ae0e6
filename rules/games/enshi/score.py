"""Scoring a hand of 恩施一痞二癞: what the rules refuse, the hand that stands, and its lines."""

from collections.abc import Iterator
from decimal import Decimal

from rules.core.messages import say
from rules.core.refusal import Fault, Refusal, refuse
from rules.core.settlement import (
    ZERO,
    Group,
    NextHand,
    Notice,
    Score,
    SettledWin,
    total_of,
)
from rules.games.enshi.book import EVENTS, FAN, HANDS
from rules.games.enshi.checks import fifth_copies, impossibilities, kongs_of
from rules.games.enshi.hands import combinations_for
from rules.games.enshi.payments import Offer, combination_name, offer_for
from rules.games.enshi.record import EnshiRecord, EnshiWin
from rules.mahjong.checks import hand_size_faults, no_shape
from rules.mahjong.groups import name_groups
from rules.mahjong.hands import Shape
from rules.mahjong.laid import Laid, lay_out, sets_of

WIN = ("wins", 0)


def score(record: EnshiRecord) -> Score:
    table = lay_out(record, EVENTS)
    refuse(impossibilities(record, table))
    refuse(fifth_copies(record, table))
    refuse(hand_size_faults(record, table, "E7"))
    notices = _notices(table)
    if not record.wins:
        return Score((), notices=notices)
    (win,) = record.wins
    refuse(_pizi_held(record, win))
    best = best_offer(record, win, table)
    settled = settled_win(record, win, best, table)
    return Score(best.lines, NextHand(win.seat), [settled], notices)


def _pizi_held(record: EnshiRecord, win: EnshiWin) -> Iterator[Fault]:
    if record.indicator in win.concealed:
        path = (*WIN, "hand" if record.indicator in (win.hand or ()) else "tile")
        yield Fault("not_allowed", "E3", path, say("enshi.pizi_held", tile=record.indicator))


def ranked_offers(record: EnshiRecord, win: EnshiWin, table: list[Laid]) -> list[Offer]:
    found = combinations_for(record, win, sets_of(table, win.seat))
    offers = [offer_for(record, win, table, combination) for combination in found]
    return sorted(offers, key=_worth, reverse=True) if offers[1:] else offers


def best_offer(record: EnshiRecord, win: EnshiWin, table: list[Laid]) -> Offer:
    if not (offers := ranked_offers(record, win, table)):
        raise Refusal(no_shape(0, win, "E7"))
    faults: dict[object, Fault] = {}
    for offer in offers:
        fault = bar(record, win, table, offer)
        if fault is None:
            return offer
        faults.setdefault((offer.combination.hands, offer.combination.hard), fault)
    raise Refusal(*faults.values())


def _worth(offer: Offer) -> tuple[Decimal, Decimal, bool, list[int], bool]:
    """The total, the total before the cap, and hardness. Past those E14 is silent, so the later
    rows come first, and then a split with a real shape."""
    combination = offer.combination
    rows = [list(HANDS).index(id) for id in reversed(combination.hands)]
    shaped = combination.split is None or combination.split.traits.shape is not Shape.ALL_258
    return total_of(offer.lines), sum(offer.uncapped, ZERO), combination.hard, rows, shaped


def bar(record: EnshiRecord, win: EnshiWin, table: list[Laid], offer: Offer) -> Fault | None:
    """Why this combination may not win, and what it would have needed."""
    combination, hands = offer.combination, combination_name(offer.combination)
    laid_wilds = any(
        laid.kind.alike and record.wild in laid.tiles for laid in sets_of(table, win.seat)
    )
    if laid_wilds and "all_258" not in combination.hands:
        return Fault("not_allowed", "E4", WIN, say("enshi.wilds_laid", hands=hands))
    return _house_bar(record, offer) or _wilds_bar(record, win, table, offer)


def _house_bar(record: EnshiRecord, offer: Offer) -> Fault | None:
    """E15 and E16, which hold even for a 金顶 hand."""
    options, hands = record.options, combination_name(offer.combination)
    if (count := offer.combination.wilds) > (most := options.most_wilds):
        message = say(
            "enshi.over_most_wilds", hands=hands, count=count, most=most, over=count - most
        )
        return Fault("not_allowed", "E16", WIN, message)
    if (least := min(offer.uncapped)) < (mark := options.minimum):
        message = say(
            "enshi.below_minimum", hands=hands, mark=mark, least=least, short=mark - least
        )
        return Fault("not_allowed", "E15", WIN, message)
    return None


def _wilds_bar(record: EnshiRecord, win: EnshiWin, table: list[Laid], offer: Offer) -> Fault | None:
    """E14."""
    combination, hands = offer.combination, combination_name(offer.combination)
    if offer.gold or not record.options.wild_limits:
        return None
    if combination.wilds <= 1 and (
        combination.hard or win.by == "self_draw" or kongs_of(table, win.seat)
    ):
        return None
    short = say("enshi.short_of_gold", mark=record.options.gold_mark, least=min(offer.uncapped))
    if combination.wilds > 1:
        message = say("enshi.many_wilds", hands=hands, count=combination.wilds, short=short)
        return Fault("not_allowed", "E14", WIN, message)
    return Fault(
        "not_allowed", "E14", (*WIN, "by"), say("enshi.one_wild", hands=hands, short=short)
    )


def settled_win(record: EnshiRecord, win: EnshiWin, offer: Offer, table: list[Laid]) -> SettledWin:
    combination, tags = offer.combination, (offer.top.message,) if offer.top else ()
    named = SettledWin(
        win.seat, combination.hands, soft=not combination.hard, wild=record.wild, tags=tags
    )
    if combination.split is None:
        return named
    laid = [laid.group for laid in sets_of(table, win.seat)]
    held = name_groups(combination.split.traits.shape, combination.split.groups, win, record.wild)
    faces = {"pizi_kong": record.indicator, "wild_kong": record.wild}
    alone = [
        Group(kong.kind.name, (face,), kind=kong.type.removesuffix("_kong"))
        for kong in kongs_of(table, win.seat)
        if (face := faces.get(kong.type))
    ]
    return named._replace(groups=(*laid, *held), beside=tuple(alone))


def _notices(table: list[Laid]) -> list[Notice]:
    """E3: whoever made the first kong drew the turned pizi, and had to lay that too."""
    drew_pizi = any(
        laid.type == "pizi_kong" and len(kongs_of(table, laid.seat)) > 1 for laid in table
    )
    if any(laid.type in FAN for laid in table) and not drew_pizi:
        return [Notice("first_kong_pizi", "E3", say("enshi.first_kong_pizi"))]
    return []
