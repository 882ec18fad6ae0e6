from calculator.migrations._format_2 import upgraded
from calculator.scoring.records.stored import from_stored, to_stored
from rules.core.messages import say
from tests.rules.worked import SETTLED, has_own_words, settle


def in_format_1(stored):
    """Without a line's `paid_for`, and with a win's `gold` in place of its `tags`."""
    for line in stored["settlement"]["lines"]:
        del line["line"]["paid_for"]
    for win in stored["settlement"]["wins"]:
        win["win"]["gold"] = bool(win["win"].pop("tags"))
    return stored


def test_a_settlement_comes_back_whole_from_this_format_and_from_the_first():
    settlements = [settle(case["record"]) for case in SETTLED]
    before_extras = [settle(case["record"]) for case in SETTLED if not has_own_words(case)]

    assert (say("win.gold"),) in [win.tags for each in settlements for win in each.wins]
    for settlement in settlements:
        assert from_stored(to_stored(settlement)) == settlement
    for settlement in before_extras:
        assert from_stored(upgraded(in_format_1(to_stored(settlement)))) == settlement
