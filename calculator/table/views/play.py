"""The hand in play, for the script on each phone's entry page."""

from django import forms
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from calculator.models import Table
from calculator.scoring.fields import FigureField
from calculator.scoring.typed import Json
from calculator.scoring.wording import first_words, seated
from calculator.table import play
from calculator.table.access import scoring
from calculator.table.drafts import ID
from calculator.table.sender import item_of, tapped_at
from calculator.table.snapshot import snapshot
from calculator.table.visit import Visit
from calculator.table.writing import Closed, locked
from calculator.web.confirmation import Confirmation, NotSaved
from rules import Refusal
from rules.core.features import LONGEST_STREAK

EVENT_ID = r"\A[A-Za-z0-9]{1,64}\Z"


class TapForm(forms.Form):
    id = forms.RegexField(EVENT_ID)
    round = forms.IntegerField()
    undo = forms.BooleanField(required=False)
    names = forms.BooleanField(required=False)
    dealer = forms.IntegerField(min_value=0, max_value=3, required=False)
    streak = forms.IntegerField(min_value=0, max_value=LONGEST_STREAK, required=False)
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
    outcome: Json = {}
    if item_of(request):
        _tap_or_ask(request, visit.table)
        return redirect(visit.url("table_hand"))
    if request.method == "POST":
        outcome = _outcome(request, visit.table)
        visit.table.refresh_from_db()
    return JsonResponse(snapshot(visit) | outcome)


def _tap(request: HttpRequest, table: Table) -> None:
    form = TapForm(request.POST)
    if not form.is_valid():
        raise NotSaved(_("That could not be saved."))
    with seated(table.names(table.seating)), locked(table) as now:
        play.apply(now, play.Tap(**form.cleaned_data, at=tapped_at(request)))


def _same_text(same: play.SameEvent) -> str:
    return _("Another phone has just noted: %(event)s.") % {"event": same.told}


def _late_text() -> str:
    return _(
        "The hand had already been saved, or the table changed, so your last tap is not in it."
    )


def _tap_or_ask(request: HttpRequest, table: Table) -> None:
    if table.closed and table.club_id:
        return  # or it would hold up its hand, which has the same sets in it
    try:
        _tap(request, table)
    except play.SameEvent as same:
        raise Confirmation(
            _("Has this been noted already?"),
            _("Another one"),
            _same_text(same),
            decline=_("The same one"),
            declining_is_likelier=True,
            answer=("sure", "1"),
        ) from None
    except play.Late:
        # Only a new event, a stake or a dealer can mean the same in another hand.
        is_about_a_set = any(map(request.POST.get, ("undo", "names")))
        if is_about_a_set or request.POST.get("setup") != play.setup_of(table):
            raise NotSaved(_late_text()) from None
        raise Confirmation(
            _("Which hand is this in?"),
            _("Count it in the hand now in play"),
            _late_text(),
            decline=_("Leave it out"),
            answer=("round", str(table.round)),
        ) from None


def _outcome(request: HttpRequest, table: Table) -> Json:
    """For a tap that is sent by itself, and not from an outbox."""
    try:
        _tap(request, table)
    except play.SameEvent as same:
        return {"same": _same_text(same)}
    except play.Late:
        return {"refused": _late_text()}
    except Closed:
        return {"refused": _("Not saved: this table has been closed.")}
    except NotSaved as refused:
        return {"refused": refused.text}
    except Refusal as refusal:
        return {"refused": first_words(refusal)}
    return {}
