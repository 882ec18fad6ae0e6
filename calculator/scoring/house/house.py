"""One table's way of playing a game."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django.utils.functional import cached_property

import rules
from calculator.scoring.house.additions import addition_fields
from calculator.scoring.house.packing import packed_if_long
from calculator.scoring.links import Fields, link
from rules import Record
from rules.core.additions import Addition
from rules.core.game import Game
from rules.core.messages import Message, say
from rules.core.options import Options, merged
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

    def option(self, id: str) -> object:
        return getattr(self.options, id)

    @cached_property
    def changed(self) -> dict[str, object]:
        values = {id: self.option(id) for id in self.options.declared() if id in self.chosen}
        return {id: value for id, value in values.items() if value != self.options.default(id)}

    @cached_property
    def changed_prices(self) -> dict[str, Decimal]:
        printed = self.options.printed_prices()
        return {id: price for id, price in self.options.values.items() if price != printed[id]}

    @cached_property
    def additions(self) -> list[Addition]:
        return [*self.options.extras, *self.options.payments]

    @property
    def is_default(self) -> bool:
        return not (self.changed or self.changed_prices or self.additions)

    @cached_property
    def fields(self) -> Fields:
        """These rules in a link. Only a house's own names can make them too long to stand plain."""
        return packed_if_long(self.plain_fields) if self.additions else self.plain_fields

    @cached_property
    def plain_fields(self) -> Fields:
        """Only what differs from the defaults."""
        return [
            *([("n", str(self.seats))] if self.seats != USUAL_SEATS else []),
            *((id, spell(value)) for id, value in self.changed.items()),
            *((PRICE_PREFIX + id, spell(price)) for id, price in self.changed_prices.items()),
            *addition_fields(self.options),
        ]

    @cached_property
    def rules_link(self) -> str:
        """From a page whose own address must not travel, so the way back is the referrer."""
        return link("rulebook", self.game, [*self.fields, ("back", "there")])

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
        ids = dict.fromkeys((*self.game.agreed_first, *self.changed))
        prices = (
            say("option.price", name=self.game.prices[id].name, points=points)
            for id, points in self.changed_prices.items()
        )
        others = (*(addition.description for addition in self.additions), *prices)
        options = ((self.options.describe(id), id in self.changed) for id in ids)
        return [*options, *((message, True) for message in others)]


def house_of_record(record: Record) -> House:
    return House(GAMES[record.variant], record.seats, record.options.given())


def spell_patch(patch: Mapping[str, Any]) -> str:
    """One option or price, as a link has it."""
    prices = {PRICE_PREFIX + id: points for id, points in patch.get("values", {}).items()}
    ((id, value),) = (prices or patch).items()
    return f"{id}={spell(value)}"
