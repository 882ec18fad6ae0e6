"""Somebody who plays one round in an entrant's place, for points that count for nobody."""

from django.utils.translation import gettext as _

from calculator.club.core.members import is_nobody, members_known
from calculator.club.tournaments.entering import player_of, table_of
from calculator.club.tournaments.standings import entrants_of
from calculator.ledger.commands import Rename
from calculator.ledger.rights import Role
from calculator.models import Entrant
from calculator.table.storage import store
from calculator.web.confirmation import NotSaved


def open_rounds(entrant: Entrant) -> range:
    """Those of theirs that have yet to begin."""
    tournament = entrant.tournament
    table = table_of(entrant, tournament.round)
    is_waiting = bool(table and not table.entry_count and not table.closed)
    return range(tournament.round + (not is_waiting), tournament.rounds + 1)


def substitute(entrant: Entrant, round: int, name: str) -> None:
    """On a locked club. With no name, the entrant plays that round after all."""
    if round not in open_rounds(entrant):
        raise NotSaved(_("That round has begun at their table, so it stays theirs."))
    entrant.substitutes.pop(str(round), None)
    if is_nobody(name):
        raise NotSaved(_("Type a name."))
    if name:
        member = members_known(entrant.tournament.club_id, [name]).get(name.casefold())
        name = member.name if member else name
        _check_is_free(entrant, round, name)
        entrant.substitutes[str(round)] = name
    entrant.save()
    if table := table_of(entrant, round):
        player, name = player_of(entrant, table), entrant.name_in(round) or "—"
        store.carry_out(table, store.by(Role.CLUB), Rename(player, name, is_a_substitute=True))


def _check_is_free(entrant: Entrant, round: int, name: str) -> None:
    others = (each for each in entrants_of(entrant.tournament) if each != entrant)
    taken = {name for each in others for name in (each.name, each.name_in(round))}
    if name.casefold() in map(str.casefold, {*taken, entrant.name}):
        raise NotSaved(_("%(name)s is in the tournament already.") % {"name": name})
