"""A game's clauses as the rulebook page shows them, all from the engine's own data."""

from collections.abc import Iterator

from calculator.dispute.games import CHECKS
from calculator.rulebook.examples import heard_examples
from calculator.rulebook.price_card import big_hand_prices
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import House
from calculator.scoring.wording import words
from rules.core.big_hands import BigHands
from rules.core.options import Choice, Figure


def clause_rows(house: House) -> Iterator[TemplateData]:
    game = house.game
    check, examples = CHECKS.get(game.id), heard_examples(game.id, house.seats, house.options)
    additions = {"H3": house.options.extras, "H4": house.options.payments}
    for id, clause in game.clauses.items():
        prices, options = list(_prices(house, id)), list(_options(house, id))
        yield {
            "id": id,
            "title": clause.title,
            "text": (text := words(clause.text)),
            "filled": "◇" in text,
            "disputed": any(row["disputed"] for row in prices + options),
            "prices": prices,
            "options": options,
            "additions": additions.get(id, ()),
            "examples": [example for example in examples if example.clause == id],
            "check": check if check and check.clause == id else None,
        }


def _prices(house: House, clause: str) -> Iterator[TemplateData]:
    options = house.options
    others = {price.id: price.alternative for price in options.disputed_prices()}
    for id, priced in house.game.prices.items():
        if priced.clause == clause:
            row = {"price": options.price(id), "printed": options.printed_prices()[id]}
            yield row | {"name": priced.name, "disputed": others.get(id)}
    if any(isinstance(x, BigHands) and x.clause == clause for x in options.declared().values()):
        for name, figure, _is_the_houses in big_hand_prices(house):
            yield {"name": name, "price": figure, "printed": figure, "disputed": None}


def _options(house: House, clause: str) -> Iterator[TemplateData]:
    options = house.options
    for id, option in options.declared().items():
        if option.clause == clause and isinstance(option, Choice | Figure):
            answers = option.answers.values() if isinstance(option, Choice) else ()
            unset = getattr(options, id) is None and id not in house.changed
            yield {
                "title": option.title,
                "in_force": getattr(option, "hint", None) if unset else options.describe(id),
                "changed": id in house.changed,
                "others": [answer for answer in answers if answer != options.describe(id)],
                "disputed": isinstance(option, Choice) and option.disputed,
            }
