"""The events of the hand in play."""

from collections.abc import Container
from dataclasses import replace

from calculator.ledger.events import Tapped
from calculator.ledger.state import Origin, State


def add(state: State, tapped: Tapped, origin: Origin) -> State:
    tap, at_once = tapped.tap, tapped.paid_at_once
    return replace(
        state,
        hand_is_paid_at_once=state.hand_is_paid_at_once if at_once is None else at_once,
        taps=(*state.taps, tap),
        tap_origins=state.tap_origins | {tap.id: origin},
        untapped=tuple(id for id in state.untapped if id != tap.id),
    )


def name(state: State, id: str, token: str) -> State:
    named = (replace(tap, token=token) if tap.id == id else tap for tap in state.taps)
    return replace(state, taps=tuple(named))


def undo(state: State, id: str) -> State:
    grown = (tap.id for tap in state.taps if tap.on == id)
    return replace(take_out(state, {id}), untapped=(*state.untapped, id, *grown))


def take_out(state: State, ids: Container[str]) -> State:
    """The four that grew from a set goes with it."""
    taps = tuple(tap for tap in state.taps if tap.id not in ids and tap.on not in ids)
    return replace(state, taps=taps, tap_origins={x.id: state.tap_origins[x.id] for x in taps})
