"""The hand in play, for the script on each phone's entry page."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from calculator.models import Table
from calculator.scoring.fields import FigureField
from calculator.scoring.wording import seated
from calculator.table import play
from calculator.table.access import Visit, scoring
from calculator.table.drafts import ID
from calculator.table.requests import Json, first_words
from calculator.table.writing import Closed, locked
from rules import Refusal

EVENT_ID = r"\A[A-Za-z0-9]{1,64}\Z"


class TapForm(forms.Form):
    id = forms.RegexField(EVENT_ID)
    round = forms.IntegerField()
    undo = forms.BooleanField(required=False)
    names = forms.BooleanField(required=False)
    dealer = forms.IntegerField(min_value=0, max_value=3, required=False)
    staker = forms.IntegerField(min_value=0, max_value=3, required=False)
    stake = FigureField(required=False)
    token = forms.RegexField(r"\A(.+:)?[\w.]+\Z", max_length=64, required=False)
    on = forms.RegexField(EVENT_ID, required=False)
    phone = forms.RegexField(ID)
    seen = forms.IntegerField()
    sure = forms.BooleanField(required=False)


@scoring
@require_http_methods(["GET", "POST"])
def in_play(request: HttpRequest, visit: Visit) -> HttpResponse:
    table = visit.table
    if request.method == "GET":
        return JsonResponse(play.snapshot(table))
    form = TapForm(request.POST)
    if not form.is_valid():
        return JsonResponse(play.snapshot(table) | {"refused": _("That could not be saved.")})
    with seated(table.names(table.seating)):
        outcome = _outcome(table, play.Tap(**form.cleaned_data))
    table.refresh_from_db()
    return JsonResponse(play.snapshot(table) | outcome)


def _outcome(table: Table, tap: play.Tap) -> Json:
    try:
        with locked(table) as now:
            play.apply(now, tap)
    except play.SameEvent as same:
        return {"same": _("Another phone has just noted: %(event)s.") % {"event": same.told}}
    except play.Late:
        text = _(
            "The hand had already been saved, or the table changed, so your last tap is not in it."
        )
        return {"refused": text}
    except Closed:
        return {"refused": _("Not saved: this table has been closed.")}
    except Refusal as refusal:
        return {"refused": first_words(refusal)}
    return {}
