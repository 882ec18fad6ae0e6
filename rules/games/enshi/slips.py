"""The ways that a hand of 恩施一痞二癞 gets paid wrongly."""

from collections.abc import Iterator
from decimal import Decimal
from functools import lru_cache
from itertools import product

from rules.core.judging import Slip
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Totals, add_up
from rules.core.slips import (
    Mistaken,
    changed,
    missed,
    other_hands,
    other_payers,
    settled,
    unrecorded,
    without_flag,
)
from rules.core.tiles import COPIES
from rules.games.enshi.book import EVENTS, FAN, HANDS, PAIRS
from rules.games.enshi.checks import after_kong_name, contradicts
from rules.games.enshi.hands import Claim, claims, small_hand
from rules.games.enshi.payments import claim_name, offer_for, price_of
from rules.games.enshi.record import EnshiOptions, EnshiRecord
from rules.games.enshi.settling import best_offer, settle
from rules.mahjong.laid import MOST_SETS, Laid, lay_out, sets_of
from rules.mahjong.ways import WAYS, robbing_missed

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

OWN_SLIPS = {"cap_ignored": say("slip.cap_ignored")}


def slips(record: EnshiRecord) -> Iterator[Slip]:
    if not record.wins:
        return  # E1: a drawn hand pays nothing, whatever was laid
    table = lay_out(record, EVENTS)
    claim = best_offer(record, record.wins[0], table).claim
    mistakes = list(_mistakes(record))
    yield from settled(mistakes, settle)
    # A table that mistakes how a hand was won does not stop to ask whether it could have been.
    for mistake in (*mistakes, *other_payers(record, WAYS, "E12")):
        for taken in {claim, _as_won_by(claim, mistake.record.wins[0].by)}:
            yield mistake.giving(_totals(mistake.record, table, taken))
    yield from other_hands("E8", record.wins[0].seat, _other_hands(record, table, claim))
    yield from _kongs(record, table, claim)


def _totals(record: EnshiRecord, table: list[Laid], claim: Claim) -> Totals:
    return add_up(record, offer_for(record, record.wins[0], table, claim).lines)


def _mistakes(record: EnshiRecord) -> Iterator[Mistaken]:
    if cap := record.options.cap:
        uncapped = changed(record, options=record.options.patched({"cap": None}))
        yield Mistaken("cap_ignored", "E13", say("enshi.slip.no_cap", cap=cap), uncapped)
    yield from without_flag(record, "after_kong", "E11", after_kong_name(record.wins[0]))
    yield from robbing_missed(record, "E12")


def _as_won_by(claim: Claim, by: str) -> Claim:
    """E8: some hands go with a self-draw, and some with a discard."""
    ids = set(claim.hands) - {"plain", "small", "all_claimed" if by == "self_draw" else "concealed"}
    if by == "self_draw" and not ids.isdisjoint(PAIRS):
        ids.add("concealed")
    return claim._replace(hands=tuple(id for id in HANDS if id in ids) or (small_hand(by),))


def _other_hands(
    record: EnshiRecord, table: list[Laid], claim: Claim
) -> Iterator[tuple[Message, Totals]]:
    """Soft for hard or the reverse, another split of the tiles, or other hands altogether."""
    win = record.wins[0]
    for other in (
        claim._replace(hard=not claim.hard),
        *claims(record, win, sets_of(table, win.seat)),
    ):
        yield claim_name(other), _totals(record, table, other)
    against = frozenset(id for id in HANDS if contradicts(record, id, table))
    for alike in _by_price(claim._replace(split=None), against, record.options):
        totals = _totals(record, table, alike[0])
        yield from ((claim_name(other), totals) for other in alike)


@lru_cache(maxsize=256)
def _by_price(claim: Claim, against: frozenset[str], options: EnshiOptions) -> list[list[Claim]]:
    """Of those with one price, the few nearest the real one that the record is not `against`."""

    def unlikeliness(ids: tuple[str, ...]) -> tuple[bool, int]:
        return not against.isdisjoint(ids), len(set(ids) ^ set(claim.hands))

    by_price: dict[tuple[Decimal, bool], list[Claim]] = {}
    for ids in sorted([("plain",), ("small",), *BIG_HANDS], key=unlikeliness):
        other = claim._replace(hands=ids)
        alike = by_price.setdefault((price_of(other, options), "plain" in ids), [])
        if not alike or (against.isdisjoint(ids) and len(alike) < MOST_NAMED):
            alike.append(other)
    return list(by_price.values())


def _kongs(record: EnshiRecord, table: list[Laid], claim: Claim) -> Iterator[Slip]:
    for laid in table:
        if laid.type in FAN:
            others = [x for x in table if x is not laid]
            yield missed("E6", laid.name, _totals(record, others, claim))
    for seat, fan in product(range(record.seats), sorted(set(FAN.values()))):
        if types := [x for x in FAN if FAN[x] == fan and _has_room(table, seat, x)]:
            one_more = Laid((), seat, types[0], EVENTS[types[0]], (), None)
            names = tuple(EVENTS[type].name for type in types)
            name = say("enshi.slip.kong", seat=Seat(seat), fan=fan, kongs=names)
            yield unrecorded("E6", name, _totals(record, [*table, one_more], claim))


def _has_room(table: list[Laid], seat: int, type: str) -> bool:
    if EVENTS[type].is_set:
        return sum(x.type in FAN for x in sets_of(table, seat)) < MOST_SETS
    return sum(laid.type == type for laid in table) < COPIES
