"""What a house adds to the hand's form: side stakes, extras and payments."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from django import forms
from django.utils.functional import cached_property

from calculator.scoring.fields import FigureField, NamesField
from calculator.scoring.hand.payments import EnteredPayment, PaymentsField, readable_payments
from calculator.scoring.house.house import House
from calculator.scoring.links import Fields
from calculator.scoring.records.phrases import side_stake_text
from calculator.scoring.wording import words
from rules import Record
from rules.core.messages import Message, Seat, say
from rules.core.points import write_points

USUAL_STAKES = ("1", "2", "5")


def side_stake_fields(stakes: Iterable[Decimal]) -> Fields:
    return [(f"s{seat}", write_points(stake)) for seat, stake in enumerate(stakes) if stake]


def as_played_in(house: House, hand: Fields) -> Fields:
    """A hand that moves to a house with no side stakes leaves its own behind."""
    dropped = () if house.options.side_stakes else ("s0", "s1", "s2", "s3")
    return [(name, value) for name, value in hand if name not in dropped]


def house_answers_for(record: Record) -> Fields:
    """The answers that enter these parts of a record again."""
    fields = side_stake_fields(record.side_stakes or ())
    for index, win in enumerate(record.wins):
        fields += [(f"earned{win.seat if index else ''}", name) for name in win.extras]
    payments = (EnteredPayment(made.name, made.seat, made.other) for made in record.payments)
    return fields + [("pay", payment.token) for payment in payments]


@dataclass(frozen=True)
class HouseAnswers:
    """Each is on the page only if the house plays it, or if the hand came with an answer to it."""

    form: forms.Form
    house: House

    usual_stakes = USUAL_STAKES

    @property
    def fields(self) -> dict[str, forms.Field]:
        seats = range(self.house.seats)
        return {
            **{f"s{seat}": FigureField(required=False) for seat in seats},
            **{f"earned{seat}": NamesField() for seat in ("", *seats)},
            "pay": PaymentsField(self.house.seats),
        }

    @cached_property
    def stakes(self) -> list[str]:
        """By seat, and empty for none."""
        return [self.form.cleaned_data.get(f"s{seat}", "") for seat in range(self.house.seats)]

    @property
    def asks_side_stakes(self) -> bool:
        return self.house.options.side_stakes or any(self.stakes)

    @cached_property
    def payments(self) -> list[EnteredPayment]:
        return readable_payments(self.form["pay"].value() or [], self.house.seats)

    @property
    def record(self) -> dict[str, Any]:
        data: dict[str, Any] = {}
        if self.asks_side_stakes:
            data["side_stakes"] = [stake or "0" for stake in self.stakes]
        if self.payments:
            data["payments"] = [payment.as_record for payment in self.payments]
        return data

    def extras_in(self, field: str) -> dict[str, Any]:
        """A win's `extras`."""
        return {"extras": names} if (names := self.form.cleaned_data[field]) else {}

    @property
    def carried(self) -> Fields:
        """Side stakes stay for the next hand."""
        stakes = [(f"s{seat}", stake) for seat, stake in enumerate(self.stakes) if stake]
        return as_played_in(self.house, stakes)

    # For the page.

    @property
    def seats(self) -> list[tuple[Seat, str, str]]:
        """Each seat with its side stake, as a figure and in words, where the page asks for them."""
        name, asked = self.house.options.side_stake_name, self.asks_side_stakes
        return [
            (Seat(seat), stake, side_stake_text(name, stake) if asked else "")
            for seat, stake in enumerate(self.stakes)
        ]

    @property
    def stake_words(self) -> dict[str, str]:
        """The page's script puts a figure in place of the #."""
        name = self.house.options.side_stake_name
        return {
            "none": side_stake_text(name, ""),
            "some": side_stake_text(name, "#"),
            "change": words(say("house.change_side_stakes", name=name)),
        }

    @property
    def pairs(self) -> list[tuple[Seat, Seat]]:
        """Each seat with each opponent, in rows that keep every seat to its own column."""
        seats = self.house.seats
        return [
            (Seat(seat), Seat((seat + on) % seats))
            for on in range(1, seats)
            for seat in range(seats)
        ]

    @property
    def possible_payments(self) -> list[EnteredPayment]:
        """For the list that a page without JavaScript has."""
        between = [*((seat, None) for seat in range(self.house.seats)), *sorted(self.pairs)]
        payments = self.house.options.payments
        return [EnteredPayment(each.name, *seats) for each in payments for seats in between]

    @property
    def first_winners_extras(self) -> list[tuple[str, Message | None]]:
        return self.extras_for("earned")

    def extras_for(self, field: str) -> list[tuple[str, Message | None]]:
        """Each name with what it does. One that the house lacks is there to be taken off."""
        terms = {extra.name: extra.terms for extra in self.house.options.extras}
        names = dict.fromkeys([*terms, *self.form.cleaned_data[field]])
        return [(name, terms.get(name)) for name in names]
