"""A settlement in the order and the phrases in which people go through it, for pages and text."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from decimal import Decimal
from itertools import groupby

from django.utils.translation import gettext as _

from calculator.wording import signed, words
from rules import Record, Settlement
from rules.games import GAMES
from rules.messages import Message, Seat, say
from rules.points import write_points
from rules.record import Win
from rules.settlement import ZERO, Group, SettledWin, Step, net_payments


@dataclass(frozen=True)
class Working:
    """Lines that differ only in their payer, with the running amount after each step."""

    title: str
    cause: str
    amount: Decimal
    steps: list[tuple[Step, str, Decimal]]


def workings(settlement: Settlement) -> Iterator[Working]:
    for _key, same in groupby(settlement.lines, key=lambda x: (x.payee, x.cause, x.steps)):
        lines = list(same)
        line = lines[0]
        payers = tuple(Seat(x.payer) for x in lines)
        title = _("%(payers)s each pay %(payee)s") if lines[1:] else _("%(payers)s pays %(payee)s")
        names = {"payers": words(payers), "payee": words(Seat(line.payee))}
        yield Working(title % names, words(line.cause), line.amount, list(_running(line.steps)))


def _running(steps: Iterable[Step]) -> Iterator[tuple[Step, str, Decimal]]:
    amount = ZERO
    for index, step in enumerate(steps):
        amount = step.apply(amount)
        sign = {"add": "+" if index else "", "times": "×"}.get(step.op)
        yield step, sign + write_points(step.value) if sign else "", amount


def payments(settlement: Settlement) -> list[tuple[Seat, Seat, Decimal]]:
    """Net, with the winners' takings first."""
    winners = {win.seat for win in settlement.wins}
    found = [(Seat(payer), Seat(payee), net) for payer, payee, net in net_payments(settlement)]
    return sorted(found, key=lambda payment: (payment[1] not in winners, payment[1], payment[0]))


def hands_text(variant: str, win: SettledWin) -> str:
    return " + ".join(words(GAMES[variant].hands[id]) for id in win.hands)


def tags(win: SettledWin) -> list[Message]:
    softness = {True: [say("win.soft")], False: [say("win.hard")], None: []}
    return softness[win.soft] + [say("win.gold")] * win.gold


def way_text(variant: str, win: Win) -> str:
    way = GAMES[variant].ways[win.by]
    if win.feeder is None:
        return words(way.name)
    return words(say("win.from", seat=Seat(win.feeder), role=way.role, way=way.name))


def stand_ins(win: SettledWin, group: Group) -> str:
    at_home = say("win.wild_at_home", wild=win.wild)
    faces = dict.fromkeys(group.wilds)
    return words(
        tuple(
            at_home if x == win.wild else say("win.wild_as", wild=win.wild, face=x) for x in faces
        )
    )


def headlines(record: Record, settlement: Settlement) -> list[str]:
    """One line for each winner."""
    return [
        _("%(seat)s: %(hands)s (%(how)s)")
        % {
            "seat": words(Seat(win.seat)),
            "hands": hands_text(record.variant, settled),
            "how": words((*tags(settled), way_text(record.variant, win))),
        }
        for win, settled in zip(record.wins, settlement.wins, strict=True)
    ] or [_("Drawn hand")]


def totals_text(totals: Iterable[Decimal]) -> str:
    return "  ".join(f"{words(Seat(seat))} {signed(x, '-')}" for seat, x in enumerate(totals))


def payments_text(settlement: Settlement) -> list[str]:
    return [
        _("%(payers)s pays %(payee)s") % {"payers": words(payer), "payee": words(payee)}
        + f" {write_points(amount)}"
        for payer, payee, amount in payments(settlement)
    ]
