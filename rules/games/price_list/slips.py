"""The ways that a hand gets paid wrongly by a price list."""

from collections.abc import Iterator

from rules.core.additions import as_typed
from rules.core.big_hands import PLAIN
from rules.core.judging import OtherHand, Slip, SlipKind
from rules.core.messages import Message, Seat, say
from rules.core.settlement import ZERO, Line, hands_name
from rules.core.slips import (
    CAP_IGNORED,
    WRONG_HAND,
    changed,
    fed_by_another,
    missed,
    other_payers,
    unrecorded,
)
from rules.games.price_list.book import EVENTS, HANDS, PRICED
from rules.games.price_list.payments import all_win_lines, event_lines, hand_lines
from rules.games.price_list.record import PriceListEvent, PriceListRecord
from rules.mahjong.birds import BIRD_IGNORED, BIRD_MISPLACED, hits_of, landings_of
from rules.mahjong.laid import Laid, could_be_laid, lay_out
from rules.mahjong.ways import WAYS, robbing_missed

DEALER_MISSED = SlipKind("dealer_bonus_missed", say("slip.dealer_bonus_missed"))
BIG_HAND_MISSED = SlipKind("big_hand_missed", say("slip.big_hand_missed"), (WRONG_HAND.code,))
OWN_SLIPS = (BIRD_IGNORED, DEALER_MISSED, BIG_HAND_MISSED, CAP_IGNORED, BIRD_MISPLACED)

MOST_UNLISTED = 6  # birds that are tried on the winners, where the record gives none


def slips(record: PriceListRecord) -> Iterator[Slip]:
    """A table that is mistaken does not stop to ask whether the rules would allow the hand."""
    for slip in (
        *_birds(record),
        *_big_hands(record),
        *_cap(record),
        *robbing_missed(record, "L6"),
        *other_payers(record, WAYS, "L6"),
        *_dice(record),
    ):
        yield slip.paid_as(hand_lines(slip.record))
    yield from _dealer(record)
    yield from _events(record)


def _birds(record: PriceListRecord) -> Iterator[Slip]:
    if not record.wins or record.options.bird_rule == "none":
        return
    if record.hits is None:
        yield from _unlisted_birds(record)
    birds = landings_of(record.hits)
    if birds[1:]:
        message = say("nanxian.slip.no_birds_at_all")
        yield Slip(BIRD_IGNORED, "L4", message, changed(record, hits=None))
    for seat in dict.fromkeys(birds):
        others = [*birds[: birds.index(seat)], *birds[birds.index(seat) + 1 :]]
        message = say("price_list.slip.one_bird_less", seat=Seat(seat))
        yield Slip(BIRD_IGNORED, "L4", message, _with_birds(record, others))
        if seat in others and set(others) != {seat}:
            message = say("price_list.slip.no_birds_on", seat=Seat(seat))
            rest = [other for other in others if other != seat]
            yield Slip(BIRD_IGNORED, "L4", message, _with_birds(record, rest))
        for other in record.opponents(seat):
            message = say("nanxian.slip.bird_on", seat=Seat(seat), other=Seat(other))
            yield Slip(BIRD_MISPLACED, "L4", message, _with_birds(record, [*others, other]))


def _unlisted_birds(record: PriceListRecord) -> Iterator[Slip]:
    winners = [win.seat for win in record.wins]
    others = [seat for seat in range(record.seats) if seat not in winners]
    tried = [winners * count for count in range(1, MOST_UNLISTED + 1)]
    tried += [[*some, seat] for seat in others for some in ([], winners, *([x] for x in others))]
    for birds in tried:
        with_them = _with_birds(record, birds)
        message = say("price_list.slip.unlisted_birds", birds=with_them.facts)
        yield Slip(BIRD_MISPLACED, "L4", message, with_them, in_doubt=True)


def _with_birds(record: PriceListRecord, landings: list[int]) -> PriceListRecord:
    return changed(record, hits=hits_of(landings, record.seats))


