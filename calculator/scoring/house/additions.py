"""A house's own extras and payments in a link: `extra1`, `extra1.kind`, `extra1.figure`."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from django import forms

from calculator.scoring.fields import FigureField, choice_of
from calculator.scoring.links import Fields
from rules.core.additions import Extra, HousePayment
from rules.core.options import Options
from rules.core.points import write_points

# By a list's id in the options: its prefix in a link, and its two kinds. The first is the default.
LISTS = {"extras": ("extra", Extra.kinds), "payments": ("payment", HousePayment.kinds)}
_FIELD = re.compile(r"(extra|payment)([1-9][0-9]?)(?:\.kind|\.figure)?")


class Slot(NamedTuple):
    """One row of either list, counted from 1."""

    list_id: str
    number: int

    @property
    def name_field(self) -> str:
        return f"{LISTS[self.list_id][0]}{self.number}"

    @property
    def kind_field(self) -> str:
        return f"{self.name_field}.kind"

    @property
    def figure_field(self) -> str:
        return f"{self.name_field}.figure"

    @property
    def kinds(self) -> tuple[str, str]:
        return LISTS[self.list_id][1]

    def form_fields(self) -> dict[str, forms.Field]:
        return {
            self.name_field: forms.CharField(required=False),
            self.kind_field: choice_of({kind: kind for kind in self.kinds}),
            self.figure_field: FigureField(required=False),
        }

    def data(self, cleaned: Mapping[str, Any]) -> dict[str, object]:
        """As a record's options have it, for the rules to check."""
        kind, figure = cleaned[self.kind_field] or self.kinds[0], cleaned[self.figure_field]
        whole = re.fullmatch(r"([0-9]{1,9})(\.0*)?", figure) if kind == "times" else None
        return {"name": cleaned[self.name_field], kind: int(whole[1]) if whole else figure}


def slot_of(field: str) -> Slot | None:
    found = _FIELD.fullmatch(field)
    return Slot(f"{found[1]}s", int(found[2])) if found else None


def slots_in(fields: Iterable[str]) -> list[Slot]:
    return sorted(set(filter(None, map(slot_of, fields))))


def addition_fields(options: Options) -> Fields:
    return list(_fields(options))


def _fields(options: Options) -> Iterator[tuple[str, str]]:
    for list_id, additions in options.additions.items():
        for number, addition in enumerate(additions, start=1):
            slot = Slot(list_id, number)
            yield slot.name_field, addition.name
            if addition.kind != slot.kinds[0]:
                yield slot.kind_field, addition.kind
            yield slot.figure_field, write_points(addition.figure)
