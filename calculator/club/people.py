"""Renaming, merging and removing members. All are done on a locked club."""

from django.db.models import Q
from django.utils.translation import gettext as _

from calculator.ledger.commands import Rename
from calculator.ledger.rights import Role
from calculator.models import Member
from calculator.models.club import club_day
from calculator.table.storage import store
from calculator.web.confirmation import NotSaved


def rename(member: Member, name: str) -> None:
    if not name:
        raise NotSaved(_("Type a name."), 422)
    if member.club.members.filter(folded=name.casefold()).exclude(pk=member.pk).exists():
        text = _("There is a %(name)s already. If they are one person, merge the two.")
        raise NotSaved(text % {"name": name})
    member.call(name)
    member.is_a_guest = False
    member.save()
    _rename_at_tonights_tables(member)


def _rename_at_tonights_tables(member: Member) -> None:
    """An earlier evening's ledger keeps the names of its time."""
    tonight = Q(table__closed=False) | Q(table__day=club_day())
    for sitting in member.sittings.filter(tonight).exclude(name=member.name):
        state = sitting.table.state
        others = (name for player, name in enumerate(state.players) if player != sitting.player)
        if sitting.player in state.present and member.folded not in map(str.casefold, others):
            sitting.name = member.name
            sitting.save()
            store.carry_out(sitting.table, store.by(Role.CLUB), Rename(sitting.player, member.name))


def shared_evenings(one: Member, other: Member) -> int:
    shared = one.results.filter(evening__in=other.results.values("evening"))
    return shared.values("evening").distinct().count()


def merge(gone: Member, kept: Member) -> None:
    if gone.entrants.filter(tournament__in=kept.entrants.values("tournament")).exists():
        raise NotSaved(_("They are two players in one tournament, and cannot be merged."))
    gone.entrants.update(member=kept)
    gone.sittings.update(member=kept)
    gone.results.update(member=kept)
    kept.last_sat = max(filter(None, (gone.last_sat, kept.last_sat)), default=None)
    kept.is_a_guest = False
    gone.delete()
    kept.save()
    _rename_at_tonights_tables(kept)


def remove(member: Member) -> None:
    """Their figures stay, or the others' would not add up."""
    if member.sittings.exists() or member.results.exists() or member.entrants.exists():
        member.call("")
        member.save()
    else:
        member.delete()
