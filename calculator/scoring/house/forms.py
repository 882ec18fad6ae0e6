"""The house-rules form, made from what a game declares."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

import rules
from calculator.scoring.fields import FigureField, choice_of
from calculator.scoring.house.additions import LISTS, Slot, slot_of, slots_in
from calculator.scoring.house.big_hands import OWN_LIST, ListRow, row_of, rows_in
from calculator.scoring.house.house import PRICE_PREFIX, USUAL_SEATS, House, spell
from calculator.scoring.house.packing import PACKED, unpacked
from calculator.scoring.links import Fields, fields_of
from calculator.scoring.wording import in_every_language, words
from rules.core.big_hands import BigHands
from rules.core.game import Game
from rules.core.messages import quote
from rules.core.options import Choice, Figure, Option, Title
from rules.core.refusal import Path
from rules.games import GAMES


class HouseForm(forms.Form):
    def __init__(self, game: Game, data: QueryDict) -> None:
        self.game, self.query = game, unpacked(data)
        super().__init__(self.query)
        self.fields["n"] = choice_of({str(seats): seats for seats in (2, 3, 4)})
        for id, option in game.options.declared().items():
            if not isinstance(option, BigHands):
                self.fields[id] = _field_for(option)
        for id in game.prices:
            if PRICE_PREFIX + id in self.query:
                self.fields[PRICE_PREFIX + id] = FigureField(required=False)
        self.slots = slots_in(self.query)
        for slot in self.slots:
            self.fields |= slot.form_fields()
        self.rows = rows_in(self.query) if game.price_list else []
        for row in self.rows:
            self.fields |= row.form_fields()
        if game.price_list:
            self.fields[OWN_LIST] = forms.CharField(required=False)

    @property
    def has_own_list(self) -> bool:
        return bool(self.rows or self.query.get(OWN_LIST))

    def clean(self) -> None:
        named = [(slot.name_field, slot.figure_field) for slot in self._filled_slots()]
        named += [(row.name_field, row.field("price")) for row in self._listed_rows()]
        for name_field, figure_field in named:
            if (name := self.cleaned_data[name_field]) and not self.cleaned_data[figure_field]:
                text = _("Give “%(name)s” its figure.") % {"name": quote(name)}
                self.add_error(figure_field, text)
        self._drop_what_is_at_fault()

    def _drop_what_is_at_fault(self) -> None:
        """Dropping one option can put another at fault, as a cap does 金顶."""
        try:
            rules.parse(self._house().record)
        except rules.Refusal as refusal:
            faults = [(self._field_at(fault.path), fault.message) for fault in refusal.errors]
            for field, message in faults:
                self.add_error(field, words(message))
            self._drop_what_is_at_fault()

    def _field_at(self, path: Path) -> str:
        if path[1] in LISTS:
            slots = [slot for slot in self._filled_slots() if slot.list_id == path[1]]
            return slots[int(path[2])].name_field
        if self.game.price_list and path[1] == self.game.price_list.hands.id:
            return self._listed_rows()[int(path[2])].name_field
        return ".".join(map(str, path[1:]))

    def _listed_rows(self) -> list[ListRow]:
        listed = (row for row in self.rows if row.is_listed(self.cleaned_data))
        return sorted(listed, key=lambda row: row.order(self.cleaned_data))

    def _filled_slots(self) -> list[Slot]:
        """Those with anything typed in them, and nothing at fault."""
        cleaned = self.cleaned_data
        return [
            slot
            for slot in self.slots
            if {slot.name_field, slot.kind_field, slot.figure_field} <= cleaned.keys()
            and (cleaned[slot.name_field] or cleaned[slot.figure_field])
        ]

    def _house(self) -> House:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        options: dict[str, Any] = {
            id: _value_of(option, given[id])
            for id, option in self.game.options.declared().items()
            if id in given
        }
        for id in self.game.prices:
            if PRICE_PREFIX + id in given:
                options.setdefault("values", {})[id] = given[PRICE_PREFIX + id]
        for slot in self._filled_slots():
            options.setdefault(slot.list_id, []).append(slot.data(self.cleaned_data))
        if self.game.price_list and self.has_own_list:
            options[self.game.price_list.hands.id] = [
                row.data(self.cleaned_data, self.query) for row in self._listed_rows()
            ]
        return House(self.game, given.get("n", USUAL_SEATS), options)

    @property
    def house(self) -> House:
        """The rules given, less any that are at fault."""
        self.is_valid()
        return self._house()

    @property
    def hand(self) -> Fields:
        """The rest of the query: a hand that is being entered."""
        others = {*self.fields, "v", "ask", "back", "was", "once", "edited", "csrfmiddlewaretoken"}
        return [(name, value) for name, value in fields_of(self.query) if name not in others]


def _value_of(option: Option, typed: object) -> object:
    """A figure that can be unlimited is that by `none`, or by its words in either language."""
    if isinstance(option, Figure) and option.unlimited:
        nones = ["none", *map(str.lower, in_every_language(option.unlimited))]
        return None if typed in nones else typed
    return typed


def _field_for(option: Option) -> forms.Field:
    if isinstance(option, Choice):
        return choice_of({spell(answer): answer for answer in option.answers})
    return (forms.CharField if isinstance(option, Title) else FigureField)(required=False)


def house_in(game: Game, query: QueryDict) -> House | None:
    """The rules in a query, unless one is at fault. They are the same from tap to tap."""
    rules_ids = {"n", PACKED, OWN_LIST, *game.options.declared()}
    names = (
        name
        for name in query
        if name in rules_ids or name.startswith(PRICE_PREFIX) or slot_of(name) or row_of(name)
    )
    return _house(game.id, urlencode([(name, query[name]) for name in names]))


@lru_cache(maxsize=256)
def _house(variant: str, query: str) -> House | None:
    form = HouseForm(GAMES[variant], QueryDict(query))
    return form.house if form.is_valid() else None
