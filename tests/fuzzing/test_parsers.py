import random

import pytest

from tests.fuzzing.targets import fuzz


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "rounds"), [("tiles", 5000), ("records", 3000), ("links", 200), ("sheets", 1000)]
)
def test_spoiled_input_is_read_or_refused_and_never_breaks_anything(name, rounds):
    fuzz(name, random.Random(9), rounds)
