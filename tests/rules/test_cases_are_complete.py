"""Every price cell, option and message has a worked case that would notice a change to it."""

import re
from dataclasses import fields, is_dataclass

import pytest

import rules
from rules.core.messages import Message
from rules.core.options import Choice
from rules.games import GAMES
from rules.games.enshi.book import STAKES
from tests.catalogue import PROJECT, message_ids
from tests.games import BY_TILES, PRICE_LISTS
from tests.rules.worked import CASES, SETTLED, result, settle

CELLS = [
    (game.id, id, stake)
    for game in GAMES.values()
    for id in filter(game.options().plays, game.prices)
    for stake in (STAKES if game.id == "enshi" else [None])
]
FOR_REFEREES = ("chi", "causes", "closest", "house_slips", "judging", "slips", "verdicts")
FOR_NEWCOMERS = ("primer",)
ONLY_MAKE_THE_PAGES_ASK = ("side_stakes", "birds_drawn", "birds_land", "title")
OPTIONS = [
    (game.id, id)
    for game in (*BY_TILES.values(), GAMES["changsha"])  # the price lists share their rules
    for id in game.options.declared()
    if id not in ONLY_MAKE_THE_PAGES_ASK
]


def with_options(data, options):
    return {**data, "options": options}


def of_game(variant, cases):
    return [
        x["record"]
        for x in cases
        if x.get("error") != "malformed" and x["record"]["variant"] == variant
    ]


@pytest.mark.parametrize(("variant", "id", "stake"), CELLS)
def test_a_case_depends_on_each_price_cell(variant, id, stake):
    def depends(data):
        options = rules.parse(data).options
        if options.values or getattr(options, "stake", None) != stake:
            return False
        dearer = {**data.get("options", {}), "values": {id: options.printed_prices()[id] + 1}}
        return result(with_options(data, dearer)) != result(data)

    assert any(map(depends, of_game(variant, SETTLED)))


@pytest.mark.slow
@pytest.mark.parametrize(("variant", "id"), OPTIONS)
def test_a_case_depends_on_each_value_of_each_option(variant, id):
    def outcome(data):
        return result(data), isinstance(result(data), list) and settle(data).next

    option, tried = GAMES[variant].options.declared()[id], set()
    alike = PRICE_LISTS if variant in PRICE_LISTS else [variant]
    for data in (data for each in alike for data in of_game(each, CASES)):
        others = {name: value for name, value in data.get("options", {}).items() if name != id}
        if outcome(with_options(data, others)) != outcome(data):
            tried.add(getattr(rules.parse(data).options, id))

    assert len(tried) >= (len(option.answers) - 1 if isinstance(option, Choice) else 1)


def ids_in(thing):
    if isinstance(thing, Message):
        yield thing.id
    if is_dataclass(thing) and not isinstance(thing, type):
        thing = [getattr(thing, field.name) for field in fields(thing)]
    if isinstance(thing, dict):
        thing = list(thing.values())
    if isinstance(thing, list | tuple):
        for item in thing:
            yield from ids_in(item)


def said_by(data):
    try:
        return settle(data), rules.readings(rules.parse(data))
    except rules.Refusal as refusal:
        return refusal.errors


def test_a_case_says_everything_that_the_rules_can_say():
    declared = [(game, game.options.declared()) for game in GAMES.values()]
    said = set(ids_in([declared, [said_by(case["record"]) for case in CASES]]))

    others = FOR_REFEREES + FOR_NEWCOMERS
    settling = [x for x in (PROJECT / "rules").rglob("*.py") if x.stem not in others]
    unsaid = {id for id in message_ids(settling).keys() - said if not re.search("fact|slip", id)}

    in_house_rules = {"option.figure", "house.times", "house.add", "house.pays", "house.collects"}
    in_house_rules |= {f"big_hands.{x}" for x in ("none", "listed", "alike", "between")}
    # A win that is given by its figure has no record.
    typed = {"table.typed_figure", "table.a_win"}
    assert unsaid == {*typed, "laid.event", "laid.fed_event", *in_house_rules}
