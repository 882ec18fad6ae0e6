"""The ways that a hand of 恩施一痞二癞 gets paid wrongly."""

from collections.abc import Iterator
from decimal import Decimal
from itertools import product

from rules.core.judging import OtherHand, Slip
from rules.core.messages import Seat, say
from rules.core.slips import (
    CAP_IGNORED,
    OTHER_READING,
    changed,
    missed,
    other_payers,
    unrecorded,
    without_extras,
    without_flag,
)
from rules.core.tiles import COPIES
from rules.games.enshi.book import EVENTS, FAN, HANDS, PAIRS
from rules.games.enshi.checks import after_kong_name, contradicts
from rules.games.enshi.forgotten_exceptions import exceptions, lines_for
from rules.games.enshi.hands import Combination, combinations_for, small_hand
from rules.games.enshi.payments import combination_name, price_of
from rules.games.enshi.record import EnshiOptions, EnshiRecord
from rules.games.enshi.score import best_offer
from rules.mahjong.laid import MOST_SETS, Laid, lay_out, sets_of
from rules.mahjong.ways import AFTER_KONG, WAYS, robbing_missed

PATTERNS = ((), ("all_pungs",), ("all_claimed",), ("all_pungs", "all_claimed"), *zip(PAIRS))
# Every set of big hands that can stand together, the simplest first.
BIG_HANDS = sorted(
    (
        tuple(id for id in HANDS if id in ids or id in pattern)
        for *ids, pattern in product(("", "concealed"), ("", "flush"), ("", "all_258"), PATTERNS)
        if any(ids) or pattern
    ),
    key=len,
)
MOST_NAMED = 3  # of the hands that have one price

OWN_SLIPS = (CAP_IGNORED,)


def slips(record: EnshiRecord) -> Iterator[Slip]:
    if not record.wins:
        return  # E1: a drawn hand pays nothing, whatever was laid
    table = lay_out(record, EVENTS)
    combination = best_offer(record, record.wins[0], table).combination
    in_the_win = list(_in_the_win(record))
    yield from in_the_win
    # A table that mistakes how a hand was won does not stop to ask whether it could have been.
    for slip in (*in_the_win, *other_payers(record, WAYS, "E12")):
        for taken in dict.fromkeys([combination, _as_won_by(combination, slip.record.wins[0].by)]):
            yield slip.paid_as(lines_for(slip.record, table, taken))
    yield from _kongs(record, table, combination)
    yield from exceptions(record, table, combination)


def _in_the_win(record: EnshiRecord) -> Iterator[Slip]:
    if cap := record.options.cap:
        uncapped = changed(record, options=record.options.patched({"cap": None}))
        yield Slip(CAP_IGNORED, "E13", say("enshi.slip.no_cap", cap=cap), uncapped)
    if record.options.diamond_cap:
        gold_only = changed(record, options=record.options.without("diamond_cap"))
        yield Slip(OTHER_READING, "E17", say("enshi.slip.no_diamond"), gold_only)
    yield from without_flag(record, AFTER_KONG, "E11", after_kong_name(record.wins[0]))
    yield from robbing_missed(record, "E12")
    yield from without_extras(record)  # as E14 or E15 may refuse the hand without one


def _as_won_by(combination: Combination, by: str) -> Combination:
    """E8: some hands go with a self-draw, and some with a discard."""
    ids = set(combination.hands) - {
        "plain",
        "small",
        "all_claimed" if by == "self_draw" else "concealed",
    }
    if by == "self_draw" and not ids.isdisjoint(PAIRS):
        ids.add("concealed")
    return combination._replace(hands=tuple(id for id in HANDS if id in ids) or (small_hand(by),))


def other_hands(record: EnshiRecord) -> Iterator[OtherHand]:
    """Soft for hard or the reverse, another split of the tiles, or other hands altogether."""
    win, table = record.wins[0], lay_out(record, EVENTS)
    combination = best_offer(record, win, table).combination
    reversed_hardness = combination._replace(hard=not combination.hard)
    for other in (reversed_hardness, *combinations_for(record, win, sets_of(table, win.seat))):
        yield OtherHand(
            "E8", win.seat, combination_name(other), record, lines_for(record, table, other)
        )
    against = frozenset(id for id in HANDS if contradicts(record, id, table))
    for alike in _by_price(combination._replace(split=None), against, record.options):
        lines = lines_for(record, table, alike[0])
        yield from (
            OtherHand("E8", win.seat, combination_name(other), record, lines) for other in alike
        )


def _by_price(
    combination: Combination, against: frozenset[str], options: EnshiOptions
) -> list[list[Combination]]:
    """Of those with one price, the few nearest the real one that the record is not `against`."""

    def unlikeliness(ids: tuple[str, ...]) -> tuple[bool, int]:
        return not against.isdisjoint(ids), len(set(ids) ^ set(combination.hands))

    by_price: dict[tuple[Decimal, bool], list[Combination]] = {}
    for ids in sorted([("plain",), ("small",), *BIG_HANDS], key=unlikeliness):
        other = combination._replace(hands=ids)
        alike = by_price.setdefault((price_of(other, options), "plain" in ids), [])
        if not alike or (against.isdisjoint(ids) and len(alike) < MOST_NAMED):
            alike.append(other)
    return list(by_price.values())


def _kongs(record: EnshiRecord, table: list[Laid], combination: Combination) -> Iterator[Slip]:
    for laid in table:
        if laid.type in FAN:
            others = [other for other in table if other is not laid]
            yield missed("E6", laid.name, record, lines_for(record, others, combination))
    for seat, fan in product(range(record.seats), sorted(set(FAN.values()))):
        if types := [type for type in FAN if FAN[type] == fan and _has_room(table, seat, type)]:
            one_more = Laid((), seat, types[0], EVENTS[types[0]], (), None)
            names = tuple(EVENTS[type].name for type in types)
            name = say("enshi.slip.kong", seat=Seat(seat), fan=fan, kongs=names)
            yield unrecorded("E6", name, record, lines_for(record, [*table, one_more], combination))


def _has_room(table: list[Laid], seat: int, type: str) -> bool:
    if EVENTS[type].is_set:
        return sum(laid.type in FAN for laid in sets_of(table, seat)) < MOST_SETS
    return sum(laid.type == type for laid in table) < COPIES
