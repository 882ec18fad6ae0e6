"""One of the house's payments as the hand's form holds it: `name:seat.house[.other]`.

It is written like an event, so that the page's script and a table can treat it as one. At a table,
one that all phones share ends in `~id`.
"""

import re
from dataclasses import dataclass
from typing import Any

from django import forms
from django.utils.translation import gettext as _

from calculator.scoring.records.phrases import house_payment_text
from rules.core.additions import LONGEST_LIST

_TOKEN = re.compile(r"(.+):([0-3])\.house(?:\.([0-3]))?(?:~([A-Za-z0-9]{1,64}))?")


@dataclass(frozen=True)
class EnteredPayment:
    name: str
    seat: int
    other: int | None = None
    id: str | None = None

    @property
    def token(self) -> str:
        other = "" if self.other is None else f".{self.other}"
        return f"{self.name}:{self.seat}.house{other}" + (f"~{self.id}" if self.id else "")

    @property
    def told(self) -> str:
        return house_payment_text(self.name, self.seat, self.other)

    @property
    def as_record(self) -> dict[str, Any]:
        other = {} if self.other is None else {"other": self.other}
        return {"name": self.name, "seat": self.seat, **other}


def read_payment(token: str, seats: int) -> EnteredPayment | None:
    """None unless it is between seats at this table. The rules check its name."""
    if not (found := _TOKEN.fullmatch(token)):
        return None
    seat, other = int(found[2]), int(found[3]) if found[3] else None
    return (
        EnteredPayment(found[1], seat, other, found[4]) if max(seat, other or 0) < seats else None
    )


def readable_payments(tokens: list[str], seats: int) -> list[EnteredPayment]:
    return list(filter(None, (read_payment(token, seats) for token in tokens[:LONGEST_LIST])))


class PaymentsField(forms.Field):
    widget = forms.MultipleHiddenInput

    def __init__(self, seats: int) -> None:
        super().__init__(required=False)
        self.seats = seats

    def to_python(self, value: Any) -> list[EnteredPayment]:
        tokens = list(filter(None, value or ()))
        if len(payments := readable_payments(tokens, self.seats)) < len(tokens):
            text = _("A payment did not fit this table and was left out. Check the rest.")
            raise forms.ValidationError(text)
        return payments
