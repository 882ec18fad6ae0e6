"""What was paid beside what was due, and the payments that put it right."""

from collections.abc import Iterable, Sequence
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

    @property
    def is_needed(self) -> bool:
        return bool(_owed(self.paid, self.due))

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

    def _transfer_text(self, transfer: Transfer) -> str:
        by_payer, by_payee = self.paid[transfer.payer], self.paid[transfer.payee]
        goes_back = (by_payee or ZERO) < 0 if by_payer is None else by_payer > 0
        text = (
            _("%(payer)s hands %(points)s back to %(payee)s.")
            if goes_back
            else _("%(payer)s still owes %(payee)s %(points)s.")
        )
        payer, payee = (words(Seat(seat)) for seat in transfer[:2])
        return text % {"payer": payer, "payee": payee, "points": words(transfer.amount)}


def remedy(paid: Figures, due: Totals, payee: int | None, likely: Iterable[Totals] = ()) -> Remedy:
    """`payee` is the one seat that the hand pays, where there is only one.

    `likely` has everyone's figures under each slip that would explain those that are known.
    """
    owed = _owed(paid, due)
    if not sum(owed.values()):
        return Remedy(paid, due, tuple(fewest_transfers(owed)))
    unknown = [seat for seat, figure in enumerate(paid) if figure is None]
    other_side = unknown[0] if len(unknown) == 1 else payee
    if other_side is not None and other_side in unknown:
        transfers = fewest_transfers(owed | {other_side: -sum(owed.values(), ZERO)})
        return Remedy(paid, due, tuple(transfers))
    ways = {_touching(owed, fewest_transfers(_owed(totals, due))) for totals in likely}
    return Remedy(paid, due, ways.pop() if len(ways) == 1 else ())


def _touching(owed: dict[int, Decimal], transfers: list[Transfer]) -> tuple[Transfer, ...]:
    return tuple(each for each in transfers if each.payer in owed or each.payee in owed)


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
    if due < 0 or (not due and owed > 0):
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
