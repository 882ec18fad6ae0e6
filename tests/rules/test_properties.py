import copy
import random
import re
from collections import Counter
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import rules
from rules.games import GAMES
from tests.rules.dealing import deal, deal_with_customs
from tests.rules.worked import CASES, result, settle

HANDS = 600


@pytest.fixture(scope="module", params=GAMES)
def records(request):
    rng = random.Random(request.param)
    return [dealer(rng, request.param) for dealer in (deal, deal, deal_with_customs) * (HANDS // 3)]


@pytest.fixture(scope="module")
def settled(records):
    found = [(data, settle(data)) for data in records if isinstance(result(data), list)]
    assert len(found) > HANDS / 5
    return found


@pytest.mark.slow
def test_totals_sum_to_zero_and_equal_the_lines(settled):
    for _, settlement in settled:
        assert sum(settlement.totals) == 0
        for seat, total in enumerate(settlement.totals):
            taken = sum(line.amount for line in settlement.lines if line.payee == seat)
            paid = sum(line.amount for line in settlement.lines if line.payer == seat)
            assert total == taken - paid


def test_steps_give_the_amount_and_name_their_clauses(settled):
    for data, settlement in settled:
        for line in settlement.lines:
            amount = 0
            for step in line.steps:
                amount = {
                    "add": amount + step.value,
                    "times": amount * step.value,
                    "cap": step.value,
                }[step.op]
                assert step.clause in GAMES[data["variant"]].clauses
            assert line.amount == amount >= 0
            assert line.payer != line.payee


@pytest.mark.slow
def test_side_stakes_and_payments_add_their_own_lines_and_change_no_other(settled):
    for data, settlement in settled:
        bare = settle(data | {"side_stakes": None, "payments": []})
        added = Counter(settlement.lines) - Counter(bare.lines)

        assert len(settlement.lines) == len(bare.lines) + added.total()
        assert settlement.wins == bare.wins
        for line in added:
            if line.steps[0].clause == "H2":
                stakes, multiplier = data["side_stakes"], rules.parse(data).options.multiplier
                assert line.amount == (stakes[line.payer] + stakes[line.payee]) * multiplier
                assert added[line] == 1
            else:
                assert line.steps[0].clause == "H4"


def test_the_groups_are_the_winners_tiles(settled):
    for data, settlement in settled:
        record = rules.parse(data)
        for win, shown in zip(record.wins, settlement.wins, strict=True):
            if shown.checked:
                faces = Counter(tile for group in shown.groups for tile in group.tiles)
                faces.subtract(shown.wilds)
                faces.update([record.wild] * len(shown.wilds) if shown.wilds else [])
                assert +faces == Counter(win.concealed) + laid_by(record, win.seat)
                assert sum(group.winning is not None for group in shown.groups) == 1


def laid_by(record, seat):
    kinds, tiles = GAMES[record.variant].events, Counter()
    for event in record.events:
        if event.seat == seat and event.tiles:
            tiles.update(event.tiles * (kinds[event.type].size // len(event.tiles)))
    # P9: a 坎 or 蛇 that is both listed and typed is one set.
    typed = Counter(record.wins[0].hand)
    return Counter(
        {t: n for t, n in tiles.items() if record.variant != "penghu" or n < 3 or typed[t] != n}
    )


def outcome(data):
    try:
        return settle(data)
    except rules.Refusal as refusal:
        return refusal.errors


@pytest.mark.slow
def test_tile_order_changes_nothing(records):
    rng = random.Random(0)
    for data in records:
        shuffled = copy.deepcopy(data)
        for win in shuffled["wins"]:
            if "hand" in win:
                tiles = re.findall("..", win["hand"])
                win["hand"] = " ".join(rng.sample(tiles, len(tiles)))
        assert outcome(shuffled) == outcome(data)


def rotated(value, by, seats):
    if isinstance(value, list):
        return [rotated(item, by, seats) for item in value]
    if not isinstance(value, dict):
        return value
    return {
        name: (item + by) % seats
        if name in ("seat", "from", "other", "dealer")
        else item[-by:] + item[:-by]
        if name in ("hits", "side_stakes") and isinstance(item, list)
        else rotated(item, by, seats)
        for name, item in value.items()
    }


@pytest.mark.slow
def test_rotating_all_seats_changes_only_the_seats(records):
    for data in records:
        seats, before = data["seats"], result(data)
        turned = rotated(data, 1, seats)
        if isinstance(before, str):
            assert result(turned) == before
            continue
        one, other = settle(data), settle(turned)
        assert result(turned) == before[-1:] + before[:-1]
        assert [win.hands for win in other.wins] == [win.hands for win in one.wins]
        assert other.next.dealer == (one.next.dealer + 1) % seats
        lines = sorted(((x.payer + 1) % seats, (x.payee + 1) % seats, x.amount) for x in one.lines)
        assert sorted((x.payer, x.payee, x.amount) for x in other.lines) == lines


WORDS = sorted(
    {word for game in GAMES.values() for word in (*game.events, *game.hands, *game.ways)}
)
FIELDS = ["seat", "from", "on", "tiles", "hand", "tile", "declared", "wilds", "cap", "values"]
FIELDS += ["name", "times", "add", "pays", "other", "extras", "payments", "side_stakes"]
FIELDS += ["hands", "hits", "price", "most", "with", "on_discard", "title"]
junk = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-2, 5)
    | st.integers()
    | st.floats()
    | st.decimals()
    | st.text(st.characters(), max_size=8)
    | st.text("0123459mpsxd万一贰 ", max_size=16)
    | st.sampled_from([*WORDS, *GAMES, "\ud800", "1e999999999"]),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(FIELDS) | st.text(max_size=3) | st.integers(), inner, max_size=3
        )
    ),
    max_leaves=5,
)


def holders(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from holders(item)


@st.composite
def spoiled(draw):
    """A worked case with one or two of its parts swapped for junk."""
    data = copy.deepcopy(CASES[draw(st.integers(0, len(CASES) - 1))]["record"])
    for _ in range(draw(st.integers(1, 2))):
        holder = draw(st.sampled_from(list(holders(data))))
        if isinstance(holder, dict):
            holder[draw(st.sampled_from([*holder, *FIELDS]))] = draw(junk)
        else:
            holder.append(copy.deepcopy(holder[0]) if holder else draw(junk))
    return data


@pytest.mark.slow
@settings(max_examples=600)
@given(spoiled() | junk)
def test_any_input_is_settled_or_refused(data):
    try:
        record = rules.parse(data)
        rules.readings(record)
        assert sum(rules.settle(record).totals) == 0
    except rules.Refusal as refusal:
        assert str(refusal).encode().startswith(refusal.code.encode())  # noqa: PT017
    with suppress(rules.Refusal):
        rules.waits(data)
