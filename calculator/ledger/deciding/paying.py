"""Settling up between the players, and what they owe the house."""

from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from calculator.digest import digest
from calculator.ledger import events
from calculator.ledger.commands import CollectFee, HandOver, SetFee, TakeBack
from calculator.ledger.deciding import writing
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.entries import Kind, Revision, Why, void_of
from calculator.ledger.rights import Action, Denial, Denied
from calculator.ledger.squaring import Fee
from calculator.scoring.typed import refusal
from rules.core.messages import Unreadable
from rules.core.points import read_points
from rules.core.transfers import Transfer


def note_payment(decision: Decision, transfers: Iterable[Transfer], why: Why = Why.ASKED) -> None:
    state, sender = decision.state, decision.sender
    figures = defaultdict[int, Decimal](Decimal)  # what the payment takes off each debt
    for payer, payee, amount in transfers:
        figures[payer] += amount
        figures[payee] -= amount
    payment = Revision(Kind.PAYMENT, state.variant, state.seating, dict(figures), why=why)
    id = digest(state.version, sender.command, sender.at)[:12]
    writing.add(decision, events.Saved(id, payment, sender.at, is_a_hand=False))


def hand_over(decision: Decision, command: HandOver) -> None:
    """Both its players may tick it, each on their own phone."""
    decision.require(Action.SETTLE_UP)
    state = decision.state
    if command.transfer in state.transfers:
        note_payment(decision, [command.transfer], Why.HANDED_OVER)
    elif command.transfer not in (due.transfer for due in state.handed_over):
        raise Denied(Denial.BILL_CHANGED)


def take_back(decision: Decision, command: TakeBack) -> None:
    decision.require(Action.SETTLE_UP)
    if command.entry in (due.entry for due in decision.state.handed_over):
        entry = decision.entry(command.entry)
        writing.revise(decision, entry, void_of(entry.current, Why.HANDED_OVER))


def set_fee(decision: Decision, command: SetFee) -> None:
    decision.require(Action.SET_FEE)
    state, payer = decision.state, command.payer
    if payer is not None and payer not in state.present:
        raise Denied(Denial.PLAYERS_CHANGED)
    try:
        amount = read_points(command.amount or 0)
    except Unreadable as error:
        raise refusal(("fee",), error.message) from None
    if (fee := Fee(amount, payer if amount else None)) != state.fee:
        decision.emit(events.FeeSet(amount, fee.payer, state.names([fee.payer])[0]))


def collect_fee(decision: Decision, command: CollectFee) -> None:
    """The owner ticks the figure that they saw, whatever a player has made of the fee since."""
    decision.require(Action.COLLECT_FEE)
    if command.amount != decision.state.fee_paid:
        decision.emit(events.FeeCollected(command.amount))
