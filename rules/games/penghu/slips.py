"""The ways that a hand of 湖南碰胡 gets paid wrongly."""

from collections.abc import Iterator
from dataclasses import replace

from rules.core.judging import OtherHand, Slip, SlipKind
from rules.core.messages import Message, Seat, say
from rules.core.settlement import Line, total_of
from rules.core.slips import (
    changed,
    fed_by_another,
    missed,
    other_payers,
    unrecorded,
    with_wins,
    without_flag,
)
from rules.games.penghu.book import ALARM, EVENTS, FIRST_DISCARD, FOUR_WINS, HANDS, THREES, WAYS
from rules.games.penghu.forgotten_exceptions import exceptions
from rules.games.penghu.payments import event_lines, offers
from rules.games.penghu.piles import Pile, Side, lay_piles
from rules.games.penghu.record import PenghuRecord
from rules.games.penghu.score import best_offer
from rules.games.penghu.uses import Use
from rules.mahjong.laid import MOST_SETS, Laid, could_be_laid

# P10: what the same card makes when it is one's own, and when it is another's.
OWN_CARD = {"peng_win": "sao_win", "pao_win": "ti_win"}
OTHERS_CARD = {own: others for others, own in OWN_CARD.items()}

STREAK_IGNORED = SlipKind("streak_ignored", say("slip.streak_ignored"))
OWN_SLIPS = (STREAK_IGNORED,)


def slips(record: PenghuRecord) -> Iterator[Slip]:
    hand = _Hand(record)
    if not record.wins or record.wins[0].by != "deal":  # P12: every set is void
        for seat, side in enumerate(hand.sides):
            yield from _listed(hand, seat, side)
            yield from _unlisted(hand, seat, side)
    yield from exceptions(record, hand.sides, hand.offer)
    if not hand.use:
        return
    in_the_win = list(_in_the_win(record))
    yield from in_the_win
    # A table that mistakes how a hand was won does not stop to ask whether it could have been.
    for slip in (*in_the_win, *other_payers(record, WAYS, "P6")):
        ids = OWN_CARD if slip.record.wins[0].by == "self_draw" else OTHERS_CARD
        for id in dict.fromkeys([hand.use.id, ids.get(hand.use.id, hand.use.id)]):
            yield slip.paid_as(hand.won_as(slip.record, hand.use._replace(id=id)))


class _Hand:
    """A settled hand in its parts, each of which can be changed alone."""

    def __init__(self, record: PenghuRecord) -> None:
        self.record, self.sides = record, lay_piles(record).sides
        void = any(win.by == "deal" for win in record.wins)
        self.events = [
            [] if void else list(event_lines(record, seat, side))
            for seat, side in enumerate(self.sides)
        ]
        self.offer = next(
            (best_offer(record, win, self.sides[win.seat]) for win in record.wins), None
        )
        self.use = self.offer.use if self.offer else None

    def won_as(self, record: PenghuRecord, use: Use) -> list[Line]:
        won = _win_lines(record, self.sides[record.wins[0].seat], use)
        return [*won, *(line for lines in self.events for line in lines)]

    def with_side(self, seat: int, side: Side, lines: list[Line] | None = None) -> list[Line]:
        """`lines` stand in for the side's own."""
        record, sides = self.record, [*self.sides[:seat], side, *self.sides[seat + 1 :]]
        events = [*self.events]
        events[seat] = list(event_lines(record, seat, side)) if lines is None else lines
        won: list[Line] = []
        if use := self.use:
            winners = sides[record.wins[0].seat]
            on = next(
                (pile for pile in winners.piles if use.on and pile.laid.path == use.on.laid.path),
                None,
            )
            won = _win_lines(record, winners, use._replace(on=on))
        return [*won, *(line for some in events for line in some)]


def _win_lines(record: PenghuRecord, side: Side, use: Use) -> list[Line]:
    return max((offer.lines for offer in offers(record, record.wins[0], side, use)), key=total_of)


