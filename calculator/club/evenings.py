"""Starting and ending an evening at one of a club's numbered tables."""

from django.db.models import QuerySet

from calculator.club.core.members import members_playing, require_apart
from calculator.ledger.commands import Open, SetFee
from calculator.ledger.names import read_names
from calculator.ledger.rights import Role
from calculator.models import Club, Table
from calculator.models.club import club_day
from calculator.scoring.typed import Json
from calculator.table.storage import store


class TableInUse(Exception):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table = table


def open_at(club: Club, number: int) -> Table | None:
    return club.tables.filter(closed=False, number=number).order_by("-pk").first()


def start_evening(
    club: Club,
    number: int,
    players: object,
    variant: str = "",
    options: Json | None = None,
    **fields: object,
) -> Table:
    """On a locked club. `fields` go on the table. Raises `TableInUse` or `Refusal`."""
    names, variant = read_names(players), variant or club.variant
    if table := open_at(club, number):
        raise TableInUse(table)
    require_apart(names, members := members_playing(club.pk, names))
    names = [member.name if member else name for member, name in zip(members, names, strict=True)]
    options = club.rules.get(variant, {}) if options is None else options
    fields |= {"club": club, "number": number, "day": club_day()}
    table = store.open_table(Open(variant, options, names), "", "", **fields)
    if club.usual_fee and not table.tournament_id:
        return store.carry_out(table, store.by(Role.CLUB), SetFee(club.usual_fee))
    return table


def left_open(club: Club) -> QuerySet[Table]:
    """From before today."""
    return club.tables.filter(closed=False, day__lt=club_day())
