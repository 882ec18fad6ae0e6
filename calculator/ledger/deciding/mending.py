"""Changing what is in the ledger already. Each change is shown first.

But a plain undo is not, and nor is a ruling that changes no figure.
"""

from dataclasses import replace

from calculator.ledger import commands, events, taps
from calculator.ledger.commands import Insert, Mending, Undo
from calculator.ledger.deciding import disputes, writing
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.revisions import by_todays_rules, settled_again
from calculator.ledger.entries import ByPlayer, Entry, Kind, Revision, Tap, Why, record_of, void_of
from calculator.ledger.questions import Act, ChangedMeanwhile, Preview
from calculator.ledger.rights import Action, Denial, Denied, Venue
from calculator.ledger.state import State
from calculator.ledger.turns import with_turn
from rules import Refusal


def insert(decision: Decision, command: Insert) -> None:
    decision.require(Action.MEND)
    if decision.state.entry(command.entry):  # Back has led to the page of one that went in
        command = replace(command, entry=decision.sender.command)
    next_entry = decision.entry(command.before)
    turn = writing.turn_before(decision, next_entry)
    revision = writing.allowed_revision(decision, command.entered, turn, next_entry.contested)
    revision = replace(revision, reason=command.reason)
    is_a_hand = revision.record is not None
    writing.add(
        decision,
        events.Saved(
            command.entry, revision, next_entry.played_at, is_a_hand, before=next_entry.id
        ),
    )
    writing.carry_forward(decision, command.entry, turn)
    disputes.mark_or_rule(decision, command.entry, command.entered)
    _preview(decision, Act.INSERT, None, command.entry)


def mend(decision: Decision, command: Mending) -> None:
    is_ruling = isinstance(command, commands.Rule)
    decision.require_role(Action.RULE if is_ruling else Action.MEND)
    entry = decision.entry(command.entry)
    if not is_ruling:
        _require_mending(decision, entry, isinstance(command, commands.Void))
    act, revision = _mended(decision, entry, command)
    if not revision:
        return
    if command.replaces != len(entry.revisions):
        decision.ask(ChangedMeanwhile(entry.current, revision))
    writing.revise(decision, entry, revision)
    if isinstance(command, commands.Correct):
        disputes.mark_or_rule(decision, entry.id, command.entered)
    # A hand that the rules refuse is in the ledger only to be ruled on.
    if (now := decision.entry(entry.id)).awaits_a_ruling and not now.dispute:
        decision.emit(events.Disputed(entry.id, None))
    _preview(decision, act, entry.current, entry.id)


def _mended(decision: Decision, entry: Entry, command: Mending) -> tuple[Act, Revision | None]:
    """With no revision where there is nothing left to do."""
    match command:
        case commands.Correct(entered=entered, reason=reason):
            if entered.paid_at_once is None:
                entered = replace(entered, paid_at_once=entry.current.paid_at_once)
            if entry.contested.kind == Kind.PAYMENT:
                raise Denied(Denial.NO_SUCH_ENTRY)
            turn = writing.turn_at(decision, entry)
            revision = writing.allowed_revision(decision, entered, turn, entry.contested)
            return Act.CORRECT, replace(revision, reason=reason)
        case commands.Void(reason=reason):
            return Act.VOID, None if entry.is_void else void_of(entry.current, reason=reason)
        case commands.Restore(reason=reason):
            return Act.RESTORE, _restored(decision, entry, reason) if entry.is_void else None
        case commands.SettleAgain(reason=reason):
            today = by_todays_rules(entry.current)
            return Act.CORRECT, today and replace(today, why=Why.RULES_FIX, reason=reason)
        case commands.Rule(ruling=ruling):
            # It is on the hand that its referee saw, whatever has been made of that since.
            return Act.RULE, disputes.as_ruled(entry.as_of(command.replaces), ruling)


