"""What was paid beside what was due, and the payments that put it right."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.scoring.wording import words
from rules.core.messages import Seat
from rules.core.settlement import ZERO, Totals
from rules.core.transfers import Transfer, fewest_transfers

Figures = tuple[Decimal | None, ...]  # by seat, with None where it is not known


class Remedy(NamedTuple):
    paid: Figures
    due: Totals
    transfers: tuple[Transfer, ...]
    false_winners: tuple[int, ...] = ()  # whose wins do not stand

    @property
    def comparisons(self) -> list[str]:
        """For each seat whose figure was wrong."""
        return [
            _("%(seat)s %(paid)s, and %(due)s.")
            % {
                "seat": words(Seat(seat)),
                "paid": _as_paid(self.due[seat] - owed),
                "due": _as_due(self.due[seat]),
            }
            for seat, owed in _owed(self.paid, self.due).items()
        ]

    @property
    def names_every_payee(self) -> bool:
        return bool(self.transfers) or not _owed(self.paid, self.due)

    @property
    def payments(self) -> list[str]:
        """Each transfer, and then each difference whose other side is not known."""
        covered = {seat for transfer in self.transfers for seat in transfer[:2]}
        return [
            *map(self._transfer_text, self.transfers),
            *(
                _difference(Seat(seat), owed, self.due[seat])
                for seat, owed in _owed(self.paid, self.due).items()
                if seat not in covered
            ),
        ]

    def _goes_back(self, transfer: Transfer) -> bool:
        """Sets and kongs are in the same figures, so one seat's sign alone does not say."""
        by_payer, by_payee = self.paid[transfer.payer], self.paid[transfer.payee]
        took_it = (by_payer is None or by_payer > 0) and (by_payee is None or by_payee < 0)
        return took_it or transfer.payer in self.false_winners

    def _transfer_text(self, transfer: Transfer) -> str:
        text = (
            _("%(payer)s hands %(points)s back to %(payee)s.")
            if self._goes_back(transfer)
            else _("%(payer)s still owes %(payee)s %(points)s.")
        )
        payer, payee = (words(Seat(seat)) for seat in transfer[:2])
        return text % {"payer": payer, "payee": payee, "points": words(transfer.amount)}


def between_the_known(paid: Figures, due: Totals) -> tuple[Transfer, ...] | None:
    """None where a seat that is not known must have a part in it."""
    owed = _owed(paid, due)
    return None if sum(owed.values()) else tuple(fewest_transfers(owed))


def against(seat: int, paid: Figures, due: Totals) -> tuple[Transfer, ...]:
    """Where this seat, whose figure is not known, is the other side of every difference."""
    owed = _owed(paid, due)
    return tuple(fewest_transfers(owed | {seat: -sum(owed.values(), ZERO)}))


def under_a_slip(totals: Totals, paid: Figures, due: Totals) -> tuple[Transfer, ...]:
    """Those that touch a known difference, if `totals` is what everyone paid."""
    owed = _owed(paid, due)
    transfers = fewest_transfers(_owed(totals, due))
    return tuple(each for each in transfers if each.payer in owed or each.payee in owed)


def whole_remedy(paid: Totals, due: Totals, false_winners: tuple[int, ...] = ()) -> Remedy:
    return Remedy(paid, due, between_the_known(paid, due) or (), false_winners)


def _owed(paid: Sequence[Decimal | None], due: Totals) -> dict[int, Decimal]:
    """To each seat whose figure is known and wrong."""
    pairs = enumerate(zip(paid, due, strict=True))
    return {seat: to - was for seat, (was, to) in pairs if was is not None and was != to}


def _as_paid(points: Decimal) -> str:
    if not points:
        return _("neither paid nor got anything")
    text = _("got %(points)s") if points > 0 else _("paid %(points)s")
    return text % {"points": words(abs(points))}


def _as_due(points: Decimal) -> str:
    if not points:
        return _("nothing was due")
    text = _("should get %(points)s") if points > 0 else _("should pay %(points)s")
    return text % {"points": words(abs(points))}


def _difference(seat: Seat, owed: Decimal, due: Decimal) -> str:
    if (due - owed) * due < 0:  # it paid where it should have got, or the reverse
        text = (
            _("%(seat)s has %(points)s to come.")
            if owed > 0
            else _("%(seat)s has %(points)s to pay.")
        )
    elif due < 0 or (not due and owed > 0):
        text = (
            _("%(seat)s paid %(points)s too much.")
            if owed > 0
            else _("%(seat)s paid %(points)s too little.")
        )
    else:
        text = (
            _("%(seat)s got %(points)s too much.")
            if owed < 0
            else _("%(seat)s got %(points)s too little.")
        )
    return text % {"seat": words(seat), "points": words(abs(owed))}