def _in_the_win(record: PenghuRecord) -> Iterator[Slip]:
    if record.streak:
        message = say("penghu.slip.no_streak", seat=Seat(record.dealer))
        yield Slip(STREAK_IGNORED, "P14", message, changed(record, streak=0))
    yield from without_flag(record, ALARM, "P11", say("penghu.alarm"))
    yield from without_flag(record, FIRST_DISCARD, "P13", HANDS["earth"])


def other_hands(record: PenghuRecord) -> Iterator[OtherHand]:
    hand, seat = _Hand(record), record.wins[0].seat
    bare = with_wins(record, alarm=False, first_discard=False, declared=None)
    threes = [pile for pile in hand.sides[seat].piles if pile.is_three]
    for id, name in HANDS.items():
        if id == "earth":
            first = with_wins(bare, first_discard=True)
            yield OtherHand("P10", seat, name, first, hand.won_as(first, Use("plain")))
            continue
        for on in [None, *threes] if id in FOUR_WINS else [None]:
            yield OtherHand("P10", seat, name, bare, hand.won_as(bare, Use(id, on=on)))


def _swapped(side: Side, old: Pile, *new: Pile) -> Side:
    return replace(
        side, piles=[kept for pile in side.piles for kept in (new if pile is old else [pile])]
    )


def _listed(hand: _Hand, seat: int, side: Side) -> Iterator[Slip]:
    """An unpaid set may or may not have been counted towards the third and the fourth (P7)."""
    record = hand.record
    for pile in side.counted():
        laid, fourth = pile.laid, pile.fourth
        others = list(event_lines(record, seat, side, unpaid=laid))
        yield missed("P6", laid.name, hand.record, hand.with_side(seat, side, others))
        if fourth:
            yield missed(
                "P6",
                fourth.name,
                hand.record,
                hand.with_side(seat, _swapped(side, pile, Pile(laid))),
            )
        else:
            yield missed("P6", laid.name, hand.record, hand.with_side(seat, _swapped(side, pile)))
        for name, other in _fed_otherwise(record, pile):
            yield fed_by_another(
                "P6", name, hand.record, hand.with_side(seat, _swapped(side, pile, other))
            )


def _fed_otherwise(record: PenghuRecord, pile: Pile) -> Iterator[tuple[Message, Pile]]:
    laid, fourth = pile.laid, pile.fourth
    for other in could_be_laid(record, laid.seat, laid.type, laid.kind):
        yield other.name, Pile(laid._replace(feeder=other.feeder), fourth)
    if fourth and laid.type != "peng":
        for other in could_be_laid(record, laid.seat, fourth.type, fourth.kind):
            yield other.name, Pile(laid, other)


def _unlisted(hand: _Hand, seat: int, side: Side) -> Iterator[Slip]:
    def events(type: str) -> Iterator[Laid]:
        return could_be_laid(hand.record, seat, type, EVENTS[type])

    # P7: among the first two sets, the order makes no difference.
    places = range(len(side.piles) + 1) if len(side.counted()) >= 2 else [len(side.piles)]
    for type in (*THREES, "snake") if len(side.piles) < MOST_SETS else ():
        for laid in events(type):
            for place in places:
                piles = [*side.piles[:place], Pile(laid), *side.piles[place:]]
                yield unrecorded(
                    "P6", laid.name, hand.record, hand.with_side(seat, replace(side, piles=piles))
                )
    for pile in (pile for pile in side.piles if pile.is_three):
        on_a_peng = pile.laid.type == "peng"
        for four in list(events("pao"))[:1] if on_a_peng else (*events("pao"), *events("ti")):
            grown = _swapped(side, pile, Pile(pile.laid, four))
            yield unrecorded(
                "P8" if on_a_peng else "P6", four.name, hand.record, hand.with_side(seat, grown)
            )
