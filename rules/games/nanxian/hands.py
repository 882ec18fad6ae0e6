"""N6 to N8: the rows that a hand fits, and how each may win."""

from typing import NamedTuple

from rules.core.tiles import Tiles, alike
from rules.games.nanxian.book import HANDS, PAIRS, HandRow
from rules.games.nanxian.record import NanxianOptions, NanxianWin
from rules.mahjong.hands import Shape, by_suit, is_258, is_flush, standard_splits
from rules.mahjong.laid import MOST_SETS, Laid, tiles_of
from rules.mahjong.shapes import Groups


class Fit(NamedTuple):
    """A row that the hand fits, and the split that shows it."""

    hand: HandRow
    bonus: bool  # 门清 as an extra
    shape: Shape = Shape.STANDARD
    groups: Groups = ()


def is_concealed(sets: list[Laid]) -> bool:
    return not sets or all(laid.type == "concealed_kong" for laid in sets)


def colours_of(tiles: Tiles) -> tuple[str | None, ...]:
    return (None, "flush" if is_flush(tiles) else None, "all_258" if is_258(tiles) else None)


def fits(win: NanxianWin, sets: list[Laid], options: NanxianOptions) -> list[Fit]:
    """Every row that the win fits, in the rulebook's order."""
    if win.declared:
        hand = HANDS[win.declared[0]]
        bonus = options.concealed_bonus and hand.id == "concealed"
        return [Fit(HANDS["plain"] if bonus else hand, bonus)]
    tiles, bonus = win.concealed, options.concealed_bonus and is_concealed(sets)
    patterns = _patterns(tiles, sets)
    if options.concealed_bonus:
        patterns.pop("concealed", None)
    return [
        Fit(hand, bonus and pattern not in PAIRS, *patterns[pattern])
        for hand, pattern in _rows(tuple(patterns), colours_of(tiles + tiles_of(sets)))
    ]


def _rows(patterns: tuple[str, ...], colours: tuple[str | None, ...]) -> list[tuple[HandRow, str]]:
    """清一色 alone needs the standard shape; 将将胡 alone needs none."""
    needs = (
        (hand, hand.pattern or ("plain" if hand.colour == "flush" else "shapeless"))
        for hand in HANDS.values()
    )
    return [
        (hand, pattern) for hand, pattern in needs if hand.colour in colours and pattern in patterns
    ]


def _patterns(tiles: Tiles, sets: list[Laid]) -> dict[str, tuple[Shape, Groups]]:
    found, concealed = {}, is_concealed(sets)
    for groups in standard_splits(tiles):
        found["plain"] = standard = (Shape.STANDARD, groups)
        if concealed:
            found["concealed"] = standard
        if all(map(alike, groups)):
            found["all_pungs"] = standard
        if len(sets) == MOST_SETS:
            found["all_claimed"] = standard
    if not sets and tiles[::2] == tiles[1::2]:
        pairs = tuple(zip(tiles[::2], tiles[1::2], strict=True))
        fours = len(pairs) - len(set(pairs))
        found |= dict.fromkeys(PAIRS[: fours + 1], (Shape.SEVEN_PAIRS, pairs))
    if concealed and is_258(tiles):
        found["shapeless"] = (Shape.ALL_258, by_suit(tiles))
    return found


def may_win(hand: HandRow, by: str, options: NanxianOptions) -> bool:
    """N8 and N14."""
    if hand.id in ("plain", "concealed"):
        allowed = {"robbed_kong": options.plain_may_rob, "discard": options.plain_on_discard}
        return allowed.get(by, True)
    return hand.id != "all_258" or by != "discard"
