"""Making a tournament, and seating its rounds. All is done on a locked club."""

import secrets
from collections.abc import Sequence
from typing import NamedTuple

from calculator.club.core.members import members_called
from calculator.club.evenings import start_evening
from calculator.club.tournaments.seating import Tables, seat, table_sizes
from calculator.club.tournaments.standings import entrants_of, standings
from calculator.digest import digest
from calculator.models import Club, Entrant, EntryRow, Table, Tournament
from calculator.models.table import new_id
from calculator.scoring.typed import refusal
from rules.core.messages import Message, quote, say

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
    _check_players(club, plan.players)
    fields = {
        name: getattr(plan, name) for name in ("name", "variant", "rounds", "hands", "seating")
    }
    fields |= {"options": club.rules.get(plan.variant, {}), "seed": plan.seed or new_seed()}
    tournament = club.tournaments.create(client_id=id, request=request, **fields)
    Entrant.objects.bulk_create(
        Entrant(tournament=tournament, number=number, member=member)
        for number, member in enumerate(members_called(club.pk, plan.players))
    )
    return tournament, True


def _check_players(club: Club, names: Sequence[str]) -> None:
    if not FEWEST_PLAYERS <= len(names) <= MOST_PLAYERS:
        raise refusal(
            ("players",), say("tournament.player_count", count=len(names), most=MOST_PLAYERS)
        )
    folded = list(map(str.casefold, names))
    for place, name in enumerate(names):
        if folded.index(name.casefold()) < place:
            raise refusal(("players", place), say("table.same_name", name=quote(name)))
    if (needed := len(table_sizes(len(names)))) > (tables := club.wall_codes.count()):
        raise refusal(("players",), say("tournament.too_few_tables", needed=needed, tables=tables))


def tables_of(tournament: Tournament, round: int) -> list[Table]:
    return list(tournament.tables.filter(tournament_round=round).order_by("number"))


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
    seating = _seating(tournament, entrants, seed or tournament.seed)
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
    tournament.save()
    return True


def _seating(tournament: Tournament, entrants: list[Entrant], seed: str) -> Tables:
    playing = [entrant.number for entrant in entrants if entrant.plays_on]
    if len(playing) < FEWEST_TO_PLAY_ON:
        raise NotNow("too_few_players", say("tournament.too_few_left", least=FEWEST_TO_PLAY_ON))
    earlier: list[Tables] = [[] for _round in range(tournament.round)]
    for round, table in tournament.tables.values_list("tournament_round", "entrants"):
        earlier[(round or 1) - 1].append(table)
    if tournament.seating == Tournament.MIXED or not earlier:
        return seat(playing, earlier, seed)
    return seat(
        playing, earlier, seed, {row.entrant.number: row.place for row in standings(tournament)}
    )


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
    if not can_be_seated_again(tables_of(tournament, tournament.round)):
        raise NotNow("round_begun", say("tournament.round_begun"))


def seat_again(tournament: Tournament) -> None:
    """For a round that has not begun."""
    round = tournament.round
    tournament.tables.filter(tournament_round=round).delete()
    tournament.seeds.pop()
    seat_round(tournament, round, new_seed())


def delete(tournament: Tournament) -> None:
    """Tables at which anything was played stay, as ordinary evenings."""
    tournament.tables.filter(entry_count=0).delete()
    tournament.tables.update(mark=new_id())
    tournament.delete()
