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
    choices_of,
    flag,
    sign_field,
    signed_figure,
)
from calculator.scoring.typed import LONGEST_NOTE, Json, read_agreed
from calculator.scoring.wording import words
from calculator.table.creation import MOST_PLAYERS, is_wind_name, read_names
from calculator.table.ledger import has_played
from rules import Refusal
from rules.core.features import LONGEST_STREAK
from rules.core.messages import Unreadable
from rules.core.points import write_points


class NamesForm(forms.Form):
    """Empty rows are skipped."""

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields |= {
            f"name{row}": forms.CharField(required=False) for row in range(MOST_PLAYERS)
        }
        self.names: dict[int, str] = {}

    @property
    def name_fields(self) -> list[forms.BoundField]:
        return [self[f"name{row}"] for row in range(MOST_PLAYERS)]

    def given(self) -> dict[int, str]:
        typed = {row: self.cleaned_data.get(f"name{row}", "") for row in range(MOST_PLAYERS)}
        return {row: name for row, name in typed.items() if name}

    def clean(self) -> None:
        given = self.given()
        try:
            self.names = dict(zip(given, read_names(list(given.values())), strict=True))
        except Refusal as refusal:
            for fault in refusal.errors:
                field = f"name{list(given)[int(fault.path[1])]}" if fault.path[1:] else None
                self.add_error(field, words(fault.message))


class PlayersForm(NamesForm):
    """Who is here, who sits where, and who deals next. A known player's row is their number."""

    def __init__(self, table: Table, data: QueryDict) -> None:
        super().__init__(data)
        self.table = table
        rows = {str(row): row for row in range(MOST_PLAYERS)}
        self.fields |= {f"seat{seat}": choice_of(rows) for seat in range(4)}
        self.fields["gone"] = choices_of(rows)
        self.fields["dealer"] = choice_of(rows)
        self.fields["streak"] = forms.IntegerField(
            required=False, min_value=0, max_value=LONGEST_STREAK
        )
        self.seating: list[int] = []  # of rows

    @staticmethod
    def blank(table: Table) -> dict[str, object]:
        """A wind stands in for a name that has not been given, and need not be deleted first."""
        named = (player for player in table.present if not is_wind_name(table.players[player]))
        names = {f"name{player}": table.players[player] for player in named}
        return {**names, **{f"seat{seat}": player for seat, player in enumerate(table.seating)}}

    @property
    def rows(self) -> list[dict[str, object]]:
        """The present players' first, and those of players who were removed last."""
        table = self.table
        free = [*range(len(table.players), MOST_PLAYERS), *table.removed]
        return [
            {
                "row": row,
                "field": self[f"name{row}"],
                "was": table.players[row] if row in table.present else "",
                "wind": _wind_of(table, row),
                "removable": row in table.present and not has_played(table, row),
            }
            for row in (*table.present, *free)
        ]

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in range(4)]

    def given(self) -> dict[int, str]:
        table, names = self.table, super().given()
        gone = self.cleaned_data.get("gone", ())
        for player in table.present:
            name = table.players[player]
            if str(player) in gone and not has_played(table, player):
                names.pop(player, None)
            else:
                names.setdefault(player, name if is_wind_name(name) else "")
        return dict(sorted(names.items()))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        removed = set(self.table.present) - set(self.names)
        chosen = (self.cleaned_data[f"seat{seat}"] for seat in range(4))
        seated = [row for row in chosen if row is not None and row not in removed]
        if len(set(seated)) < len(seated):
            self.add_error(None, _("Somebody is in two seats."))
        elif (len(seated) < 2 and seated != self.table.seating) or set(seated) - set(self.names):
            self.add_error(None, _("Seat two to four of the players named here."))
        elif self.cleaned_data["dealer"] not in (None, *seated):
            self.add_error("dealer", _("The dealer must be seated."))
        else:
            self.seating = seated


def _wind_of(table: Table, row: int) -> str:
    return table.players[row] if row in table.present and is_wind_name(table.players[row]) else ""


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
