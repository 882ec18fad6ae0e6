"""Form fields. None is required: an unfinished form is not an error."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Mapping
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from calculator.scoring.typed import read_text
from calculator.scoring.wording import words
from rules.core.messages import Unreadable, say
from rules.core.tiles import Deck, Tiles

YES_OR_NO = {"1": True, "0": False}
OUT_OF_DATE = {"invalid_choice": _("That answer does not fit this table. Choose again.")}


def _lazily(values: Collection[str]) -> Callable[[], list[tuple[str, str]]]:
    """Most of a hand's fields are left empty, and Django then never goes through their choices."""
    return lambda: [(value, value) for value in values]


def choice_of(answers: Mapping[str, object]) -> forms.Field:
    """Cleans to the answer that the tapped value stands for, or to None."""
    return forms.TypedChoiceField(
        choices=_lazily(answers),
        coerce=answers.get,
        empty_value=None,
        required=False,
        error_messages=OUT_OF_DATE,
    )


def choices_of(values: Iterable[str]) -> forms.Field:
    choices = _lazily(list(values))
    return forms.MultipleChoiceField(choices=choices, required=False, error_messages=OUT_OF_DATE)


def flag() -> forms.Field:
    return forms.BooleanField(required=False)


class FigureField(forms.CharField):
    """A number as a phone's keyboard gives it. Whoever uses it says whether it will do."""

    def to_python(self, value: object) -> str:
        text = unicodedata.normalize("NFKC", super().to_python(value) or "")
        return text.replace("。", ".").replace("−", "-").lower().strip("分倍×x ")


def sign_field() -> forms.Field:
    """Signs are buttons, as a phone's number pad has no minus."""
    return choice_of({"gets": 1, "pays": -1})


def signed_figure(text: str, sign: int | None, read: Callable[[str], Decimal]) -> Decimal:
    """A typed sign outweighs the button."""
    return read(text) * (1 if text.startswith(("+", "-")) else sign or -1)


class LineField(forms.Field):
    def __init__(self, longest: int) -> None:
        super().__init__(required=False)
        self.longest = longest

    def clean(self, value: Any) -> str:
        try:
            return read_text(value or "", self.longest)
        except Unreadable as error:
            raise forms.ValidationError(words(error.message)) from None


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


class NamesField(forms.Field):
    """Several of a house's own names. The rules say whether the house has them."""

    widget = forms.MultipleHiddenInput

    def __init__(self) -> None:
        super().__init__(required=False)

    def to_python(self, value: Any) -> list[str]:
        return list(dict.fromkeys(filter(None, value or ())))
