import random
from collections import Counter
from itertools import combinations

import pytest

from calculator.club.tournaments.seating import seat


def rounds_of(count, rounds, seed="7", by_standing=False):
    earlier, rng = [], random.Random(count)
    for _ in range(rounds):
        places = dict(zip(rng.sample(range(count), count), range(count), strict=True))
        earlier.append(
            seat(range(count), earlier, seed, places if by_standing and earlier else None)
        )
    return earlier


def meetings(rounds):
    return Counter(pair for tables in rounds for x in tables for pair in combinations(sorted(x), 2))


def fewest_threes(count):
    return next(
        (
            threes
            for threes in range(4)
            if count - 3 * threes >= 0 and (count - 3 * threes) % 4 == 0
        ),
        0,
    )


@pytest.mark.slow
@pytest.mark.parametrize("by_standing", [False, True])
@pytest.mark.parametrize(
    "counts",
    [range(4, 24), range(24, 120), pytest.param(range(120, 241), marks=pytest.mark.slow)],
    ids=str,
)
def test_everyone_is_seated_once_and_tables_of_three_are_fewest_and_go_round(counts, by_standing):
    for count in counts:
        threes, rounds = (
            Counter(dict.fromkeys(range(count), 0)),
            rounds_of(count, 3, "7", by_standing),
        )
        for tables in rounds:
            seated = [player for table in tables for player in table]
            threes.update(player for table in tables if len(table) == 3 for player in table)

            assert len(set(seated)) == len(seated) == count - (count == 5)
            assert Counter(map(len, tables)).keys() <= {3, 4}
            assert sum(len(table) == 3 for table in tables) == fewest_threes(count)
            assert max(threes.values()) - min(threes.values()) <= 1
        assert rounds[:2] == rounds_of(count, 2, "7", by_standing)


@pytest.mark.parametrize("by_standing", [False, True])
def test_five_players_take_turns_to_sit_out(by_standing):
    played = Counter(player for (table,) in rounds_of(5, 5, "7", by_standing) for player in table)

    assert set(played.values()) == {4}


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(25))
def test_32_players_have_six_rounds_with_no_pair_twice(seed):
    assert max(meetings(rounds_of(32, 6, str(seed))).values()) == 1


@pytest.mark.slow
@pytest.mark.parametrize("count", [16, 20])
@pytest.mark.parametrize("seed", range(5))
def test_a_small_field_has_five_rounds_with_no_pair_twice(count, seed):
    assert max(meetings(rounds_of(count, 5, str(seed))).values()) == 1


def test_240_players_have_twelve():
    assert max(meetings(rounds_of(240, 12)).values()) == 1


def test_eight_players_repeat_as_little_as_they_can():
    """Two tables of four can only be remade from two and two of each: four pairs meet again."""
    assert Counter(meetings(rounds_of(8, 2)).values())[2] == 4


def test_another_seed_gives_another_seating():
    assert rounds_of(16, 1, "1") != rounds_of(16, 1, "2")


def test_four_players_each_have_every_wind_once_in_four_rounds():
    winds = zip(*(table for (table,) in rounds_of(4, 4)), strict=True)

    assert [sorted(had) for had in winds] == [[0, 1, 2, 3]] * 4


def test_near_equals_sit_together_unless_a_neighbour_avoids_a_repeat():
    places = {player: player for player in range(16)}
    strangers = [[[0, 4, 8, 12], [1, 5, 9, 13], [2, 6, 10, 14], [3, 7, 11, 15]]]
    one_repeat = [[[2, 3, 8, 12], [0, 4, 9, 13], [1, 6, 10, 14], [5, 17, 11, 15]]]

    def sets(earlier):
        return [sorted(table) for table in seat(range(16), earlier, "7", places)]

    assert sets(strangers) == [[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11], [12, 13, 14, 15]]
    assert sets(one_repeat)[:2] == [[0, 1, 2, 5], [3, 4, 6, 7]]


@pytest.mark.parametrize("count", [16, 32, 48])
@pytest.mark.parametrize("seed", range(5))
def test_in_four_mixed_rounds_everyone_has_each_wind_once(count, seed):
    rounds = rounds_of(count, 4, str(seed))
    had = Counter(seat for tables in rounds for table in tables for seat in enumerate(table))

    assert set(had.values()) == {1}
    assert max(meetings(rounds).values()) == 1
