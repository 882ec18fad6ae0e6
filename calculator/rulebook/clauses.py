"""A game's clauses as the rulebook page shows them, all from the engine's own data."""

from collections.abc import Iterator
from functools import cache

import rules
from calculator.dispute.games import CHECKS
from calculator.dispute.verdicts import VerdictView
from calculator.scoring.games import FORMS
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.house.house import House
from calculator.scoring.links import link
from calculator.scoring.wording import words
from rules.core.examples import Example
from rules.core.messages import Seat
from rules.core.options import Choice
from rules.games import GAMES
from rules.referee.verdicts import hear


def clause_rows(house: House) -> Iterator[TemplateData]:
    game = house.game
    check = CHECKS.get(game.id)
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
            "examples": [
                _example(game.id, *heard) for heard in _heard(game.id) if heard[0].clause == id
            ],
            "check": check if check and check.clause == id else None,
        }


def _prices(house: House, clause: str) -> Iterator[TemplateData]:
    options = house.options
    others = {price.id: price.alternative for price in options.disputed_prices()}
    for id, priced in house.game.prices.items():
        if priced.clause == clause:
            row = {"price": options.price(id), "printed": options.printed_prices()[id]}
            yield row | {"name": priced.name, "disputed": others.get(id)}


def _options(house: House, clause: str) -> Iterator[TemplateData]:
    options = house.options
    for id, option in options.declared().items():
        if option.clause == clause:
            answers = option.answers.values() if isinstance(option, Choice) else ()
            unset = getattr(options, id) is None and id not in house.changed
            yield {
                "title": option.title,
                "in_force": getattr(option, "hint", None) if unset else options.describe(id),
                "changed": id in house.changed,
                "others": [answer for answer in answers if answer != options.describe(id)],
                "disputed": isinstance(option, Choice) and option.disputed,
            }


@cache
def _heard(variant: str) -> list[tuple[Example, VerdictView]]:
    found = []
    for example in GAMES[variant].examples:
        record = rules.parse({"variant": variant, **example.record})
        hearing = hear(record)
        found.append((example, VerdictView(record, hearing.verdict, hearing.settlement)))
    return found


def _example(variant: str, example: Example, view: VerdictView) -> TemplateData:
    answers = FORMS[variant].answers_for(view.record, view.settlement)
    fields = [*view.house.fields, *answers, ("example", "1")]
    totals = () if isinstance(example.result, str) else example.result
    return {
        "view": view,
        "totals": [(Seat(seat), total) for seat, total in enumerate(totals)],
        "link": link("calculator", GAMES[variant], fields) + ("#result" if totals else ""),
    }
