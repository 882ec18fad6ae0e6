"""Changing one of a table's rules with one tap."""

from collections.abc import Iterator

from django.core.exceptions import BadRequest

from calculator.ledger.commands import Command, SetRules
from calculator.ledger.deciding.evening import rules_seen
from calculator.scoring.house.house import spell_patch
from calculator.scoring.typed import Json
from calculator.table.sending import Sent
from rules.core.options import Choice, Options


def read_one_rule(sent: Sent) -> Command:
    state = sent.visit.state
    return SetRules(rules_seen(state), state.variant, options_with_the_rule(sent))


def options_with_the_rule(sent: Sent) -> Json:
    """The table's other rules stay as they are, whatever the sender had seen of them."""
    state = sent.visit.state
    for patch in _listed_rules(state.house.options):
        if sent.args.get("rule") == spell_patch(patch):
            if "values" in patch:
                patch["values"] = state.options.get("values", {}) | patch["values"]
            return state.options | patch
    raise BadRequest("not one of this game's listed rules")


def _listed_rules(options: Options) -> Iterator[Json]:
    for id, option in options.declared().items():
        yield from (
            {id: answer} for answer in (option.answers if isinstance(option, Choice) else ())
        )
    for price in options.disputed_prices():
        for points in (price.alternative, options.printed_prices()[price.id]):
            yield {"values": {price.id: points}}
