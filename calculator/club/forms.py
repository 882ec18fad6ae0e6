"""A club's own forms."""

from typing import Any

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext as _

from calculator.club.core.members import MOST_MEMBERS
from calculator.club.founding import MOST_TABLES
from calculator.club.names import Pasted, read_list
from calculator.models import Club
from calculator.scoring.fields import FigureField, LineField, choice_of, flag
from calculator.scoring.house.forms import HouseForm
from calculator.scoring.house.game_rules import GameRules
from calculator.scoring.records.as_json import exact
from calculator.scoring.typed import LONGEST_NAME, Json
from calculator.scoring.wording import words
from rules.core.game import Game
from rules.core.messages import Unreadable
from rules.core.points import read_points, write_points
from rules.games import GAMES


class PastedNamesField(forms.Field):
    def __init__(self, most: int = MOST_MEMBERS) -> None:
        super().__init__(required=False)
        self.most = most

    def clean(self, value: Any) -> Pasted:
        try:
            return read_list(value or "", self.most)
        except Unreadable as error:
            raise forms.ValidationError(words(error.message)) from None


class FeeField(FigureField):
    """Cleans to the empty string for no fee."""

    def __init__(self) -> None:
        super().__init__(required=False)

    def clean(self, value: Any) -> str:
        try:
            amount = read_points(super().clean(value).strip("¥元块 ") or 0)
        except Unreadable as error:
            raise forms.ValidationError(words(error.message)) from None
        return write_points(amount) if amount else ""


class CountField(FigureField):
    def __init__(self, most: int, least: int = 1) -> None:
        super().__init__(required=False)
        self.counts = range(least, most + 1)

    def clean(self, value: Any) -> int:
        text = super().clean(value).rstrip("桌张轮局 ")
        if text not in map(str, self.counts):
            limits = {"least": self.counts[0], "most": self.counts[-1]}
            raise forms.ValidationError(
                _("Type a whole number from %(least)s to %(most)s.") % limits
            )
        return int(text)


class ClubForm(forms.Form):
    name = LineField(LONGEST_NAME)
    tables = CountField(MOST_TABLES)
    members = PastedNamesField()
    variant = choice_of({id: id for id in GAMES})
    hides_standings = flag()
    usual_fee = FeeField()

    def clean_name(self) -> str:
        if not (name := str(self.cleaned_data["name"])):
            raise forms.ValidationError(_("Give the club a name."))
        return name


class MembersForm(forms.Form):
    members = PastedNamesField()


def rules_by_game(chosen: GameRules) -> Json:
    """The game in sight, and any other that was looked at on the way."""
    others = (
        HouseForm(GAMES[name.removeprefix("kept-")], QueryDict(kept)) for name, kept in chosen.kept
    )
    return {
        form.game.id: exact(form.house.chosen) for form in (*others, chosen.form) if form.is_valid()
    }


def must_agree(club: Club, game: Game) -> bool:
    """Whether the club has yet to say what this game needs agreed before a first hand."""
    return game.must_be_agreed and game.id not in club.rules
