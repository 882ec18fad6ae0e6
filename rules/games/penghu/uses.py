"""P9 to P12: the ways that the winning card, or the deal, completes a hand."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.core.messages import Message, say
from rules.core.settlement import Group
from rules.core.tiles import CARDS, Tile, Tiles
from rules.games.penghu.book import CARD_EVENTS, EVENTS, HAND_SIZE
from rules.games.penghu.piles import Pile, Side, dealt_sets, loose_cards
from rules.games.penghu.record import PenghuRecord, PenghuWin
from rules.mahjong.shapes import (
    by_tile,
    count_fours,
    in_reading_order,
    pair_up,
    runs,
    split,
    without,
)

RUNS = runs(CARDS.tiles)
TWO_SEVEN_TEN = tuple(tuple(Tile.of(case, rank) for rank in (2, 7, 10)) for case in "xd")
MIXED = tuple(
    tuple(Tile.of(case, rank) for case in cases)
    for rank in range(1, 11)
    for cases in ("xxd", "xdd")
)
# Three alike is not among these: it is dealt, or it is the winning card's 碰 or 扫.
GROUP_NAMES = (
    dict.fromkeys(RUNS, say("group.run"))
    | dict.fromkeys(TWO_SEVEN_TEN, say("group.2_7_10"))
    | dict.fromkeys(MIXED, say("group.mixed"))
)
SETS = by_tile(tuple(GROUP_NAMES))


class Use(NamedTuple):
    """One way to win, before 五福 and 地胡 are considered."""

    id: str
    groups: tuple[Group, ...] = ()
    on: Pile | None = None


def uses(record: PenghuRecord, win: PenghuWin, side: Side) -> list[Use]:
    """Every use that gives the shape, barred or not, in the rulebook's order."""
    if id := win.declared_id:
        return [Use("plain" if id == "earth" else id, on=side.pile_at(win.on))]
    if win.tile is None:
        return list(_at_the_deal(record, win))
    return [
        *_plain(side, win.tile),
        *_three(side, win.tile, win.by),
        *_four(side, win.tile, win.by),
    ]


def _grouped(cards: Tiles | list[Tile]) -> Iterator[list[Group]]:
    """One split of the cards, if they have any. No 息 are counted, so all splits pay alike."""
    for groups in split(sorted(cards), SETS):
        yield [
            Group(GROUP_NAMES.get(cards, say("group.pair")), cards)
            for cards in in_reading_order(groups)
        ]
        return


def _plain(side: Side, card: Tile) -> Iterator[Use]:
    for groups in _grouped((*side.hand, card)):
        index = next(index for index, group in enumerate(groups) if card in group.tiles)
        groups[index] = groups[index]._replace(winning=card)
        yield Use("plain", (*(pile.group for pile in side.piles), *groups))


def _made(id: str, card: Tile) -> Group:
    kind = EVENTS[CARD_EVENTS[id]]
    return Group(kind.name, (card,) * kind.size, winning=card)


def _three(side: Side, card: Tile, by: str) -> Iterator[Use]:
    id = "sao_win" if by == "self_draw" else "peng_win"
    if side.hand.count(card) == 2:
        for groups in _grouped(without(side.hand, (card, card))):
            yield Use(id, (*(pile.group for pile in side.piles), _made(id, card), *groups))


def _four(side: Side, card: Tile, by: str) -> Iterator[Use]:
    on = three_of(side, card)
    # A second four would leave the hand a card short of its pair.
    if on and not side.has_four:
        id = "ti_win" if four_made(on.laid.type, by) == "ti" else "pao_win"
        piles = [_made(id, card) if pile is on else pile.group for pile in side.piles]
        yield from (Use(id, (*piles, *groups), on) for groups in _grouped(side.hand))


def three_of(side: Side, card: Tile) -> Pile | None:
    return next((pile for pile in side.piles if pile.is_three and card in pile.cards), None)


def four_made(three: str, by: str) -> str | None:
    """The event that a fourth card makes of this type of set, given how the card came."""
    if three == "peng":
        return None if by == "discard" else "pao"
    return "ti" if by == "self_draw" else "pao"


def _at_the_deal(record: PenghuRecord, win: PenghuWin) -> Iterator[Use]:
    hand = win.hand or ()
    dealt = list(dealt_sets(win, ()))
    piles, loose = [laid.group for laid in dealt], loose_cards(win, dealt)
    is_dealer, fours = win.seat == record.dealer, count_fours(hand)
    whole = len(hand) == HAND_SIZE + is_dealer
    if whole and is_dealer and fours <= 1:  # with more, 15 cards are not five groups
        yield from (Use("heaven", (*piles, *groups)) for groups in _grouped(loose))
    pairs, odd = pair_up(hand)
    if whole and len(pairs) == 7:
        yield Use("seven_pairs", (*(Group(say("group.pair"), pair) for pair in pairs), *_rest(odd)))
    if fours >= 2:
        yield Use("double_snake", (*piles, *_rest(loose)))


def _rest(cards: Tiles) -> list[Group]:
    return [Group(say("group.rest"), cards)] if cards else []


def bar(record: PenghuRecord, win: PenghuWin, side: Side, use: Use) -> tuple[str, Message] | None:
    """The clause that forbids this use, and why."""
    if win.alarmed and use.id == "plain":
        return "P11", say("penghu.alarm_bars")
    if not (card := win.tile):
        return None
    on = three_of(side, card)
    four = four_made(on.laid.type, win.by) if on else None
    if use.on and not four:
        return "P10", say("penghu.discard_on_peng")
    if win.by == "self_draw" and side.hand.count(card) == 2 and use.id != "sao_win":
        return "P10", say("penghu.must_make", card=card, name=EVENTS["sao"].name)
    if four and not use.on and (four == "ti" or record.options.pao_compulsory):
        return "P10", say("penghu.must_make", card=card, name=EVENTS[four].name)
    return None
