"""A settlement in the order and the phrases in which people go through it, for pages and text."""

from collections.abc import Iterable, Iterator
from decimal import Decimal
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from django.utils.translation import gettext as _

from calculator.scoring.wording import seat_names, signed, words
from rules import Record, Settlement
from rules.core.messages import Message, Seat, say
from rules.core.points import write_points
from rules.core.record import Win
from rules.core.settlement import (
    ZERO,
    Group,
    SettledWin,
    Step,
    Steps,
    amount_of,
    counted,
    net_payments,
)
from rules.core.tiles import Tile
from rules.games import GAMES


class Working(NamedTuple):
    """Lines that differ only in their payer."""

    payers: tuple[Seat, ...]
    payee: int
    cause: Message
    steps: Steps

    @property
    def title(self) -> str:
        text = (
            _("%(payers)s each pay %(payee)s")
            if self.payers[1:]
            else _("%(payers)s pays %(payee)s")
        )
        return text % {"payers": words(self.payers), "payee": words(Seat(self.payee))}

    @property
    def amount(self) -> Decimal:
        return amount_of(self.steps)

    @property
    def running(self) -> list[tuple[Step, str, Decimal]]:
        """Each step with what it does, and the amount after it."""
        amount, rows = ZERO, []
        for index, step in enumerate(self.steps):
            amount = step.apply(amount)
            sign = {"add": "+" if index else "", "times": "×"}.get(step.op)
            rows.append((step, sign + write_points(step.value) if sign else "", amount))
        return rows


def workings(settlement: Settlement) -> Iterator[Working]:
    all_but_payer = attrgetter("payee", "cause", "steps")
    for (payee, cause, steps), lines in groupby(settlement.lines, key=all_but_payer):
        yield Working(tuple(Seat(line.payer) for line in lines), payee, cause, steps)


def payments(settlement: Settlement) -> list[tuple[Seat, Seat, Decimal]]:
    """Net, with the winners' takings first."""
    winners = {win.seat for win in settlement.wins}
    found = [(Seat(payer), Seat(payee), net) for payer, payee, net in net_payments(settlement)]
    return sorted(found, key=lambda payment: (payment[1] not in winners, payment[1], payment[0]))


def hands_text(variant: str, win: SettledWin) -> str:
    return " + ".join(map(words, counted(map(GAMES[variant].hand_name, win.hands))))


def tags(win: SettledWin) -> tuple[Message, ...]:
    softness = () if win.soft is None else (say("win.soft") if win.soft else say("win.hard"),)
    return (*softness, *win.tags)


def way_of(variant: str, win: Win) -> Message:
    way = GAMES[variant].ways[win.by]
    if win.feeder is None:
        return way.name
    return say("win.from", seat=Seat(win.feeder), role=way.role, way=way.name)


def stand_ins(wild: Tile | None, group: Group) -> str:
    at_home, faces = say("win.wild_at_home", wild=wild), dict.fromkeys(group.wilds)
    return words(
        tuple(
            at_home if face == wild else say("win.wild_as", wild=wild, face=face) for face in faces
        )
    )


def headline(seat: int, hands: str, how: tuple[Message, ...]) -> str:
    return _("%(seat)s: %(hands)s (%(how)s)") % {
        "seat": words(Seat(seat)),
        "hands": hands,
        "how": words(how),
    }


def headlines(record: Record, settlement: Settlement) -> list[str]:
    """One line for each winner, and then one for each of the house's payments."""
    wins = [
        headline(
            win.seat,
            hands_text(record.variant, settled),
            (*tags(settled), way_of(record.variant, win)),
        )
        for win, settled in zip(record.wins, settlement.wins, strict=True)
    ]
    return [*(wins or [_("Drawn hand")]), *house_payments(record)]


def house_payments(record: Record) -> list[str]:
    return [house_payment_text(made.name, made.seat, made.other) for made in record.payments]


def house_payment_text(name: str, seat: int, other: int | None) -> str:
    text = f"{words(Seat(seat))} {name}"
    if other is None:
        return text
    return _("%(payment)s (with %(seat)s alone)") % {"payment": text, "seat": words(Seat(other))}


def side_stake_text(name: Message, stake: Decimal | str) -> str:
    """飘 2, or 不飘."""
    if stake in ("", "0", 0):
        return words(say("house.no_side_stake", name=name))
    return words(say("house.side_stake", name=name, figure=stake))


def totals_text(totals: Iterable[Decimal]) -> str:
    return "  ".join(
        f"{name} {signed(total, '-')}" for name, total in zip(seat_names(), totals, strict=False)
    )


def payment_text(payer: Seat, payee: Seat, amount: Decimal) -> str:
    names = {"payers": words(payer), "payee": words(payee)}
    return _("%(payers)s pays %(payee)s") % names + f" {write_points(amount)}"
