"""Who sits where in a round. It is plain Python, and a seed always gives the same seating."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, groupby, permutations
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
        tables = [rng.sample(table, len(table)) for table in tables]
    else:
        tables = _mixed(_by_winds_due(tables, past), past, rng)
    return [_with_winds(table, past) for table in tables]


class _Past:
    """What the earlier rounds have given each player."""

    def __init__(self, players: Sequence[int], earlier: Sequence[Tables]) -> None:
        self.met = {player: Counter[int]() for player in players}
        self.winds, self.threes = Counter[tuple[int, int]](), Counter[int]()
        self.rounds, self.last_wind = Counter[int](), dict[int, int]()
        for table in (table for tables in earlier for table in tables):
            self.rounds.update(table)
            self.threes.update(table if len(table) == 3 else ())
            self.winds.update((player, wind) for wind, player in enumerate(table))
            self.last_wind |= {player: wind for wind, player in enumerate(table)}
            for player in self.met.keys() & table:
                self.met[player].update(other for other in table if other != player)

    def strangers(self) -> dict[int, frozenset[int]]:
        return {one: frozenset(self.met.keys() - met - {one}) for one, met in self.met.items()}

    def repeats(self, table: Sequence[int]) -> int:
        return sum(self.met[one].get(other, 0) for one, other in combinations(table, 2))

    def claim(self, player: int, wind: int) -> tuple[int, bool]:
        """The least comes first: who has had it least, and then who has just had the next."""
        return self.winds[player, wind], self.last_wind.get(player) != (wind + 1) % 4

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


def _by_winds_due(tables: Tables, past: _Past) -> Tables:
    """Tables of the same sizes, each with one player for each wind whose turn for it has come."""
    regrouped: Tables = []
    for size, alike in groupby(tables, len):
        players, winds = [player for table in alike for player in table], []
        count = len(players) // size
        for wind in range(size):
            players.sort(key=partial(past.claim, wind=wind))
            winds.append(players[:count])
            players = players[count:]
        regrouped += map(list, zip(*winds, strict=True))
    return regrouped


def _swap(one: int, at: list[int], other: int, theirs: list[int]) -> None:
    at[at.index(one)], theirs[theirs.index(other)] = other, one


def _mixed(tables: Tables, past: _Past, rng: Random) -> Tables:
    """Everyone keeps the wind that they are due, unless giving that up avoids a repeat."""
    due = {player: wind for table in tables for wind, player in enumerate(table)}
    if len(due) in FIELDS and (planned := farthest_round(past.strangers(), due, rng)):
        return [sorted(table, key=due.__getitem__) for table in planned]
    kept = _searched(tables, past, rng, keeps_winds=True)
    return _searched(kept, past, rng, keeps_winds=False)


def _searched(tables: Tables, past: _Past, rng: Random, keeps_winds: bool) -> Tables:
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
            for gain, other, theirs in _swaps(one, at, tables, past, keeps_winds)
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
    one: int, at: list[int], tables: Tables, past: _Past, keeps_winds: bool = False
) -> Iterator[tuple[int, int, list[int]]]:
    seats = slice(at.index(one), at.index(one) + 1) if keeps_winds else slice(None)
    for theirs in tables:
        for other in theirs[seats] if theirs is not at else ():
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


def _with_winds(table: list[int], past: _Past) -> list[int]:
    """East deals first, so it settles a tie. Where that is level too, the table stays as it is."""

    def times_had(seated: Sequence[int]) -> tuple[int, int]:
        times = [past.winds[player, wind] for wind, player in enumerate(seated)]
        return sum(times), times[0]

    return list(min(permutations(table), key=times_had))
