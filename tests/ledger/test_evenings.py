"""Whatever phones do, and whatever the network does to it, a table is the fold of its log."""

from collections import Counter
from typing import get_args

import pytest

from calculator.ledger import commands, questions
from tests.ledger.simulation import Evening

BATCH = 250


def play(seed, steps, **more):
    evening = Evening(seed, **more)
    for _ in range(steps):
        evening.step()
    evening.finish()
    evening.check_hands()
    return evening


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(8))
def test_two_thousand_short_evenings(batch):
    for seed in range(batch * BATCH, (batch + 1) * BATCH):
        print("seed", seed)
        play(seed, steps=12)


def long_evenings(batch):
    seen = Counter()
    for seed in range(batch * 100, (batch + 1) * 100):
        print("seed", seed)
        seen += play(f"long {seed}", steps=60).seen
    return seen


@pytest.mark.slow
@pytest.mark.parametrize("batch", range(1, 9))
def test_eight_hundred_long_evenings(batch):
    long_evenings(batch)


@pytest.mark.slow
def test_long_evenings_meet_every_command_and_question():
    seen = long_evenings(0)

    a_clubs = {"JoinByCode", "CollectFee"}
    given = {kind.__name__ for kind in get_args(commands.Command)} - {"Open", *a_clubs}
    asked = {kind.__name__ for kind in questions.Question.__subclasses__()} - {"SamePerson"}
    assert (given | asked) - seen.keys() == set()
