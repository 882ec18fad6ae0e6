"""What the two mahjong games share."""

from collections.abc import Container, Iterable, Iterator
from enum import IntEnum, auto
from functools import lru_cache
from itertools import compress, groupby
from operator import eq

from rules.closest import Attempt, made_whole, towards_pairs, towards_sets, with_leftovers
from rules.game import DISCARD, SELF_DRAW, Flag, Way
from rules.laid import Laid, count_faults, sets_of, tiles_of
from rules.messages import Message, Seat, say
from rules.record import Record, Win
from rules.refusal import Fault, Path
from rules.settlement import Group
from rules.shapes import Groups, alike, by_tile, in_reading_order, runs
from rules.slips import Mistaken, with_wins
from rules.tiles import MAHJONG, Tile, Tiles

HAND_SIZE = 13
RUNS = runs(MAHJONG.tiles)
PUNGS = tuple((tile,) * 3 for tile in MAHJONG.tiles)
SETS = by_tile(PUNGS + RUNS)
RUN_FROM = {run[0]: run for run in RUNS}
SUIT_OF = {
    tile: frozenset(x for x in MAHJONG.tiles if x.suit == tile.suit) for tile in MAHJONG.tiles
}
TILES_258 = frozenset(tile for tile in MAHJONG.tiles if tile.rank in (2, 5, 8))

WAYS = {
    "self_draw": SELF_DRAW,
    "discard": DISCARD,
    "robbed_kong": Way(say("way.robbed_kong"), say("role.robbed"), called="抢杠 抢杠胡"),
}
AFTER_KONG = Flag(say("sheet.after_kong"), "杠爆 杠上开花 杠上花 杠开", "self_draw", "杠上炮")


class Shape(IntEnum):
    STANDARD = auto()
    SEVEN_PAIRS = auto()
    ALL_258 = auto()


def is_flush(tiles: Tiles) -> bool:
    return not tiles or max(tiles) in SUIT_OF[min(tiles)]


def is_258(tiles: Iterable[Tile]) -> bool:
    return TILES_258.issuperset(tiles)


def by_suit(tiles: Iterable[Tile]) -> Groups:
    """The nearest thing to groups that a hand of no particular shape has."""
    return tuple(tuple(suit) for _, suit in groupby(sorted(tiles), key=lambda tile: tile.suit))


def standard_splits(tiles: Tiles) -> Iterator[Groups]:
    """With no wilds: for each pair that sorted `tiles` can have, the split with most pungs."""
    # The three tiles of any set add up to a multiple of 3, which rules out most pairs at once.
    total = sum(tiles)
    for eyes in dict.fromkeys(compress(tiles, map(eq, tiles, tiles[1:]))):
        if (total - 2 * eyes) % 3 == 0:
            place = tiles.index(eyes)
            if (sets := _as_sets([*tiles[:place], *tiles[place + 2 :]])) is not None:
                yield (*sets, (eyes, eyes))


def _as_sets(tiles: list[Tile]) -> list[Tiles] | None:
    """Three runs from one tile are also three pungs, so a pung is never the wrong choice."""
    sets: list[Tiles] = []
    while tiles:
        lowest = tiles[0]
        if tiles[2] == lowest:
            sets.append((lowest, lowest, lowest))
            del tiles[:3]
        elif (run := RUN_FROM.get(lowest)) and run[1] in tiles and run[2] in tiles:
            sets.append(run)
            for tile in run:
                tiles.remove(tile)
        else:
            return None
    return sets


def copies(record: Record, table: list[Laid]) -> Iterator[tuple[Path, Tiles]]:
    """Where every known tile is. Several winners share one winning tile."""
    for laid in table:
        yield (*laid.path, "tiles"), laid.tiles
    first = True
    for index, win in enumerate(record.wins):
        if win.tile:
            yield ("wins", index, "hand"), win.hand or ()
            yield ("wins", index, "tile"), _winning_copies(win, table) if first else ()
            first = False


def _winning_copies(win: Win, table: list[Laid]) -> Tiles:
    """A robbed seat holds the other three copies, whether or not its pung is listed."""
    assert win.tile
    pung = (win.tile,) * 3
    if win.by == "robbed_kong" and (win.feeder, pung) not in [(x.seat, x.tiles) for x in table]:
        return (win.tile, *pung)
    return (win.tile,)


def hand_size_faults(record: Record, table: list[Laid], clause: str) -> Iterator[Fault]:
    for index, win in enumerate(record.wins):
        if win.hand is not None:
            due = HAND_SIZE - 3 * len(sets_of(table, win.seat))
            yield from count_faults(("wins", index, "hand"), win.seat, len(win.hand), due, clause)


def no_shape(index: int, win: Win, clause: str) -> Fault:
    message = say("mahjong.not_a_win", seat=Seat(win.seat), tile=win.tile)
    return Fault("not_a_win", clause, ("wins", index, "hand"), message)


def robbing_missed(record: Record, clause: str) -> Iterator[Mistaken]:
    if any(win.by == "robbed_kong" for win in record.wins):
        message = say("mahjong.slip.robbing")
        yield Mistaken("flag_missed", clause, message, with_wins(record, by="discard"))


def closest(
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
    held = with_leftovers(whole, left, lambda x: name_groups(shape, x, win, wild), win.tile)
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


@lru_cache(maxsize=4096)  # there are only so many groups, and every hand shows five or more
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
        return say("group.258")
    if shape is Shape.SEVEN_PAIRS:
        return say("group.pair")
    if len(faces) == 2:
        return say("group.eyes")
    return say("group.pung") if alike(faces) else say("group.run")
