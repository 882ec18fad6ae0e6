"""Where a new hand and the table disagree on what it was played under, its sender says which."""

from dataclasses import replace

from calculator.ledger import events
from calculator.ledger.commands import Entered, Hand, Save
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.revisions import revision_of
from calculator.ledger.entries import Entry, Revision, record_of
from calculator.ledger.questions import OtherTaps, OtherTerms, OtherTurn, Reply
from calculator.ledger.state import State
from calculator.ledger.turns import Turn
from calculator.scoring.house.house import house_of_record
from calculator.scoring.typed import Json
from rules import Refusal


def is_in_play(decision: Decision, follows: str | None) -> bool:
    return follows is None or follows in decision.state.last_hands


def paid_at_once(decision: Decision, save: Save) -> bool:
    """For a sender who does not say: as the table paid when the hand ended."""
    state = decision.state
    later = (x.at_once for x in state.changes if x.origin.at > decision.sender.at)
    if (first := next((x for x in later if x is not None), None)) is not None:
        return not first
    return state.hand_is_paid_at_once if save.is_a_hand else state.pays_at_once


def agreed_terms(decision: Decision, save: Save, mine: Revision, turn: Turn) -> Entered:
    """A change that its sender saw, or that came after the hand had ended, is no question."""
    state, sender = decision.state, decision.sender
    seen = state.known(sender.seen)
    changes = [change for change in state.changes if change.origin.version > seen]
    has_lost_a_player = any(change.removed in mine.figures for change in changes)
    was_missed = any(
        change.origin.at < sender.at and not (sender.phone and change.origin.phone == sender.phone)
        for change in changes
    )
    if not decision.can_ask or not (has_lost_a_player or was_missed):
        return save.entered
    theirs = _as_the_table(decision, save, mine)
    revision = _if_allowed(decision, theirs, turn)
    if not has_lost_a_player and revision and _terms_of(revision) == _terms_of(mine):
        return save.entered
    other = revision if revision and _terms_of(revision) != _terms_of(mine) else None
    reply = decision.ask(OtherTerms(seen, mine, other))
    return theirs if theirs and reply == Reply.AS_THE_TABLE else save.entered


def _as_the_table(decision: Decision, save: Save, mine: Revision) -> Entered | None:
    """None where the same answers would mean nothing under the table's terms."""
    state, hand = decision.state, save.entered.content
    entered = replace(save.entered, paid_at_once=paid_at_once(decision, save))
    if not isinstance(hand, Hand) or not isinstance(hand.record, dict):
        return entered
    if mine.variant != state.variant or not state.can_play or len(state.seats) != len(mine.seating):
        return None
    # The table supplies whatever a record leaves out.
    record: Json = {
        name: value for name, value in hand.record.items() if name not in ("options", "side_stakes")
    }
    takes_dealer = bool(state.dealer) and is_in_play(decision, save.follows)
    offered = hand.turn_is_offered or takes_dealer
    hand = replace(
        hand, record=record, seating=None, turn_is_offered=offered, turn_was_priced=False
    )
    return replace(entered, content=hand)


def _if_allowed(decision: Decision, entered: Entered | None, turn: Turn) -> Revision | None:
    try:
        return revision_of(decision.state, entered, turn) if entered else None
    except Refusal:
        return None


def _terms_of(revision: Revision) -> tuple[object, ...]:
    options = set(house_of_record(record_of(revision)).plain_fields) if revision.record else None
    return revision.seating, revision.figures, revision.paid_at_once, options


def agreed_turn(decision: Decision, entered: Entered, turn: Turn) -> Entered:
    """Figures that were shown do not change without a word."""
    if not isinstance(hand := entered.content, Hand) or not hand.turn_was_priced:
        return entered
    as_shown = replace(entered, content=replace(hand, turn_is_offered=False))
    shown, mine = _if_allowed(decision, as_shown, turn), revision_of(decision.state, entered, turn)
    if not shown or shown.figures == mine.figures:
        return entered
    return as_shown if decision.ask(OtherTurn(mine)) == Reply.AS_ENTERED else entered


def end_the_hand_in_play(decision: Decision, save: Save, redone: Entry | None) -> None:
    """What the table has in play and the hand has not is dropped, or left for the next."""
    state, own = decision.state, {tap.id for tap in save.taps}
    if redone and _was_followed(state, redone):
        return
    lacking = [tap for tap in state.taps if tap.id not in own]
    # Those that an undo gave back were in the sender's sight, and they took them out.
    given_back = {tap.id for tap in redone.taps} if redone else set()
    others = [tap for tap in lacking if tap.id not in given_back]
    if isinstance(save.entered.content, Hand) and (others or own.intersection(state.untapped)):
        can_be_left = bool(others) and not any(tap.on in own for tap in others)
        if decision.ask(OtherTaps(state.taps, can_be_left)) == Reply.NEXT_HAND:
            lacking = [tap for tap in lacking if tap not in others]
    for tap in reversed(lacking):
        decision.emit(events.Untapped(tap.id))


def _was_followed(state: State, undone: Entry) -> bool:
    """Whether the next hand had begun before this one was undone."""
    undone_at = undone.current.saved_at
    return any(undone_at and origin.at < undone_at for origin in state.tap_origins.values())
