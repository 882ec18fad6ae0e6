"""A tournament's wall screen. The room can read its address, so that opens nothing else."""

import hmac
import re

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from calculator.club.core.keys import TO_SHOW, staff_key
from calculator.club.core.visit import ClubVisit
from calculator.club.live import is_unchanged, render_news
from calculator.club.tournaments.schedule import entrants_at
from calculator.club.tournaments.standings import standings
from calculator.club.views.tournaments import round_context
from calculator.models import Tournament
from calculator.web.problems import problem
from calculator.web.responses import keep_private

ON_A_SCREEN = 48  # players at a time


def _shown_by(key: str) -> Tournament | None:
    """For as long as the club's link that it came from may see the standings."""
    pk = int(key[:8], 16) if re.fullmatch("[0-9a-f]{32}", key) else 0
    if (
        found := Tournament.objects.filter(pk=pk, club__deleted=False)
        .select_related("club")
        .first()
    ):
        for own in (found.club.key, found.club.referee_key, found.club.watch_key):
            if hmac.compare_digest(key, staff_key(own, pk, TO_SHOW)):
                return found if ClubVisit(found.club, own).sees_standings else None
    return None


@require_safe
def screen(request: HttpRequest, key: str) -> HttpResponse:
    if not (tournament := _shown_by(key)):
        text = _("This screen’s link has ended. Open the wall screen again from the tournament.")
        return keep_private(problem(request, 404, text))
    if is_unchanged(request, tournament.club):
        return keep_private(HttpResponse(status=204))
    context, rows = round_context(tournament), standings(tournament)
    playing = (table for table in context["seated"] if not table.closed)
    numbers = {entrant: table.number for table in playing for entrant in entrants_at(table)}
    context["pages"] = Paginator([(x, numbers.get(x.entrant.number)) for x in rows], ON_A_SCREEN)
    context["columns"] = min(-(-len(rows) // 12), 4)
    return keep_private(
        render_news(request, tournament.club, "club/tournaments/screen.html", context)
    )
