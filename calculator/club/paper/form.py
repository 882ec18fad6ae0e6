"""What the owner says of a sheet: who each name is, and when it was played."""

from collections import defaultdict
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.translation import gettext as _

from calculator.club.paper.dates import EARLIEST, day_of
from calculator.club.paper.reading import Paper
from calculator.ledger.names import is_wind_name
from calculator.models import Club
from calculator.models.club import club_day
from calculator.scoring.fields import LineField, choice_of, flag
from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import plain
from calculator.web.confirmation import NotSaved
from rules.games import GAMES

MOST_DATES_ASKED = 31


class PaperForm(forms.Form):
    """A name is answered with a member's, or with any other, which makes a member."""

    def __init__(self, club: Club, paper: Paper, data: QueryDict | None) -> None:
        super().__init__(data)
        self.paper, self.today = paper, club_day()
        self.members = list(club.members.exclude(name="").values_list("name", flat=True))
        self.written_days = {text: self._day_written(text) for text in paper.dates}
        self.undated = [text for text, day in self.written_days.items() if not day]
        if len(self.undated) > MOST_DATES_ASKED:
            text = _("Too many dates cannot be read, such as “%(date)s”. Write them as 2026-12-24.")
            raise NotSaved(text % {"date": self.undated[0]}, 422)
        for place, name in enumerate(self._likeliest_members()):
            self.fields[f"name{place}"] = LineField(LONGEST_NAME)
            self.fields[f"nobody{place}"], self.initial[f"name{place}"] = flag(), name
        for place in range(len(self.undated)):
            self.fields[f"day{place}"] = forms.DateField(required=False)
        self.fields["game"], self.initial["game"] = (
            choice_of({id: id for id in GAMES}),
            club.variant,
        )
        self.fields["as_recorded"], self.fields["repeats_too"] = flag(), flag()

    def _day_written(self, text: str) -> date | None:
        """After midnight, the calendar's today is still the club's yesterday."""
        day = day_of(text, timezone.localdate())
        return day and min(day, self.today)

    def _likeliest_members(self) -> list[str]:
        """A seat's name is nobody's, so it is left to be filled in."""
        alike = defaultdict(list)
        for name in self.members:
            alike[plain(name)].append(name)
        matches = (alike.get(plain(name), ()) for name in self.paper.names)
        return [
            found[0] if len(found) == 1 else "" if is_wind_name(name) else name
            for name, found in zip(self.paper.names, matches, strict=True)
        ]

    @property
    def name_rows(self) -> list[dict[str, Any]]:
        known = {name.casefold() for name in self.members}
        fields = [self[f"name{place}"] for place in range(len(self.paper.names))]
        return [
            {
                "written": name,
                "field": field,
                "nobody": self[field.name.replace("name", "nobody")],
                "is_new": (field.value() or "").casefold() not in known,
            }
            for name, field in zip(self.paper.names, fields, strict=True)
        ]

    @property
    def date_rows(self) -> list[tuple[str, int, forms.BoundField]]:
        return [
            (text, self.paper.dates[text], self[f"day{place}"])
            for place, text in enumerate(self.undated)
        ]

    @property
    def read_days(self) -> list[date]:
        return sorted(set(filter(None, self.written_days.values())))

    @property
    def people(self) -> dict[str, str]:
        """Empty for a column that is nobody's, such as the table's fee."""
        said = self.cleaned_data
        return {
            name: "" if said[f"nobody{place}"] else said.get(f"name{place}", "")
            for place, name in enumerate(self.paper.names)
        }

    @property
    def changed_answers(self) -> list[tuple[str, str]]:
        return [(name, self.data[name]) for name in self.changed_data if name in self.data]

    @property
    def days(self) -> list[date]:
        """For each hand."""
        said = {text: self.cleaned_data[f"day{place}"] for place, text in enumerate(self.undated)}
        return [self.written_days[hand.date] or said[hand.date] for hand in self.paper.hands]

    def clean(self) -> None:
        for place in range(len(self.undated)):
            day = self.cleaned_data.get(f"day{place}")
            if not day or not EARLIEST <= day <= self.today:
                self.errors[f"day{place}"] = self.error_class(
                    [_("Say on which day it was played: today or earlier.")]
                )
        people = self.people
        for place, name in enumerate(self.paper.names):
            if not people[name] and not self.cleaned_data[f"nobody{place}"]:
                self.add_error(None, _("Say who “%(name)s” is.") % {"name": name})
                return
        for hand in self.paper.hands:
            seated = [people[name].casefold() for name in hand.names if people[name]]
            if len(set(seated)) < len(seated):
                text = _("In row %(row)s, two players would be the same person.")
                self.add_error(None, text % {"row": hand.row})
                return
