"""台费: what the table owes the house."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_http_methods

from calculator.ledger.commands import Command, SetFee
from calculator.ledger.rights import Action
from calculator.ledger.state import MOST_PLAYERS
from calculator.scoring.fields import FigureField, choice_of
from calculator.table.access import needs
from calculator.table.sending import Sent, give_from_a_page, is_a_command, require_valid
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved
from rules.core.points import write_points


class FeeForm(forms.Form):
    fee = FigureField(required=False)
    payer = choice_of({str(player): player for player in range(MOST_PLAYERS)})


def read_fee(sent: Sent) -> Command:
    require_valid(form := FeeForm(sent.args))
    return SetFee(form.cleaned_data["fee"], form.cleaned_data["payer"])


@needs(Action.SET_FEE)
@require_http_methods(["GET", "HEAD", "POST"])
def fee(request: HttpRequest, visit: Visit) -> HttpResponse:
    state, error, status = visit.state, "", 200
    if is_a_command(request):
        try:
            return give_from_a_page(request, visit, read_fee)
        except NotSaved as refused:
            error, status = refused.text, refused.status
    saved = write_points(state.fee.amount) if state.fee.amount else ""
    context = {
        "visit": visit,
        "error": error,
        "fee": request.POST.get("fee", saved),
        "payer": request.POST.get("payer", "" if state.fee.payer is None else str(state.fee.payer)),
        "players": [(str(player), state.players[player]) for player in state.present],
    }
    return render(request, "table/fee.html", context, status=status)
