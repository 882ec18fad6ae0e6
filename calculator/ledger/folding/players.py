"""Who is at the table, and in which seat."""

from dataclasses import replace

from calculator.ledger.entries import ByPlayer
from calculator.ledger.events import Opened, Seats
from calculator.ledger.state import State


def open_with(opened: Opened) -> State:
    state = State(
        variant=opened.variant,
        options=opened.options,
        players=opened.players,
        pays_at_once=opened.pays_at_once,
        earlier_rules=opened.earlier_rules,
    )
    return seat(state, opened.seating)


def name(state: State, player: int, name: str) -> State:
    """The player may be new, or take the number of one who was removed."""
    players = (*state.players[:player], name, *state.players[player + 1 :])
    return replace(state, players=players, removed=_without(state.removed, player))


def remove(state: State, player: int) -> State:
    """The others keep their numbers, so the place stays, under a name that nobody will want."""
    state = name(state, player, f"{state.players[player][:36]} ×{player + 1}")
    players, removed = state.players, tuple(sorted((*state.removed, player)))
    # Anybody who has sat may yet be in a hand that is waiting on a phone with no signal.
    while (last := len(players) - 1) in removed and last not in state.ever_seated:
        players, removed = players[:-1], _without(removed, last)
    return replace(
        state,
        players=players,
        removed=removed,
        left=_without(state.left, player),
        side_stakes=_others(state.side_stakes, player),
        earlier_stakes={game: _others(x, player) for game, x in state.earlier_stakes.items()},
        fee=replace(state.fee, payer=None) if state.fee.payer == player else state.fee,
    )


def _others(stakes: ByPlayer, player: int) -> ByPlayer:
    return {other: stake for other, stake in stakes.items() if other != player}


def bring_back(state: State, player: int) -> State:
    """For a removed player whom a hand or a seat turns out to have."""
    own = state.players[player].removesuffix(f" ×{player + 1}")
    is_free = own.casefold() not in map(str.casefold, state.players)
    return name(state, player, own if is_free else state.players[player])


def seat(state: State, seats: Seats) -> State:
    seating = tuple(player for player in seats if player is not None)
    for player in set(state.removed).intersection(seating):
        state = bring_back(state, player)
    only_fewer = None in seats or set(seating) < set(state.usual_seating)
    return replace(
        note_seated(state, seating),
        seats=seats,
        left=tuple(player for player in state.left if player not in seating),
        usual_seating=state.usual_seating if only_fewer else seating,
    )


def note_seated(state: State, players: tuple[int, ...]) -> State:
    return replace(state, ever_seated=tuple(sorted({*state.ever_seated, *players})))


def let_leave(state: State, player: int) -> State:
    """Their seat stays empty, and nobody else moves."""
    seats = tuple(None if other == player else other for other in state.seats)
    return replace(state, seats=seats, left=(*_without(state.left, player), player))


def _without(players: tuple[int, ...], player: int) -> tuple[int, ...]:
    return tuple(other for other in players if other != player)
