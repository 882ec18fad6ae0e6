"""A saved or entered hand as a case, and from its page's forms to a mark or a ruling."""

from calculator.dispute.case import AgreedCase, Case
from calculator.dispute.phrases import what_each_says
from calculator.dispute.ruling_form import RulingForm
from calculator.dispute.told import told_in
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
    return saved_case(table.state, item.entry.as_of(sent.number("replaces")).contested), None


def read_mark(sent: Sent) -> Command:
    case, entered = _case_in(sent)
    with seated(case.names):
        told = told_in(sent.request, sent.args, case, [])
        for form in told.forms:
            require_valid(form)
        note = sent.note("dispute") or what_each_says(told.said)
    mark = Mark(note, told.made_claim.paid if told.made_claim else (), told.said)
    return entered.command(sent, mark=mark) if entered else MarkDisputed(sent.id("entry"), mark)


def read_ruling(sent: Sent) -> Command:
    sent.visit.require(Action.RULE)
    case, entered = _case_in(sent)
    with seated(case.names):
        told = told_in(sent.request, sent.args, case, [])
        require_valid(form := RulingForm(case, told, sent.args))
        ruling = form.ruling.content
    if entered:
        return entered.command(sent, ruling=ruling)
    return Rule(sent.id("entry"), sent.number("replaces"), ruling)
