"""One table's way of playing a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.functional import cached_property

import rules
from calculator.scoring.house.additions import addition_fields
from calculator.scoring.house.big_hands import big_hand_fields
from calculator.scoring.house.packing import packed_if_long
from calculator.scoring.links import Fields, link
from calculator.scoring.wording import words
from rules import Record
from rules.core.additions import Addition, as_typed
from rules.core.big_hands import BigHand
from rules.core.game import Game
from rules.core.messages import Message, say
from rules.core.options import Options, Title, merged
from rules.core.points import write_points
from rules.games import GAMES

USUAL_SEATS = 4
PRICE_PREFIX = "values."


def spell(value: object) -> str:
    """An option's value in a link or a form."""
    if isinstance(value, Decimal):
        return write_points(value)
    return "none" if value is None else str(int(value) if isinstance(value, bool) else value)


@dataclass(frozen=True)
class House:
    game: Game
    seats: int
    chosen: Mapping[str, Any]  # a record's `options`

    @property
    def record(self) -> dict[str, Any]:
        """What every record of this table starts from."""
        return {"variant": self.game.id, "seats": self.seats, "options": self.chosen}

    @cached_property
    def options(self) -> Options:
        return rules.parse(self.record).options

    @property
    def name(self) -> Message:
        """What it calls its game."""
        return self.game.name_in(self.options)

    @property
    def big_hands(self) -> tuple[BigHand, ...]:
        return self.game.big_hands_in(self.options)

    def option(self, id: str) -> object:
        return getattr(self.options, id)

    @cached_property
    def changed(self) -> dict[str, object]:
        values = {id: self.option(id) for id in self.options.declared() if id in self.chosen}
        return {id: value for id, value in values.items() if value != self.options.default(id)}

    @cached_property
    def changed_rules(self) -> list[str]:
        """The options that it has changed, less its title, which is no rule."""
        declared = self.options.declared() if self.changed else {}
        return [id for id in self.changed if not isinstance(declared[id], Title)]

    @cached_property
    def changed_prices(self) -> dict[str, Decimal]:
        printed = self.options.printed_prices()
        return {id: price for id, price in self.options.values.items() if price != printed[id]}

    @cached_property
    def additions(self) -> list[Addition]:
        return [*self.options.extras, *self.options.payments]

    @property
    def is_default(self) -> bool:
        return not (self.changed_rules or self.changed_prices or self.additions)

    @cached_property
    def fields(self) -> Fields:
        """These rules in a link. Only a house's own names can make them too long to stand plain."""
        if self.game.price_list:
            return packed_if_long(self.plain_fields, tight=True)
        return packed_if_long(self.plain_fields) if self.additions else self.plain_fields

    @cached_property
    def plain_fields(self) -> Fields:
        """Only what differs from the defaults."""
        return [
            *([("n", str(self.seats))] if self.seats != USUAL_SEATS else []),
            *(field for id in self.changed for field in self._fields_of(id)),
            *((PRICE_PREFIX + id, spell(price)) for id, price in self.changed_prices.items()),
            *addition_fields(self.options),
        ]

    def _fields_of(self, id: str) -> Fields:
        if isinstance(self.changed[id], tuple):
            return big_hand_fields(self.big_hands)
        return [(id, spell(self.changed[id]))]

    @cached_property
    def rules_link(self) -> str:
        """From a page whose own address must not travel, so the way back is the referrer."""
        return link("rulebook", self.game, [*self.fields, ("back", "there")])

    def plays_as(self, other: "House") -> bool:
        """A default that is written out is the same rule as one that is left out."""
        mine, theirs = (set(x.plain_fields) - {("n", str(x.seats))} for x in (self, other))
        return self.game is other.game and mine == theirs

    def patched(self, patch: Mapping[str, Any]) -> "House":
        return House(self.game, self.seats, merged(self.chosen, patch))

    def differences_from(self, other: "House") -> Iterator[Message]:
        """In options and prices, each as this house has it."""
        for id in dict.fromkeys([*self.changed, *other.changed]):
            if self.option(id) != other.option(id):
                yield self.options.describe(id)
        for id in dict.fromkeys([*self.changed_prices, *other.changed_prices]):
            if (price := self.options.price(id)) != other.options.price(id):
                yield say("option.price", name=self.game.prices[id].name, points=price)

    @cached_property
    def summary(self) -> list[tuple[Message, bool]]:
        """What a table must agree on and every other change, with whether each is a change."""
        ids = dict.fromkeys((*self.game.agreed_first, *self.changed_rules))
        prices = (
            say("option.price", name=self.game.prices[id].name, points=points)
            for id, points in self.changed_prices.items()
        )
        others = (*(addition.description for addition in self.additions), *prices)
        options = ((self.options.describe(id), id in self.changed) for id in ids)
        return [*options, *((message, True) for message in others)]


def game_name(variant: str, chosen: Mapping[str, Any]) -> Message:
    """For options as they are stored, which need not be parsed for a name."""
    game = GAMES[variant]
    title = game.price_list and chosen.get(game.price_list.title.id)
    return as_typed(title) if title else game.name


def game_among(variant: str, houses: Mapping[str, Any]) -> str:
    """Its name, from options by game as a club keeps them."""
    return words(game_name(variant, houses.get(variant, {})))


def house_of_record(record: Record) -> House:
    return House(GAMES[record.variant], record.seats, record.options.given())


def spell_patch(patch: Mapping[str, Any]) -> str:
    """One option or price, as a link has it."""
    prices = {PRICE_PREFIX + id: points for id, points in patch.get("values", {}).items()}
    ((id, value),) = (prices or patch).items()
    return f"{id}={spell(value)}"
