"""What a table does differently in a tournament's round."""

from calculator.models import Entry, Revision, Table
from calculator.models.club import club_day
from calculator.scoring.typed import refusal
from calculator.table.creation import house_of
from calculator.table.ledger import record_of
from rules.core.messages import say


def check_rules_and_seats(table: Table, revision: Revision) -> None:
    """A request can bring its own, and here it may not."""
    if revision.kind == Revision.VOID:
        return
    if revision.seating != table.seating:
        raise refusal(("seating",), say("tournament.own_seats"))
    if revision.record or revision.direct:
        record = record_of(revision)
        if record.variant != table.variant or record.options != house_of(table).options:
            raise refusal(("options",), say("tournament.own_rules"))


def has_been_followed(table: Table) -> bool:
    """Whether another evening is now open at its number."""
    there = Table.objects.filter(club=table.club_id, number=table.number, closed=False)
    return bool(table.club_id) and there.exclude(pk=table.pk).exists()


def undoable_last_hand(table: Table) -> Entry | None:
    """The hand that closed the table, until the next round is seated.

    The last round has no next, so there it is until the club's day ends.
    """
    tournament = table.tournament
    if not (tournament and table.closed and table.tournament_round == tournament.round):
        return None
    counted = table.entries.filter(current__kind__in=Revision.COUNTED)
    last = None if table.hands_left else counted.order_by("position").last()
    if not last or last.ruled or last.disputed or has_been_followed(table):
        return None
    is_over = tournament.round == tournament.rounds and club_day(last.played_at) < club_day()
    return None if is_over else last
