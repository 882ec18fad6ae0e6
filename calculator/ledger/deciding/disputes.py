"""Marking a hand as disputed, withdrawing that, and what a ruling makes of the hand."""

from dataclasses import replace
from decimal import Decimal

from calculator.ledger import events
from calculator.ledger.commands import Entered, MarkDisputed, Withdraw
from calculator.ledger.deciding import writing
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.revisions import settled_again
from calculator.ledger.entries import Entry, Kind, Revision, Why, void_of
from calculator.ledger.rights import Action
from calculator.scoring.typed import Json


def players_in(revision: Revision) -> list[int]:
    """In the order of a ruling's figures."""
    return list(dict.fromkeys([*revision.seating, *sorted(revision.figures)]))


def mark(decision: Decision, command: MarkDisputed) -> None:
    """叫裁判 about one hand. It takes the place of its table's call, in the queue too."""
    decision.require(Action.MARK)
    if (entry := decision.entry(command.entry)).is_ruled:
        decision.require_role(Action.MEND_RULED)
    if entry.current.counts or entry.awaits_a_ruling:  # or it has been voided meanwhile
        number, call, said = decision.state.number_of(entry.id), decision.state.call, command.mark
        note, since = said.note or (call.note if call else ""), call.at if call else None
        decision.emit(events.Disputed(entry.id, number, note, said.claim, said.sides, since))
        if call:
            decision.emit(events.CallEnded())


def withdraw(decision: Decision, command: Withdraw) -> None:
    decision.require(Action.WITHDRAW)
    if (entry := decision.entry(command.entry)).is_ruled:
        decision.require_role(Action.MEND_RULED)
    if entry.dispute and not entry.awaits_a_ruling:
        number = decision.state.number_of(entry.id)
        decision.emit(events.Withdrawn(entry.id, number, entry.dispute.note))


def mark_or_rule(decision: Decision, id: str, entered: Entered) -> None:
    """For a hand that has just gone in, so that it stays in sight whatever is ruled."""
    if entered.ruling:
        decision.require_role(Action.RULE)
        entry = decision.entry(id)
        writing.revise(decision, entry, as_ruled(entry, entered.ruling))
    elif entered.mark:
        mark(decision, MarkDisputed(id, entered.mark))


def as_ruled(entry: Entry, ruling: Json) -> Revision:
    hand = entry.contested
    if ruling["outcome"] == "void":
        revision = void_of(hand)
    elif ruling["outcome"] != "stands":
        figures = zip(players_in(hand), map(Decimal, ruling["figures"]), strict=False)
        paid = {player: points for player, points in figures if points}
        revision = Revision(
            Kind.POINTS, hand.variant, hand.seating, paid, hand.paid_at_once, note=ruling["reason"]
        )
    elif hand.record and hand.kind != Kind.TYPED:
        revision = settled_again(hand, hand.record)
    else:
        revision = as_new(hand)
    return replace(revision, ruling=ruling, reason=ruling["reason"])


def as_new(revision: Revision, why: Why = Why.ASKED, reason: str = "") -> Revision:
    """An earlier revision's figures, without its history."""
    return replace(
        revision, why=why, reason=reason, ruling=None, saved_at=None, command="", dispute=""
    )
