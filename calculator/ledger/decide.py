"""The one way from a command to events. Pages, phones, the API and the club all come here."""

from calculator.ledger import commands, events
from calculator.ledger.commands import Command, Sender
from calculator.ledger.deciding import disputes, evening, mending, paying, play, players, saving
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.rights import Denial, Denied, Venue
from calculator.ledger.state import State
from calculator.scoring.typed import refusal
from rules.core.messages import say

MOST_EVENTS = 50_000


def decide(state: State, venue: Venue, sender: Sender, command: Command) -> Decision:
    """Its `log` is what to append. Raises `Asked`, `Denied` or a `Refusal`, and changes nothing."""
    decision = Decision(state, state, venue, sender)
    if state.version >= MOST_EVENTS and not isinstance(command, commands.Close):
        raise refusal((), say("table.log_full", most=MOST_EVENTS))
    _carry_out(decision, command)
    _keep_to_the_round(decision)
    for question in decision.to_confirm:
        decision.ask(question)
    if sender.command and not decision.log:
        decision.emit(events.Unchanged())
    return decision


def _carry_out(decision: Decision, command: Command) -> None:  # noqa: C901
    match command:
        case commands.Save():
            saving.save(decision, command)
        case commands.Insert():
            mending.insert(decision, command)
        case (
            commands.Correct()
            | commands.Void()
            | commands.Restore()
            | commands.SettleAgain()
            | commands.Rule()
        ):
            mending.mend(decision, command)
        case commands.Undo():
            mending.undo(decision, command)
        case commands.MarkDisputed():
            disputes.mark(decision, command)
        case commands.Withdraw():
            disputes.withdraw(decision, command)
        case commands.AddTap():
            play.add_tap(decision, command)
        case commands.NameTap():
            play.name_tap(decision, command)
        case commands.RemoveTap():
            play.remove_tap(decision, command)
        case commands.SetDealer():
            play.tap_dealer(decision, command)
        case commands.SetSideStake():
            play.set_side_stake(decision, command)
        case commands.Open():
            evening.open_table(decision, command)
        case commands.ChangePlayers():
            players.change_players(decision, command)
        case commands.Rename():
            players.rename(decision, command)
        case commands.SetRules():
            evening.set_rules(decision, command)
        case commands.SetPaying():
            evening.set_paying(decision, command)
        case commands.HandOver():
            paying.hand_over(decision, command)
        case commands.TakeBack():
            paying.take_back(decision, command)
        case commands.SetFee():
            paying.set_fee(decision, command)
        case commands.CollectFee():
            paying.collect_fee(decision, command)
        case commands.CallReferee():
            evening.call_referee(decision, command)
        case commands.EndCall():
            evening.end_call(decision)
        case commands.JoinByCode():
            evening.join_by_code(decision)
        case commands.Close():
            evening.close(decision, command)
        case commands.Reopen():
            evening.reopen(decision)


def _keep_to_the_round(decision: Decision) -> None:
    """A tournament's table takes its round's count of hands and no more, and then closes itself."""
    hands, count = decision.venue.hands, decision.state.hand_count
    if not hands or count <= decision.before.hand_count:
        return
    if count > hands:
        raise Denied(Denial.ROUND_FULL)
    if count == hands and not decision.state.closed:
        decision.emit(events.Closed())
