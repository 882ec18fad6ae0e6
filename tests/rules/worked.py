"""The worked cases. `docs/development.md` gives their format and where their figures come from."""

import json
from pathlib import Path

import rules

CASES = [
    {**json.loads(line), "file": path.stem}
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in path.read_text("utf-8").splitlines()
]
SETTLED = [case for case in CASES if "totals" in case]
REFUSED = [case for case in CASES if "error" in case]


def title(case):
    return f"{case['file']}: {case['name']}"


def settle(data):
    return rules.settle(rules.parse(data))


def result(data):
    """The totals, or the refusal's code."""
    try:
        return list(settle(data).totals)
    except rules.Refusal as refusal:
        return refusal.code


def named(variant, hand, by="self_draw", win=None, **more):
    """Seat 0 wins by name, off seat 1 where the tile was fed."""
    feeder = {"from": 1} if by in ("discard", "robbed_kong") else {}
    wins = [{"seat": 0, "by": by, "declared": hand.split(), **feeder, **(win or {})}]
    return {"variant": variant, "wins": wins, **more}


def event(seat, type, **more):
    return {"seat": seat, "type": type, **more}


def has_own_words(case):
    """Whether its house names what it pays for, which storage format 1 had no place for."""
    return "house" in case["file"] or "price_list" in case["file"]
