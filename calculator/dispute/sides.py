"""Two sides of an argument over one payment: what each says, and what the rules give."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.dispute import phrases
from calculator.dispute.case import Case
from calculator.dispute.sides_form import SidesForm
from calculator.scoring.links import Fields
from calculator.scoring.wording import words
from rules.core.messages import Seat
from rules.core.points import write_points
from rules.core.settlement import Line, for_the_win, net_payments, owed
from rules.games import GAMES
from rules.referee.sources import sources

FIGURES = ("asks", "offers")  # the payee's, and the payer's


class Pair(NamedTuple):
    payer: Seat
    payee: Seat

    @property
    def id(self) -> str:
        return f"{self.payer:d}.{self.payee:d}"


@dataclass(frozen=True)
class DisputeSide:
    seat: Seat
    says: str
    field: forms.BoundField
    is_right: bool


class Source(NamedTuple):
    """Where one side's figure comes from."""

    figure: Decimal
    text: str
    clause: str | None = None
    also: str = ""
    patch: Mapping[str, Any] | None = None  # the other way to play, where that gives it


@dataclass(frozen=True)
class Sides:
    case: Case
    query: QueryDict

    @cached_property
    def form(self) -> SidesForm:
        form = SidesForm(self.query)
        form.full_clean()
        return form

    @property
    def lines(self) -> Sequence[Line]:
        return self.case.owing.lines if self.case.owing else ()

    @cached_property
    def pairs(self) -> list[Pair]:
        """Every payment that can be argued over, with the dearest for a win first."""
        record, owing = self.case.record, self.case.owing
        if not owing:
            return []
        payers = GAMES[record.variant].referee.payers
        won = [(payer, win.seat) for win in record.wins for payer in payers(record, win)]
        won.sort(key=lambda pair: -owed(for_the_win(self.lines), *pair))
        others = (each[:2] for each in net_payments(owing) if each[1::-1] not in won)
        return [Pair(Seat(payer), Seat(payee)) for payer, payee in dict.fromkeys([*won, *others])]

    @cached_property
    def pair(self) -> Pair:
        chosen = self.query.get("between")
        return next((pair for pair in self.pairs if pair.id == chosen), self.pairs[0])

    @property
    def due(self) -> Decimal:
        return owed(self.lines, *self.pair)

    @property
    def due_for_the_win(self) -> Decimal:
        return owed(for_the_win(self.lines), *self.pair)

    @property
    def statement(self) -> str:
        return phrases.who_gives(*self.pair, self.due)

    @property
    def why(self) -> str:
        return phrases.why(self.lines, *self.pair)

    @property
    def said(self) -> dict[str, Decimal]:
        given = self.form.cleaned_data
        return {name: given[name] for name in FIGURES if given.get(name) is not None}

    @property
    def fields(self) -> dict[str, str]:
        """As a link has them, and a mark or a ruling keeps them."""
        figures = {name: write_points(figure) for name, figure in self.said.items()}
        return {"between": self.pair.id} | figures if figures else {}

    @property
    def as_typed(self) -> Fields:
        return [("between", self.pair.id), *((x, self.query.get(x, "")) for x in FIGURES)]

    @property
    def both(self) -> list[DisputeSide]:
        payer, payee = self.pair
        names = {"payer": words(payer), "payee": words(payee)}
        texts = (_("%(payee)s says %(payer)s owes") % names, _("%(payer)s says it is") % names)
        return [
            DisputeSide(seat, text, self.form[name], self.said.get(name) == self.due)
            for seat, text, name in zip((payee, payer), texts, FIGURES, strict=True)
        ]

    @cached_property
    def sources(self) -> list[Source]:
        """For each figure that is not the rules'."""
        figures = dict.fromkeys(self.said.values())
        return [self._source(figure) for figure in figures if figure != self.due]

    def _source(self, figure: Decimal) -> Source:
        if figure == self.due_for_the_win:
            return Source(figure, _("It is right for the win alone, without what else was paid."))
        if not (found := sources(self.case.record, *self.pair, figure)):
            return Source(figure, self._unexplained(figure))
        lead, *others = found
        # A custom that pays as a plain slip does is no reason to change the rules.
        readings = (each for each in found if each is lead or each.cause.in_doubt)
        reading = next((each for each in readings if each.patch), lead)
        texts = [words(each.cause.message) for each in (lead, reading)]
        if reading.patch:
            record = self.case.record
            texts.append(
                phrases.our_way(phrases.rule_in(record.options, record.variant, reading.patch))
            )
        told = (lead.cause.code, reading.cause.code)
        also = phrases.also_fits(x.cause.title for x in others if x.cause.code not in told)
        text = phrases.sentences(dict.fromkeys(texts))
        return Source(figure, text, lead.cause.clause, also, reading.patch)

    def _unexplained(self, figure: Decimal) -> str:
        if self.case.false_win and figure > self.due:
            return _("It pays for a win that does not stand.")
        text = _("No single slip gives it. It is %(points)s away from the rules’ figure.")
        return text % {"points": words(abs(figure - self.due))}
