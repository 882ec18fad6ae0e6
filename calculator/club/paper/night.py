"""补记一场: a date, some members and their totals."""

from datetime import date, timedelta
from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from calculator.club.core.members import is_nobody, members_known
from calculator.club.forms import FeeField
from calculator.club.paper.dates import EARLIEST, day_of
from calculator.club.paper.rows import PaperRow
from calculator.ledger.state import MOST_PLAYERS
from calculator.models import Club
from calculator.models.club import club_day
from calculator.scoring.fields import (
    FigureField,
    LineField,
    choice_of,
    flag,
    sign_field,
    signed_figure,
)
from calculator.scoring.typed import LONGEST_NAME, read_agreed
from calculator.scoring.wording import words
from rules.core.messages import Unreadable, say
from rules.games import GAMES


class NightForm(forms.Form):
    day = LineField(LONGEST_NAME)
    game = choice_of({id: id for id in GAMES})
    fee = FeeField()
    fee_is_paid = flag()

    def __init__(self, club: Club, data: QueryDict | None) -> None:
        self.club, self.today = club, club_day()
        usual = {"day": str(self.today - timedelta(1)), "game": club.variant, "fee": club.usual_fee}
        super().__init__(data, initial=usual)
        for place in range(MOST_PLAYERS):
            self.fields[f"name{place}"] = LineField(LONGEST_NAME)
            self.fields[f"sign{place}"] = sign_field()
            self.fields[f"points{place}"] = FigureField(required=False)
        self.totals: dict[str, Decimal] = {}

    @property
    def players(self) -> list[list[forms.BoundField]]:
        parts = ("name", "sign", "points")
        return [[self[f"{part}{place}"] for part in parts] for place in range(MOST_PLAYERS)]

    @property
    def has_more_than_four(self) -> bool:
        return any(name.value() or points.value() for name, _sign, points in self.players[4:])

    def clean_day(self) -> date:
        day = day_of(self.cleaned_data["day"], self.today)
        if not day or not EARLIEST <= day <= self.today:
            raise forms.ValidationError(_("Say on which day it was played: today or earlier."))
        return day

    def clean(self) -> None:
        said = self.cleaned_data
        typed = [
            (said.get(name.name, ""), said.get(sign.name), said.get(points.name, ""))
            for name, sign, points in self.players
        ]
        known = members_known(self.club.pk, (name for name, _sign, _points in typed))
        for name, sign, points in (each for each in typed if each[0] or each[2]):
            member = known.get(name.casefold())
            self._take(member.name if member else name, sign, points)
        if len(self.totals) < 2 and not self.errors:
            raise forms.ValidationError(_("Give at least two players and their totals."))

    def _take(self, name: str, sign: int | None, points: str) -> None:
        if not name or is_nobody(name):
            raise forms.ValidationError(_("Say whose total %(points)s is.") % {"points": points})
        if name.casefold() in map(str.casefold, self.totals):
            raise forms.ValidationError(words(say("table.same_name", name=name)))
        if not points:
            raise forms.ValidationError(
                _("Type %(name)s’s total, even if it is 0.") % {"name": name}
            )
        try:
            self.totals[name] = signed_figure(points, sign, read_agreed)
        except Unreadable as error:
            raise forms.ValidationError(f"{name} · {words(error.message)}") from None

    def row(self, table: str) -> PaperRow:
        """`table` tells it from the day's other nights."""
        said = self.cleaned_data
        game, fee = said["game"] or self.club.variant, Decimal(said["fee"] or 0)
        names, figures = list(self.totals), tuple(self.totals.values())
        return PaperRow(1, said["day"], table, game, names, figures, fee=fee, is_a_night=True)
