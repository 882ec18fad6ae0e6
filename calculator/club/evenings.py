"""Starting and ending an evening at one of a club's numbered tables."""

from django.db.models import QuerySet

from calculator.club.core.members import members_called
from calculator.models import Club, Table
from calculator.models.club import club_day
from calculator.table.creation import open_table, read_names
from calculator.table.writing import locked


class TableInUse(Exception):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.table = table


def open_at(club: Club, number: int) -> Table | None:
    return club.tables.filter(closed=False, number=number).order_by("-pk").first()


def start_evening(
    club: Club, number: int, players: object, variant: str = "", **fields: object
) -> Table:
    """On a locked club. `fields` go on the table. Raises `TableInUse` or `Refusal`."""
    names, variant = read_names(players), variant or club.variant
    if table := open_at(club, number):
        raise TableInUse(table)
    members = members_called(club.pk, names, as_guests=True)
    setup = {"variant": variant, "options": club.rules.get(variant, {})}
    with locked(open_table(setup | {"players": [member.name for member in members]})) as table:
        table.club, table.number, table.day = club, number, club_day(table.opened_at)
        for name, value in fields.items():
            setattr(table, name, value)
    return table


def left_open(club: Club) -> QuerySet[Table]:
    """From before today."""
    return club.tables.filter(closed=False, day__lt=club_day())
