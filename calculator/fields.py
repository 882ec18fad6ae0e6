"""Form fields. None is required: an unfinished form is not an error."""

from collections.abc import Iterable, Mapping
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from calculator.wording import words
from rules.messages import Unreadable, say
from rules.tiles import Deck, Tiles

OUT_OF_DATE = {"invalid_choice": _("That answer does not fit this table. Choose again.")}


def choice_of(answers: Mapping[str, object]) -> forms.Field:
    """Cleans to the answer that the tapped value stands for, or to None."""
    return forms.TypedChoiceField(
        choices=[(value, value) for value in answers],
        coerce=answers.get,
        empty_value=None,
        required=False,
        error_messages=OUT_OF_DATE,
    )


def choices_of(values: Iterable[str]) -> forms.Field:
    choices = [(value, value) for value in values]
    return forms.MultipleChoiceField(choices=choices, required=False, error_messages=OUT_OF_DATE)


def flag() -> forms.Field:
    return forms.BooleanField(required=False)


class TilesField(forms.CharField):
    def __init__(self, deck: Deck, single: bool = False) -> None:
        super().__init__(required=False)
        self.deck, self.single = deck, single

    def clean(self, value: Any) -> Tiles:
        try:
            tiles = self.deck.read(value or "")
        except Unreadable as error:
            raise forms.ValidationError(words(error.message)) from None
        if self.single and len(tiles) > 1:
            raise forms.ValidationError(words(say("tiles.not_one", count=len(tiles))))
        return tiles
