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

import rules
from calculator.scoring.fields import FigureField, sign_field, signed_figure
from calculator.scoring.hand.cause_cards import CauseCard, cards_by_clause, cause_cards, one_card
from calculator.scoring.hand.remedy import Figures, Remedy, remedy
from calculator.scoring.links import Fields
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.typed import read_paid
from calculator.scoring.wording import signed, words
from rules import Record, Settlement
from rules.core.messages import Seat, Unreadable
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.core.slips import FALSE_WIN_PAID, NOT_ZERO_SUM
from rules.referee.causes import Cause, agrees, not_zero_sum
from rules.referee.false_wins import FalseWin, false_win


def claim_fields(paid: Iterable[Decimal | None]) -> Fields:
    return [
        (f"paid{seat}", signed(figure, "-"))
        for seat, figure in enumerate(paid)
        if figure is not None
    ]


def has_a_claim(query: QueryDict) -> bool:
    return any(name.startswith("paid") and query[name] for name in query)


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
    query: QueryDict
    record: Record
    settlement: Settlement | None  # None for a hand that the rules refuse
    hidden: Fields  # what the page needs to find its hand again
    rules_link: str

    @property
    def url(self) -> str:
        return f"{self.request.path}?{urlencode(self.hidden)}"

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
        return has_a_claim(self.query)

    @property
    def fields(self) -> Fields:
        """This claim in a link."""
        return claim_fields(self.paid)

    @property
    def as_typed(self) -> Fields:
        """For another form of the page to send along."""
        return [(name, self.query.get(name, "")) for name in self.form.fields]

    @property
    def boxes(self) -> list[Box]:
        """They start with what is due."""
        figures = self.form.paid if self.is_made or not self.settlement else self.settlement.totals
        return [
            Box(Seat(seat), self.query.get(f"sign{seat}") == "gets", self._typed(seat))
            if figure is None
            else Box(Seat(seat), figure > 0, write_points(abs(figure)))
            for seat, figure in enumerate(figures)
        ]

    def _typed(self, seat: int) -> str:
        return self.query.get(f"paid{seat}", "")

    @cached_property
    def false_win(self) -> FalseWin | None:
        return None if self.settlement else false_win(self.record)

    @property
    def _owing(self) -> Settlement | None:
        """What is to be paid. For a false win that is the rest of the hand."""
        return self.false_win.rest if self.false_win else self.settlement

    @property
    def is_right(self) -> bool:
        return self._owing is not None and agrees(self.form.paid, self._owing.totals)

    @property
    def unbalanced(self) -> tuple[Cause, ...]:
        return not_zero_sum(self.form.paid)

    @cached_property
    def paid(self) -> Figures:
        """Figures that do not add up are most often one changed, and the rest left as they were."""
        was_typed = self.query.get("sign0")  # and did not come whole, from a sheet
        if not (self.unbalanced and self.settlement and was_typed):
            return tuple(self.form.paid)
        pairs = zip(self.form.paid, self.settlement.totals, strict=True)
        return tuple(None if figure == due else figure for figure, due in pairs)

    @property
    def is_narrowed(self) -> bool:
        return self.paid != tuple(self.form.paid)

    @cached_property
    def causes(self) -> list[Cause]:
        found = rules.causes(self.record, self.paid)
        return [cause for cause in found if cause.code != NOT_ZERO_SUM.code]

    @property
    def pays_a_false_win(self) -> bool:
        return any(cause.code == FALSE_WIN_PAID.code for cause in self.causes)

    @cached_property
    def cards(self) -> list[CauseCard]:
        if self.pays_a_false_win:
            return [one_card(sorted(self.causes, key=lambda cause: cause.in_doubt))]
        return cards_by_clause(self.causes) if None in self.paid else cause_cards(self.causes)

    @cached_property
    def remedy(self) -> Remedy | None:
        if not self._owing:
            return None
        likely = [cause.totals for cause in self.causes if cause.totals and not cause.in_doubt]
        return remedy(self.paid, self._owing.totals, self._only_payee, likely)

    def remedy_towards(self, due: Totals) -> Remedy:
        """Where a referee sets the hand aside, and other figures are due."""
        return remedy(self.paid, due, self._only_payee)

    @property
    def _only_payee(self) -> int | None:
        lines = self._owing.lines if self._owing else ()
        payees = {*(win.seat for win in self.record.wins), *(line.payee for line in lines)}
        return payees.pop() if len(payees) == 1 else None

    @property
    def cards_and_payments(self) -> list[tuple[CauseCard, list[str]]]:
        """Where seats are left out, a slip may say that they have something to put right too."""
        return [(card, self._payments_under(card)) for card in self.cards]

    def _payments_under(self, card: CauseCard) -> list[str]:
        if not (self.settlement and self.remedy and card.totals):
            return []
        whole = remedy(card.totals, self.settlement.totals, None)
        return [] if whole.transfers == self.remedy.transfers else whole.payments


def asks_for_causes(request: HttpRequest) -> bool:
    return target_of(request) == "causes"


def render_causes(request: HttpRequest, claim: Claim) -> HttpResponse:
    return render(request, "scoring/hand/claim.html#causes", {"claim": claim})
