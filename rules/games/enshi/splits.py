"""E7: the ways to give each wild a face and take the tiles as one shape."""

from bisect import bisect
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import chain, combinations_with_replacement
from typing import NamedTuple

from rules.core.tiles import MAHJONG, Tile, Tiles, alike
from rules.mahjong.hands import PUNGS, RUNS, SETS, TILES_258, Shape, by_suit, is_258, is_flush
from rules.mahjong.shapes import Groups, count_fours, groups_for, pair_up, without

ALL_PAIRS = tuple((tile, tile) for tile in MAHJONG.tiles)
SINGLES_258 = tuple((tile,) for tile in sorted(TILES_258))


RUN, ALIKE, ALIKE_258 = range(3)
GRADES = {
    group: ALIKE_258 if is_258(group) else ALIKE for group in PUNGS + ALL_PAIRS
} | dict.fromkeys(RUNS, RUN)


class Traits(NamedTuple):
    """All that E8 asks of the tiles."""

    shape: Shape
    flush: bool
    all_258: bool
    all_pungs: bool
    fours: int


class Split(NamedTuple):
    traits: Traits
    groups: Groups
    strays: int  # wilds that stand for another tile


@lru_cache(maxsize=256)
def find_splits(concealed: Tiles, laid: Groups, wild: Tile) -> tuple[Split, ...]:
    """One split for each set of traits that the tiles can have.

    Lesser traits are kept too, as a house's prices may favour them. Among splits with the same
    traits, fewer strays never pay less or bar a win, so only that split is kept.
    """
    real = tuple(tile for tile in concealed if tile != wild)
    search = _Search(real, len(concealed) - len(real), wild, laid)
    best: dict[Traits, Split] = {}
    for found in search.splits():
        if found.traits not in best or found.strays < best[found.traits].strays:
            best[found.traits] = found
    return tuple(best.values())


# By the wilds left over and the lowest grade of its groups: the wilds at home, and the groups.
Filled = dict[tuple[int, int], tuple[int, Groups]]


def _fill_gaps(real: Tiles, wilds: int, wild: Tile, known: dict[object, Filled]) -> Filled:
    """The standard splits of sorted tiles, keeping only the hardest of those that E8 prices alike.

    The lowest tile must go into some group, and wilds fill only the gaps in that group, so no
    face is tried blindly. Taking a real tile before a wild loses nothing, as the two could
    change places. Wilds that no gap needs are left out of the groups.
    """

    if not real:
        return {(wilds, ALIKE_258): (0, ())}
    if (real, wilds) in known:
        return known[real, wilds]
    best = known[real, wilds] = {}
    # A group lies within three ranks, so only the first few tiles can be in it.
    near = bisect(real, real[0] + 2)
    for group, rest, gaps in _first_groups(real[:near], (len(real) + wilds) % 3):
        if gaps <= wilds:
            then = _fill_gaps(rest + real[near:], wilds - gaps, wild, known)
            for (spare, grade), (home, others) in then.items():
                sort, home = (spare, min(grade, GRADES[group])), home + group.count(wild)
                if sort not in best or home > best[sort][0]:
                    best[sort] = (home, (group, *others))
    return best


@cache
def _first_groups(near: Tiles, size: int) -> list[tuple[Tiles, Tiles, int]]:
    """Each group for the lowest tile, with the tiles that it leaves and the gaps that it has."""
    rests = ((group, tuple(without(near, group))) for group in groups_for(near[0], SETS, size))
    return [(group, rest, len(group) + len(rest) - len(near)) for group, rest in rests]


class _Search(NamedTuple):
    real: Tiles
    wilds: int
    wild: Tile
    laid: Groups

    def splits(self) -> Iterator[Split]:
        for shape, found in (
            (Shape.ALL_258, self._all_258()),
            (Shape.STANDARD, self._standard()),
            (Shape.SEVEN_PAIRS, self._seven_pairs()),
        ):
            yield from (self._describe(shape, groups) for groups in found)

    def _describe(self, shape: Shape, groups: Groups) -> Split:
        faces = tuple(chain(*groups))
        whole = faces + tuple(chain(*self.laid))
        traits = Traits(
            shape,
            is_flush(whole),
            is_258(whole),
            shape is Shape.STANDARD and all(map(alike, groups + self.laid)),
            count_fours(faces) if shape is Shape.SEVEN_PAIRS else 0,
        )
        return Split(traits, groups, self.wilds - faces.count(self.wild))

    def _standard(self) -> Iterator[Groups]:
        spare_groups: dict[int, Groups] = {}
        for (spare, _grade), (_home, groups) in _fill_gaps(
            self.real, self.wilds, self.wild, {}
        ).items():
            if not spare:
                yield groups
                continue
            if spare not in spare_groups:
                spare_groups[spare] = self._samples(ALL_PAIRS if spare == 2 else PUNGS + RUNS)
            yield from ((*groups, group) for group in spare_groups[spare])

    def _seven_pairs(self) -> Iterator[Groups]:
        if self.laid or len(set(self.real)) > 7:
            return
        pairs, odd = pair_up(self.real)
        if len(odd) > self.wilds:
            return
        pairs += tuple((tile, tile) for tile in odd)
        spare = 7 - len(pairs)
        samples = self._samples(ALL_PAIRS, each=spare, beside=pairs) if spare else ()
        yield from (pairs + more for more in combinations_with_replacement(samples, spare))

    def _all_258(self) -> Iterator[Groups]:
        if is_258(chain(self.real, *self.laid)):
            for faces in combinations_with_replacement(self._samples(SINGLES_258), self.wilds):
                yield by_suit(chain(self.real, *faces))

    def _samples(self, groups: Groups, each: int = 1, beside: Groups = ()) -> Groups:
        """A group of wilds alone could be anything: `each` of every sort that E8 can tell apart."""
        suit = next(chain(self.real, *self.laid)).suit
        seen: Counter[object] = Counter()
        samples = []
        for group in groups:
            sort = (group[0].suit == suit, is_258(group), alike(group), self.wild in group)
            seen[sort, beside.count(group)] += 1
            if seen[sort, beside.count(group)] <= each:
                samples.append(group)
        return tuple(samples)