def _restored(decision: Decision, entry: Entry, reason: str) -> Revision:
    """With its stored figures, unless its dealer or streak has changed meanwhile."""
    hand = entry.last_standing
    if hand.kind in (Kind.POINTS, Kind.TYPED):
        decision.require_role(Action.AGREE_FIGURES)
    if hand.moves_the_deal and hand.record:
        keep = {"dealer", "streak"} - set(hand.derived)
        record = with_turn(hand.record, writing.turn_at(decision, entry).at(hand.seating), keep)
        hand = hand if record == hand.record else settled_again(hand, record)
    return disputes.as_new(hand, Why.RESTORED, reason)


def undo(decision: Decision, command: Undo) -> None:
    """撤销 on a receipt. It works whether it or its hand arrives first."""
    decision.require_role(Action.PLAY)
    entry = decision.state.entry(command.save) or decision.state.entry(command.entry)
    if not entry or (command.save and command.save not in (x.command for x in entry.revisions)):
        decision.emit(events.UndoneEarly(command.save or command.entry))
    elif entry.current.why == Why.LATE and entry.current.command == command.save:
        writing.revise(decision, entry, void_of(entry.current, Why.UNDONE))
    elif not entry.is_void:
        _take_back(decision, entry, _is_as_seen(entry, command))


def _take_back(decision: Decision, entry: Entry, is_as_seen: bool) -> None:
    _require_mending(decision, entry, voids=True)
    was_last = entry.id == decision.state.last_hands[0]
    is_its_receipt = is_as_seen and (was_last or entry is decision.state.entries[-1])
    given_back = _taps_to_give_back(decision.state, entry) if was_last else None
    writing.revise(decision, entry, void_of(entry.current, Why.UNDONE), given_back)
    for tap in given_back or ():
        decision.emit(events.Tapped(tap, entry.id, entry.current.paid_at_once))
    if not is_its_receipt or writing.consequences(decision).change_figures:
        _preview(decision, Act.UNDO, entry.current, entry.id)


def _is_as_seen(entry: Entry, command: Undo) -> bool:
    """Whether nobody has corrected it, or saved it again, since the undo's sender saw it."""
    saves = [revision.command for revision in entry.revisions]
    seen = saves.index(command.save) + 1 if command.save else command.replaces
    return all(each.why in (Why.FOLLOWS, Why.COUNTED_BEFORE) for each in entry.revisions[seen:])


def _taps_to_give_back(state: State, entry: Entry) -> tuple[Tap, ...] | None:
    """An undone hand is in play again on every phone, unless the next has begun."""
    hand = entry.current
    if (
        state.taps
        or not hand.record
        or (hand.variant, hand.seating) != (state.variant, state.seats)
    ):
        return None
    try:
        taps.so_far(state.house, own := taps.taps_in(entry))
    except Refusal:
        return None
    return own if record_of(hand).options == state.house.options else None


def _require_mending(decision: Decision, entry: Entry, voids: bool) -> None:
    if entry.is_ruled:
        decision.require_role(Action.MEND_RULED)
    if voids and entry is undoable_last_hand(decision.state, decision.venue):
        decision.emit(events.Reopened())
    decision.require(Action.MEND)


def undoable_last_hand(state: State, venue: Venue) -> Entry | None:
    """The hand that closed a tournament's table, for as long as its round allows."""
    if not (state.closed and venue.hands and venue.undoes_since) or venue.is_followed:
        return None
    last = next((entry for entry in reversed(state.entries) if entry.current.counts), None)
    if not last or last.is_ruled or last.dispute or state.hand_count < venue.hands:
        return None
    return last if last.played_at >= venue.undoes_since else None


def _preview(decision: Decision, act: Act, old: Revision | None, id: str) -> None:
    new = decision.entry(id).current
    # A ruling that was told what was paid has its own figure for what is still owed.
    own = (old, new) if old and not (new.ruling and new.ruling["claim"]) else None
    consequences = writing.consequences(decision, own)
    act = Act.RULE if new.ruling else act
    if new.ruling and old and not consequences.change_figures:
        is_on_the_bill = old.counts or decision.state.closed
        if not is_on_the_bill or _gains(old) == _gains(new):
            return
    decision.to_confirm.append(Preview(act, old, new, consequences, decision.state.closed))


def _gains(revision: Revision) -> ByPlayer:
    return {player: points for player, points in revision.figures.items() if points}
