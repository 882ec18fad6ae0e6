"""From a state and an event to the next state. Nothing else makes one."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from calculator.ledger import events
from calculator.ledger.entries import Dispute
from calculator.ledger.events import Event, Logged
from calculator.ledger.folding import entries, players, taps
from calculator.ledger.squaring import Fee
from calculator.ledger.state import Call, Origin, State, TermsChange
from calculator.ledger.stored import as_told

MOST_REMEMBERED = 50  # changes of terms, and undos that came early
_CHANGES_TERMS = (
    events.Seated
    | events.Left
    | events.Removed
    | events.RulesSet
    | events.PayingSet
    | events.SideStakeSet
    | events.DealerSet
)


def fold(log: Iterable[Logged]) -> State:
    return reduce(apply, log, State())


def apply(state: State, logged: Logged) -> State:
    origin = Origin(state.version + 1, logged.at, logged.phone)
    state = _applied(state, logged, origin)
    # The first tap of a hand fixes how it is paid.
    at_once = state.hand_is_paid_at_once if state.taps else state.pays_at_once
    return replace(
        state,
        version=origin.version,
        hand_is_paid_at_once=at_once,
        has_paid_at_once=state.has_paid_at_once or at_once,
        changes=_changes(state, as_told(logged.event), origin),
    )


def _applied(state: State, logged: Logged, origin: Origin) -> State:  # noqa: C901
    match logged.event:
        case events.Opened() as opened:
            return players.open_with(opened)
        case events.Saved() as saved:
            return entries.add(state, saved, origin, logged.command)
        case events.Revised() as revised:
            return entries.revise(state, revised, origin, logged.command)
        case events.UndoneEarly(id):
            return replace(state, undone_early=(*state.undone_early, id)[-MOST_REMEMBERED:])
        case events.Disputed(entry, _, note, claim, sides, since):
            return entries.set_dispute(
                state, entry, Dispute(since or logged.at, note, claim, sides)
            )
        case events.Withdrawn(entry):
            return entries.set_dispute(state, entry, None)
        case events.Tapped() as tapped:
            return taps.add(state, tapped, origin)
        case events.TapNamed(id, token):
            return taps.name(state, id, token)
        case events.Untapped(id):
            return taps.undo(state, id)
        case events.DealerSet(turn):
            return replace(state, dealer=turn, dealer_follows=state.last_hands[0])
        case events.SideStakeSet(player, _, stake):
            return replace(state, side_stakes=state.side_stakes | {player: stake})
        case events.Joined(player, name) | events.Renamed(player, _, name):
            return players.name(state, player, name)
        case events.Removed(player):
            return players.remove(state, player)
        case events.Seated(seats):
            return players.seat(state, seats)
        case events.Left(player):
            return players.let_leave(state, player)
        case events.RulesSet() as rules:
            return _with_rules(state, rules)
        case events.PayingSet(at_once):
            return replace(state, pays_at_once=at_once)
        case events.FeeSet(amount, payer):
            return replace(state, fee=Fee(amount, payer))
        case events.FeeCollected(amount):
            return replace(state, fee_paid=amount)
        case events.Called(note):
            return replace(state, call=Call(state.call.at if state.call else logged.at, note))
        case events.CallEnded():
            return replace(state, call=None)
        case events.Closed():
            return replace(state, closed=True)
        case events.Reopened():
            return replace(state, closed=False)
        case events.CarriedOver() as carried:
            return replace(state, **vars(carried), dealer_follows=state.last_hands[0])
        case events.JoinedByCode() | events.Unchanged() | events.Recalled():
            return state


def _with_rules(state: State, rules: events.RulesSet) -> State:
    """Each game keeps its own side stakes, for when the table comes back to it."""
    stakes = state.earlier_stakes | (
        {state.variant: state.side_stakes} if state.plays_side_stakes else {}
    )
    return replace(
        state,
        variant=rules.variant,
        options=rules.options,
        earlier_rules=state.earlier_rules | {state.variant: state.options},
        earlier_stakes=stakes,
        side_stakes=stakes.get(rules.variant, {}) if rules.options.get("side_stakes") else {},
    )


def _changes(state: State, event: Event, origin: Origin) -> tuple[TermsChange, ...]:
    if not isinstance(event, _CHANGES_TERMS):
        return state.changes
    removed = event.player if isinstance(event, events.Removed) else None
    at_once = event.at_once if isinstance(event, events.PayingSet) else None
    staker = event.player if isinstance(event, events.SideStakeSet) else None
    return (*state.changes, TermsChange(origin, removed, at_once, staker))[-MOST_REMEMBERED:]
