"""Opening and closing a table, its rules, its way of paying, and calling the referee."""

import rules
from calculator.digest import digest
from calculator.ledger import events
from calculator.ledger.commands import CallReferee, Close, Open, SetPaying, SetRules
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.names import read_names
from calculator.ledger.questions import CloseWithDisputes
from calculator.ledger.rights import Action, Denial, Denied, Role
from calculator.ledger.state import State
from calculator.scoring.records.as_json import exact
from rules.core.settlement import ZERO


def open_table(decision: Decision, command: Open) -> None:
    rules.parse({"variant": command.variant, "options": command.options})
    players = tuple(read_names(command.players))
    decision.emit(
        events.Opened(
            command.variant,
            exact(command.options),
            players,
            command.seating or tuple(range(len(players)))[:4],
            command.pays_at_once,
            dict(command.earlier_rules),
        )
    )


def rules_seen(state: State) -> str:
    return digest(state.variant, sorted(state.house.plain_fields))[:8]


def set_rules(decision: Decision, command: SetRules) -> None:
    decision.require(Action.SET_RULES)
    state, options = decision.state, exact(command.options)
    if (state.variant, state.options) == (command.variant, options):
        return
    if command.expected != rules_seen(state):
        raise Denied(Denial.RULES_CHANGED)
    if state.taps:
        raise Denied(Denial.HAND_IN_PLAY)
    rules.parse({"variant": command.variant, "options": options})
    decision.emit(events.RulesSet(command.variant, options))


def set_paying(decision: Decision, command: SetPaying) -> None:
    decision.require(Action.PLAY)
    is_overtaken = any(change.at_once is not None for change in decision.later_changes)
    if command.at_once != decision.state.pays_at_once and not is_overtaken:
        decision.emit(events.PayingSet(command.at_once))


def call_referee(decision: Decision, command: CallReferee) -> None:
    """A second call keeps the table's place in the queue."""
    decision.require(Action.CALL)
    call = decision.state.call
    if not call or command.note not in ("", call.note):
        decision.emit(events.Called(command.note))


def end_call(decision: Decision) -> None:
    decision.require(Action.CALL)
    if decision.state.call:
        decision.emit(events.CallEnded())


def join_by_code(decision: Decision) -> None:
    decision.require(Action.JOIN_BY_CODE)
    decision.emit(events.JoinedByCode())


def close(decision: Decision, command: Close) -> None:
    state = decision.state
    if state.closed and decision.sender.roles:
        return
    decision.require(Action.ABANDON if command.abandons else Action.CLOSE)
    if state.taps and not command.abandons:
        raise Denied(Denial.HAND_IN_PLAY)
    if state.disputed:
        decision.ask(CloseWithDisputes(state.disputed))
    is_a_false_start = not state.entry_count and not state.fee_paid
    if is_a_false_start and state.fee.amount == decision.venue.usual_fee:
        decision.emit(events.FeeSet(ZERO))
    decision.emit(events.Closed(by_code=Role.WALL_CODE in decision.sender.roles))


def reopen(decision: Decision) -> None:
    """Its wall code must lead to one evening."""
    decision.require(Action.REOPEN)
    if decision.venue.is_followed:
        raise Denied(Denial.FOLLOWED)
    if decision.state.closed:
        decision.emit(events.Reopened())
