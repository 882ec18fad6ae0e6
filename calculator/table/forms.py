"""The small forms of a table. Hands are entered with the calculator's own."""

from decimal import Decimal

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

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
from calculator.table.creation import MOST_PLAYERS, read_names
from calculator.table.requests import Json
from calculator.table.turns import Turn, turn_of
from rules import Refusal
from rules.core.features import LONGEST_STREAK
from rules.core.messages import Unreadable
from rules.core.points import write_points


class NamesForm(forms.Form):
    """Empty rows are skipped, except those of the `known` players, who keep their numbers."""

    def __init__(self, data: QueryDict, known: int = 0) -> None:
        super().__init__(data)
        self.known = known
        self.fields |= {
            f"name{row}": forms.CharField(required=False) for row in range(MOST_PLAYERS)
        }
        self.names: dict[int, str] = {}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{row}"] for row in range(MOST_PLAYERS)]

    def clean(self) -> None:
        typed = {row: self.cleaned_data.get(f"name{row}", "") for row in range(MOST_PLAYERS)}
        given = {row: name for row, name in typed.items() if name or row < self.known}
        try:
            self.names = dict(zip(given, read_names(list(given.values())), strict=True))
        except Refusal as refusal:
            for fault in refusal.errors:
                field = f"name{list(given)[int(fault.path[1])]}" if fault.path[1:] else None
                self.add_error(field, words(fault.message))


class PlayersForm(NamesForm):
    """Who is here, who sits where, and who deals next. A seat or the dealer names a row."""

    def __init__(self, table: Table, data: QueryDict) -> None:
        super().__init__(data, known=len(table.players))
        rows = {str(row): row for row in range(MOST_PLAYERS)}
        self.fields |= {f"seat{seat}": choice_of(rows) for seat in range(4)}
        self.fields["dealer"] = choice_of(rows)
        self.fields["streak"] = forms.IntegerField(
            required=False, min_value=0, max_value=LONGEST_STREAK
        )
        self.seating: list[int] = []

    @staticmethod
    def blank(table: Table) -> dict[str, object]:
        names = {f"name{player}": name for player, name in enumerate(table.players)}
        return {**names, **{f"seat{seat}": player for seat, player in enumerate(table.seating)}}

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in range(4)]

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        seated = [row for seat in range(4) if (row := self.cleaned_data[f"seat{seat}"]) is not None]
        if len(set(seated)) < len(seated):
            self.add_error(None, _("Somebody is in two seats."))
        elif len(seated) < 2 or not set(seated) <= set(self.names):
            self.add_error(None, _("Seat two to four of the players named here."))
        elif self.cleaned_data["dealer"] not in (None, *seated):
            self.add_error("dealer", _("The dealer must be seated."))
        else:
            self.seating = [list(self.names).index(row) for row in seated]

    def turn(self, table: Table) -> Turn:
        """The table's own, unless a dealer or a streak was given."""
        row, streak, turn = self.cleaned_data["dealer"], self.cleaned_data["streak"], turn_of(table)
        if row is None and streak is None:
            return turn
        player = (
            self.seating[turn.at(self.seating)["dealer"]]
            if row is None
            else list(self.names).index(row)
        )
        return Turn(self.seating.index(player), player, streak or 0, by_hand=True)


class PointsForm(forms.Form):
    """直接记分."""

    note = LineField(LONGEST_NOTE)

    def __init__(self, table: Table, data: QueryDict) -> None:
        super().__init__(data)
        self.players = range(len(table.players))
        self.fields["ends"] = flag()
        self.fields["rest"] = choice_of({str(player): player for player in self.players})
        for player in self.players:
            self.fields[f"points{player}"] = FigureField(required=False)
            self.fields[f"sign{player}"] = sign_field()
        self.request: Json = {}

    def clean(self) -> None:
        rest = self.cleaned_data.get("rest")
        points = [Decimal(0) if player == rest else self._points(player) for player in self.players]
        if rest is not None:
            points[rest] = -sum(points, Decimal(0))
        note = self.cleaned_data.get("note", "")
        self.request = {"points": list(map(write_points, points)), "note": note}
        if not self.errors and not any(points):
            self.add_error(None, _("Type what at least one player pays or gets."))

    def _points(self, player: int) -> Decimal:
        text, sign = (self.cleaned_data.get(f"{name}{player}") for name in ("points", "sign"))
        try:
            return signed_figure(text or "0", sign, read_agreed)
        except Unreadable as error:
            self.add_error(f"points{player}", words(error.message))
            return Decimal(0)
