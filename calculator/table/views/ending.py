"""Ending things: the evening, a leaked link, or the table itself."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calculator.club.core.keys import replace_keys
from calculator.models import Table
from calculator.table import play, recents
from calculator.table.access import scoring
from calculator.table.in_a_club.rights import check_reopening, require_staff
from calculator.table.ledger import item_or_404
from calculator.table.outbox import saved_reply
from calculator.table.phrases import card, dispute_text
from calculator.table.sender import item_of
from calculator.table.visit import Visit, visit_of
from calculator.table.writing import locked, locked_row
from calculator.web.confirmation import Confirmation, NotSaved
from calculator.web.responses import keep_private
from calculator.web.successors import succeeds, successor

MOST_SHOWN = 5  # of the disputes that are open


@scoring
@require_POST
def close(request: HttpRequest, visit: Visit) -> HttpResponse:
    with locked(visit.table) as table:
        if "reopen" in request.POST:
            check_reopening(Visit(table, visit.key))
        elif table.tournament_id:
            require_staff(Visit(table, visit.key))
        if "reopen" not in request.POST and (why := play.mid_hand(table)):
            raise NotSaved(why)
        if "reopen" not in request.POST and not table.closed:
            _ask_about_disputes(request, table)
        table.closed = "reopen" not in request.POST
    return redirect(visit.url())


def _ask_about_disputes(request: HttpRequest, table: Table) -> None:
    entries = table.entries.filter(disputed=True).order_by("position")
    if not (count := entries.count()):
        return
    items = (item_or_404(table, entry.client_id) for entry in entries[:MOST_SHOWN])
    cards = [
        card(table, dispute_text(item), item.current) | {"change": item.entry.dispute}
        for item in items
    ]
    text = _(
        "Disputes still open: %(count)s. The bill counts each as it is shown here. "
        "The referee can still rule once the table is closed, and the bill then changes."
    ) % {"count": count}
    title, accept = _("Close with a dispute open?"), _("Close it anyway")
    Confirmation(title, accept, text, cards, decline=_("Not yet")).require(request)


@csrf_exempt
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    """The question carries the new key, so that a second tap, whose old key is dead, finds it."""
    new = request.POST.get("new_key", "")
    if (done := new.isalnum() and visit_of(new)) and not done.table.club_id:
        scorers = Visit(done.table, done.table.key) if done.referees else done
        response = redirect(scorers.url() + "#invite")
        return keep_private(saved_reply(response, scorers) if item_of(request) else response)
    return _replace_link(request, key)


@scoring
@require_POST
def _replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.table.club_id:
        return _replace_a_clubs(request, visit)
    referees = "referee" in request.POST
    if referees and not recents.opened_here(request, visit.table):
        text = _("Only the phone that opened this table can replace the referee’s link.")
        raise NotSaved(text, 403)
    old = visit.table.referee_key if referees else visit.table.key
    confirmation = _replacing(referees, successor(old))
    key = request.POST.get("new_key", "")
    if not confirmation.is_confirmed(request) or not succeeds(key, old):
        raise confirmation
    with locked(visit.table) as table:
        setattr(table, "referee_key" if referees else "key", key)
    return redirect(Visit(table, table.key).url() + "#invite")


def _replace_a_clubs(request: HttpRequest, visit: Visit) -> HttpResponse:
    require_staff(visit)
    text = _("The players’ links to this evening stop working. They can scan the wall code again.")
    Confirmation(_("Replace the scoring link?"), _("Replace it"), text).require(request)
    replace_keys(Table.objects.filter(pk=visit.table.pk))
    return redirect(visit.url())


def _replacing(referees: bool, key: str) -> Confirmation:
    if referees:
        title, text = _("Replace the referee’s link?"), _("The present one stops working at once.")
    else:
        title = _("Replace the scoring link?")
        text = _("The present link stops working on every phone. Send the new one to the players.")
    return Confirmation(title, _("Replace it"), text, answer=("new_key", key))


@scoring
@require_POST
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.table.club_id and not visit.owns_its_club:
        raise NotSaved(_("Only the club’s owner can delete one of its tables."), 403)
    if visit.table.tournament_id:
        raise NotSaved(_("This table is part of a tournament. Delete that first."))
    if not visit.table.club_id and not recents.opened_here(request, visit.table):
        text = _("Only the phone that opened this table can delete it.")
        raise NotSaved(text, 403)
    text = _(
        "Every hand goes, for everyone, and cannot be brought back. Export it first if in doubt."
    )
    if visit.table.entries.filter(ruled=True).exists():
        text += "\n" + _("Its rulings keep their own links.")
    Confirmation(_("Delete this table?"), _("Delete it"), text).require(request)
    with transaction.atomic():
        locked_row(visit.table).delete()
    return redirect(recents.way_back(request, visit))
