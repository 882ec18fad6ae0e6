"""A new tournament, changes to one, and a penalty."""

from collections import Counter
from functools import cached_property
from itertools import count

from django import forms
from django.utils.translation import gettext as _

from calculator.club.forms import CountField, PastedNamesField
from calculator.club.names import Pasted
from calculator.club.tournaments.schedule import MOST_HANDS, MOST_PLAYERS, MOST_ROUNDS, Plan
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
    players = PastedNamesField(MOST_PLAYERS)
    rounds, hands = CountField(MOST_ROUNDS), CountField(MOST_HANDS)
    seating = choice_of({way: way for way in (Tournament.MIXED, Tournament.BY_STANDING)})
    variant = choice_of({id: id for id in GAMES})
    seed = LineField(LONGEST_NAME)

    @cached_property
    def pasted(self) -> Pasted:
        """As the names were read, with each answered question about a repeat taken in."""
        pasted: Pasted = self.cleaned_data["players"]
        names, seen, taken = list[str](), set[str](), set(map(str.casefold, pasted.names))
        for name in pasted.names:
            answer = self.data.get(f"twice:{name.casefold()}") if name.casefold() in seen else None
            if answer != SAME_PERSON:
                names.append(_numbered(name, taken) if answer == TWO_PEOPLE else name)
                taken.add(names[-1].casefold())
            seen.add(name.casefold())
        is_plain = pasted.is_plain and len(seen) == len(pasted.names)
        return Pasted(names, pasted.left_out, is_plain)

    @property
    def repeated(self) -> list[tuple[str, str]]:
        """Each with the field that asks about it."""
        counts = Counter(map(str.casefold, self.pasted.names))
        first = {name.casefold(): name for name in reversed(self.pasted.names)}
        return [(first[folded], f"twice:{folded}") for folded in counts if counts[folded] > 1]

    def plan(self, usual_game: str) -> Plan:
        said = self.cleaned_data
        return Plan(
            said["name"] or _("Tournament"),
            said["variant"] or usual_game,
            self.pasted.names,
            said["rounds"],
            said["hands"],
            said["seating"] or Tournament.MIXED,
            said["seed"],
        )


def _numbered(name: str, taken: set[str]) -> str:
    tried = (f"{name[: LONGEST_NAME - 3]}{number}" for number in count(2))
    return next(each for each in tried if each.casefold() not in taken)


class ChangesForm(forms.Form):
    """Of a tournament that is under way."""

    latecomer = LineField(LONGEST_NAME)
    rounds = CountField(MOST_ROUNDS)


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
