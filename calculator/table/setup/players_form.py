"""Players' names, and who sits where."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from calculator.ledger.commands import ChangePlayers
from calculator.ledger.deciding.players import players_seen
from calculator.ledger.names import is_wind_name, read_names
from calculator.ledger.state import MOST_PLAYERS, State
from calculator.scoring.fields import (
    choice_of,
    choices_of,
    flag,
)
from calculator.scoring.wording import words
from rules import Refusal
from rules.core.features import LONGEST_STREAK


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

    def __init__(self, state: State, data: QueryDict) -> None:
        super().__init__(data)
        self.state = state
        rows = {str(row): row for row in range(MOST_PLAYERS)}
        self.fields |= {f"seat{seat}": choice_of(rows) for seat in range(4)}
        self.fields["gone"] = choices_of(rows)
        self.fields["dealer"] = choice_of(rows)
        self.fields["streak"] = forms.IntegerField(
            required=False, min_value=0, max_value=LONGEST_STREAK
        )
        self.fields |= {"expected": forms.CharField(), "fewer": flag(), "leaver": choice_of(rows)}

    @staticmethod
    def blank(state: State) -> dict[str, object]:
        """A wind stands in for a name that has not been given, and need not be deleted first."""
        named = (player for player in state.present if not is_wind_name(state.players[player]))
        names = {f"name{player}": state.players[player] for player in named}
        seats = {f"seat{seat}": x for seat, x in enumerate(state.seats) if x is not None}
        return {**names, **seats, "expected": players_seen(state)}

    @property
    def rows(self) -> list[dict[str, object]]:
        """The present players' first, and those of players who were removed last."""
        state = self.state
        free = [*range(len(state.players), MOST_PLAYERS), *state.removed]
        return [
            {
                "row": row,
                "field": self[f"name{row}"],
                "was": state.players[row] if row in state.present else "",
                "wind": _wind_of(state, row),
                "removable": row in state.present and not state.has_played(row),
            }
            for row in (*state.present, *free)
        ]

    @property
    def seat_fields(self) -> list[forms.BoundField]:
        return [self[f"seat{seat}"] for seat in range(4)]

    def given(self) -> dict[int, str]:
        state, names = self.state, super().given()
        gone = self.cleaned_data.get("gone", ())
        for player in state.present:
            name = state.players[player]
            if str(player) in gone and not state.has_played(player):
                names.pop(player, None)
            else:
                names.setdefault(player, name if is_wind_name(name) else "")
        return dict(sorted(names.items()))

    def clean(self) -> None:
        super().clean()
        if self.errors:
            return
        seated = [row for row in self._seats if row is not None]
        if len(set(seated)) < len(seated):
            self.add_error(None, _("Somebody is in two seats."))
        elif set(seated) - set(self.names):
            self.add_error(None, _("Seat two to four of the players named here."))
        elif self.cleaned_data["dealer"] not in (None, *seated):
            self.add_error("dealer", _("The dealer must be seated."))

    @property
    def _seats(self) -> tuple[int | None, ...]:
        removed = set(self.state.present) - set(self.names)
        chosen = (self.cleaned_data[f"seat{seat}"] for seat in range(4))
        return tuple(None if row in removed else row for row in chosen)

    @property
    def command(self) -> ChangePlayers:
        said = self.cleaned_data
        return ChangePlayers(
            said["expected"],
            self.names,
            self._seats,
            said["dealer"],
            said["streak"],
            said["fewer"],
            said["leaver"],
        )


def _wind_of(state: State, row: int) -> str:
    return state.players[row] if row in state.present and is_wind_name(state.players[row]) else ""
