"""The club's day that a sheet's date stands for, however it was written."""

import re
import unicodedata
from contextlib import suppress
from datetime import date, timedelta

from django.utils import timezone
from django.utils.dateparse import parse_datetime

from calculator.models.club import DAY_ENDS

SPREADSHEETS_DAY_0 = date(1899, 12, 30)
EARLIEST = date(2000, 1, 1)
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_TIME = re.compile(r"t?(\d{1,2}):(\d\d)(?::\d\d(?:\.\d+)?)? ?([ap]m)?")
_WEEKDAY = re.compile(r"(?:星期|周|礼拜)[一二三四五六日天1-7]")


def day_of(text: str, today: date) -> date | None:
    """None where it is no date up to today, or could be two. With no year it is the latest."""
    text = _WEEKDAY.sub(" ", _without_a_zone(unicodedata.normalize("NFKC", text)).casefold())
    days = {
        day
        for day in _readings(_TIME.sub(" ", text), today)
        if EARLIEST <= day <= today + timedelta(1)
    }
    if len(days) != 1:
        return None
    day = days.pop() - timedelta(days=_is_after_midnight(text))
    return day if day <= today else None


def _without_a_zone(text: str) -> str:
    """Programs write a moment with its zone, as in 2026-11-10T04:10:00Z. This gives its day."""
    with suppress(ValueError, OverflowError):
        moment = parse_datetime(re.sub(r" ?(UTC|GMT)$", "Z", text.strip().upper()))
        if moment and moment.tzinfo:
            return (timezone.localtime(moment) - DAY_ENDS).date().isoformat()
    return text


def _is_after_midnight(text: str) -> bool:
    """A spreadsheet writes 00:00 after a date that has no time."""
    if not (time := _TIME.search(text)) or time[3] == "pm" or re.search("下午|晚", text):
        return False
    hours = int(time[1]) % 12 if time[3] else int(time[1])
    return timedelta(0) < timedelta(hours=hours, minutes=int(time[2])) < DAY_ENDS


def _readings(text: str, today: date) -> list[date]:
    numbers = re.findall(r"[0-9]{1,9}", text)
    if len(numbers) == 1 and len(digits := numbers[0]) == 5:
        return [SPREADSHEETS_DAY_0 + timedelta(days=int(digits))]
    if len(numbers) == 1 and len(digits := numbers[0]) == 8:
        numbers = [digits[:4], digits[4:6], digits[6:]]
    parts = list(map(int, numbers))
    if named := [place for place, name in enumerate(_MONTHS, start=1) if name in text]:
        parts = [
            *(part for part in parts if part > 31),
            named[0],
            *(part for part in parts if part <= 31),
        ]
    match parts:
        case [year, month, day] if year > 31 or "年" in text:
            return _dates((year % 2000 + 2000, month, day))
        case [one, other, year] if year > 31:
            return _dates((year, one, other), (year, other, one))
        case [one, two, three]:
            return _dates(
                (2000 + one, two, three), (2000 + three, one, two), (2000 + three, two, one)
            )
        case [month, day]:
            month, day = (day, month) if month > 12 else (month, day)
            this_year = [
                each for each in _dates((today.year, month, day)) if each <= today + timedelta(1)
            ]
            return this_year or _dates((today.year - 1, month, day))
    return []


def _dates(*parts: tuple[int, int, int]) -> list[date]:
    dates = []
    for year, month, day in parts:
        with suppress(ValueError):
            dates.append(date(year, month, day))
    return dates
