"""The house-rules form, made from what a game declares."""

from functools import lru_cache
from typing import Any
from urllib.parse import urlencode

from django import forms
from django.http import QueryDict

import rules
from calculator.scoring.fields import FigureField, choice_of
from calculator.scoring.house.house import PRICE_PREFIX, USUAL_SEATS, House, spell
from calculator.scoring.links import Fields, fields_of
from calculator.scoring.wording import in_every_language, words
from rules.core.game import Game
from rules.core.options import Choice, Option
from rules.games import GAMES


class HouseForm(forms.Form):
    def __init__(self, game: Game, data: QueryDict) -> None:
        super().__init__(data)
        self.game = game
        self.query = data
        self.fields["n"] = choice_of({str(seats): seats for seats in (2, 3, 4)})
        for id, option in game.options.declared().items():
            self.fields[id] = _field_for(option)
        for id in game.prices:
            if PRICE_PREFIX + id in data:
                self.fields[PRICE_PREFIX + id] = FigureField(required=False)

    def clean(self) -> None:
        """An option at fault is dropped, which can put another at fault, as a cap does 金顶."""
        try:
            rules.parse(self._house().record)
        except rules.Refusal as refusal:
            for fault in refusal.errors:
                self.add_error(".".join(map(str, fault.path[1:])), words(fault.message))
            self.clean()

    def _house(self) -> House:
        given = {
            name: value for name, value in self.cleaned_data.items() if value not in (None, "")
        }
        seats = given.pop("n", USUAL_SEATS)
        options: dict[str, Any] = {"values": {}}
        for name, value in given.items():
            if name.startswith(PRICE_PREFIX):
                options["values"][name.removeprefix(PRICE_PREFIX)] = value
            else:
                unlimited = getattr(self.game.options.declared()[name], "unlimited", None)
                nones = ["none", *map(str.lower, in_every_language(unlimited))] if unlimited else []
                options[name] = None if value in nones else value
        return House(
            self.game, seats, {name: value for name, value in options.items() if value != {}}
        )

    @property
    def house(self) -> House:
        """The rules given, less any that are at fault."""
        self.is_valid()
        return self._house()

    @property
    def hand(self) -> Fields:
        """The rest of the query: a hand that is being entered."""
        plumbing = ("v", "ask", "back", "csrfmiddlewaretoken")
        return [
            field
            for field in fields_of(self.query)
            if field[0] not in self.fields and field[0] not in plumbing
        ]


def _field_for(option: Option) -> forms.Field:
    if isinstance(option, Choice):
        return choice_of({spell(answer): answer for answer in option.answers})
    return FigureField(required=False)


def house_in(game: Game, query: QueryDict) -> House | None:
    """The rules in a query, unless one is at fault. They are the same from tap to tap."""
    rules_ids = {"n", *game.options.declared()}
    names = (name for name in query if name in rules_ids or name.startswith(PRICE_PREFIX))
    return _house(game.id, urlencode([(name, query[name]) for name in names]))


@lru_cache(maxsize=256)
def _house(variant: str, query: str) -> House | None:
    form = HouseForm(GAMES[variant], QueryDict(query))
    return form.house if form.is_valid() else None
