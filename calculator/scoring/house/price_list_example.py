"""The worked hand under a price list, in one sentence."""

from decimal import Decimal
from typing import cast

from django.http import QueryDict
from django.utils.translation import gettext as _

import rules
from calculator.scoring.house.big_hands import row_of
from calculator.scoring.house.house import PRICE_PREFIX, USUAL_SEATS, House
from calculator.scoring.wording import first_words, seated, words
from rules.core.big_hands import PLAIN
from rules.core.examples import Data
from rules.games.price_list import examples
from rules.games.price_list.book import EVENTS
from rules.games.price_list.record import PriceListOptions

WAYS = {
    "discard": "discard",
    "discard_wins": "discard",
    "discarder_pays": "discard",
    "robbed_kong": "robbed_kong",
    "robbed_pays": "robbed_kong",
}


def example_for(house: House, edited: str, typed: QueryDict) -> str:
    """A hand in which the field that was `edited` makes a difference."""
    options, id = cast(PriceListOptions, house.options), edited.removeprefix(PRICE_PREFIX)
    if id in EVENTS:
        said = _("For example, a %(event)s:") % {"event": words(EVENTS[id].name)}
        return _sentence(house, said, examples.laid(id))
    if not options.prices_a_win:
        return _("With no prices it only keeps score: you say who won each hand, and for how much.")
    names, by = _hand(options, id, typed), WAYS.get(id, "self_draw")
    by = "discard" if id.endswith(".on_discard") else by
    has_birds = options.bird_rule != "none" and by == "self_draw" and id != "self_draw"
    hits = examples.TWO_BIRDS if has_birds else examples.NO_BIRDS
    said = _way(by) % {"hand": " + ".join(words(house.game.hand_name(name)) for name in names)}
    said += _(", and both birds hit:") if has_birds else _(":")
    return _sentence(house, said, examples.won(*names, by=by, hits=hits))


def _hand(options: PriceListOptions, id: str, typed: QueryDict) -> list[str]:
    rows = options.hands[: 2 if id in ("stacking", "dealer_bonus_each") else 1]
    if row := row_of(id):
        name = " ".join(typed.get(row.name_field, "").split())
        rows = tuple(hand for hand in options.hands if hand.name == name) or rows
    if not rows or id in ("self_draw", *WAYS):
        return [PLAIN]
    return examples.with_its_rows(options, *rows)


def _way(by: str) -> str:
    return {
        "self_draw": _("For example, a non-dealer self-draws %(hand)s"),
        "discard": _("For example, one non-dealer wins %(hand)s off another"),
        "robbed_kong": _("For example, one non-dealer robs another’s kong for %(hand)s"),
    }[by]


def _sentence(house: House, said: str, hand: Data) -> str:
    with seated([_("The dealer"), *[_("A non-dealer")] * 3]):
        try:
            totals = rules.settle(rules.parse(house.record | hand | {"seats": USUAL_SEATS})).totals
        except rules.Refusal as refusal:
            return first_words(refusal)
    return f"{said}\n{_who_pays(-totals[examples.DEALER], -totals[examples.FEEDER], -totals[-1])}"


def _who_pays(dealer: Decimal, feeder: Decimal, other: Decimal) -> str:
    figures = {"dealer": words(dealer), "points": words(feeder)}
    if not dealer and not feeder:
        return _("Nobody pays anything.")
    if feeder != other:
        return _("That one pays %(points)s") % figures
    if dealer == other:
        return _("Each pays %(points)s") % figures
    return _("The dealer pays %(dealer)s, and the other two %(points)s each") % figures
