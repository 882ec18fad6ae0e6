"""What a ruling keeps of the claim: what was paid, the slip, and the payment that puts it right."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from calculator.scoring.hand.claim import Claim
from calculator.scoring.hand.remedy import Remedy
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.wording import listed, words
from rules.core.messages import Message
from rules.core.points import write_points
from rules.core.settlement import Totals
from rules.core.transfers import Transfer


class NamedSlip(NamedTuple):
    title: Message
    clause: str | None
    message: Message


class RuledClaim(NamedTuple):
    remedy: Remedy
    slips: tuple[NamedSlip, ...]  # the likeliest first

    @property
    def payments(self) -> list[str]:
        return self.remedy.payments or [_("What was paid is right: nothing more is owed.")]

    @property
    def explanation(self) -> list[str]:
        if not self.slips:
            return self.remedy.comparisons
        lead, *others = self.slips
        slip = _("Perhaps: %(slip)s") % {"slip": words(lead.title)}
        said = [*self.remedy.comparisons, f"{slip} · {words(lead.message)} {lead.clause or ''}"]
        titles = dict.fromkeys(words(other.title) for other in others if other.title != lead.title)
        if titles:
            said.append(_("It would also fit: %(slips)s.") % {"slips": listed(titles)})
        return [text.strip() for text in said]

    @property
    def stored(self) -> dict[str, Any]:
        """A released format."""
        paid, due, transfers = self.remedy
        return {
            "paid": stored_figures(paid),
            "due": stored_figures(due),
            "transfers": [[payer, payee, write_points(owed)] for payer, payee, owed in transfers],
            "slips": to_stored(tuple(map(tuple, self.slips))),
        }


def stored_figures(figures: Iterable[Decimal | None]) -> list[str | None]:
    return [None if figure is None else write_points(figure) for figure in figures]


def figures_from(stored: Iterable[str | None]) -> tuple[Decimal | None, ...]:
    return tuple(None if figure is None else Decimal(figure) for figure in stored)


def claim_from(stored: Mapping[str, Any]) -> RuledClaim:
    transfers = (
        Transfer(payer, payee, Decimal(owed)) for payer, payee, owed in stored["transfers"]
    )
    due = tuple(map(Decimal, stored["due"]))
    return RuledClaim(
        Remedy(figures_from(stored["paid"]), due, tuple(transfers)),
        tuple(NamedSlip(*slip) for slip in from_stored(stored["slips"])),
    )


def upheld(claim: Claim) -> RuledClaim:
    """For a hand that stands."""
    assert claim.remedy
    leads = (card.causes[0] for card in claim.cards)
    return RuledClaim(
        claim.remedy, tuple(NamedSlip(lead.title, lead.clause, lead.message) for lead in leads)
    )


def set_aside(claim: Claim, still_due: Totals) -> RuledClaim:
    """For a hand that does not stand, where no slip in paying it matters any more."""
    return RuledClaim(claim.remedy_towards(still_due), ())
