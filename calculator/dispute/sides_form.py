"""What each side of an argument has typed."""

from decimal import Decimal

from django import forms

from calculator.scoring.fields import FigureField
from calculator.scoring.typed import read_paid
from calculator.scoring.wording import words
from rules.core.messages import Unreadable


class SaidField(FigureField):
    """Its label says who pays whom, so a sign adds nothing."""

    def clean(self, value: object) -> Decimal | None:
        try:
            return abs(read_paid(text)) if (text := super().clean(value)) else None
        except Unreadable as error:
            raise forms.ValidationError(words(error.message)) from None


class SidesForm(forms.Form):
    between = forms.Field(required=False)
    asks = SaidField(required=False)
    offers = SaidField(required=False)
