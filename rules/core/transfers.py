"""The fewest payments that square everyone exactly."""

from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple


class Transfer(NamedTuple):
    payer: int
    payee: int
    amount: Decimal


def fewest_transfers(balances: Mapping[int, Decimal]) -> list[Transfer]:
    """A circle of n players who owe only each other takes n − 1 payments, so find most circles."""

    def circles(players: tuple[int, ...]) -> list[tuple[int, ...]]:
        if not players:
            return []
        first, *others = players
        ways = (
            [(first, *some), *circles(tuple(player for player in others if player not in some))]
            for size in range(1, len(players))
            for some in combinations(others, size)
            if balances[first] + sum(balances[player] for player in some) == 0
        )
        return max(ways, key=len)

    owing = tuple(player for player, balance in sorted(balances.items()) if balance)
    found = [
        transfer
        for circle in circles(owing)
        for transfer in _square({p: balances[p] for p in circle})
    ]
    return sorted(found, key=lambda transfer: -transfer.amount)


def _square(left: dict[int, Decimal]) -> Iterator[Transfer]:
    while any(left.values()):
        payer, payee = min(left, key=left.__getitem__), max(left, key=left.__getitem__)
        amount = min(-left[payer], left[payee])
        left[payer] += amount
        left[payee] -= amount
        yield Transfer(payer, payee, amount)
