"""Replacing a leaked link, and deleting a table. Neither is any part of its log."""

from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_POST

from calculator.club.core.keys import replace_keys
from calculator.ledger.rights import Action
from calculator.models import Table
from calculator.models.table import new_id
from calculator.table import recents
from calculator.table.access import needs
from calculator.table.storage import store
from calculator.table.visit import Visit, visit_of
from calculator.web.confirmation import Confirmation
from calculator.web.replacement_keys import is_a_replacement, replacement_for
from calculator.web.responses import keep_private


@csrf_exempt
def replace_link(request: HttpRequest, key: str) -> HttpResponse:
    """The question carries the new key, so that a second tap, whose old key is dead, finds it."""
    new = request.POST.get("new_key", "")
    if (done := new.isalnum() and visit_of(new)) and not done.table.club_id:
        scorers = Visit(done.table, done.table.key) if done.referees else done
        return keep_private(redirect(scorers.url() + "#invite"))
    return _replace_link(request, key)


@needs(Action.REPLACE_LINK)
@require_POST
def _replace_link(request: HttpRequest, visit: Visit) -> HttpResponse:
    if visit.table.club_id:
        return _replace_a_clubs(request, visit)
    if referees := "referee" in request.POST:
        visit.require(Action.REPLACE_REFEREE_LINK)
    field, key = "referee_key" if referees else "key", request.POST.get("new_key", "")
    confirmation = _replacing(referees, replacement_for(old := getattr(visit.table, field)))
    if not confirmation.is_confirmed(request) or not is_a_replacement(key, old):
        raise confirmation
    with transaction.atomic():
        table = store.locked(visit.table)
        vars(table).update({field: key, "mark": new_id()})
        table.save()
    return redirect(Visit(table, table.key).url() + "#invite")


def _replace_a_clubs(request: HttpRequest, visit: Visit) -> HttpResponse:
    text = _("The players’ links to this evening stop working. They can scan the wall code again.")
    Confirmation(_("Replace the scoring link?"), _("Replace it"), text).require(request)
    replace_keys(Table.objects.filter(pk=visit.table.pk))
    return redirect(visit.url())


def _replacing(referees: bool, key: str) -> Confirmation:
    if referees:
        title, text = (
            _("Replace the referee’s link?"),
            _("The referee’s present link stops working at once."),
        )
    else:
        title = _("Replace the scoring link?")
        text = _("The present link stops working on every phone. Send the new one to the players.")
    return Confirmation(title, _("Replace it"), text, answer=("new_key", key))


@needs(Action.DELETE)
@require_POST
def delete(request: HttpRequest, visit: Visit) -> HttpResponse:
    text = _(
        "Every hand goes, for everyone, and cannot be brought back. Export it first if in doubt."
    )
    with transaction.atomic():
        table = store.locked(visit.table)
        if table.rulings.exists():
            text += "\n" + _("Its rulings go too, and their links stop working.")
        Confirmation(_("Delete this table?"), _("Delete it"), text).require(request)
        table.delete()
    return redirect(recents.way_back(request, visit))
