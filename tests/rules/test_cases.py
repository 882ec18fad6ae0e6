from decimal import Decimal

import pytest

import rules
from rules.games import GAMES
from tests.rules.worked import REFUSED, SETTLED, settle, title


@pytest.mark.parametrize("case", SETTLED, ids=title)
def test_settles(case):
    settlement = settle(case["record"])

    assert settlement.totals == tuple(map(Decimal, case["totals"]))
    if "hands" in case or GAMES[settlement.variant].takes_tiles:
        assert [sorted(win.hands) for win in settlement.wins] == list(map(sorted, case["hands"]))
    if "lines" in case:
        lines = [(line.payer, line.payee, line.amount) for line in settlement.lines]
        assert sorted(lines) == sorted((a, b, Decimal(x)) for a, b, x in case["lines"])
    if "notices" in case:
        assert [notice.code for notice in settlement.notices] == case["notices"]
    if "next" in case:
        assert {"dealer": settlement.next.dealer, "streak": settlement.next.streak} == case["next"]


@pytest.mark.parametrize("case", REFUSED, ids=title)
def test_refuses(case):
    with pytest.raises(rules.Refusal) as raised:
        settle(case["record"])

    faults = raised.value.errors
    assert {fault.code for fault in faults} == {case["error"]}
    if "why" in case:
        expected = (case["clause"], tuple(case["path"]), case["why"])
        assert [(x.clause, x.path, x.message.id) for x in faults] == [expected]
