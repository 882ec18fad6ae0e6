"""The claim box: what was really paid, and the slips that would explain it."""

import re
from collections.abc import Iterable, Sequence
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
from calculator.scoring.links import Fields, fields_of
from calculator.scoring.live import is_partial, target_of
from calculator.scoring.typed import read_paid
from calculator.scoring.wording import signed, words
from rules import Record, Settlement
from rules.core.messages import Seat, Unreadable
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.core.slips import FALSE_WIN_PAID, NOT_ZERO_SUM, SEATS_SWAPPED
from rules.core.transfers import Transfer
from rules.games import GAMES
from rules.referee.causes import Cause, agrees, not_zero_sum
from rules.referee.false_wins import FalseWin, false_win


def claim_fields(paid: Iterable[Decimal | None]) -> Fields:
    return [
        (f"paid{seat}", signed(figure, "-"))
        for seat, figure in enumerate(paid)
        if figure is not None
    ]


def told_fields(query: QueryDict) -> Fields:
    """All that players have said of a hand in dispute, which goes with it from page to page."""
    return [field for field in fields_of(query) if is_told(field[0])]


def is_told(name: str) -> bool:
    return bool(re.fullmatch("(paid|sign)[0-3]|between|asks|offers", name))


class Box(NamedTuple):
    seat: Seat
    gets: bool
    text: str


class ClaimForm(forms.Form):
    """An empty figure is one that is not known."""

    def __init__(self, usual_signs: Sequence[int], data: QueryDict) -> None:
        super().__init__(data)
        self.usual_signs, self.seats = usual_signs, range(len(usual_signs))
        for seat in self.seats:
            self.fields[f"paid{seat}"] = FigureField(required=False)
            self.fields[f"sign{seat}"] = sign_field()
        self.paid: list[Decimal | None] = [None] * len(usual_signs)

    def sign_of(self, seat: int) -> int:
        """For a figure that has none. Beside minus signs alone, it is a gain."""
        signs = {self.cleaned_data.get(f"paid{each}", "")[:1] for each in self.seats} & {"+", "-"}
        unsigned = 1 if signs == {"-"} and self.data.get(f"paid{seat}") else self.usual_signs[seat]
        return self.cleaned_data.get(f"sign{seat}") or unsigned

    def clean(self) -> None:
        for seat in self.seats:
            try:
                if text := self.cleaned_data.get(f"paid{seat}"):
                    self.paid[seat] = signed_figure(text, self.sign_of(seat), read_paid)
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
        form = ClaimForm(list(map(self._usual_sign, range(self.record.seats))), self.query)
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
        """They start empty, so that every figure in them is somebody's word."""
        return [
            Box(Seat(seat), self.form.sign_of(seat) > 0, self.query.get(f"paid{seat}", ""))
            if figure is None
            else Box(Seat(seat), figure > 0, write_points(abs(figure)))
            for seat, figure in enumerate(self.paid)
        ]

    def _usual_sign(self, seat: int) -> int:
        """The way that this seat's points go, if the hand is paid."""
        if seat in self._winners and not self.settlement:
            return 1
        return 1 if self._owing and self._owing.totals[seat] > 0 else -1

    @property
    def _winners(self) -> tuple[int, ...]:
        return tuple(win.seat for win in self.record.wins)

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

    @property
    def paid(self) -> Figures:
        return tuple(self.form.paid)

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
        if not self._owing or self.unbalanced:
            return None
        return self.remedy_towards(
            self._owing.totals, self.false_win.seats if self.false_win else ()
        )

    def remedy_towards(self, due: Totals, false_winners: tuple[int, ...] = ()) -> Remedy:
        """It has a payment only where both of its ends follow from what was typed."""
        transfers = between_the_known(self.paid, due)
        if transfers is None:
            transfers = self._with_the_only_other_side(due)
        return Remedy(self.paid, due, transfers, false_winners)

    def _with_the_only_other_side(self, due: Totals) -> tuple[Transfer, ...]:
        """The last figure follows from the rest. Otherwise the rules must leave only one seat,
        and the likeliest slip must not say that somebody else paid."""
        unknown = {seat for seat, figure in enumerate(self.paid) if figure is None}
        if len(unknown) == 1:
            return against(min(unknown), self.paid, due)
        wrong = {seat for seat, figure in enumerate(self.paid) if figure not in (None, due[seat])}
        others = {seat for pair in self._pairs if wrong & pair for seat in pair} & unknown
        if len(others) != 1:
            return ()
        direct, likely = against(min(others), self.paid, due), _sure(self.causes)
        leading = (cause.totals or due for cause in likely if cause.code == likely[0].code)
        return direct if all(under_a_slip(x, self.paid, due) == direct for x in leading) else ()

    @property
    def _pairs(self) -> list[set[int]]:
        """Each two seats between which the hand has points pass."""
        payers = GAMES[self.record.variant].referee.payers
        lines = self._owing.lines if self._owing else ()
        won = ({seat, win.seat} for win in self.record.wins for seat in payers(self.record, win))
        return [*won, *({line.payer, line.payee} for line in lines)]

    @property
    def cards_and_payments(self) -> list[tuple[CauseCard, list[str]]]:
        return [(card, self._if_so(card)) for card in self.cards]

    def _if_so(self, card: CauseCard) -> list[str]:
        """Where seats are left out, a slip may say that they have something to put right too."""
        if not (self.remedy and card.totals and (self.settlement or self.pays_a_false_win)):
            return []
        whole = whole_remedy(card.totals, self.remedy.due, self.remedy.false_winners)
        return [] if whole.transfers == self.remedy.transfers else whole.payments


def _sure(causes: Iterable[Cause]) -> list[Cause]:
    return [cause for cause in causes if cause.totals and not cause.in_doubt]


def asks_for_causes(request: HttpRequest) -> bool:
    return target_of(request) == "causes"


def render_causes(request: HttpRequest, claim: Claim) -> HttpResponse:
    return render(request, "scoring/hand/claim.html#causes", {"claim": claim})
