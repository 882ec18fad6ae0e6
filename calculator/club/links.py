"""Replacing a club's links. Whatever was reached through one ends with it."""

from calculator.club.core.keys import replace_keys
from calculator.models import Club, WallCode
from calculator.models.keys import new_key


def replace_wall_code(code: WallCode, key: str) -> None:
    code.key = key
    code.save()
    replace_keys(code.club.tables.filter(number=code.number))


def replace_link(club: Club, field: str, key: str) -> None:
    """Its keys to tables were signed with it, and so end by themselves."""
    setattr(club, field, key)
    club.opening = new_key()  # or sending its founding again would give the new owner's link
    club.save()
    if field != "watch_key":
        club.audits.all().delete()


def replace_all_that_the_owner_sees(club: Club) -> None:
    club.referee_key, club.watch_key = new_key(), new_key()
    club.save()
    codes = list(club.wall_codes.all())
    for code in codes:
        code.key = new_key()
    WallCode.objects.bulk_update(codes, ["key"])
    replace_keys(club.tables.all())
