"""One house's prices and rules, short enough for a sheet on the wall."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.scoring.house.house import USUAL_SEATS, House
from calculator.scoring.wording import words
from rules.core.big_hands import BigHand

LETTERS_IN_A_LINE = 66
LINES_OF_A_LARGE_CODE = 12


class Price(NamedTuple):
    name: str
    figure: str
    is_the_houses: bool


class CardRule(NamedTuple):
    text: str
    is_the_houses: bool


def prices(house: House) -> list[Price]:
    """In the game's own order, and before any multiplier."""
    return [
        Price(words(priced.name), _figure(house, id), id in house.changed_prices)
        for id, priced in house.game.prices.items()
        if house.options.plays(id)
    ] + big_hand_prices(house)


def big_hand_prices(house: House) -> list[Price]:
    usual = house.game.big_hands_in(house.game.options())
    return [Price(_with_terms(x), words(x.price), x not in usual) for x in house.big_hands]


def _with_terms(hand: BigHand) -> str:
    terms = [_("with %(name)s") % {"name": hand.needs}] if hand.needs else []
    terms += [_("up to %(times)s times") % {"times": hand.most}] if hand.most > 1 else []
    if hand.on_discard is not None:
        terms.append(_("%(points)s on a discard") % {"points": words(hand.on_discard)})
    text = _("%(name)s (%(terms)s)") % {"name": hand.name, "terms": _(", ").join(terms)}
    return text if terms else hand.name


def _figure(house: House, id: str) -> str:
    return "+" * (id in house.game.primer.added_prices) + words(house.options.price(id))


def multiplier_note(house: House) -> str:
    if (multiplier := house.options.multiplier) == 1:
        return ""
    return _("Every payment is then multiplied by %(figure)s.") % {"figure": words(multiplier)}


def card_rules(house: House) -> Iterator[CardRule]:
    """The game's essentials as this house plays them, and then whatever else it has changed."""
    elsewhere = ("multiplier", house.game.price_list and house.game.price_list.hands.id)
    changed = [id for id in house.changed_rules if id not in elsewhere and house.options.plays(id)]
    on_the_card = house.game.primer.on_the_card
    essentials = [x for x in on_the_card if not isinstance(x, str) or house.options.plays(x)]
    if house.seats != USUAL_SEATS:
        yield CardRule(_("For %(count)s players") % {"count": house.seats}, False)
    for rule in (*essentials, *(id for id in changed if id not in essentials)):
        said = house.options.describe(rule) if isinstance(rule, str) else rule
        yield CardRule(
            words(said[house.seats] if isinstance(said, dict) else said), rule in changed
        )
    yield from (CardRule(words(addition.description), True) for addition in house.additions)


def type_size(house: House, has_a_large_code: bool) -> str:
    """The largest that keeps the card to one printed page. Prices stand in two columns."""
    lines = sum(_lines(2 * price.name) for price in prices(house)) // 2
    lines += sum(_lines(rule.text) for rule in card_rules(house))
    lines += LINES_OF_A_LARGE_CODE * has_a_large_code
    return "large" if lines <= 17 else "medium" if lines <= 27 else "small"


def _lines(text: str) -> int:
    """In large type. A Chinese character is as wide as two letters."""
    return ceil(sum(1 if char.isascii() else 2 for char in text) / LETTERS_IN_A_LINE)
