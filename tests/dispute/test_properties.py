"""What holds for every ruling, and for every way to enter a dealt set."""

import random
import re
from collections import Counter
from decimal import Decimal
from itertools import count, islice
from urllib.parse import urlencode

import pytest
from django.http import QueryDict

import rules
from calculator.dispute.case import Case
from calculator.dispute.ruling_form import OUTCOMES, RulingForm
from calculator.dispute.rulings import orders, sentence
from calculator.dispute.told import told_in
from calculator.scoring.hand.claim import claim_fields
from rules.games import GAMES
from rules.referee.false_wins import FALSE_WINS, false_win
from rules.referee.verdicts import hear
from tests.rules.dealing import deal, deal_with_customs
from tests.rules.worked import result

WINDS = "东南西北"


def dealt(rng, dealing, variant):
    hands = (dealing(rng, variant) for _ in count())
    return (x for x in hands if isinstance(result(x), list) or result(x) in FALSE_WINS)


def due_under(outcome, data):
    """From the rules alone."""
    if outcome == "stands":
        return result(data)
    if outcome != "no_win":
        return [0] * data["seats"]
    shown = [x for win in data["wins"] for x in dealt_sets(data, win)]
    options = data["options"] | (
        {"draw_voids_kongs": False} if data["variant"] not in ("enshi", "penghu") else {}
    )
    return result(data | {"wins": [], "events": data["events"] + shown, "options": options})


def dealt_sets(data, win):
    """P9."""
    cards = Counter(re.findall(r"\d[xd]", win.get("hand", "")))
    listed = [x["tiles"] for x in data["events"] if x["type"] in ("kan", "snake") and "tiles" in x]
    return [
        {"seat": win["seat"], "type": "kan" if copies == 3 else "snake", "tiles": card}
        for card, copies in cards.items()
        if copies > 2 and card not in listed
    ]


def ordered(ruling, seats):
    """What its words have each seat get."""
    moved = [Decimal(0)] * seats
    said = re.findall(r"(.)家(?:退给|还要给|给)(.)家 ([\d.]+)", " ".join(orders(ruling)))
    for payer, points in re.findall(r"(.)家赔每家 ([\d.]+)", sentence(ruling)):
        said += [(payer, payee, points) for payee in WINDS[:seats]]
    for payer, payee, points in said:
        moved[WINDS.index(payer)] -= Decimal(points)
        moved[WINDS.index(payee)] += Decimal(points)
    return moved


@pytest.mark.slow
@pytest.mark.parametrize("variant", GAMES)
def test_what_was_paid_and_what_a_ruling_orders_come_to_what_is_due(variant, rf):
    rng, seen = random.Random(24), Counter()
    for data in islice(dealt(rng, deal_with_customs, variant), 60):
        case, seats = Case(data), data["seats"]
        paid = [Decimal(rng.randint(-20, 20)) for _ in range(seats - 1)]
        paid.append(-sum(paid))
        typed = [x if rng.random() < 0.7 else None for x in paid]
        typed[0] = paid[0]
        for outcome in OUTCOMES:
            penalty = rng.choice({"penalty": [8], "no_win": [0, 8]}.get(outcome, [0]))
            fields = {"outcome": outcome, "reason": "理由", "offender": 1, "penalty": penalty or ""}
            query = QueryDict(urlencode([*fields.items(), *claim_fields(typed)]))
            form = RulingForm(case, told_in(rf.get("/"), query, case, []), query)
            if not form.is_valid():
                assert "outcome" in form.errors or typed.count(None) > 1, (data, form.errors)
                continue
            ruling, due = form.ruling, due_under(outcome, data)
            due = [x + penalty * (1 - seats if seat == 1 else 1) for seat, x in enumerate(due)]
            known = [x for x in range(seats) if typed[x] is not None or typed.count(None) == 1]
            moved = ordered(ruling, seats)

            assert ruling.points == due, (data, outcome)
            assert [paid[x] + moved[x] for x in known] == [due[x] for x in known], (data, outcome)
            assert [x and Decimal(x) for x in ruling.claim["paid"]] == typed
            seen[outcome] += 1

    assert min(seen[outcome] for outcome in OUTCOMES) >= 10


def with_its_dealt_sets_listed(rng, data):
    (win,) = data["wins"]
    sets, events = dealt_sets(data, win), list(data["events"])
    for each in sets:
        events.insert(rng.randint(0, len(events)), each)
    cards = re.findall(r"\d[xd]", win["hand"])
    loose = [card for card in cards if card not in [each["tiles"] for each in sets]]
    hand = "".join(rng.choice([cards, loose]))
    return data | {"events": events, "wins": [win | {"hand": hand}]}


def findings(data, paid):
    record = rules.parse(data)
    verdict, false = hear(record).verdict, false_win(record)
    said = (verdict.sentence, verdict.needs, verdict.waits, set(verdict.grounds))
    return said, set(rules.causes(record, paid)), false and false.rest.totals


@pytest.mark.slow
def test_listing_a_dealt_set_changes_no_verdict_cause_or_refund():
    rng, false = random.Random(9), 0
    hands = (x for x in dealt(rng, deal, "penghu") if any(dealt_sets(x, y) for y in x["wins"]))
    for data in islice(hands, 80):
        if rng.random() < 0.5:
            data["wins"][0]["tile"] = rng.choice(["1x", "5d", "9d"])
        if not (isinstance(result(data), list) or result(data) in FALSE_WINS):
            continue
        paid = [None] * data["seats"]
        paid[data["wins"][0]["seat"]] = Decimal(rng.choice([6, 12, 18, 24, 30]))
        false += result(data) in FALSE_WINS

        assert findings(with_its_dealt_sets_listed(rng, data), paid) == findings(data, paid), data

    assert false >= 20


@pytest.mark.parametrize("listed", [[], [{"seat": 0, "type": "kan", "tiles": "1x"}]])
def test_a_false_win_at_the_deal_leaves_its_set_to_be_paid_once(listed):
    win = {"seat": 0, "by": "deal", "hand": "111456789x123459d"}
    record = rules.parse({"variant": "penghu", "events": listed, "wins": [win]})

    assert false_win(record).rest.totals == (6, -2, -2, -2)
