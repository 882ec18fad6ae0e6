"""Houses with additions of their own, for the tests of every feature that carries them."""

import random
from itertools import count

import rules
from calculator.scoring.games import FORMS
from calculator.scoring.house.house import House
from calculator.scoring.links import link
from rules.core.options import Choice
from rules.games import GAMES

USUAL = {
    "side_stakes": True,
    "extras": [{"name": "报听", "times": 2}],
    "payments": [{"name": "诈胡", "pays": 8}, {"name": "喜钱", "collects": 2}],
}
USUAL_LINK = (
    "v=1&side_stakes=1&extra1=报听&extra1.figure=2&payment1=诈胡&payment1.figure=8"
    "&payment2=喜钱&payment2.kind=collects&payment2.figure=2"
)
# Each could be taken for something else in a page, a link, a message or a cell.
ODD_NAMES = ["=1+1", "<b>&amp;", "a:1.house", "无", "甲、乙；丙", "#1", "%(x)s {0}", "李姐"]


def with_names(names):
    return {
        "side_stakes": True,
        "extras": [{"name": name, "add": 1} for name in names],
        "payments": [{"name": name, "collects": 1} for name in names],
    }


def _name(rng):
    return "".join(chr(rng.randint(0x20000, 0x2A6D0)) for _ in range(12))


def _largest_list(rng, game):
    """Every row with all that it can have, and every option changed."""
    if not game.price_list:
        return {}
    names, usual = [_name(rng) for _ in range(24)], game.options()
    prices = (f"{rng.randint(100000, 999999) / 100}" for _ in count())
    rows = [
        {"name": name, "price": next(prices), "on_discard": next(prices)}
        | {"most": rng.randint(2, 4), "with": rng.choice([x for x in names if x != name])}
        for name in names
    ]
    choices = {id: x.answers for id, x in usual.declared().items() if isinstance(x, Choice)}
    other = {id: max(choices[id].keys() - {usual.default(id)}) for id in choices}
    figures = {"dealer_bonus": next(prices), "share_cap": next(prices)}
    return other | figures | {"title": _name(rng), "hands": rows}


def largest(variant):
    """Sixteen names of twelve four-byte characters, which hardly pack, and every price changed."""
    rng = random.Random(1)

    def entries(kind):
        return [{"name": _name(rng), kind: f"{rng.randint(1000, 9999)}.25"} for _ in range(8)]

    return _largest_list(rng, GAMES[variant]) | {
        "side_stakes": True,
        "multiplier": "10.25",
        "extras": entries("add"),
        "payments": entries("collects"),
        "values": {id: f"{rng.randint(1000, 9999)}.75" for id in GAMES[variant].prices},
    }


def using_all(house, hand="plain"):
    """A self-drawn win of seat 0 with every extra, in a hand with each payment made twice."""
    extras = [extra["name"] for extra in house["extras"]]
    return {
        "side_stakes": [1, 0, 0, 2],
        "wins": [{"seat": 0, "by": "self_draw", "declared": [hand], "extras": extras}],
        "payments": [
            {"name": payment["name"], "seat": 1, **other}
            for payment in house["payments"]
            for other in ({}, {"other": 2})
        ],
    }


def hand_link(variant, house, hand):
    record = rules.parse({"variant": variant, "options": house, **hand})
    answers = FORMS[variant].answers_for(record, rules.settle(record))
    return link("calculator", GAMES[variant], House(GAMES[variant], 4, house).fields + answers)
