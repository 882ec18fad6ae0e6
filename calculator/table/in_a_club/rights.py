"""What a scorer may do at any other table, and not at a club's."""

from django.utils.translation import gettext as _

from calculator.models import Table
from calculator.table.in_a_club.rounds import has_been_followed
from calculator.table.ledger import has_played
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved


def require_staff(visit: Visit) -> None:
    if not visit.manages:
        raise NotSaved(_("At a club’s table, only its owner or referee can do that."), 403)


def refuse_in_a_tournament(visit: Visit) -> None:
    if visit.table.tournament_id:
        raise NotSaved(_("A tournament’s seats and rules cannot be changed at its tables."), 403)


def check_reopening(visit: Visit) -> None:
    """Its wall code must lead to one evening."""
    require_staff(visit)
    if has_been_followed(visit.table):
        text = _("Another evening is open at this table. A hand can be mended without reopening.")
        raise NotSaved(text)


def check_corrected_names(visit: Visit, table: Table) -> None:
    """A member's hands would go with the name, and a loser could leave the standings that way."""
    if visit.manages:
        return
    for sitting in table.sittings.filter(player__in=table.present).select_related("member"):
        member, is_renamed = sitting.member, sitting.name != table.players[sitting.player]
        is_known = not member.is_a_guest or member.sittings.exclude(table=table).exists()
        if is_renamed and is_known and has_played(table, sitting.player):
            text = _(
                "%(name)s has hands in the standings. Call the referee to change whose they are."
            )
            raise NotSaved(text % {"name": sitting.name}, 403)
