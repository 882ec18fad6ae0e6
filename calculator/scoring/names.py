"""Players' names in a calculator's link, which then stand in for the winds."""

from collections.abc import Sequence

from django.http import QueryDict

from calculator.scoring.links import Fields
from calculator.scoring.typed import LONGEST_NAME, read_text
from rules.core.messages import Unreadable


def name_fields(names: Sequence[str]) -> Fields:
    return [(f"player{seat}", name) for seat, name in enumerate(names)]


def names_in(query: QueryDict, seats: int) -> list[str]:
    """One for every seat, or none."""
    try:
        names = [read_text(query.get(f"player{seat}", ""), LONGEST_NAME) for seat in range(seats)]
    except Unreadable:
        return []
    return names if all(names) else []
