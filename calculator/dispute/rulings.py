"""Making a ruling, and putting one into words."""

from decimal import Decimal
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

import rules
from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.ruled_claim import RuledClaim, claim_from, set_aside, upheld
from calculator.dispute.verdicts import VerdictView
from calculator.models import Ruling
from calculator.scoring.fields import FigureField, LineField, choice_of, flag
from calculator.scoring.hand.claim import Claim
from calculator.scoring.records.as_json import exact
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.scoring.wording import seated, words
from rules.core.messages import Seat, Unreadable
from rules.core.points import CENT, read_points, write_points
from rules.core.settlement import ZERO, Totals

OUTCOMES = (Ruling.STANDS, Ruling.VOID, Ruling.PENALTY)


class RulingForm(forms.Form):
    def __init__(
        self, case: Case | AgreedCase, claim: Claim | None, data: QueryDict | None
    ) -> None:
        super().__init__(data)
        self.claim = claim if claim and claim.is_made else None
        self.case, self.seats = case, [Seat(seat) for seat in range(case.seats)]
        self.fields |= {
            "outcome": choice_of({outcome: outcome for outcome in OUTCOMES}),
            "offender": choice_of({str(int(seat)): int(seat) for seat in self.seats}),
            "penalty": FigureField(required=False),
            "sets_paid": flag(),
            "referee": LineField(LONGEST_NAME),
            "reason": LineField(LONGEST_NOTE),
        }

    def clean(self) -> None:
        given = self.cleaned_data
        needed = {
            "outcome": _("Choose what happens to the hand."),
            "referee": _("Say who is ruling."),
            "reason": _("Say why."),
        }
        if given.get("outcome") == Ruling.PENALTY:
            needed |= {"offender": _("Choose who pays."), "penalty": _("Say how much.")}
            self._clean_penalty()
        if given.get("outcome") == Ruling.STANDS and self.case.due is None:
            self.add_error("outcome", _("The rules refuse this hand. Correct it first."))
        if self.claim and self.claim.form.errors:
            self.add_error(None, _("A figure that was paid cannot be read. Correct or clear it."))
        for name, text in needed.items():
            if given.get(name) in (None, "") and name not in self.errors:
                self.add_error(name, text)

    def _clean_penalty(self) -> None:
        try:
            if typed := self.cleaned_data.get("penalty"):
                self.cleaned_data["penalty"] = read_points(typed, least=CENT)
        except Unreadable as error:
            self.add_error("penalty", words(error.message))

    @property
    def ruling(self) -> Ruling:
        """Not yet saved."""
        given = self.cleaned_data
        ruling = Ruling(**{name: given[name] for name in ("outcome", "referee", "reason")})
        if ruling.outcome == Ruling.PENALTY:
            ruling.offender, ruling.penalty = given["offender"], write_points(given["penalty"])
            ruling.sets_paid = given["sets_paid"] and bool(self.case.sets_alone)
        ruling.names, ruling.figures = list(self.case.names), exact(self._figures(ruling))
        if isinstance(self.case, Case):
            ruling.record = exact(self.case.data)
            ruling.verdict = to_stored(self.case.hearing.verdict)
            ruling.settlement = to_stored(self.case.hearing.settlement)
        ruling.claim = {}
        if self.claim and any(figure is not None for figure in self.claim.paid):
            stands = ruling.outcome == Ruling.STANDS
            kept = upheld(self.claim) if stands else set_aside(self.claim, self._still_due(ruling))
            ruling.claim = kept.stored
        return ruling

    def _still_due(self, ruling: Ruling) -> Totals:
        """Of the hand itself, apart from any penalty."""
        kept = self.case.sets_alone if ruling.sets_paid else None
        due = self.case.due if ruling.outcome == Ruling.STANDS else kept
        return due or (ZERO,) * len(self.seats)

    def _figures(self, ruling: Ruling) -> Totals:
        penalty = Decimal(ruling.penalty or 0)
        return tuple(
            points + penalty * (1 - len(self.seats) if seat == ruling.offender else 1)
            for seat, points in enumerate(self._still_due(ruling))
        )


def decided(ruling: Ruling) -> tuple[Any, ...]:
    """All that tells one ruling from another."""
    said = (ruling.referee, ruling.reason, ruling.outcome, ruling.offender, ruling.penalty)
    return (*said, ruling.figures, ruling.record, *([ruling.claim] if ruling.claim else []))


def claim_of(ruling: Ruling) -> RuledClaim | None:
    return claim_from(ruling.claim) if ruling.claim else None


def to_put_right(ruling: Ruling) -> list[str]:
    """What has to change hands because of what was already paid."""
    claim = claim_of(ruling)
    if not claim:
        return []
    with seated(ruling.names):
        if ruling.outcome == Ruling.STANDS:
            return claim.payments
        return claim.remedy.payments


def further_note(ruling: Ruling) -> str:
    """A hand that is set aside may have been paid for by seats that the claim leaves out."""
    claim = claim_of(ruling)
    if not ruling.overrules or ruling.claim is None:
        return ""
    notes = []
    if not claim or None in claim.remedy.paid:
        notes.append(
            _("Whatever anyone paid for the win goes back to them. What was laid is still paid.")
            if ruling.sets_paid
            else _("Whatever anyone paid for the overruled hand goes back to them.")
        )
    if claim and ruling.outcome == Ruling.PENALTY:
        notes.append(_("The penalty is paid on top of this."))
    return " ".join(notes)


def ledger_note(paid_at_once: bool) -> str:
    """Or a table that settles up at the end might pay the difference twice."""
    text = _("The ledger counts the whole hand, and not what was paid at the table.")
    return "" if paid_at_once else text


def sentence(ruling: Ruling) -> str:
    if ruling.outcome == Ruling.STANDS:
        return _("The hand stands.")
    if ruling.offender is None:
        return _("The hand is void, and nobody pays.")
    with seated(ruling.names):
        parts = {"seat": words(Seat(ruling.offender)), "points": ruling.penalty}
    if ruling.sets_paid:
        return (
            _("%(seat)s pays each of the others %(points)s, and what was laid is paid too.") % parts
        )
    return _("%(seat)s pays each of the others %(points)s.") % parts


def view_of(ruling: Ruling) -> VerdictView | None:
    """As it was stored, never worked out again."""
    if ruling.record is None:
        return None
    stored = map(from_stored, (ruling.verdict, ruling.settlement))
    return VerdictView(rules.parse(ruling.record), *stored)
