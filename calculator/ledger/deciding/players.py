"""Changing who is at a table. Correcting a name and seating someone else are different acts."""

from collections.abc import Mapping
from itertools import zip_longest

from calculator.digest import digest
from calculator.ledger import events
from calculator.ledger.commands import ChangePlayers, Rename
from calculator.ledger.deciding.decision import Decision
from calculator.ledger.deciding.paying import note_payment
from calculator.ledger.deciding.play import set_dealer
from calculator.ledger.events import Seats
from calculator.ledger.names import is_wind_name
from calculator.ledger.questions import Reply, SamePerson, SettleUp
from calculator.ledger.rights import Action, Denial, Denied
from calculator.ledger.state import MOST_PLAYERS, State
from calculator.scoring.typed import refusal
from rules.core.messages import say


def players_seen(state: State) -> str:
    return digest(state.players, state.seats)


def change_players(decision: Decision, command: ChangePlayers) -> None:
    decision.require(Action.SEAT)
    state, names = decision.state, command.names
    has_same_names = dict(names) == dict(zip(state.present, state.present_names, strict=True))
    has_same_seats = all(one == other for one, other in zip_longest(command.seats, state.seats))
    if command.expected != players_seen(state) and not (has_same_names and has_same_seats):
        raise Denied(Denial.PLAYERS_CHANGED)
    if not has_same_names:
        decision.require(Action.NAME)
    others = _rows_of_other_people(decision, names)
    people = _people_by_row(decision, names, others)
    seat(decision, _seats(state, command, people))
    if command.dealer is not None or command.streak is not None:
        _set_dealer(decision, people.get(command.dealer), command.streak)
    if command.leaver is not None and command.leaver in decision.state.present:
        _let_leave(decision, command.leaver)


def _rows_of_other_people(decision: Decision, names: Mapping[int, str]) -> list[int]:
    """Where a name was typed over that of somebody with hands, only the player knows why."""
    state = decision.state
    retyped = [
        row for row in state.present if names.get(row, state.players[row]) != state.players[row]
    ]
    moved = [row for row in retyped if names[row] in state.players]
    # Names that have changed places are one question, with those that they displaced.
    moved += [row for row in retyped if row not in moved and state.players[row] in names.values()]
    others: list[int] = []
    for rows in [moved, *([row] for row in retyped if row not in moved)]:
        if any(_may_have_hands(state, row) for row in rows):
            question = SamePerson(tuple((row, names[row]) for row in rows))
            others += rows if decision.ask(question) == Reply.ANOTHER else []
    return others


def _may_have_hands(state: State, player: int) -> bool:
    """A seated player's hands may be waiting on a phone with no signal. A wind is nobody yet."""
    is_at_stake = state.has_played(player) or player in state.seats
    return is_at_stake and not is_wind_name(state.players[player])


def _people_by_row(
    decision: Decision, names: Mapping[int, str], others: list[int]
) -> dict[int | None, int]:
    """Removes, renames and adds players, and gives the one whom each row now stands for."""
    state = decision.state
    for player in sorted(set(state.present) - set(names), reverse=True):
        if state.has_played(player):
            raise Denied(Denial.PLAYERS_CHANGED)
        decision.emit(events.Removed(player, state.players[player]))
    known = [row for row in names if row in state.present and row not in others]
    for player in known:
        rename(decision, Rename(player, names[player]))
    return {
        row: row if row in known else _find_or_add(decision, name) for row, name in names.items()
    }


def rename(decision: Decision, command: Rename) -> None:
    state, player = decision.state, command.player
    if command.name == state.players[player]:
        return
    decision.require(Action.NAME)
    # A member's hands would go with the name, and a loser could leave the standings that way.
    if player in decision.venue.known_members and state.has_played(player):
        decision.require_role(Action.RENAME_MEMBER)
    was = state.players[player]
    decision.emit(events.Renamed(player, was, command.name, command.is_a_substitute))


def _find_or_add(decision: Decision, name: str) -> int:
    state = decision.state
    for player in state.present:
        if state.players[player].casefold() == name.casefold():
            return player
    if len(state.players) == MOST_PLAYERS and not state.removed:
        raise Denied(Denial.TOO_MANY_PLAYERS)
    player = len(state.players) if len(state.players) < MOST_PLAYERS else state.removed[-1]
    decision.emit(events.Joined(player, name))
    return player


def _seats(before: State, command: ChangePlayers, people: Mapping[int | None, int]) -> Seats:
    """Once somebody has left, an empty seat waits for a newcomer unless the table plays on."""
    chosen = [people.get(row) for row in command.seats]
    newcomers = [x for x in people.values() if x not in before.present and x not in chosen]
    seats: list[int | None] = []
    for place, player in enumerate(chosen):
        is_kept = place < len(before.seats) and None in before.seats
        if player is None and is_kept and not command.plays_with_fewer:
            seats.append(newcomers.pop(0) if newcomers else None)
        elif player is not None:
            seats.append(player)
    return tuple(seats)


def seat(decision: Decision, seats: Seats) -> None:
    state = decision.state
    if seats == state.seats:
        return
    seated = [player for player in seats if player is not None]
    if len(seats) < 2 or not seated or len(set(seated)) < len(seated):
        raise refusal(("seating",), say("table.too_few_seated"))
    if state.taps:
        raise Denied(Denial.HAND_IN_PLAY)
    was, now = decision.before.names(state.seats), state.names(seats)
    decision.emit(events.Seated(seats, tuple(was), tuple(now)))


def _set_dealer(decision: Decision, player: int | None, streak: int | None) -> None:
    seats = decision.state.seats
    is_chosen = player is not None and player in seats
    seat = seats.index(player) if is_chosen else decision.state.turn.at(seats)["dealer"]
    set_dealer(decision, seat, streak or 0)


def _let_leave(decision: Decision, player: int) -> None:
    """Notes what a player pays or is paid on leaving, so that the last transfers leave them out."""
    decision.require(Action.SETTLE_UP)
    state = decision.state
    own = [each for each in state.transfers if player in (each.payer, each.payee)]
    goes = player not in state.left and state.seating != (player,)
    if player in state.seats and state.taps:
        raise Denied(Denial.HAND_IN_PLAY)
    if own or goes:
        named = tuple((state.players[x.payer], state.players[x.payee], x.amount) for x in own)
        decision.to_confirm.append(SettleUp(state.players[player], named))
    if own:
        note_payment(decision, own)
    if goes:
        decision.emit(events.Left(player, state.players[player]))
