"""N6 to N8: the rows that a hand fits, and how each may win."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.laid import MOST_SETS, Laid, tiles_of
from rules.mahjong import SETS, Shape, by_suit, is_258, is_flush
from rules.nanxian.book import HANDS, PAIRS, Hand
from rules.nanxian.record import NanxianOptions, NanxianWin
from rules.shapes import Groups, alike, count_fours, pair_up, split
from rules.tiles import Tiles


class Fit(NamedTuple):
    """A row that the hand fits, and the split that shows it."""

    hand: Hand
    bonus: bool  # 门清 as an extra
    shape: Shape = Shape.STANDARD
    groups: Groups = ()


def is_concealed(sets: list[Laid]) -> bool:
    return all(laid.type == "concealed_kong" for laid in sets)


def colours_of(tiles: Tiles) -> set[str | None]:
    return {None, "flush" if is_flush(tiles) else None, "all_258" if is_258(tiles) else None}


def fits(win: NanxianWin, sets: list[Laid], options: NanxianOptions) -> list[Fit]:
    """Every row that the win fits, in the rulebook's order."""
    if win.declared:
        hand = HANDS[win.declared[0]]
        bonus = options.concealed_bonus and hand.id == "concealed"
        return [Fit(HANDS["plain"] if bonus else hand, bonus)]
    tiles = win.concealed
    patterns = dict(_patterns(tiles, sets))
    colours = colours_of(tiles + tiles_of(sets))
    bonus = options.concealed_bonus and is_concealed(sets)
    if options.concealed_bonus:
        patterns.pop("concealed", None)
    return [
        Fit(hand, bonus and hand.pattern not in PAIRS, *patterns[_pattern_of(hand)])
        for hand in HANDS.values()
        if hand.colour in colours and _pattern_of(hand) in patterns
    ]


def _pattern_of(hand: Hand) -> str:
    """清一色 alone needs the standard shape; 将将胡 alone needs none."""
    return hand.pattern or ("plain" if hand.colour == "flush" else "shapeless")


def _patterns(tiles: Tiles, sets: list[Laid]) -> Iterator[tuple[str, tuple[Shape, Groups]]]:
    for groups in split(tiles, SETS):
        standard = (Shape.STANDARD, groups)
        yield "plain", standard
        if is_concealed(sets):
            yield "concealed", standard
        if all(map(alike, groups)):
            yield "all_pungs", standard
        if len(sets) == MOST_SETS:
            yield "all_claimed", standard
    pairs, _ = pair_up(tiles)
    if len(pairs) == 7:
        for pattern in PAIRS[: count_fours(tiles) + 1]:
            yield pattern, (Shape.SEVEN_PAIRS, pairs)
    if is_concealed(sets) and is_258(tiles):
        yield "shapeless", (Shape.ALL_258, by_suit(tiles))


def may_win(hand: Hand, by: str, options: NanxianOptions) -> bool:
    """N8."""
    if hand.id in ("plain", "concealed"):
        return by == "self_draw" or (by == "robbed_kong" and options.plain_may_rob)
    return hand.id != "all_258" or by != "discard"
