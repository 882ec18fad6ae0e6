"""Taps from an open calculator to the right amounts, and bytes over the air."""

import pytest

from calculator.scoring.games import FORMS
from tests import games
from tests.browser.at_a_table import MAIN, SAVE, UNDO_HAND, ledger, table
from tests.browser.phone import CENTRE_IF_IN_SIGHT, add, answer, keys
from tests.pages import EXAMPLES

SOUTH, BY_TILES = answer("w", 1), answer("m", "tiles")
SELF_DRAW, OFF_WEST = answer("by", "self"), answer("by", 2)
ALL_PUNGS = [SOUTH, OFF_WEST, answer("h", "all_pungs"), answer("b", 2)]
HARD_FLUSH = [SOUTH, OFF_WEST, answer("h", "flush"), answer("soft", 0)]
NORTHS_KONG = ['[data-asks="kongs-3"]', add("3.concealed_kong")]
EACH_PAYS_SIX = [SOUTH, SELF_DRAW, answer("m", "points"), answer("each", 6)]
RUNS = keys("3m 4m 5m 7m 8m 9m 4p 5p 6p 7s 8s 9s 9s 6s")

# The game, what was tapped before, the journey, its budget and the totals.
JOURNEYS = {
    "南县 平胡, self-drawn": (
        "nanxian",
        [],
        [SOUTH, SELF_DRAW, answer("h", "plain")],
        3,
        "-2 +6 -2 -2",
    ),
    "南县 碰碰胡 on a discard, with a bird": ("nanxian", [], ALL_PUNGS, 4, "0 +10 -10 0"),
    "a kong": ("nanxian", [], NORTHS_KONG, 2, "-3 -3 -3 +9"),
    "a kong, after the win": ("nanxian", ALL_PUNGS, NORTHS_KONG, 2, "-3 +7 -13 +9"),
    "直杠": ("nanxian", [], ['[data-asks="kongs-0"]', add("0.direct_kong.2")], 3, "+2 0 -2 0"),
    "恩施 hard 清一色 on a discard": ("enshi", [], HARD_FLUSH, 4, "-10 +40 -20 -10"),
    "恩施 a kong": ("enshi", HARD_FLUSH, [add("3.concealed_kong")], 2, "-10 +70 -20 -40"),
    "恩施 a 癞子杠": ("enshi", HARD_FLUSH, [add("0.wild_kong")], 2, "-40 +70 -20 -10"),
    "碰胡 an event": ("penghu", [], [add("3.sao")], 1, "-2 -2 -2 +6"),
    "碰胡 a 坎": ("penghu", [], [add("3.kan")], 2, "-2 -2 -2 +6"),
    "碰胡 an event from a discard": (
        "penghu",
        [],
        ['[data-asks="pengs-3"]', add("3.peng.0")],
        2,
        "-3 0 0 +3",
    ),
    "南县 by tiles": (
        "nanxian",
        [],
        [SOUTH, SELF_DRAW, BY_TILES, *RUNS, answer("b", 1)],
        18,
        "-4 +12 -4 -4",
    ),
    "恩施 by tiles": (
        "enshi",
        [],
        [SOUTH, SELF_DRAW, BY_TILES, *keys("1m"), *RUNS],
        18,
        "-10 +30 -10 -10",
    ),
}


@pytest.mark.parametrize(
    ("game", "before", "journey", "budget", "totals"), JOURNEYS.values(), ids=range(len(JOURNEYS))
)
def test_a_journey_keeps_to_its_budget(phone, game, before, journey, budget, totals):
    phone.open(f"/{game}/?v=1").tap(*before)
    phone.taps = 0
    phone.tap(*journey)

    assert phone.totals == totals
    assert phone.taps <= budget


def test_a_concealed_penghu_hand_by_cards_keeps_to_its_budget(phone):
    """As in every hand but an evening's first, the dealer has come over from the hand before."""
    phone.open("/penghu/?v=1&d=0&k=1").tap(SOUTH, answer("by", "stock"), BY_TILES)
    phone.tap(*keys("1x 2x 3x 2x 7x 0x 9x 9x 9d 2d 3d 4d 6d 7d 8d"))

    assert phone.totals == "-4 +12 -4 -4"
    assert phone.taps <= 18


