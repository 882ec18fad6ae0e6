"""Which member each of a table's players is."""

from django.utils import timezone

from calculator.club.core.members import is_nobody, members_playing, require_apart
from calculator.ledger.state import State
from calculator.models import Member, Sitting, Table


def follow_names(table: Table) -> dict[int, int]:
    """Each player's member. A seat that has yet to be named has none."""
    state, sittings = table.state, {sitting.player: sitting for sitting in table.sittings.all()}
    renamed = [
        player for player in state.present if _needs_a_member(state, player, sittings.get(player))
    ]
    if renamed:
        earlier = [sittings.pop(player).member_id for player in renamed if player in sittings]
        sittings |= _seat_members(table, renamed)
        _delete_mistyped_guests(earlier)
    return {player: sitting.member_id for player, sitting in sittings.items()}


def check_seats(table: Table) -> None:
    """Two of its players may have been merged since they were named."""
    seated = list(table.sittings.filter(player__in=table.state.seating).select_related("member"))
    require_apart([each.name for each in seated], [each.member.person for each in seated])


def _needs_a_member(state: State, player: int, sitting: Sitting | None) -> bool:
    """A seat that has played with no name stays nobody's, whatever members come to be called."""
    name = state.players[player]
    return sitting.name != name if sitting else not (state.has_played(player) and is_nobody(name))


def _seat_members(table: Table, players: list[int]) -> dict[int, Sitting]:
    assert table.club_id
    table.sittings.filter(player__in=players).delete()
    names = table.state.names(players)
    members = members_playing(table.club_id, names)
    there = table.sittings.filter(player__in=table.state.present).select_related("member")
    others = {sitting.member.person: sitting.name for sitting in there}
    require_apart([*others.values(), *names], [*others, *members])
    sittings = Sitting.objects.bulk_create(
        Sitting(table=table, player=player, member=member, name=name)
        for player, member, name in zip(players, members, names, strict=True)
        if member
    )
    Member.objects.filter(pk__in=[x.member_id for x in sittings]).update(last_sat=timezone.now())
    return {sitting.player: sitting for sitting in sittings}


def _delete_mistyped_guests(members: list[int]) -> None:
    """A guest who was only ever a name that has now been corrected."""
    unseated = Member.objects.filter(pk__in=members, is_a_guest=True, sittings=None, entrants=None)
    unseated.exclude(results__sheet__isnull=False).delete()
