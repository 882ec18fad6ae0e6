"""直接记分: figures that the players agree on."""

from decimal import Decimal
from urllib.parse import urlencode

from django import forms
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from calculator.ledger.commands import Command, Entered, Figures
from calculator.ledger.rights import Action
from calculator.ledger.state import State
from calculator.models import Table
from calculator.scoring.fields import (
    FigureField,
    LineField,
    choice_of,
    flag,
    sign_field,
    signed_figure,
)
from calculator.scoring.typed import LONGEST_NOTE, read_agreed
from calculator.scoring.wording import words
from calculator.table.access import needs
from calculator.table.hand.destination import asked_place, may_begin, read_place
from calculator.table.sending import Sent, give_from_a_page, is_a_command, require_valid
from calculator.table.visit import Visit
from calculator.web.confirmation import NotSaved
from rules.core.messages import Unreadable
from rules.core.points import write_points


class PointsForm(forms.Form):
    note = LineField(LONGEST_NOTE)

    def __init__(self, state: State, data: QueryDict) -> None:
        super().__init__(data)
        self.players = range(len(state.players))
        self.fields["ends"] = flag()
        self.fields["rest"] = choice_of({str(player): player for player in self.players})
        for player in self.players:
            self.fields[f"points{player}"] = FigureField(required=False)
            self.fields[f"sign{player}"] = sign_field()
        self.points: list[str] = []

    def clean(self) -> None:
        rest = self.cleaned_data.get("rest")
        points = [Decimal(0) if player == rest else self._points(player) for player in self.players]
        if rest is not None:
            points[rest] = -sum(points, Decimal(0))
        self.points = list(map(write_points, points))
        if not self.errors and not any(points):
            self.add_error(None, _("Type what at least one player pays or gets."))

    def _points(self, player: int) -> Decimal:
        text, sign = (self.cleaned_data.get(f"{name}{player}") for name in ("points", "sign"))
        try:
            return signed_figure(text or "0", sign, read_agreed)
        except Unreadable as error:
            self.add_error(f"points{player}", words(error.message))
            return Decimal(0)


def read_figures(sent: Sent) -> Command:
    place, form = read_place(sent.visit.table, sent.args), PointsForm(sent.visit.state, sent.args)
    require_valid(form)
    figures = Figures(form.points, form.cleaned_data["note"], place.seating)
    return place.command(sent, Entered(figures), is_a_hand=form.cleaned_data["ends"])


@needs(Action.AGREE_FIGURES)
@require_http_methods(["GET", "HEAD", "POST"])
def points(request: HttpRequest, visit: Visit) -> HttpResponse:
    state, posted = visit.state, request.method == "POST"
    if not posted and not may_begin(visit, request.GET):
        return redirect(visit.url())
    query = request.POST if posted else _blank(visit.table, request.GET)
    place, form = read_place(visit.table, query), PointsForm(state, query)
    status = 200
    if is_a_command(request) and form.is_valid():
        try:
            return give_from_a_page(request, visit, read_figures)
        except NotSaved as refused:
            form.add_error(None, refused.text)
            status = refused.status
    rows = [
        (player, state.players[player], form[f"sign{player}"], form[f"points{player}"])
        for player in dict.fromkeys([*place.seating, *state.present])
    ]
    context = {"visit": visit, "form": form, "posted": posted, "place": place, "rows": rows}
    return render(request, "table/points.html", context, status=status)


def _blank(table: Table, asked: QueryDict) -> QueryDict:
    place, item = asked_place(table, asked)
    fields = dict(place.fields) | {"rest": str(place.seating[-1])}
    if item and place.replaces:
        saved = item.entry.last_standing
        fields["note"] = saved.note
        for player, amount in saved.figures.items():
            fields[f"points{player}"] = write_points(abs(amount))
            fields[f"sign{player}"] = "gets" if amount > 0 else "pays"
    return QueryDict(urlencode(fields))
