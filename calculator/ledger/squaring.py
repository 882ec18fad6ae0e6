"""Who pays whom at the end, and each player's part of the 台费."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal

from calculator.ledger.entries import Points
from rules.core.points import CENT
from rules.core.settlement import ZERO
from rules.core.transfers import Transfer, fewest_transfers


@dataclass(frozen=True)
class Due:
    payer: int
    payee: int
    amount: Points
    entry: str = ""  # its payment, once it has been handed over

    @property
    def transfer(self) -> Transfer:
        return Transfer(self.payer, self.payee, self.amount)


def dues(balances: Mapping[int, Decimal], paid: Sequence[Due]) -> list[Due]:
    """Ticking one leaves the others as they were. `balances` are after all that is `paid`."""
    # Those that were paid before the totals last changed are no part of the present plan.
    for earlier in range(len(paid)):
        ticked = {due.transfer: due for due in paid[earlier:]}
        plan = fewest_transfers(_before(balances, paid[earlier:]))
        if len(ticked) == len(paid) - earlier and ticked.keys() <= set(plan):
            return [*paid[:earlier], *(ticked.get(each) or Due(*each) for each in plan)]
    return [*paid, *(Due(*each) for each in fewest_transfers(balances))]


def _before(balances: Mapping[int, Decimal], paid: Sequence[Due]) -> dict[int, Decimal]:
    before = dict(balances)
    for due in paid:
        before[due.payer] -= due.amount
        before[due.payee] += due.amount
    return before


@dataclass(frozen=True)
class Fee:
    """It is owed to the house, and is in no total, transfer or standing."""

    amount: Points = ZERO
    payer: int | None = None  # unless all who played share it

    def parts(self, players: Sequence[int]) -> dict[int, Decimal]:
        """They add up exactly: the first players each take one of the cents that are left over."""
        if self.payer is not None:
            return {self.payer: self.amount}
        cents, over = divmod(int(self.amount / CENT), len(players))
        return {player: (cents + (place < over)) * CENT for place, player in enumerate(players)}
