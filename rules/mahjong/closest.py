"""诈胡: the winning shape that some tiles come nearest to, and the tiles that are left over."""

from collections.abc import Callable, Iterable
from functools import cache
from typing import NamedTuple

from rules.core.messages import say
from rules.core.settlement import Group
from rules.core.tiles import Tile, Tiles
from rules.mahjong.shapes import Groups, SetsByTile, pair_up, without


class Attempt(NamedTuple):
    kept: int  # tiles that could stay, were the rest changed to make the shape
    whole: int  # tiles in groups that lack nothing
    groups: Groups  # as they would be once complete


NOTHING = Attempt(0, 0, ())


def towards_sets(tiles: Tiles, sets: SetsByTile, size: int, last: Tile | None = None) -> Attempt:
    """For a shape of `size` tiles: sets of three, with a pair if that number calls for one.

    Where it is as near without the `last` tile, that is the shape that the player was holding.
    """

    @cache
    def best(tiles: Tiles, threes: int, pairs: int) -> Attempt:
        if not tiles:
            return NOTHING
        lowest = tiles[0]
        attempts = [best(tiles[1:], threes, pairs)]
        for group in (sets[lowest] if threes else ()) + ((lowest, lowest),) * pairs:
            rest = tuple(without(tiles, group))
            kept, is_pair = len(tiles) - len(rest), len(group) == 2
            then = best(rest, threes - (not is_pair), pairs - is_pair)
            whole = kept * (kept == len(group))
            attempts.append(Attempt(kept + then.kept, whole + then.whole, (group, *then.groups)))
        return max(attempts, key=_nearness)

    hands = (without(tiles, filter(None, [last])), tiles)
    return max(
        (best(tuple(sorted(hand)), size // 3, size % 3 // 2) for hand in hands), key=_nearness
    )


def _nearness(attempt: Attempt) -> tuple[int, int]:
    return attempt.kept, attempt.whole


def towards_pairs(tiles: Tiles) -> Attempt:
    pairs, odd = pair_up(tiles)
    singles = tuple((tile, tile) for tile in odd[: 7 - len(pairs)])
    return Attempt(2 * len(pairs) + len(singles), 2 * len(pairs), pairs + singles)


def made_whole(groups: Groups, tiles: Iterable[Tile], wilds: int = 0) -> tuple[Groups, Tiles, int]:
    """The groups that the tiles and wilds complete, and the tiles and wilds that are left."""
    left, waiting, whole = list(tiles), list(groups), []
    while waiting:
        gaps, group = min((len(without(group, left)), group) for group in waiting)
        if gaps > wilds:
            break
        waiting.remove(group)
        whole.append(group)
        left, wilds = without(left, group), wilds - gaps
    return tuple(whole), tuple(left), wilds


def with_leftovers(
    groups: Groups, left: Tiles, name: Callable[[Groups], Iterable[Group]], winning: Tile | None
) -> tuple[Group, ...]:
    """The winning tile is marked once: among the leftovers, if it is one of them."""
    spare = Group(say("group.left_over"), left, (), winning if winning in left else None)
    named = [group._replace(winning=None) if spare.winning else group for group in name(groups)]
    return (*named, spare._replace(kind="spare"))