def _dice(record: PriceListRecord) -> Iterator[Slip]:
    for index, event in enumerate(record.events):
        if any(event.hits or ()):
            events = list(record.events)
            events[index] = event.model_copy(update={"hits": None})
            message = say("price_list.slip.no_dice", seat=Seat(event.seat))
            yield Slip(BIRD_IGNORED, "L8", message, changed(record, events=tuple(events)))


def _big_hands(record: PriceListRecord) -> Iterator[Slip]:
    for index, win in enumerate(record.wins):
        declared = [name for name in win.declared or () if name != PLAIN]
        for name in dict.fromkeys(declared):
            others = list(declared)
            others.remove(name)
            message = say("slip.left_out", seat=Seat(win.seat), name=name)
            if name in others:
                message = say("price_list.slip.once_less", seat=Seat(win.seat), name=name)
            yield Slip(BIG_HAND_MISSED, "L1", message, _declaring(record, index, others))


def _declaring(record: PriceListRecord, index: int, names: list[str]) -> PriceListRecord:
    wins = list(record.wins)
    wins[index] = wins[index].model_copy(update={"declared": tuple(names) or (PLAIN,)})
    return changed(record, wins=tuple(wins))


def _cap(record: PriceListRecord) -> Iterator[Slip]:
    if cap := record.options.share_cap:
        uncapped = changed(record, options=record.options.patched({"share_cap": None}))
        yield Slip(CAP_IGNORED, "L5", say("nanxian.slip.no_cap", cap=cap), uncapped)


def _dealer(record: PriceListRecord) -> Iterator[Slip]:
    """It is forgotten in the win, in the opening wins, or in both."""
    options = record.options
    if not options.dealer_bonus:
        return
    without = changed(record, options=options.patched({"dealer_bonus": ZERO}))
    ways = [(without, without), (without, record), (record, without)]
    slipped = [(say("price_list.slip.no_dealer_bonus"), *way) for way in ways]
    if options.dealer_bonus_each:
        once = changed(record, options=options.patched({"dealer_bonus_each": False}))
        slipped.append((say("price_list.slip.dealer_bonus_once"), once, record))
    for message, won, laid in slipped:
        lines = [*all_win_lines(won), *event_lines(laid, record.events)]
        yield Slip(DEALER_MISSED, "L3", message, record, lines)


def _events(record: PriceListRecord) -> Iterator[Slip]:
    won = all_win_lines(record)

    def paid_with(events: list[PriceListEvent]) -> list[Line]:
        return [*won, *event_lines(record, events)]

    for index, laid in enumerate(lay_out(record, EVENTS)):
        rest, clause = [*record.events[:index], *record.events[index + 1 :]], _clause(laid)
        yield missed(clause, laid.name, record, paid_with(rest))
        for other in could_be_laid(record, laid.seat, laid.type, laid.kind):
            if other.feeder != laid.feeder:
                yield fed_by_another(clause, other.name, record, paid_with([*rest, _event(other)]))
    for type in filter(record.options.price, EVENTS):
        for seat in range(record.seats):
            for laid in could_be_laid(record, seat, type, EVENTS[type]):
                lines = paid_with([*record.events, _event(laid)])
                yield unrecorded(_clause(laid), laid.name, record, lines)


def _clause(laid: Laid) -> str:
    return PRICED[laid.type].clause


def _event(laid: Laid) -> PriceListEvent:
    return PriceListEvent.model_validate(
        {"seat": laid.seat, "type": laid.type, "from": laid.feeder}
    )


def other_hands(record: PriceListRecord) -> Iterator[OtherHand]:
    """A plain win, each row alone, and each row on top of what was declared."""
    rows = record.options.hands
    for index, win in enumerate(record.wins if rows else ()):
        declared = [name for name in win.declared or () if name != PLAIN]
        more = ([*declared, row.name] for row in rows if declared.count(row.name) < row.most)
        for names in ([], *([row.name] for row in rows), *more):
            lines = hand_lines(_declaring(record, index, names))
            yield OtherHand("L1", win.seat, _name(names), record, lines)


def _name(names: list[str]) -> Message:
    return hands_name(tuple(map(as_typed, names)) or (HANDS[PLAIN],))
