"""Which member each of a table's players is. A name stands for one, and a new name makes one."""

from collections.abc import Iterable

from django.utils import timezone

from calculator.models import Member, Sitting, Table
from calculator.scoring.typed import refusal
from rules.core.messages import say

MOST_MEMBERS = 2000


def members_called(club: int, names: Iterable[str], as_guests: bool = False) -> list[Member]:
    """Under the club's lock."""
    names = list(names)
    present = Member.objects.filter(club=club).exclude(folded="")
    wanted = {name.casefold(): name for name in reversed(names)}
    found = {member.folded: member for member in present.filter(folded__in=wanted)}
    new = [
        Member(club_id=club, name=wanted[folded], folded=folded, is_a_guest=as_guests)
        for folded in dict.fromkeys(map(str.casefold, names))
        if folded not in found
    ]
    if new and present.count() + len(new) > MOST_MEMBERS:
        raise refusal(("members",), say("club.too_many_members", most=MOST_MEMBERS))
    found |= {member.folded: member for member in Member.objects.bulk_create(new)}
    return [found[name.casefold()] for name in names]


def follow_names(table: Table) -> dict[int, int]:
    """Each player's member."""
    assert table.club_id
    sittings = {sitting.player: sitting for sitting in table.sittings.all()}
    renamed = [
        player
        for player in table.state.present
        if player not in sittings or sittings[player].name != table.state.players[player]
    ]
    if renamed:
        earlier = [sittings[player].member_id for player in renamed if player in sittings]
        sittings |= _seat_members(table, table.club_id, renamed)
        _delete_mistyped_guests(earlier)
    return {player: sitting.member_id for player, sitting in sittings.items()}


def _seat_members(table: Table, club: int, players: list[int]) -> dict[int, Sitting]:
    members = members_called(club, table.state.names(players), as_guests=True)
    table.sittings.filter(player__in=players).delete()
    sittings = Sitting.objects.bulk_create(
        Sitting(table=table, player=player, member=member, name=table.state.players[player])
        for player, member in zip(players, members, strict=True)
    )
    Member.objects.filter(pk__in=[member.pk for member in members]).update(last_sat=timezone.now())
    return {sitting.player: sitting for sitting in sittings}


def _delete_mistyped_guests(members: list[int]) -> None:
    """A guest who was only ever a name that has now been corrected."""
    unseated = Member.objects.filter(pk__in=members, is_a_guest=True, sittings=None, entrants=None)
    unseated.exclude(results__sheet__isnull=False).delete()
