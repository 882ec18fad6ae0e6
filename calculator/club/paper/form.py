"""What the owner says of a sheet: who each name is, and when it was played."""

from collections import defaultdict
from datetime import date
from typing import Any

from django import forms
from django.http import QueryDict
from django.utils import timezone
from django.utils.functional import cached_property
from django.utils.translation import gettext as _

from calculator.club.core.members import is_nobody, members_known
from calculator.club.paper.dates import EARLIEST, day_of
from calculator.club.paper.reading import Paper, PaperHand
from calculator.club.paper.rows import PaperRow
from calculator.digest import digest
from calculator.models import Club
from calculator.models.club import club_day
from calculator.scoring.fields import LineField, choice_of, flag
from calculator.scoring.typed import LONGEST_NAME
from calculator.sheets.cells import plain
from calculator.web.confirmation import NotSaved
from rules.core.points import write_points
from rules.games import GAMES

MOST_DATES_ASKED = 31


class PaperForm(forms.Form):
    """A name is answered with a member's, or with any other, which makes a member."""

    def __init__(self, club: Club, paper: Paper, data: QueryDict | None) -> None:
        super().__init__(data)
        self.club, self.paper, self.today = club, paper, club_day()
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
        self.fields["as_recorded"] = flag()

    def _day_written(self, text: str) -> date | None:
        """After midnight, the calendar's today is still the club's yesterday."""
        day = day_of(text, timezone.localdate())
        return day and min(day, self.today)

    def _likeliest_members(self) -> list[str]:
        """A name that is no member's is whom it was last taken for. A seat's is left to fill in."""
        alike = defaultdict(set)
        for member in self.club.members.exclude(name="").select_related("same_as"):
            alike[plain(member.name)].add(member.person.name)
        answered: dict[str, str] = {}
        for answers in self.club.sheets.order_by("pk").values_list("answers", flat=True):
            answered |= answers
        return [
            "" if is_nobody(name) else _only(alike[plain(name)]) or answered.get(name, name)
            for name in self.paper.names
        ]

    @property
    def name_rows(self) -> list[dict[str, Any]]:
        fields = [self[f"name{place}"] for place in range(len(self.paper.names))]
        known = members_known(
            self.club.pk, filter(str.isprintable, (x.value() or "" for x in fields))
        )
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

    @cached_property
    def people(self) -> dict[str, str]:
        """By each written name. Empty for a column that is nobody's."""
        said = self.cleaned_data
        answers = [
            "" if said[f"nobody{place}"] else said.get(f"name{place}", "")
            for place in range(len(self.paper.names))
        ]
        spelled = {name.casefold(): name for name in reversed(answers)}
        spelled |= {x: member.name for x, member in members_known(self.club.pk, answers).items()}
        return {x: spelled[y.casefold()] for x, y in zip(self.paper.names, answers, strict=True)}

    @property
    def changed_answers(self) -> list[tuple[str, str]]:
        return [(name, self.data[name]) for name in self.changed_data if name in self.data]

    @property
    def rows(self) -> list[PaperRow]:
        said = {text: self.cleaned_data[f"day{place}"] for place, text in enumerate(self.undated)}
        return [
            self._row(hand, self.written_days[hand.date] or said[hand.date])
            for hand in self.paper.hands
        ]

    def _row(self, hand: PaperHand, day: date) -> PaperRow:
        as_recorded = not hand.due or (hand.adds_up and self.cleaned_data["as_recorded"])
        figures = hand.paid if as_recorded else hand.due or hand.paid
        return PaperRow(
            hand.row,
            day,
            hand.table,
            hand.variant or self.cleaned_data["game"] or self.club.variant,
            [self.people[name] for name in hand.names],
            figures,
            hand.due if as_recorded else hand.paid,
            hand.record,
            hand.fee,
            written=hand.names,
        )

    @property
    def mark(self) -> str:
        """Of what the sheet itself says, whatever its layout or the order of its columns."""
        spelled = {name: plain(name) for name in self.paper.names}

        def of(hand: PaperHand) -> str:
            paid = zip(map(spelled.get, hand.names), map(write_points, hand.paid), strict=True)
            return digest(str(self.written_days[hand.date]), sorted(paid))[:20]

        return digest(list(map(of, self.paper.hands)))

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
            seated = [people[name] for name in hand.names if people[name]]
            if len(set(seated)) < len(seated):
                text = _("In row %(row)s, two players would be the same person.")
                self.add_error(None, text % {"row": hand.row})
                return


def _only(names: set[str]) -> str:
    return next(iter(names)) if len(names) == 1 else ""
