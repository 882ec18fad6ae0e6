"""A new tournament, and a penalty."""

from collections import Counter
from itertools import count

from django import forms
from django.utils.translation import gettext as _

from calculator.club.forms import CountField, PastedNamesField
from calculator.club.tournaments.running import MOST_HANDS, MOST_ROUNDS, Plan
from calculator.models import Tournament
from calculator.scoring.fields import FigureField, LineField, choice_of
from calculator.scoring.typed import LONGEST_NAME, LONGEST_NOTE
from calculator.scoring.wording import words
from rules.core.messages import Unreadable
from rules.core.points import CENT, read_points, write_points
from rules.games import GAMES

SAME_PERSON, TWO_PEOPLE = ("same", "two")


class TournamentForm(forms.Form):
    name = LineField(LONGEST_NAME)
    players = PastedNamesField()
    rounds, hands = CountField(MOST_ROUNDS), CountField(MOST_HANDS)
    seating = choice_of({way: way for way in (Tournament.MIXED, Tournament.BY_STANDING)})
    variant = choice_of({id: id for id in GAMES})
    seed = LineField(LONGEST_NAME)

    @property
    def names(self) -> list[str]:
        """As they were read, with each answered question about a repeat taken in."""
        names, seen = list[str](), set[str]()
        pasted = self.cleaned_data.get("players", [])
        for name in pasted:
            answer = self.data.get(f"twice:{name.casefold()}") if name.casefold() in seen else None
            if answer != SAME_PERSON:
                names.append(_numbered(name, [*pasted, *names]) if answer == TWO_PEOPLE else name)
            seen.add(name.casefold())
        return names

    @property
    def repeated(self) -> list[tuple[str, str]]:
        """Each with the field that asks about it."""
        counts = Counter(map(str.casefold, self.names))
        first = {name.casefold(): name for name in reversed(self.names)}
        return [(first[folded], f"twice:{folded}") for folded in counts if counts[folded] > 1]

    @property
    def is_as_shown(self) -> bool:
        """Whether the box holds just the names, one on each line, so that nothing was guessed."""
        typed = [line.strip() for line in self.data.get("players", "").splitlines() if line.strip()]
        return typed == self.names and not self.repeated

    @property
    def left_out(self) -> list[str]:
        """The lines in which no name was read."""
        lines = filter(
            None, (" ".join(line.split()) for line in self.data.get("players", "").splitlines())
        )
        return [
            line for line in lines if not any(name in line for name in self.cleaned_data["players"])
        ]

    def plan(self, usual_game: str) -> Plan:
        said = self.cleaned_data
        return Plan(
            said["name"] or _("Tournament"),
            said["variant"] or usual_game,
            self.names,
            said["rounds"],
            said["hands"],
            said["seating"] or Tournament.MIXED,
            said["seed"],
        )


def _numbered(name: str, taken: list[str]) -> str:
    tried = (f"{name[: LONGEST_NAME - 3]}{number}" for number in count(2))
    return next(each for each in tried if each.casefold() not in map(str.casefold, taken))


class PenaltyForm(forms.Form):
    points = FigureField(required=False)
    reason = LineField(LONGEST_NOTE)

    def clean_points(self) -> str:
        try:
            return write_points(read_points(self.cleaned_data["points"].lstrip("-"), least=CENT))
        except Unreadable as error:
            said = words(error.message) if self.cleaned_data["points"] else _("Say how much.")
            raise forms.ValidationError(said) from None

    def clean_reason(self) -> str:
        if not (reason := str(self.cleaned_data["reason"])):
            raise forms.ValidationError(_("Say why."))
        return reason
