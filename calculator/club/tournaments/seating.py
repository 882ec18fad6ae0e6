"""Who sits where in a round. It is plain Python, and a seed always gives the same seating."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations, permutations
from random import Random

from calculator.club.tournaments.looking_ahead import FIELDS, farthest_round

Tables = list[list[int]]  # each table's players, in the order of their winds

# Counted in swaps tried and not in seconds, or a slower machine would seat differently.
MOST_SWAPS_TRIED = 300_000
PATIENCE = 40  # steps for each player, with nothing better found


def table_sizes(players: int) -> list[int]:
    """The fewest tables of three. Five cannot be made up so, and one of them sits out."""
    threes = 0 if players == 5 else -players % 4
    return [4] * ((players - 3 * threes) // 4) + [3] * threes


def seat(
    players: Sequence[int],
    earlier: Sequence[Tables],
    seed: str,
    places: dict[int, int] | None = None,
) -> Tables:
    """With each player's `places` in the standings, near equals sit together. Otherwise mixed."""
    rng, past = Random(f"{seed} {len(earlier)}"), _Past(players, earlier)
    order = rng.sample(list(players), len(players))
    if places:
        order.sort(key=places.__getitem__)
    tables = _dealt_out(order, past)
    if places:
        _part_neighbours(tables, order, past)
        tables.sort(key=lambda table: min(map(order.index, table)))
    else:
        planned = farthest_round(past.strangers(), rng) if len(players) in FIELDS else None
        tables = planned or _mixed(tables, past, rng)
    return [_with_winds(table, past, rng) for table in tables]


class _Past:
    """What the earlier rounds have given each player."""

    def __init__(self, players: Sequence[int], earlier: Sequence[Tables]) -> None:
        self.met = {player: Counter[int]() for player in players}
        self.winds, self.threes = Counter[tuple[int, int]](), Counter[int]()
        self.rounds = Counter[int]()
        for table in (table for tables in earlier for table in tables):
            self.rounds.update(table)
            self.threes.update(table if len(table) == 3 else ())
            self.winds.update((player, wind) for wind, player in enumerate(table))
            for player in self.met.keys() & table:
                self.met[player].update(other for other in table if other != player)

    def strangers(self) -> dict[int, frozenset[int]]:
        return {one: frozenset(self.met.keys() - met - {one}) for one, met in self.met.items()}

    def repeats(self, table: Sequence[int]) -> int:
        return sum(self.met[one].get(other, 0) for one, other in combinations(table, 2))

    def gain(self, one: int, at: list[int], other: int, theirs: list[int]) -> int | None:
        """How many fewer repeats a swap leaves. None if a table of three would come out of turn."""
        if len(at) != len(theirs) and self.threes[one] != self.threes[other]:
            return None
        mine, yours = self.met[one].get, self.met[other].get
        here = sum(mine(each, 0) - yours(each, 0) for each in at if each != one)
        return here + sum(yours(each, 0) - mine(each, 0) for each in theirs if each != other)


def _dealt_out(order: list[int], past: _Past) -> Tables:
    """In order. Sitting out and tables of three go to the last of those whose turn it is."""
    sizes = table_sizes(len(order))
    if sum(sizes) < len(order):
        resting = max(reversed(order), key=past.rounds.__getitem__)
        order = [player for player in order if player != resting]
    turns = sorted(order, key=lambda player: (past.threes[player], -order.index(player)))
    in_threes = set(turns[: 3 * sizes.count(3)])
    line = iter(sorted(order, key=in_threes.__contains__))
    return [[next(line) for _seat in range(size)] for size in sizes]


def _swap(one: int, at: list[int], other: int, theirs: list[int]) -> None:
    at[at.index(one)], theirs[theirs.index(other)] = other, one


def _mixed(tables: Tables, past: _Past, rng: Random) -> Tables:
    """A tabu search: the best swap for some player who has a repeat, but none just made."""
    count = sum(map(len, tables))
    repeats = fewest = sum(map(past.repeats, tables))
    best, found_at, barred_until = (
        [list(table) for table in tables],
        0,
        dict[tuple[int, int], int](),
    )
    for step in range(MOST_SWAPS_TRIED // count):
        if not fewest or step - found_at > PATIENCE * count:
            break
        at = rng.choice([table for table in tables if past.repeats(table)])
        one = rng.choice([each for each in at if any(other in past.met[each] for other in at)])
        swaps = [
            (gain, rng.random(), other, theirs)
            for gain, other, theirs in _swaps(one, at, tables, past)
            if barred_until.get((one, other), 0) <= step
        ]
        if not swaps:
            continue
        gain, _luck, other, theirs = max(swaps)
        _swap(one, at, other, theirs)
        barred_until[one, other] = barred_until[other, one] = step + rng.randint(5, 15)
        if (repeats := repeats - gain) < fewest:
            fewest, best, found_at = repeats, [list(table) for table in tables], step
    return best


def _swaps(
    one: int, at: list[int], tables: Tables, past: _Past
) -> Iterator[tuple[int, int, list[int]]]:
    for theirs in tables:
        for other in theirs if theirs is not at else ():
            if (gain := past.gain(one, at, other, theirs)) is not None:
                yield gain, other, theirs


def _part_neighbours(tables: Tables, order: list[int], past: _Past) -> None:
    """Swaps the nearest in the standings, while that helps. Nobody moves past the next table."""
    home = {player: number for number, table in enumerate(tables) for player in table}
    rank = {player: place for place, player in enumerate(order)}
    while swaps := [
        (abs(rank[one] - rank[other]), one, number, other)
        for number, at in enumerate(tables[:-1])
        for one in at
        for gain, other, _theirs in _swaps(one, at, [tables[number + 1]], past)
        if gain > 0 and home[one] >= number and home[other] <= number + 1
    ]:
        _distance, one, number, other = min(swaps)
        _swap(one, tables[number], other, tables[number + 1])


def _with_winds(table: list[int], past: _Past, rng: Random) -> list[int]:
    def times_had(seated: Sequence[int]) -> int:
        return sum(past.winds[player, wind] for wind, player in enumerate(seated))

    return list(min(permutations(rng.sample(table, len(table))), key=times_had))
