"""Latecomers and players who withdraw. All is done on a locked club."""

from collections.abc import Sequence

from calculator.club.core.members import members_called
from calculator.club.tournaments import schedule
from calculator.club.tournaments.standings import entrants_of
from calculator.ledger.commands import ChangePlayers
from calculator.ledger.deciding.players import players_seen
from calculator.ledger.rights import Role
from calculator.models import Entrant, Table, Tournament
from calculator.scoring.house.house import USUAL_SEATS
from calculator.table.storage import store

FEWEST_AT_A_TABLE = 2


def join(tournament: Tournament, names: Sequence[str]) -> list[Entrant]:
    """From the next round. Gives each name's entrant, whether or not they were in already."""
    entrants = {entrant.member.person: entrant for entrant in entrants_of(tournament)}
    members = members_called(tournament.club_id, names)
    if new := [member for member in dict.fromkeys(members) if member not in entrants]:
        withdrawn = sum(not entrant.plays_on for entrant in entrants.values())
        schedule.check_player_count(tournament.club, len(entrants) + len(new), withdrawn)
    for member in new:
        entrants[member] = tournament.entrants.create(number=len(entrants), member=member)
    return [entrants[member] for member in members]


def table_of(entrant: Entrant, round: int) -> Table | None:
    tables = schedule.tables_of(entrant.tournament, round)
    return next((table for table in tables if entrant.number in schedule.entrants_at(table)), None)


def player_of(entrant: Entrant, table: Table) -> int:
    return next(x for x in table.state.present if table.entrants[x] == entrant.number)


def tables_with_room(entrant: Entrant) -> list[Table]:
    """For one who has no table in this round: those that are short, and have yet to begin."""
    tournament = entrant.tournament
    tables = schedule.tables_of(tournament, tournament.round)
    is_playing = entrant in schedule.playing_in(tournament, tournament.round)
    if not is_playing or table_of(entrant, tournament.round):
        return []
    return [x for x in tables if not schedule.has_begun(x) and len(x.state.seating) < USUAL_SEATS]


def sit_down(entrant: Entrant, table: Table) -> None:
    """At one of their `tables_with_room`, in its last seat."""
    state, row = table.state, len(table.state.players)
    names = {x: state.players[x] for x in state.seating}
    names[row] = entrant.name_in(entrant.tournament.round)
    table = _change_players(table, names)
    player = table.state.seating[-1]
    entrants = [*table.entrants[:player], entrant.number, *table.entrants[player + 1 :]]
    Table.objects.filter(pk=table.pk).update(entrants=entrants)


def withdraw(entrant: Entrant) -> None:
    entrant.withdrawn = True
    entrant.save()
    unseat(entrant)


def unseat(entrant: Entrant) -> None:
    """From a table that has not begun. One that is then too few is set aside."""
    table = table_of(entrant, entrant.tournament.round)
    if table and not schedule.has_begun(table):
        state, leaver = table.state, player_of(entrant, table)
        names = {x: state.players[x] for x in state.seating if x != leaver}
        if len(names) < FEWEST_AT_A_TABLE:
            schedule.set_aside(table)
        else:
            _change_players(table, names)


def _change_players(table: Table, names: dict[int, str]) -> Table:
    """`names` are by row, in the order of their seats."""
    command = ChangePlayers(players_seen(table.state), names, tuple(names), plays_with_fewer=True)
    return store.carry_out(table, store.by(Role.CLUB), command)
