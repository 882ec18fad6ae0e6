"""A saved or entered hand as a case, and from its page's forms to a mark or a ruling."""

from dataclasses import replace

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.page import claim_on
from calculator.dispute.rulings import RulingForm
from calculator.ledger.commands import Command, Mark, MarkDisputed, Rule
from calculator.ledger.deciding.disputes import players_in
from calculator.ledger.entries import Kind, Revision
from calculator.ledger.rights import Action, Denial, Denied
from calculator.ledger.state import State
from calculator.scoring.wording import seated
from calculator.table.hand.entered import EnteredHand, entered_hand
from calculator.table.sending import Sent, require_valid
from calculator.table.storage.reading import find_item
from rules.core.settlement import ZERO


def saved_case(state: State, hand: Revision) -> Case | AgreedCase:
    players = players_in(hand)
    if hand.record and not hand.won:
        return Case(hand.record, state.names(players))
    return AgreedCase(tuple(hand.figures.get(x, ZERO) for x in players), state.names(players))


def entered_case(entered: EnteredHand) -> Case | None:
    """None while there is nothing for the rules to judge."""
    if not entered.answer.record or entered.typed.is_used:
        return None
    record = entered.hand(is_disputed=True).record
    assert isinstance(record, dict)
    return Case(record, entered.names)


def _case_in(sent: Sent) -> tuple[Case | AgreedCase, EnteredHand | None]:
    table = sent.visit.table
    if "entry" not in sent.args:
        if not (case := entered_case(entered := entered_hand(table, sent.args))):
            raise entered.not_saved()
        return case, entered
    item = find_item(table, sent.id("entry"))
    if not item or item.entry.contested.kind == Kind.PAYMENT:
        raise Denied(Denial.NO_SUCH_ENTRY)
    # A ruling is on the hand that its page showed, whatever has been made of that since.
    shown = replace(item.entry, revisions=item.entry.revisions[: sent.number("replaces") or None])
    return saved_case(table.state, shown.contested), None


def read_mark(sent: Sent) -> Command:
    case, entered = _case_in(sent)
    claim = claim_on(sent.request, case, [], sent.args)
    if claim := claim if claim and claim.is_made else None:
        require_valid(claim.form)
    mark = Mark(sent.note("dispute"), tuple(claim.paid) if claim else ())
    return entered.command(sent, mark=mark) if entered else MarkDisputed(sent.id("entry"), mark)


def read_ruling(sent: Sent) -> Command:
    sent.visit.require(Action.RULE)
    case, entered = _case_in(sent)
    with seated(case.names):
        require_valid(
            form := RulingForm(case, claim_on(sent.request, case, [], sent.args), sent.args)
        )
        ruling = form.ruling.content
    if entered:
        return entered.command(sent, ruling=ruling)
    return Rule(sent.id("entry"), sent.number("replaces"), ruling)
