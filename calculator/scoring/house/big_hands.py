"""A house's big hands in a link or a form: `big1`, `big1.price` and the rest of each row.

A row's number only tells it from the others, and is what another row's `with` points at. So in a
form a row can be renamed, or given another `place`, and nothing else has to follow.
"""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from django import forms

from calculator.scoring.fields import FigureField, choice_of, flag
from calculator.scoring.links import Fields
from rules.core.big_hands import MOST_TIMES, BigHand
from rules.core.points import write_points

OWN_LIST = "big"  # says that the rows beside it are the whole list, even if there are none
_FIELD = re.compile(r"big([1-9][0-9]?)(?:\.(?:price|on_discard|most|with|place|gone))?")


class ListRow(NamedTuple):
    number: int

    @property
    def name_field(self) -> str:
        return f"big{self.number}"

    def field(self, part: str) -> str:
        return f"{self.name_field}.{part}"

    def form_fields(self) -> dict[str, forms.Field]:
        return {
            self.name_field: forms.CharField(required=False),
            self.field("price"): FigureField(required=False),
            self.field("on_discard"): FigureField(required=False),
            self.field("most"): choice_of({str(n): n for n in range(1, MOST_TIMES + 1)}),
            self.field("with"): forms.IntegerField(required=False),
            self.field("place"): forms.FloatField(required=False),
            self.field("gone"): flag(),
        }

    def is_listed(self, cleaned: Mapping[str, Any]) -> bool:
        """Whether it has anything typed in it, has nothing at fault and has not been taken off."""
        typed = (self.name_field, self.field("price"), self.field("on_discard"))
        is_sound = self.form_fields().keys() <= cleaned.keys()
        return is_sound and any(map(cleaned.get, typed)) and not cleaned[self.field("gone")]

    def order(self, cleaned: Mapping[str, Any]) -> float:
        return float(cleaned.get(self.field("place")) or self.number)

    def data(self, cleaned: Mapping[str, Any], typed: Mapping[str, Any]) -> dict[str, object]:
        """As a record's options have it, for the rules to check."""
        parts = {x: cleaned[self.field(x)] for x in ("price", "on_discard", "most")}
        if number := cleaned[self.field("with")]:
            parts["with"] = typed.get(ListRow(number).name_field) or f"#{number}"
        return {"name": cleaned[self.name_field]} | {x: parts[x] for x in parts if parts[x]}


def row_of(field: str) -> ListRow | None:
    found = _FIELD.fullmatch(field)
    return ListRow(int(found[1])) if found else None


def rows_in(fields: Iterable[str]) -> list[ListRow]:
    return sorted(set(filter(None, map(row_of, fields))))


def big_hand_fields(hands: Sequence[BigHand]) -> Fields:
    numbers = {hand.name: number for number, hand in enumerate(hands, start=1)}
    fields: Fields = []
    for hand in hands:
        row = ListRow(numbers[hand.name])
        parts = {
            "price": write_points(hand.price),
            "on_discard": "" if hand.on_discard is None else write_points(hand.on_discard),
            "most": str(hand.most) if hand.most > 1 else "",
            "with": str(numbers[hand.needs]) if hand.needs else "",
        }
        fields.append((row.name_field, hand.name))
        fields += [(row.field(part), value) for part, value in parts.items() if value]
    return fields or [(OWN_LIST, "own")]
