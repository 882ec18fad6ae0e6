"""What the players have told a dispute's page: what each side says, and what was paid."""

from typing import NamedTuple

from django import forms
from django.http import HttpRequest, QueryDict

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.sides import Sides
from calculator.scoring.hand.claim import Claim
from calculator.scoring.links import Fields


class Told(NamedTuple):
    claim: Claim | None = None
    sides: Sides | None = None

    @property
    def forms(self) -> list[forms.Form]:
        return [each.form for each in self if each]

    @property
    def made_claim(self) -> Claim | None:
        """One with a figure in it."""
        return self.claim if self.claim and self.claim.fields else None

    @property
    def said(self) -> dict[str, str]:
        return self.sides.fields if self.sides else {}

    @property
    def fields(self) -> Fields:
        """In a link."""
        return [*self.said.items(), *(self.claim.fields if self.claim else ())]

    @property
    def as_typed(self) -> Fields:
        """For another form of the page to send along."""
        return [field for each in self if each for field in each.as_typed]


def told_in(
    request: HttpRequest, query: QueryDict, case: Case | AgreedCase, hidden: Fields
) -> Told:
    """`hidden` is what the page's address needs to find the hand again."""
    if not isinstance(case, Case):
        return Told()
    rules_link, sides = case.view.house.rules_link, Sides(case, query)
    claim = Claim(request, query, case.record, case.hearing.settlement, hidden, rules_link)
    return Told(claim, sides if sides.pairs else None)
