"""P3, 比牌: whether a card may be taken by 吃, and what must be laid with it."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from rules.core.messages import Message, say
from rules.core.settlement import Group
from rules.core.tiles import Tile, Tiles
from rules.games.penghu.uses import GROUP_NAMES, SETS
from rules.mahjong.laid import copy_faults
from rules.mahjong.shapes import Groups, without


@dataclass(frozen=True)
class Chi:
    sentence: Message
    clause: str = "P3"
    ways: tuple[tuple[Group, ...], ...] = ()  # each is every group that must then be laid


def check_chi(hand: Tiles, card: Tile, own: bool = False) -> Chi:
    """`hand` may be only the cards that matter. `own` is for a card that the player turned."""
    counts = Counter(hand)
    for fault in copy_faults([((), (*hand, card))], "P1"):
        return Chi(fault.message, "P1")
    if counts[card] == 3:
        return Chi(say("penghu.chi.joins_kan", card=card))
    if counts[card] == 2 and own:
        return Chi(say("penghu.chi.must_sao", card=card))
    loose = [held for held in hand if counts[held] < 3]  # P2: what was dealt alike is never split
    if ways := sorted({tuple(sorted(way)) for way in _layings([*loose, card], card)}):
        named = tuple(tuple(Group(GROUP_NAMES[group], group) for group in way) for way in ways)
        if counts[card]:
            return Chi(say("penghu.chi.with_copies", card=card, count=counts[card]), ways=named)
        return Chi(say("penghu.chi.yes", card=card), ways=named)
    if any(not without(group, [*loose, card]) for group in SETS[card]):
        return Chi(say("penghu.chi.copy_left", card=card))
    if any(not without(group, [*hand, card]) for group in SETS[card]):
        return Chi(say("penghu.chi.splits_kan", card=card), "P2")
    return Chi(say("penghu.chi.no_group", card=card), "P2")


def _layings(cards: list[Tile], card: Tile) -> Iterator[Groups]:
    if card not in cards:
        yield ()
        return
    for group in SETS[card]:
        if not without(group, cards):
            yield from ((group, *more) for more in _layings(without(cards, group), card))
