"""Making a tournament, and seating its rounds. All is done on a locked club."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from django.db.models import QuerySet

from calculator.club.core.members import members_called, members_known, require_apart
from calculator.club.evenings import start_evening
from calculator.club.tournaments.seating import Tables, seat, table_sizes
from calculator.club.tournaments.standings import entrants_of, standings
from calculator.digest import digest
from calculator.ledger.commands import Close
from calculator.ledger.rights import Role
from calculator.models import Club, Entrant, EntryRow, Table, Tournament
from calculator.models.table import new_id
from calculator.scoring.typed import refusal
from calculator.table.storage import store
from rules.core.messages import Message, say

FEWEST_PLAYERS, MOST_PLAYERS, MOST_ROUNDS, MOST_HANDS = 4, 240, 12, 100
FEWEST_TO_PLAY_ON = 3


class NotNow(Exception):
    """What the tournament's present state does not allow."""

    def __init__(self, code: str, message: Message) -> None:
        super().__init__(code, message)
        self.code, self.message = code, message


class Plan(NamedTuple):
    name: str
    variant: str
    players: Sequence[str]
    rounds: int
    hands: int
    seating: str
    seed: str = ""


def new_seed() -> str:
    return str(100_000 + secrets.randbelow(900_000))


def make(club: Club, id: str, plan: Plan) -> tuple[Tournament, bool]:
    """Also whether it is new. It keeps the club's rules as they are now."""
    request = digest(plan._replace(variant=""))
    if earlier := club.tournaments.filter(client_id=id).first():
        if earlier.request != request:
            raise NotNow("id_taken", say("tournament.id_taken"))
        return earlier, False
    check_player_count(club, len(plan.players))
    require_apart(plan.players, members := members_called(club.pk, plan.players))
    fields = {
        name: getattr(plan, name) for name in ("name", "variant", "rounds", "hands", "seating")
    }
    fields |= {"options": club.rules.get(plan.variant, {}), "seed": plan.seed or new_seed()}
    tournament = club.tournaments.create(client_id=id, request=request, **fields)
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=number, member=member)
        for number, member in enumerate(members)
    )
    return tournament, True


def check_player_count(club: Club, count: int, withdrawn: int = 0) -> None:
    if not FEWEST_PLAYERS <= count <= MOST_PLAYERS:
        raise refusal(("players",), say("tournament.player_count", count=count, most=MOST_PLAYERS))
    if (needed := len(table_sizes(count - withdrawn))) > (tables := club.wall_codes.count()):
        raise refusal(("players",), say("tournament.too_few_tables", needed=needed, tables=tables))


def set_rounds(tournament: Tournament, rounds: int) -> None:
    if rounds < tournament.round:
        raise NotNow("rounds_seated", say("tournament.rounds_seated", seated=tournament.round))
    tournament.rounds = rounds
    _save(tournament)
    for entrant in entrants_of(tournament):
        kept = {round: name for round, name in entrant.substitutes.items() if int(round) <= rounds}
        if kept != entrant.substitutes:
            entrant.substitutes = kept
            entrant.save()


def _save(tournament: Tournament) -> None:
    """Its tables' pages say what follows their round, so their phones have news."""
    tournament.save()
    tournament.tables.update(mark=new_id())


def tables_of(tournament: Tournament, round: int) -> QuerySet[Table]:
    return tournament.tables.filter(tournament_round=round, is_set_aside=False).order_by("number")


def playing_in(tournament: Tournament, round: int) -> list[Entrant]:
    """A latecomer who stands in for somebody in that round has no seat of their own in it."""
    entrants = [entrant for entrant in entrants_of(tournament) if entrant.plays_on]
    names = (entrant.substitutes.get(str(round), "") for entrant in entrants)
    substitutes = members_known(tournament.club_id, names).values()
    return [
        x for x in entrants if str(round) in x.substitutes or x.member.person not in substitutes
    ]


def entrants_at(table: Table) -> list[int]:
    """In the order of their winds, and then any who have played there and left their seats."""
    players = dict.fromkeys([*table.state.seating, *table.state.totals])
    return [table.entrants[player] for player in players]


def has_begun(table: Table) -> bool:
    return bool(table.entry_count or table.state.taps or table.closed)


def set_aside(table: Table) -> None:
    """It is closed and not deleted, so a hand that is still on its way goes to the referee."""
    store.carry_out(table, store.by(Role.OWNER), Close(abandons=True))
    Table.objects.filter(pk=table.pk).update(is_set_aside=True, mark=new_id())


def open_disputes(tournament: Tournament) -> int:
    return EntryRow.objects.filter(table__tournament=tournament, is_disputed=True).count()


def check_finished(tournament: Tournament, next_round: int) -> None:
    if next_round > tournament.round + 1 or tournament.tables.filter(closed=False).exists():
        raise NotNow("round_unfinished", say("tournament.round_unfinished"))


def seat_round(tournament: Tournament, round: int, seed: str = "") -> bool:
    """Whether it has been seated now. Asking again for a round changes nothing."""
    if round <= tournament.round:
        return False
    check_finished(tournament, round)
    entrants = entrants_of(tournament)
    seating = _seating(tournament, seed or tournament.seed)
    for number, table in zip(_free_numbers(tournament.club, len(seating)), seating, strict=True):
        start_evening(
            tournament.club,
            number,
            [entrants[each].name_in(round) for each in table],
            tournament.variant,
            options=tournament.options,
            tournament=tournament,
            tournament_round=round,
            entrants=table,
        )
    tournament.seeds.append(seed or tournament.seed)
    _save(tournament)
    return True


def _seating(tournament: Tournament, seed: str) -> Tables:
    playing = [entrant.number for entrant in playing_in(tournament, tournament.round + 1)]
    if len(playing) < FEWEST_TO_PLAY_ON:
        raise NotNow("too_few_players", say("tournament.too_few_left", least=FEWEST_TO_PLAY_ON))
    earlier: list[Tables] = [[] for _round in range(tournament.round)]
    for table in tournament.tables.filter(is_set_aside=False):
        earlier[(table.tournament_round or 1) - 1].append(entrants_at(table))
    if tournament.seating == Tournament.MIXED or not earlier:
        return seat(playing, earlier, seed)
    rows = standings(tournament)
    places = {row.entrant.number: row.place or len(rows) for row in rows}
    return seat(playing, earlier, seed, places)


def _free_numbers(club: Club, needed: int) -> list[int]:
    in_use = club.tables.filter(closed=False).values("number")
    free = club.wall_codes.exclude(number__in=in_use).order_by("number")
    if len(numbers := list(free.values_list("number", flat=True))) < needed:
        raise NotNow(
            "table_in_use", say("tournament.tables_in_use", needed=needed, free=len(numbers))
        )
    return numbers[:needed]


def can_be_seated_again(tables: Sequence[Table]) -> bool:
    return bool(tables) and not any(table.entry_count for table in tables)


def check_not_begun(tournament: Tournament) -> None:
    if not can_be_seated_again(list(tables_of(tournament, tournament.round))):
        raise NotNow("round_begun", say("tournament.round_begun"))


def seat_again(tournament: Tournament) -> None:
    """For a round that has not begun."""
    round = tournament.round
    for table in tables_of(tournament, round):
        set_aside(table)
    tournament.seeds.pop()
    seat_round(tournament, round, new_seed())


def delete(tournament: Tournament) -> None:
    """Tables at which anything was played stay, as ordinary evenings."""
    for table in tournament.tables.filter(entry_count=0):
        set_aside(table)
    tournament.tables.update(mark=new_id())
    tournament.delete()
