"""The claim box: what was really paid, and the slips that would explain it."""

from collections.abc import Iterable
from dataclasses import dataclass
from decimal import Decimal
from typing import NamedTuple
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

import rules
from calculator.scoring.fields import FigureField, sign_field, signed_figure
from calculator.scoring.hand.settlement import TemplateData
from calculator.scoring.links import Fields
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.typed import read_paid
from calculator.scoring.wording import signed, words
from rules import Record
from rules.core.messages import Seat, Unreadable
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.core.transfers import fewest_transfers
from rules.referee.causes import Cause, agrees, not_zero_sum, without_repeats


def claim_fields(paid: Iterable[Decimal | None]) -> Fields:
    return [
        (f"paid{seat}", signed(figure, "-"))
        for seat, figure in enumerate(paid)
        if figure is not None
    ]


def cause_cards(causes: Iterable[Cause]) -> list[TemplateData]:
    """One for each kind of slip and the figures that it gives. None says the same thing twice."""
    cards: dict[object, TemplateData] = {}
    for cause in without_repeats(list(causes)):
        card = {"title": words(cause.title), "clause": cause.clause, "totals": cause.totals}
        alike = cards.setdefault((cause.code, cause.clause, cause.totals), card | {"texts": []})
        alike["texts"].append(words(cause.message))
    return list(cards.values())


def _difference(seat: Seat, paid: Decimal, due: Decimal) -> str:
    if due < 0 or (not due and paid < 0):
        text = (
            _("%(seat)s paid %(points)s too much.")
            if paid < due
            else _("%(seat)s paid %(points)s too little.")
        )
    else:
        text = (
            _("%(seat)s got %(points)s too much.")
            if paid > due
            else _("%(seat)s got %(points)s too little.")
        )
    return text % {"seat": words(seat), "points": words(abs(due - paid))}


class Box(NamedTuple):
    seat: Seat
    gets: bool
    text: str


class ClaimForm(forms.Form):
    """An empty figure is one that is not known."""

    def __init__(self, seats: int, data: QueryDict) -> None:
        super().__init__(data)
        self.seats = range(seats)
        for seat in self.seats:
            self.fields[f"paid{seat}"] = FigureField(required=False)
            self.fields[f"sign{seat}"] = sign_field()
        self.paid: list[Decimal | None] = [None] * seats

    def clean(self) -> None:
        for seat in self.seats:
            try:
                if text := self.cleaned_data.get(f"paid{seat}"):
                    sign = self.cleaned_data.get(f"sign{seat}")
                    self.paid[seat] = signed_figure(text, sign, read_paid)
            except Unreadable as error:
                self.add_error(f"paid{seat}", words(error.message))


@dataclass(frozen=True)
class Claim:
    request: HttpRequest
    record: Record
    due: Totals | None  # None for a hand that the rules refuse
    here: str
    hidden: Fields  # what the page needs to find its hand again
    rules_link: str

    @property
    def query(self) -> QueryDict:
        return self.request.GET

    @property
    def url(self) -> str:
        return f"{self.here}?{urlencode(self.hidden)}"

    @property
    def on_a_whole_page(self) -> bool:
        return not is_partial(self.request)

    @cached_property
    def form(self) -> ClaimForm:
        form = ClaimForm(self.record.seats, self.query)
        form.full_clean()
        return form

    @cached_property
    def is_made(self) -> bool:
        return any(name.startswith("paid") and self.query[name] for name in self.query)

    @property
    def fields(self) -> Fields:
        """This claim in a link."""
        return claim_fields(self._compared)

    @property
    def boxes(self) -> list[Box]:
        """They start with what is due."""
        figures = self.form.paid if self.is_made or not self.due else self.due
        return [
            Box(Seat(seat), False, self.query.get(f"paid{seat}", ""))
            if figure is None
            else Box(Seat(seat), figure > 0, write_points(abs(figure)))
            for seat, figure in enumerate(figures)
        ]

    @property
    def is_right(self) -> bool:
        return self.due is not None and agrees(self.form.paid, self.due)

    @property
    def unbalanced(self) -> tuple[Cause, ...]:
        return not_zero_sum(self.form.paid)

    @cached_property
    def _compared(self) -> list[Decimal | None]:
        """Figures that do not add up are most often one changed, and the rest left as they were."""
        paid = self.form.paid
        was_typed = "sign0" in self.query  # and did not come whole, from a sheet
        if not (self.unbalanced and self.due and was_typed):
            return paid
        return [
            None if figure == due else figure for figure, due in zip(paid, self.due, strict=True)
        ]

    @property
    def is_narrowed(self) -> bool:
        return self._compared != self.form.paid

    @property
    def differences(self) -> list[str]:
        pairs = enumerate(zip(self._compared, self.due or (), strict=False))
        return [
            _difference(Seat(seat), paid, due)
            for seat, (paid, due) in pairs
            if paid is not None and paid != due
        ]

    @property
    def causes(self) -> list[TemplateData]:
        """Where seats are left out, each cause says what they would have paid under it."""
        cards = cause_cards(
            cause for cause in rules.causes(self.record, self._compared) if cause.totals
        )
        whole = None not in self._compared
        return [
            card | {"transfers": [] if whole else self._to_put_right(card["totals"])}
            for card in cards
        ]

    @property
    def transfers(self) -> list[tuple[Seat, Seat, Decimal]]:
        known = tuple(figure for figure in self._compared if figure is not None)
        return (
            self._to_put_right(known) if len(known) == self.record.seats and not sum(known) else []
        )

    def _to_put_right(self, paid: Totals) -> list[tuple[Seat, Seat, Decimal]]:
        owed = {seat: due - paid[seat] for seat, due in enumerate(self.due or ())}
        return [
            (Seat(transfer.payer), Seat(transfer.payee), transfer.amount)
            for transfer in fewest_transfers(owed)
        ]


def asks_for_causes(request: HttpRequest) -> bool:
    return target_of(request) == "causes"


def render_causes(request: HttpRequest, claim: Claim) -> HttpResponse:
    return render(request, "scoring/hand/claim.html#causes", {"claim": claim})
