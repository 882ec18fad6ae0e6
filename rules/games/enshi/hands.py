"""E8: the combinations of hands that a win can be paid as."""

from typing import NamedTuple

from rules.games.enshi.book import HANDS, PAIRS
from rules.games.enshi.record import EnshiOptions, EnshiRecord, EnshiWin
from rules.games.enshi.splits import Split, find_splits
from rules.mahjong.hands import TILES_258, Shape
from rules.mahjong.laid import MOST_SETS, Laid


class Combination(NamedTuple):
    """The hands that stand together in one way of taking a win."""

    hands: tuple[str, ...]
    hard: bool
    wilds: int  # as E14 counts them
    split: Split | None = None


def open_sets(sets: list[Laid], options: EnshiOptions) -> list[Laid]:
    """The sets that rule out 门清."""
    return [laid for laid in sets if laid.type != "concealed_kong" or options.concealed_kong_opens]


def small_hand(by: str) -> str:
    """The hand of a win with no big hand."""
    return "small" if by == "self_draw" else "plain"


def combinations_for(record: EnshiRecord, win: EnshiWin, sets: list[Laid]) -> list[Combination]:
    if win.declared:
        return [_declared(win, set(win.declared), record.options)]
    assert record.wild
    splits = find_splits(win.concealed, tuple(laid.tiles for laid in sets), record.wild)
    return [
        _shown(record, win, sets, split)
        for split in splits
        if split.traits.shape is not Shape.ALL_258 or not record.options.all_258_needs_shape
    ]


def _declared(win: EnshiWin, ids: set[str], options: EnshiOptions) -> Combination:
    if win.by == "self_draw" and not ids.isdisjoint(PAIRS):
        ids.add("concealed")
    hands, held = tuple(id for id in HANDS if id in ids), win.declared_wilds
    strays = held if win.soft else 0
    return Combination(hands, not win.soft, _counted(hands, not win.soft, held, strays, options))


def _shown(record: EnshiRecord, win: EnshiWin, sets: list[Laid], split: Split) -> Combination:
    traits, options, self_drawn = split.traits, record.options, win.by == "self_draw"
    forgiven = options.all_258_always_hard and traits.all_258 and record.wild in TILES_258
    hard = not split.strays or forgiven
    all_laid = traits.shape is Shape.STANDARD and len(sets) == MOST_SETS
    earned = {
        "concealed": self_drawn and not open_sets(sets, options),
        "flush": traits.flush,
        "all_258": traits.all_258,
        "all_pungs": traits.all_pungs,
        "all_claimed": all_laid and hard and not self_drawn,
        PAIRS[traits.fours]: traits.shape is Shape.SEVEN_PAIRS,
    }
    hands = tuple(id for id, fits in earned.items() if fits) or (small_hand(win.by),)
    held = win.concealed.count(record.wild)
    return Combination(hands, hard, _counted(hands, hard, held, split.strays, options), split)


def _counted(
    hands: tuple[str, ...], hard: bool, held: int, strays: int, options: EnshiOptions
) -> int:
    """E14."""
    if hard and "all_258" in hands:
        return 0
    return strays if options.face_wilds_free else held
