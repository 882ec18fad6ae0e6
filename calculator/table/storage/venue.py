"""What a table's club or tournament means for it, looked up for `decide`."""

from datetime import UTC, datetime, time
from decimal import Decimal

from django.utils import timezone

from calculator.ledger.commands import ChangePlayers, Close, Command
from calculator.ledger.rights import TableKind, Venue
from calculator.models import Table
from calculator.models.club import DAY_ENDS, club_day


def kind_of(table: Table) -> TableKind:
    if table.tournament_id:
        return TableKind.TOURNAMENT
    return TableKind.CLUB if table.club_id else TableKind.OWN


def venue_of(table: Table, command: Command | None = None) -> Venue:
    if not table.club_id:
        return Venue()
    open_there = Table.objects.filter(club=table.club_id, number=table.number, closed=False)
    return Venue(
        kind_of(table),
        table.tournament.hands if table.tournament else None,
        table.closed and open_there.exists(),
        _undoes_since(table),
        _known_members(table) if isinstance(command, ChangePlayers) else frozenset(),
        _usual_fee(table) if isinstance(command, Close) else None,
    )


def _usual_fee(table: Table) -> Decimal | None:
    return Decimal(table.club.usual_fee) if table.club and table.club.usual_fee else None


def _undoes_since(table: Table) -> datetime | None:
    """Until the next round is seated. The last has no next, so there until the club's day ends."""
    tournament = table.tournament
    if not tournament or table.tournament_round != tournament.round:
        return None
    if tournament.round < tournament.rounds:
        return datetime.min.replace(tzinfo=UTC)
    return timezone.make_aware(datetime.combine(club_day(), time()) + DAY_ENDS)


def _known_members(table: Table) -> frozenset[int]:
    return frozenset(
        sitting.player
        for sitting in table.sittings.select_related("member")
        if not sitting.member.is_a_guest or sitting.member.sittings.exclude(table=table).exists()
    )
