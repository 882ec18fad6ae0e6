"""The hand in play: its events, its dealer and its side stakes, from any phone."""

from dataclasses import replace
from datetime import timedelta

from calculator.ledger import events, taps
from calculator.ledger.commands import AddTap, NameTap, RemoveTap, SetDealer, SetSideStake
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.entries import Tap
from calculator.ledger.questions import LateTap, SameTap
from calculator.ledger.rights import Action, Denial, Denied, TableKind
from calculator.ledger.state import State
from calculator.ledger.turns import Turn
from calculator.scoring.hand.events import read_event
from calculator.scoring.typed import refusal
from rules.core.messages import Unreadable, say
from rules.core.points import read_points

MOST_TAPS = 500  # in one hand, those undone included
# Two players who reach for their phones over one event do so within about this long.
SAME_MOMENT = timedelta(seconds=15)


def _is_taken(decision: Decision) -> bool:
    """A closed table of a club passes over a tap, which would hold up the hand behind it."""
    decision.require_role(Action.PLAY)
    if decision.state.closed and decision.venue.kind != TableKind.OWN:
        return False
    decision.require(Action.PLAY)
    return True


def _require_its_hand(decision: Decision, follows: str, setup: str) -> None:
    state = decision.state
    if setup not in ("", state.setup) or not state.can_play:
        raise Denied(Denial.TAP_TOO_LATE)
    if follows not in state.last_hands:
        decision.ask(LateTap(state.last_hand))


def add_tap(decision: Decision, command: AddTap) -> None:
    state, tap = decision.state, command.tap
    taken = (x for entry in state.entries for x in entry.taps)
    known = {x.id for x in (*state.taps, *taken)}.union(state.untapped)
    if not _is_taken(decision) or tap.id in known or tap.on in state.untapped:
        return
    _require_its_hand(decision, command.follows, command.setup)
    _require_room(state)
    if twin := next((other for other in state.taps if _may_be(decision, other, tap)), None):
        decision.ask(SameTap(_with_its_set(state, twin)))
    taps.so_far(state.house, [*state.taps, tap])
    decision.emit(events.Tapped(tap, state.last_hand))


def _require_room(state: State) -> None:
    if len(state.taps) + len(state.untapped) >= MOST_TAPS:
        raise refusal((), say("table.too_many_taps", most=MOST_TAPS))


def _may_be(decision: Decision, other: Tap, tap: Tap) -> bool:
    """The same seat and type, whoever is said to have fed it; or a four on the same set."""
    sender, origin = decision.sender, decision.state.tap_origins[other.id]
    alike = other.on == tap.on and (tap.on or taps.kind_of(other.token) == taps.kind_of(tap.token))
    fresh = origin.version > sender.seen or abs(sender.at - origin.at) < SAME_MOMENT
    return bool(alike) and fresh and origin.phone != sender.phone


def _with_its_set(state: State, tap: Tap) -> tuple[Tap, ...]:
    return (*(other for other in state.taps if other.id == tap.on), tap)


def name_tap(decision: Decision, command: NameTap) -> None:
    """记牌面: gives a set its faces, and changes nothing else about it."""
    state = decision.state
    tap = next((each for each in state.taps if each.id == command.id), None)
    if not _is_taken(decision) or not tap:
        return
    old, new = (read_event(x, state.game, len(state.seats)) for x in (tap.token, command.token))
    if not old or not new or replace(old, tiles=new.tiles) != new:
        raise refusal((), say("table.bad_event"))
    decision.emit(events.TapNamed(tap.id, command.token))
    taps.so_far(state.house, decision.state.taps)


def remove_tap(decision: Decision, command: RemoveTap) -> None:
    """It works whether it or its tap arrives first."""
    state = decision.state
    if not _is_taken(decision) or command.id in state.untapped:
        return
    if not (tap := next((each for each in state.taps if each.id == command.id), None)):
        _require_room(state)
    decision.emit(events.Untapped(command.id, _with_its_set(state, tap) if tap else ()))


def tap_dealer(decision: Decision, command: SetDealer) -> None:
    if _is_taken(decision):
        _require_its_hand(decision, command.follows, command.setup)
        set_dealer(decision, command.seat % len(decision.state.seats), command.streak)


def set_dealer(decision: Decision, seat: int, streak: int | None) -> None:
    """Going back to the dealer whom the last hand made brings their streak back too."""
    state = decision.state
    natural, player = state.natural_turn.at(state.seats), state.seats[seat]
    is_natural = natural["dealer"] == seat and streak in (None, natural["streak"])
    turn = None if is_natural else Turn(seat, player, streak or 0, by_hand=True)
    if turn != state.dealer:
        decision.emit(events.DealerSet(turn, state.names([player])[0]))


def set_side_stake(decision: Decision, command: SetSideStake) -> None:
    state = decision.state
    if not _is_taken(decision):
        return
    if not state.plays_side_stakes or command.player not in state.present:
        raise refusal((), say("table.bad_event"))
    try:
        stake = read_points(command.stake or 0)
    except Unreadable as error:
        raise refusal((), error.message) from None
    is_overtaken = any(change.staker == command.player for change in decision.later_changes)
    if [stake] != state.stakes_of([command.player]) and not is_overtaken:
        decision.emit(events.SideStakeSet(command.player, state.players[command.player], stake))
