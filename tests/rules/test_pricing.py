"""A rule that is added to `rules.house` holds wherever a hand is priced."""

from decimal import Decimal

import pytest

import rules
from rules import house
from rules.core.messages import say
from rules.core.settlement import Line, add
from rules.referee.verdicts import gain_of, hear
from tests.rules.test_causes import codes, event, named
from tests.rules.worked import result, settle


def one_more_from_each_payer(record, lines):
    """A side stake in its plainest form."""
    pairs = dict.fromkeys((line.payer, line.payee) for line in lines if line.paid_for == "win")
    step = add(Decimal(1), "H2", say("trial"))
    return [*lines, *(Line(payer, payee, step.message, (step,), "win") for payer, payee in pairs)]


@pytest.fixture
def _trial_rule(monkeypatch):
    monkeypatch.setattr(house, "HOUSE_RULES", (one_more_from_each_payer, *house.HOUSE_RULES))


with_the_trial_rule = pytest.mark.usefixtures("_trial_rule")

NANXIAN = named("nanxian", "plain", events=[event(2, "concealed_kong")])
ENSHI = named("enshi", "small", win={"soft": True}, events=[event(2, "pizi_kong")])
PENGHU = named("penghu", "plain", "stock", events=[event(2, "kan")])


@with_the_trial_rule
@pytest.mark.parametrize(
    ("data", "due", "event_missed", "wrong_hand"),
    [
        # 平胡 2, or 碰碰胡 5; the 暗杠 is 3 from each.
        (NANXIAN, [6, -6, 6, -6], [9, -3, -3, -3], [15, -9, 3, -9]),
        # A soft small hand 3, or a hard one 6; the 痞子杠 doubles its owner's payment.
        (ENSHI, [15, -4, -7, -4], [12, -4, -4, -4], [27, -7, -13, -7]),
        # 平胡 4, or 碰胡 5; the 坎 is 2 from each.
        (PENGHU, [13, -7, 1, -7], [15, -5, -5, -5], [16, -8, 0, -8]),
    ],
)
def test_a_new_rule_holds_in_settlements_and_in_slips(data, due, event_missed, wrong_hand):
    assert result(data) == due
    assert "event_missed" in codes(data, *event_missed)
    assert "wrong_hand" in codes(data, *wrong_hand)


@with_the_trial_rule
def test_a_new_rule_holds_in_readings():
    # (5 + 2) × 2 where the bird doubles 海底捞 too, and one more.
    data = named("nanxian", "all_pungs", win={"last_tile": True}, birds=[1])
    (reading,) = rules.readings(rules.parse(data))

    assert reading.totals == (45, -15, -15, -15)


@with_the_trial_rule
def test_a_new_rule_holds_in_waits_and_in_a_referees_splits():
    win = {"seat": 0, "by": "discard", "from": 1, "hand": "111m333777p4555s"}
    (wait,) = (x for x in rules.waits({"variant": "nanxian", "wins": [win]}) if x.settlement)
    record = rules.parse({"variant": "nanxian", "wins": [win | {"tile": "4s"}]})

    assert wait.settlement.totals == (6, -6, 0, 0)
    assert gain_of(record, hear(record).candidates[0][0]) == 6


@pytest.mark.parametrize(
    ("data", "paid_for"),
    [
        (NANXIAN, {(0, "win"), (2, "event")}),
        (ENSHI, {(0, "win")}),
        (PENGHU, {(0, "win"), (2, "event")}),
    ],
)
def test_a_line_says_what_it_is_paid_for(data, paid_for):
    assert {(line.payee, line.paid_for) for line in settle(data).lines} == paid_for
