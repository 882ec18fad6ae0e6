"""Which member a name is. An earlier name stands for its member, and a new name makes one."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse

from calculator.ledger.names import is_wind_name
from calculator.models import Member
from calculator.scoring.typed import refusal
from calculator.sheets.columns import says_house
from rules.core.messages import quote, say

MOST_MEMBERS = 2000


def is_nobody(name: str) -> bool:
    """A seat, or the 台费, may stand where a player's name would. Neither makes a member."""
    return is_wind_name(name) or says_house(name)


def members_known(club: int, names: Iterable[str]) -> dict[str, Member]:
    """By each name that is a member's, in one letter case."""
    wanted = {name.casefold() for name in names if name}
    found = Member.objects.filter(club=club, folded__in=wanted).select_related("same_as")
    return {member.folded: member.person for member in found}


def members_called(club: int, names: Sequence[str], as_guests: bool = False) -> list[Member]:
    """Under the club's lock."""
    wanted = {name.casefold(): name for name in reversed(names)}
    found = members_known(club, wanted) if len(wanted) <= MOST_MEMBERS else {}
    new = [folded for folded in dict.fromkeys(map(str.casefold, names)) if folded not in found]
    check_room_for(club, len(new))
    made = (Member(club_id=club, name=wanted[x], folded=x, is_a_guest=as_guests) for x in new)
    found |= {member.folded: member for member in Member.objects.bulk_create(made)}
    return [found[name.casefold()] for name in names]


def check_room_for(club: int, more: int) -> None:
    if more and Member.objects.filter(club=club).listed().count() + more > MOST_MEMBERS:
        raise refusal(("members",), say("club.too_many_members", most=MOST_MEMBERS))


def members_playing(club: int, names: Sequence[str]) -> list[Member | None]:
    """Under the club's lock. A new name at a table is a guest, unless it is nobody."""
    members_called(club, list(filterfalse(is_nobody, names)), as_guests=True)
    known = members_known(club, names)
    return [known.get(name.casefold()) for name in names]


def require_apart(names: Sequence[str], members: Sequence[Member | None]) -> None:
    """One person cannot play twice, under two of their names."""
    first: dict[Member, int] = {}
    for place, member in enumerate(members):
        if member and first.setdefault(member, place) != place:
            one, other = quote(names[first[member]]), quote(names[place])
            if one.casefold() == other.casefold():
                raise refusal(("players", place), say("table.same_name", name=other))
            raise refusal(("players", place), say("club.one_member", name=other, other=one))


def persons(club: int) -> dict[int, int]:
    """For each earlier name, the member that it now stands for."""
    rows = Member.objects.filter(club=club, same_as__isnull=False).values_list("pk", "same_as")
    earlier = {name: member for name, member in rows if member}
    found = {}
    for name, member in earlier.items():
        while member in earlier:
            member = earlier[member]
        found[name] = member
    return found
