"""A mahjong hand's groups as they are shown, with their names and marks."""

from collections.abc import Container

from rules.core.messages import Message, say
from rules.core.record import Win
from rules.core.settlement import Group
from rules.core.tiles import Tile, Tiles, alike
from rules.mahjong.closest import Attempt, made_whole, towards_pairs, towards_sets, with_leftovers
from rules.mahjong.hands import SETS, TILES_258, Shape, by_suit, is_258
from rules.mahjong.laid import Laid, tiles_of
from rules.mahjong.shapes import Groups, in_reading_order

PUNG, RUN, EYES = say("group.pung"), say("group.run"), say("group.eyes")
PAIR, ALL_258 = say("group.pair"), say("group.258")


def closest_win(
    win: Win, sets: list[Laid], shapes: Container[Shape], wild: Tile | None = None
) -> tuple[Group, ...]:
    """Of the standard shape and `shapes`, that with the fewest tiles to change, and those tiles."""
    real = tuple(tile for tile in win.concealed if tile != wild)
    attempts = {Shape.STANDARD: towards_sets(real, SETS, len(win.concealed), win.tile)}
    if Shape.SEVEN_PAIRS in shapes and not sets:
        attempts[Shape.SEVEN_PAIRS] = towards_pairs(real)
    if Shape.ALL_258 in shapes and is_258(tiles_of(sets)):
        fitting = [tile for tile in real if tile in TILES_258]
        attempts[Shape.ALL_258] = Attempt(len(fitting), 0, by_suit(fitting))
    shape = max(attempts, key=lambda shape: attempts[shape].kept)
    whole, left, spare = made_whole(attempts[shape].groups, real, len(win.concealed) - len(real))
    left += (wild,) * spare if wild else ()
    held = with_leftovers(
        whole, left, lambda groups: name_groups(shape, groups, win, wild), win.tile
    )
    return (*(laid.group for laid in sets), *held)


def name_groups(shape: Shape, groups: Groups, win: Win, wild: Tile | None = None) -> list[Group]:
    """The concealed groups, with the winning tile and the wilds marked where they are."""
    has_wilds = wild is not None and wild in (held := win.concealed)
    real = [tile for tile in held if tile != wild] if has_wilds else []
    winning, named = win.tile, []
    for faces in groups if shape is Shape.ALL_258 else in_reading_order(groups):
        wilds = _take(faces, real) if has_wilds else ()
        may_hold = winning in faces or (wilds and winning == wild)
        group = _group(shape, faces, wilds, winning if may_hold else None, winning == wild)
        named.append(group)
        winning = None if group.winning else winning
    return named


def _group(shape: Shape, faces: Tiles, wilds: Tiles, tile: Tile | None, is_wild: bool) -> Group:
    here = _face_of(tile, faces, wilds, is_wild)
    return Group(_group_name(shape, faces), faces, wilds, here, bool(here) and is_wild)


def _take(faces: Tiles, real: list[Tile]) -> Tiles:
    """Use up `real` tiles for `faces`, and give the faces that are left to wilds."""
    left: Tiles = ()
    for face in faces:
        if face in real:
            real.remove(face)
        else:
            left += (face,)
    return left


def _face_of(tile: Tile | None, faces: Tiles, wilds: Tiles, is_wild: bool) -> Tile | None:
    """The face that `tile` has in this group, if it can be one of the group's tiles."""
    if tile is None:
        return None
    if is_wild:
        return wilds[0] if wilds else None
    return tile if faces.count(tile) > wilds.count(tile) else None


def _group_name(shape: Shape, faces: Tiles) -> Message:
    if shape is Shape.ALL_258:
        return ALL_258
    if shape is Shape.SEVEN_PAIRS:
        return PAIR
    if len(faces) == 2:
        return EYES
    return PUNG if alike(faces) else RUN
