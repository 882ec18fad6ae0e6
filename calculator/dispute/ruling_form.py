"""Making a ruling, and the one that the rules make likely."""

from decimal import Decimal
from operator import add
from typing import NamedTuple

from django import forms
from django.http import QueryDict
from django.utils.text import Truncator
from django.utils.translation import gettext as _

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.phrases import sentences
from calculator.dispute.ruled_claim import RuledClaim, named_slips
from calculator.dispute.told import Told
from calculator.models import Ruling
from calculator.scoring.fields import FigureField, LineField, choice_of
from calculator.scoring.hand.remedy import Remedy
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import to_stored
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.scoring.wording import words
from rules.core.messages import Seat, Unreadable
from rules.core.points import CENT, read_points, write_points
from rules.core.settlement import ZERO, Totals

OUTCOMES = (Ruling.STANDS, Ruling.NO_WIN, Ruling.VOID, Ruling.PENALTY)


class Likely(NamedTuple):
    outcome: str
    label: str
    must_ask: bool  # who paid, before it can say who hands what to whom


class RulingForm(forms.Form):
    def __init__(self, case: Case | AgreedCase, told: Told, data: QueryDict | None) -> None:
        super().__init__(data)
        self.case, self.told, self.seats = case, told, list(map(Seat, range(case.seats)))
        self.fields |= {
            "outcome": choice_of({outcome: outcome for outcome in OUTCOMES}),
            "offender": choice_of({str(int(seat)): int(seat) for seat in self.seats}),
            "penalty": FigureField(required=False),
            "referee": LineField(LONGEST_NAME),
            "reason": LineField(LONGEST_NOTE),
        }

    @property
    def likely(self) -> Likely | None:
        """What the rules give, where they have something to say."""
        case, sides = self.case, self.told.sides
        if not isinstance(case, Case) or not case.owing:
            return None
        outcome, label = Ruling.STANDS, _("Rule so: it stands")
        if case.false_win:
            outcome, label = Ruling.NO_WIN, _("Rule so: no win")
        elif sides and sides.due > 0:
            label = _("Rule so: give %(points)s") % {"points": words(sides.due)}
        return Likely(outcome, label, bool(self._question_about_payers(outcome)))

    def written_reason(self, outcome: str) -> str:
        """The rules', which can explain only a ruling that follows them."""
        case, sides = self.case, self.told.sides
        if not isinstance(case, Case) or (outcome == Ruling.STANDS) == (case.due is None):
            return ""
        texts = [(case.due and sides and sides.why) or words(case.hearing.verdict.sentence)]
        texts += (
            _("As for %(figure)s: %(text)s") % {"figure": words(each.figure), "text": each.text}
            for each in (sides.sources if sides else ())
            if each.clause
        )
        fitting = (sentences(texts[:count]) for count in range(len(texts), 0, -1))
        whole = next((text for text in fitting if len(text) <= LONGEST_NOTE), texts[0])
        return Truncator(whole).chars(LONGEST_NOTE, truncate="…")

    def clean(self) -> None:
        given = self.cleaned_data
        if not (outcome := given.get("outcome")):
            self._need("outcome", _("Choose what happens to the hand."))
            return
        if self._due_if(outcome) is None:
            self.add_error("outcome", _("The rules refuse this hand. Correct it first."))
        elif any(form.errors for form in self.told.forms):
            self.add_error(None, _("A figure above cannot be read. Correct or clear it."))
        elif question := self._question_about_payers(outcome):
            self.add_error(None, question)
        if outcome == Ruling.PENALTY or (outcome == Ruling.NO_WIN and given.get("penalty")):
            self._clean_penalty()
        else:
            given |= {"offender": None, "penalty": ""}
        given["reason"] = given.get("reason") or self.written_reason(outcome)
        self._need("reason", _("Say why."))

    def _need(self, name: str, text: str) -> None:
        if self.cleaned_data.get(name) in (None, "") and name not in self.errors:
            self.add_error(name, text)

    def _clean_penalty(self) -> None:
        self._need("offender", _("Choose who pays."))
        self._need("penalty", _("Say how much."))
        try:
            if typed := self.cleaned_data.get("penalty"):
                self.cleaned_data["penalty"] = write_points(read_points(typed, least=CENT))
        except Unreadable as error:
            self.add_error("penalty", words(error.message))

    def _due_if(self, outcome: str) -> Totals | None:
        """For the hand itself, apart from any penalty. None where it cannot be ruled so."""
        if outcome == Ruling.NO_WIN:
            return self.case.rest.totals if self.case.rest else None
        return self.case.due if outcome == Ruling.STANDS else (ZERO,) * len(self.seats)

    def _remedy_if(self, outcome: str) -> Remedy | None:
        claim, due = self.told.made_claim, self._due_if(outcome)
        failing = () if outcome == Ruling.STANDS else self.case.failing
        return claim.remedy_towards(due, failing) if claim and due else None

    def _question_about_payers(self, outcome: str) -> str:
        """A ruling says who hands what to whom, and guesses at neither."""
        if not (remedy := self._remedy_if(outcome)) or remedy.names_every_payee:
            return ""
        unknown = tuple(Seat(seat) for seat, paid in enumerate(remedy.paid) if paid is None)
        if not unknown:
            return _("What was paid does not add up to what was got. Check those figures first.")
        text = _(
            "What did %(seats)s pay or get? Fill that in first, to see who hands what to whom."
        )
        return text % {"seats": words(unknown)}

    @property
    def ruling(self) -> Ruling:
        """Not yet saved."""
        case, ruling = self.case, Ruling(**self.cleaned_data)
        ruling.names, ruling.figures = list(case.names), exact(self._figures(ruling))
        ruling.claim, ruling.sides = self._claim(ruling), self.told.said or None
        if isinstance(case, Case):
            ruling.record = exact(case.data)
            ruling.verdict = to_stored(case.hearing.verdict)
            ruling.settlement = to_stored(case.hearing.settlement)
        if ruling.outcome == Ruling.NO_WIN and case.rest:
            ruling.rest, ruling.sets_paid = to_stored(case.rest), bool(case.rest.lines)
        return ruling

    def _claim(self, ruling: Ruling) -> dict[str, object]:
        """Once a hand is overruled, no slip in paying it matters any more."""
        claim, remedy = self.told.made_claim, self._remedy_if(ruling.outcome)
        if not claim or not remedy:
            return {}
        return RuledClaim(remedy, () if ruling.overrules else named_slips(claim)).stored

    def _figures(self, ruling: Ruling) -> Totals:
        due = self._due_if(ruling.outcome) or ()
        return tuple(map(add, due, penalty_shares(ruling, len(due))))


def penalty_shares(ruling: Ruling, seats: int) -> Totals:
    penalty = Decimal(ruling.penalty or 0)
    return tuple(penalty * (1 - seats if seat == ruling.offender else 1) for seat in range(seats))
