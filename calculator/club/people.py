"""Renaming, merging, parting and removing members. All are done on a locked club."""

from collections.abc import Iterator
from datetime import date

from django.db.models import Q
from django.utils.translation import gettext as _

from calculator.club.core.members import check_room_for
from calculator.club.tournaments.entering import unseat
from calculator.ledger.commands import Rename
from calculator.ledger.rights import Role
from calculator.models import Entrant, Member, PaperSheet, Result, Sitting, Table
from calculator.models.club import club_day
from calculator.table.storage import store
from calculator.web.confirmation import NotSaved


def rename(member: Member, name: str) -> Member:
    """Gives the member who then has the name."""
    if not name:
        raise NotSaved(_("Type a name."), 422)
    taken = member.club.members.filter(folded=name.casefold()).exclude(pk=member.pk).first()
    if taken and taken.person != member:
        raise NotSaved(_name_is_taken(taken))
    if taken and (has_played(taken) or taken.earlier_names.exists()):
        member = _lead_with(taken, member)
    elif taken:
        taken.delete()
    was = Member(club=member.club, name=member.name, folded=member.folded, same_as=member)
    member.call(name)
    member.is_a_guest = False
    member.save()
    if was.folded != member.folded:
        was.save()
    _rename_at_tonights_tables(member)
    return member


def _name_is_taken(taken: Member) -> str:
    if taken.same_as:
        text = _("%(name)s is an earlier name of %(member)s. Part the two on that member’s page.")
    else:
        text = _("There is a %(name)s already. If they are one person, merge the two.")
    return text % {"name": taken.name, "member": taken.person.name}


def _lead_with(earlier: Member, member: Member) -> Member:
    """Each of the two keeps what was played under it, in case they are parted."""
    earlier.same_as, earlier.last_sat, member.same_as = None, member.last_sat, earlier
    earlier.save()
    member.save()
    return earlier


def has_played(member: Member) -> bool:
    return member.sittings.exists() or member.results.exists() or member.entrants.exists()


def _rename_at_tonights_tables(member: Member) -> None:
    """An earlier evening's ledger keeps the names of its time."""
    tonight = Q(table__closed=False) | Q(table__day=club_day())
    sittings = Sitting.objects.filter(tonight, member__in=member.with_earlier_names())
    for sitting in sittings.exclude(name=member.name):
        state = sitting.table.state
        others = (name for player, name in enumerate(state.players) if player != sitting.player)
        if sitting.player in state.present and member.folded not in map(str.casefold, others):
            sitting.name = member.name
            sitting.save()
            store.carry_out(sitting.table, store.by(Role.CLUB), Rename(sitting.player, member.name))


def check_can_merge(gone: Member, kept: Member) -> None:
    one, other = gone.with_earlier_names(), kept.with_earlier_names()
    entered = Entrant.objects.filter(member__in=other).values("tournament")
    if Entrant.objects.filter(member__in=one, tournament__in=entered).exists():
        raise NotSaved(_("They are two players in one tournament, and cannot be merged."))
    if day := next(_days_at_one_table(one, other), None) or next(
        _days_in_one_row(one, other), None
    ):
        text = _("They played each other on %(day)s, so they are two people, and cannot be merged.")
        raise NotSaved(text % {"day": day})


def _days_at_one_table(one: list[Member], other: list[Member]) -> Iterator[date | None]:
    """In one hand, or at a table that has hands still to play."""
    for table in Table.objects.filter(sittings__member__in=one).filter(sittings__member__in=other):
        sides = [
            set(table.sittings.filter(member__in=side).values_list("player", flat=True))
            for side in (one, other)
        ]
        hands = (row.entry.current for row in table.entries.filter(counts=True))
        together = [{*hand.seating, *hand.figures} for hand in hands]
        together += [] if table.closed else [set(table.state.present)]
        if any(all(side & players for side in sides) for players in together):
            yield table.day


def _days_in_one_row(one: list[Member], other: list[Member]) -> Iterator[str]:
    sides = [{member.pk for member in side} for side in (one, other)]
    theirs = Result.objects.filter(member__in=other).values("sheet")
    both = Result.objects.filter(member__in=one, sheet__in=theirs).values("sheet")
    for sheet in PaperSheet.objects.filter(pk__in=both).iterator(1):
        for hand in sheet.hands:
            if all(side & set(map(sheet.members.get, hand["names"])) for side in sides):
                yield hand["day"]


def merge(gone: Member, kept: Member) -> None:
    kept.last_sat = max(filter(None, (gone.last_sat, kept.last_sat)), default=None)
    gone.same_as, gone.is_a_guest, kept.is_a_guest = kept, False, False
    gone.save()
    kept.save()
    _rename_at_tonights_tables(kept)


def part(earlier: Member) -> None:
    """The name is a member again, with what was played under it before the merge."""
    check_room_for(earlier.club_id, 1)
    earlier.same_as = None
    earlier.save()
    _rename_at_tonights_tables(earlier)


def remove(member: Member) -> None:
    """Their figures stay, or the others' would not add up."""
    names = member.with_earlier_names()
    for entrant in Entrant.objects.filter(member__in=names):
        unseat(entrant)
    if any(map(has_played, names)):
        Member.objects.filter(pk__in=[each.pk for each in names]).update(name="", folded="")
    else:
        member.delete()
