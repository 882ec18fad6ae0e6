import subprocess
import sys
from decimal import Decimal

import pytest
from pydantic import ValidationError

import rules
from tests.rules.worked import settle


def test_the_public_names():
    assert rules.__all__ == [
        "Record",
        "Refusal",
        "Settlement",
        "causes",
        "parse",
        "readings",
        "settle",
        "waits",
    ]


def test_the_rules_do_not_load_django():
    check = "import rules, sys; sys.exit('django' in sys.modules)"

    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_a_record_is_frozen():
    record = rules.parse({"variant": "nanxian"})

    with pytest.raises(ValidationError):
        record.seats = 3
    with pytest.raises(TypeError):
        record.options.values["plain"] = 3


def test_records_are_equal_only_where_they_say_the_same():
    def record(bird, price):
        return rules.parse(
            {"variant": "nanxian", "birds": [bird], "options": {"values": {"flush": price}}}
        )

    assert len({record(2, 9), record(2, "9.0"), record({"seat": 2}, 9), record(2, 7)}) == 3


@pytest.mark.parametrize("stake", [0.1, "0.1", "0.10", Decimal("0.1")])
def test_totals_are_exact_decimals(stake):
    win = {"seat": 0, "by": "self_draw", "declared": ["small"], "soft": True}
    totals = settle({"variant": "enshi", "options": {"stake": stake}, "wins": [win]}).totals

    assert totals == tuple(map(Decimal, ("0.9", "-0.3", "-0.3", "-0.3")))
    assert {type(total) for total in totals} == {Decimal}


def test_the_dearest_hand_there_is_stays_exact():
    kongs = ["concealed_kong"] * 4 + ["pizi_kong"] * 4 + ["wild_kong"] * 4
    events = [{"seat": 0, "type": x} for x in kongs] + [{"seat": 1, "type": x} for x in kongs[:4]]
    options = {"cap": None, "multiplier": "99.99", "values": {"flush": "9999.99"}}
    win = {"seat": 0, "by": "discard", "from": 1, "declared": ["flush"], "after_kong": True}
    data = {"variant": "enshi", "seats": 2, "options": options, "events": events, "wins": [win]}

    # 28 fan of kongs, and one each for hard, 杠上炮 and the discarder.
    assert settle(data).totals[0] * 10_000 == 999_999 * 9_999 * 2**31


def test_hands_come_in_the_rulebooks_order():
    win = {"seat": 0, "by": "self_draw", "declared": ["all_pungs", "flush", "concealed"]}

    assert settle({"variant": "enshi", "wins": [win]}).wins[0].hands == (
        "concealed",
        "flush",
        "all_pungs",
    )


def test_every_malformed_field_is_reported_at_once():
    with pytest.raises(rules.Refusal) as raised:
        rules.parse({"variant": "enshi", "seats": 1, "options": {"stake": 3}, "bird": 1})

    assert {x.path for x in raised.value.errors} == {("seats",), ("options", "stake"), ("bird",)}


def test_an_integer_too_long_to_print_is_refused():
    with pytest.raises(rules.Refusal, match="out_of_range"):
        rules.parse({"variant": "enshi", "seats": 10**5000, "options": {"cap": 10**5000}})
