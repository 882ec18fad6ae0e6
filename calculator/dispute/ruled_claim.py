"""What a ruling keeps of the claim: what was paid, the slip, and the payment that puts it right."""

from collections.abc import Iterable, Mapping
from decimal import Decimal
from typing import Any, NamedTuple

from django.utils.translation import gettext as _

from calculator.dispute.phrases import also_fits
from calculator.scoring.hand.claim import Claim
from calculator.scoring.hand.remedy import Remedy, whole_remedy
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.wording import listed, words
from rules.core.messages import Message, Seat
from rules.core.points import write_points
from rules.core.transfers import Transfer


class NamedSlip(NamedTuple):
    title: Message
    clause: str | None
    message: Message


class RuledClaim(NamedTuple):
    remedy: Remedy
    slips: tuple[NamedSlip, ...]  # the likeliest first
    # Storage format 2 kept what that slip would mean for seats that the claim leaves out.
    if_so: Remedy | None = None

    @property
    def payments(self) -> list[str]:
        return self.remedy.payments or [self._nothing_owed]

    @property
    def _nothing_owed(self) -> str:
        if None not in self.remedy.paid:
            return _("What was paid is right: nothing more is owed.")
        known = (seat for seat, figure in enumerate(self.remedy.paid) if figure is not None)
        seats = listed(words(Seat(seat)) for seat in known)
        return _("The figure is right for %(seats)s. No other was given.") % {"seats": seats}

    @property
    def explanation(self) -> list[str]:
        if not self.slips:
            return self.remedy.comparisons
        lead, *others = self.slips
        slip = _("Perhaps: %(slip)s") % {"slip": words(lead.title)}
        said = [*self.remedy.comparisons, f"{slip} · {words(lead.message)} {lead.clause or ''}"]
        if self.if_so:
            said.append(" ".join([_("If so, in all:"), *self.if_so.payments]))
        said.append(also_fits(other.title for other in others if other.title != lead.title))
        return [text.strip() for text in said if text]

    @property
    def stored(self) -> dict[str, Any]:
        """A released format."""
        paid, due, transfers, false_winners = self.remedy
        return {
            "paid": stored_figures(paid),
            "due": stored_figures(due),
            "transfers": [[payer, payee, write_points(owed)] for payer, payee, owed in transfers],
            "false_winners": list(false_winners),
            "if_so": None,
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
        Remedy(figures_from(stored["paid"]), due, tuple(transfers), tuple(stored["false_winners"])),
        tuple(NamedSlip(*slip) for slip in from_stored(stored["slips"])),
        whole_remedy(tuple(map(Decimal, stored["if_so"])), due) if stored["if_so"] else None,
    )


def named_slips(claim: Claim) -> tuple[NamedSlip, ...]:
    leads = (card.causes[0] for card in claim.cards)
    return tuple(NamedSlip(lead.title, lead.clause, lead.message) for lead in leads)
