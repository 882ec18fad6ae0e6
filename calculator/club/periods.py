"""A run of a club's days: one of them, a week, a month, or all."""

from calendar import monthrange
from datetime import date, timedelta
from typing import NamedTuple

from django.utils import formats
from django.utils.dateparse import parse_date
from django.utils.translation import gettext as _

from calculator.club.paper.dates import EARLIEST
from calculator.models.club import club_day

DAY, WEEK, MONTH, ALL_TIME = ("tonight", "week", "month", "all")  # as in links


class Days(NamedTuple):
    """Both are included."""

    first: date = date.min
    last: date = date.max


class Period(NamedTuple):
    kind: str
    day: date  # any day in it

    @property
    def days(self) -> Days:
        """A week starts on Monday."""
        day, monday = self.day, self.day - timedelta(self.day.weekday())
        month = Days(day.replace(day=1), day.replace(day=monthrange(day.year, day.month)[1]))
        week = Days(monday, monday + timedelta(6))
        return {DAY: Days(day, day), WEEK: week, MONTH: month}.get(self.kind, Days())

    @property
    def is_now(self) -> bool:
        return self.days.last >= club_day()

    @property
    def earlier(self) -> date | None:
        """A day of the period before it."""
        return self.days.first - timedelta(1) if self.days.first > EARLIEST else None

    @property
    def later(self) -> date | None:
        return None if self.is_now else self.days.last + timedelta(1)

    @property
    def dates(self) -> str:
        first, last = self.days
        return {
            DAY: str(first),
            WEEK: f"{first} ～ {last:%m-%d}",
            MONTH: formats.date_format(self.day, "YEAR_MONTH_FORMAT"),
            ALL_TIME: f"～ {club_day()}",
        }[self.kind]

    @property
    def name(self) -> str:
        now = {DAY: _("Tonight"), WEEK: _("This week"), MONTH: _("This month")}
        return f"{now.get(self.kind, _('All time'))} {self.dates}" if self.is_now else self.dates


def kind_names() -> dict[str, str]:
    return {DAY: _("By day"), WEEK: _("By week"), MONTH: _("By month"), ALL_TIME: _("All time")}


def date_in(text: str) -> date | None:
    try:
        return parse_date(text.strip())
    except ValueError:
        return None


def day_asked(text: str) -> date:
    """In an address. It is today unless it is a day on which the club can have played."""
    day = date_in(text)
    return day if day and EARLIEST <= day <= club_day() else club_day()
