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
from calculator.scoring.hand.remedy import (
    Figures,
    Remedy,
    against,
    between_the_known,
    under_a_slip,
    whole_remedy,
)
from calculator.scoring.links import Fields
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.typed import read_paid
from calculator.scoring.wording import signed, words
from rules import Record, Settlement
from rules.core.messages import Seat, Unreadable
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.core.slips import FALSE_WIN_PAID, NOT_ZERO_SUM, SEATS_SWAPPED
from rules.core.transfers import Transfer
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
        return bool(self.form.errors) or any(figure is not None for figure in self.form.paid)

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
            Box(Seat(seat), self._starts_as_getting(seat), self._typed(seat))
            if figure is None
            else Box(Seat(seat), figure > 0, write_points(abs(figure)))
            for seat, figure in enumerate(figures)
        ]

    def _starts_as_getting(self, seat: int) -> bool:
        sign = self.query.get(f"sign{seat}")
        return sign == "gets" if sign else seat in self._winners

    @property
    def _winners(self) -> tuple[int, ...]:
        return tuple(win.seat for win in self.record.wins)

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
    def has_more_than_a_win(self) -> bool:
        return bool(self._owing and any(line.paid_for != "win" for line in self._owing.lines))

    @property
    def is_right(self) -> bool:
        return self._owing is not None and agrees(self.form.paid, self._owing.totals)

    @property
    def unbalanced(self) -> tuple[Cause, ...]:
        return not_zero_sum(self.form.paid)

    @cached_property
    def paid(self) -> Figures:
        """Figures that do not add up are most often one changed, and the rest left as they were."""
        if not (self.unbalanced and self.settlement and self._is_from_the_box):
            return tuple(self.form.paid)
        pairs = zip(self.form.paid, self.settlement.totals, strict=True)
        return tuple(None if figure == due else figure for figure, due in pairs)

    @property
    def _is_from_the_box(self) -> bool:
        """Only the box sends signs apart. A sheet's link has figures that were all meant."""
        return bool(self.query.get("sign0"))

    @property
    def is_narrowed(self) -> bool:
        return self.paid != tuple(self.form.paid)

    @cached_property
    def causes(self) -> list[Cause]:
        found = rules.causes(self.record, self.paid)
        found = tuple(cause for cause in found if cause.code != NOT_ZERO_SUM.code)
        # A swap says nothing of the play, and fits most claims that leave seats out.
        others = [cause for cause in found if cause.code != SEATS_SWAPPED.code]
        return others if None in self.paid and _sure(others) else list(found)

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
        due, false_winners = self._owing.totals, self.false_win.seats if self.false_win else ()
        return Remedy(self.paid, due, self._transfers(due), false_winners)

    def _transfers(self, due: Totals) -> tuple[Transfer, ...]:
        """The other side of a difference is named only where the slip that leads agrees."""
        if (certain := self._certain_transfers(self.paid, due)) is not None:
            return certain
        likely = _sure(self.causes)
        ways = {cause: under_a_slip(cause.totals or due, self.paid, due) for cause in likely}
        leading = {way for cause, way in ways.items() if cause.code == likely[0].code}
        if (direct := self._with_the_only_payee(self.paid, due)) and leading <= {direct}:
            return direct
        return leading.pop() if len(set(ways.values())) == 1 else ()

    def _certain_transfers(self, paid: Figures, due: Totals) -> tuple[Transfer, ...] | None:
        """The last figure follows from the others, unless it was typed and only left unchanged."""
        if paid.count(None) == 1 and None in self.form.paid:
            return against(paid.index(None), paid, due)
        return between_the_known(paid, due)

    def _with_the_only_payee(self, paid: Figures, due: Totals) -> tuple[Transfer, ...]:
        lines = self._owing.lines if self._owing else ()
        payees = {*self._winners, *(line.payee for line in lines)}
        is_unknown = len(payees) == 1 and paid[min(payees)] is None
        return against(min(payees), paid, due) if is_unknown else ()

    def remedy_towards(self, due: Totals) -> Remedy:
        """Where a referee sets the hand aside. A payer's figure that was left as due was paid."""
        paid = tuple(
            narrowed if seat in self._winners else typed
            for seat, (typed, narrowed) in enumerate(zip(self.form.paid, self.paid, strict=True))
        )
        transfers = self._certain_transfers(paid, due) or self._with_the_only_payee(paid, due)
        return Remedy(paid, due, transfers, self._winners)

    @property
    def cards_and_payments(self) -> list[tuple[CauseCard, list[str]]]:
        return [(card, more.payments if (more := self.if_so(card)) else []) for card in self.cards]

    def if_so(self, card: CauseCard) -> Remedy | None:
        """Where seats are left out, a slip may say that they have something to put right too."""
        if not (self.settlement and self.remedy and card.totals):
            return None
        whole = whole_remedy(card.totals, self.settlement.totals)
        return None if whole.transfers == self.remedy.transfers else whole


def _sure(causes: Iterable[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause.totals and not cause.in_doubt]


def asks_for_causes(request: HttpRequest) -> bool:
    return target_of(request) == "causes"


def render_causes(request: HttpRequest, claim: Claim) -> HttpResponse:
    return render(request, "scoring/hand/claim.html#causes", {"claim": claim})
