"""A ruling's own page, and deleting one that was made away from a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from calculator.dispute import picture
from calculator.dispute.rulings import (
    claim_of,
    further_note,
    ledger_note,
    orders,
    sentence,
    the_argument,
    view_of,
)
from calculator.dispute.verdicts import VerdictView
from calculator.models import EntryRow, Ruling
from calculator.scoring.links import absolute, qr_code
from calculator.scoring.wording import seated
from calculator.web.confirmation import Confirmation, ask
from calculator.web.phone import opener_of
from calculator.web.problems import problem
from calculator.web.responses import keep_private

MOST_LINES_IN_LARGE_TYPE = 40


@require_safe
def ruling(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := Ruling.objects.filter(key=key).first()):
        return _missing(request)
    view, url = view_of(found), absolute(request, request.path)
    row = EntryRow.objects.filter(table=found.table_id or 0, client_id=found.entry).first()
    entry = row.entry if row else None
    note = ledger_note(found, entry.current.paid_at_once) if entry else ""
    with seated(found.names):
        context = {
            "ruling": found,
            "sentence": sentence(found),
            "overruled": found if found.overrules else None,
            "ruled_claim": claim_of(found),
            "orders": orders(found),
            "argument": the_argument(found),
            "may_delete": found.maker == opener_of(request),
            "further_note": further_note(found),
            "ledger_note": note,
            "signature": picture.signature(found),
            "figures": picture.figures(found),
            "replaced": entry and found.revision != len(entry.revisions),
            "picture": list(picture.cards(found, view, note)),
            "url": url,
            "qr_code": qr_code(url),
        }
        if view:
            context |= {"view": view, "house": view.house, "rules_link": view.house.rules_link}
            context["is_long"] = _takes_small_type(found, view)
        return keep_private(render(request, "dispute/ruling.html", context))


def _takes_small_type(ruling: Ruling, view: VerdictView) -> bool:
    """To print on one page. The decision spans both columns, so each of its lines counts twice."""
    claim = claim_of(ruling)
    decision = len(claim.explanation) + 2 if claim else 2 * ruling.overrules
    decision += len(orders(ruling)) + bool(ruling.sides)
    return view.printed_lines + 2 * decision > MOST_LINES_IN_LARGE_TYPE


def _missing(request: HttpRequest) -> HttpResponse:
    text = _(
        "This link opens no ruling. It may have been cut short, or the ruling or its table deleted."
    )
    return problem(request, 404, text)


@require_POST
def delete(request: HttpRequest, key: str) -> HttpResponse:
    if not (found := Ruling.objects.filter(key=key).first()):
        return _missing(request)
    back = reverse("ruling", args=[key])
    if found.maker != opener_of(request):
        text = _("Only the phone that made a ruling can delete it.")
        return problem(request, 403, text, back, _("Back"))
    text = _("Its link stops working for everyone, and it cannot be brought back.")
    question = Confirmation(_("Delete this ruling?"), _("Delete it"), text)
    if not question.is_confirmed(request):
        return keep_private(ask(request, question, back))
    found.delete()
    return render(request, "dispute/deleted.html")
