"""你们是这样打的吗: a price list on one screen, where each figure can be changed."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, cast
from urllib.parse import urlencode

from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.scoring.house.big_hands import ListRow, big_hand_fields, rows_in
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.house import PRICE_PREFIX, House, spell
from calculator.scoring.house.price_list_example import example_for
from calculator.scoring.wording import words
from rules.core.big_hands import MOST_ROWS, MOST_TIMES
from rules.core.messages import Message, say
from rules.core.options import Options
from rules.games.price_list.book import KONGS, OPENING_WIN
from rules.games.price_list.record import PriceListOptions

ROBBING, BIRD = PRICE_PREFIX + "robbed_kong", PRICE_PREFIX + "bird"


class PriceLine(NamedTuple):
    """One line of the card: a few words, and the form's rows for up to three figures."""

    title: str
    caption: str
    rows: list[Any]


@dataclass(frozen=True)
class BigHandRow:
    """One of the house's big hands as it was typed, or a free row for one."""

    row: ListRow
    typed: Mapping[str, str]  # by part, with the name as `name`
    errors: list[str]

    default = worked = None

    @property
    def name(self) -> str:
        return self.row.name_field

    @property
    def is_used(self) -> bool:
        return any(self.typed[part] for part in ("name", "price", "on_discard"))

    @property
    def has_terms(self) -> bool:
        return any(self.typed[part] for part in ("on_discard", "most", "with", "gone"))


def rules_in_force(house: House) -> list[tuple[str, Message]]:
    """By id: all that a list says beside its prices, less what this house does not play."""
    options, ids = house.options, house.game.primer.on_the_card
    return [(x, options.describe(x)) for x in ids if isinstance(x, str) and options.plays(x)]


def in_brief(house: House) -> list[Message]:
    """The whole list, for a page on which it cannot be changed."""
    options, prices = house.options, house.game.prices
    said = [
        say("option.figure", name=prices[id].name, figure=options.price(id))
        for id in filter(options.plays, prices)
    ]
    said += [options.describe("hands")] if house.big_hands else []
    said += [rule for _id, rule in rules_in_force(house)] if options.prices_a_win else []
    return said + _house_changes(house)


def _house_changes(house: House) -> list[Message]:
    """What a house can add to any game."""
    shared = (id for id in house.changed_rules if id in Options.model_fields)
    return [*map(house.options.describe, shared), *(each.description for each in house.additions)]


@dataclass(frozen=True)
class ListCard:
    form: HouseForm
    rows: Mapping[str, Any]  # the house-rules form's, by field

    counts = range(1, MOST_TIMES + 1)
    most_rows = MOST_ROWS

    @cached_property
    def house(self) -> House:
        return self.form.house

    @property
    def _options(self) -> PriceListOptions:
        return cast(PriceListOptions, self.house.options)

    @cached_property
    def _usual(self) -> PriceListOptions:
        return cast(PriceListOptions, self.house.game.options())

    def _plays(self, *ids: str) -> bool:
        """A price that the game starts with keeps its line, even where the house has it at 0."""
        return any(options.plays(id) for options in (self._usual, self._options) for id in ids)

    def _prices(self, *ids: str) -> list[Any]:
        return [self.rows[PRICE_PREFIX + id] for id in ids]

    @property
    def title(self) -> Any:
        """A game that starts with nothing is the house's own, and is named first."""
        return None if self._usual.prices_a_win else self.rows["title"]

    @property
    def win(self) -> PriceLine:
        title = words(say("price_list.plain"))
        if self.title or self._plays("discard"):
            return PriceLine(title, _("self-draw, discard"), self._prices("self_draw", "discard"))
        return PriceLine(title, words(say("way.self_draw")), self._prices("self_draw"))

    @property
    def further_lines(self) -> list[PriceLine]:
        lines = []
        if self._plays("dealer_bonus"):
            title = self.rows["dealer_bonus"].title
            lines.append(PriceLine(words(title), "", [self.rows["dealer_bonus"]]))
        if self.title or self._plays(*KONGS):
            lines.append(PriceLine(_("A kong"), _("added, fed, concealed"), self._prices(*KONGS)))
        if self._plays(OPENING_WIN):
            lines.append(
                PriceLine(words(say("price_list.opening_win")), "", self._prices(OPENING_WIN))
            )
        return lines

    @property
    def robbing(self) -> PriceLine:
        row = self.rows[ROBBING]
        return PriceLine(words(row.title), _("0 if it is no big hand"), [row])

    @property
    def bird(self) -> PriceLine:
        return PriceLine(words(self.rows[BIRD].title), "", [self.rows[BIRD]])

    @property
    def bird_rules(self) -> list[tuple[str, str, bool]]:
        names = {
            "none": _("No birds"),
            "add": _("Adds points"),
            "times": _("One more share"),
            "double": _("Doubles"),
        }
        return [(id, name, id == self._options.bird_rule) for id, name in names.items()]

    @cached_property
    def fields(self) -> set[str]:
        """Those that are on the card, and so nowhere else in the form."""
        lines = (self.win, *self.further_lines, self.robbing, self.bird)
        rows = [*(row for line in lines for row in line.rows), self.title, self.rows["bird_rule"]]
        return {row.name for row in rows if row}

    @cached_property
    def big_hands(self) -> list[BigHandRow]:
        """In their order, and then free rows. Any past the limit are there to be taken off."""
        form, typed = self.form, self.form.query
        if not form.has_own_list:
            typed = QueryDict(urlencode(big_hand_fields(self.house.big_hands)))
        rows = {*rows_in(typed), *(ListRow(number + 1) for number in range(MOST_ROWS))}
        found = [self._big_hand(row, typed) for row in sorted(rows)]
        return sorted(found, key=lambda x: (not x.is_used, x.row.order(form.cleaned_data)))

    def _big_hand(self, row: ListRow, query: QueryDict) -> BigHandRow:
        names = list(row.form_fields())
        typed = {name.partition(".")[2] or "name": query.get(name, "") for name in names}
        errors = (self.form.errors.get(name, ()) for name in names)
        return BigHandRow(row, typed, [str(error) for some in errors for error in some])

    @property
    def used_rows(self) -> list[BigHandRow]:
        return [row for row in self.big_hands if row.is_used]

    @property
    def big_hands_caption(self) -> str:
        if not (count := sum(not row.typed["gone"] for row in self.used_rows)):
            return _("none; add some")
        captions = {
            "add": _("%(count)s, which add up"),
            "highest": _("%(count)s, the highest counts"),
            "times": _("%(count)s, which multiply"),
        }
        return captions[self._options.stacking] % {"count": count}

    @property
    def common_price(self) -> str:
        prices = {hand.price for hand in self.house.big_hands}
        return spell(prices.pop()) if len(prices) == 1 else ""

    @property
    def other_rules(self) -> list[Message]:
        """What is not on the card, and differs from a list with nothing on it."""
        blank, options = PriceListOptions(), self._options
        return [
            rule
            for id, rule in rules_in_force(self.house)
            if id not in {*self.fields, "stacking", "birds_land"}
            if getattr(options, id) != getattr(blank, id)
        ]

    @property
    def example(self) -> str:
        """It shows whatever was changed last, and never a figure from a list that is at fault."""
        if errors := list(self.form.errors.values()):
            return str(errors[0][0])
        return example_for(self.house, self.form.query.get("edited", ""), self.form.query)