def count_bytes(phone):
    received = []
    phone.network().on("Network.loadingFinished", lambda x: received.append(x["encodedDataLength"]))
    return received


@pytest.mark.parametrize("game", FORMS)
def test_a_first_visit_is_at_most_100_kb(phone, game, record_property):
    received = count_bytes(phone)
    phone.open(f"/{game}/?v=1&{EXAMPLES[game]}").page.wait_for_load_state("networkidle")

    record_property("bytes", sum(received))
    assert 30_000 < sum(received) <= 100_000


@pytest.mark.parametrize("game", games.BY_TILES)
def test_a_tap_is_at_most_5_kb_there_and_back(phone, game, record_property):
    phone.open(f"/{game}/?v=1&{EXAMPLES[game]}").tap("[data-undo]")
    with phone.page.expect_request_finished(lambda x: x.resource_type == "xhr") as finished:
        phone.tap("[data-wait]")

    record_property("bytes", sum(finished.value.sizes().values()))
    assert phone.find("text=谁付谁").count()
    assert 1000 < sum(finished.value.sizes().values()) <= 5000


@pytest.mark.parametrize("game", FORMS)
def test_a_first_visitor_is_at_an_open_tables_first_question_in_two_taps(phone, game):
    received = count_bytes(phone)
    phone.open("/").page.wait_for_load_state("networkidle")
    assert sum(received) <= 100_000

    phone.follow(f"[value={game}], [href$='switch={game}']")
    if game not in ("nanxian", "penghu", "own"):
        phone.follow(MAIN)

    assert phone.find('[name=w][value="0"], [data-picks="w-0"]').evaluate(CENTRE_IF_IN_SIGHT)
    assert sum(received) <= 100_000
    assert phone.taps <= 2


@pytest.mark.parametrize(
    ("game", "journey", "budget", "totals"),
    [
        ("nanxian", [SOUTH, SELF_DRAW, answer("h", "plain")], 4, "-4 +12 -4 -4"),
        ("nanxian", EACH_PAYS_SIX, 5, "-12 +36 -12 -12"),
        ("enshi", EACH_PAYS_SIX, 5, "-12 +36 -12 -12"),
        ("penghu", EACH_PAYS_SIX, 5, "-12 +36 -12 -12"),
    ],
)
def test_a_hand_at_a_table_is_saved_within_its_budget(phone, server, game, journey, budget, totals):
    """The second time is under a receipt, and just like the first."""
    phone.open(table(server, game) + "hand/").tap(*journey, SAVE)
    phone.taps = 0

    phone.tap(*journey, SAVE)

    assert phone.totals == totals
    assert phone.text("#hand-number") == "第 3 局"
    assert "第 2 局记上了" in phone.text("#receipt")
    assert phone.taps <= budget


def test_undoing_a_hand_is_one_tap_and_an_unchanged_side_stake_is_none(phone, server):
    path = table(server, "nanxian", options={"side_stakes": True})
    phone.open(path + "hand/").tap("[data-restake]", '.staker [data-stake="2"]')
    for _hand in range(2):
        phone.tap(SOUTH, SELF_DRAW, answer("h", "plain"), SAVE)
    assert phone.totals == "-8 +16 -4 -4"
    phone.taps = 0

    phone.tap(UNDO_HAND)

    assert phone.taps == 1
    assert ledger(server, path)["totals"] == ["-4", "8", "-2", "-2"]
    # The hand is the entry again, to be put right or saved once more.
    assert phone.text("#hand-number") == "第 2 局"
    assert phone.totals == "-4 +8 -2 -2"


def test_from_the_last_hand_to_who_pays_whom_is_within_three_taps(phone, server):
    phone.open(table(server, "nanxian") + "hand/").tap(SOUTH, SELF_DRAW, answer("h", "plain"), SAVE)
    phone.taps = 0

    phone.follow("#to-ledger").follow("#corner button")

    assert all(x.evaluate(CENTRE_IF_IN_SIGHT) for x in phone.find(".due button").all())
    assert phone.text(".due .amount") == "2 2 2"
    assert phone.taps == 2
