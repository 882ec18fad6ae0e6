"""Birds as a form asks for them: one at a time, each by its rank."""

from django import forms

from calculator.scoring.fields import choice_of

NOT_DRAWN = "none"  # 没抓: this bird, and any after it


def bird_fields(most: int) -> tuple[str, ...]:
    return ("b", *(f"b{number}" for number in range(2, most + 1)))


def bird_field(seats: int) -> forms.Field:
    """Cleans to the lowest rank that lands on the same seat, or to 0 for no bird."""
    return choice_of({str(rank): rank for rank in range(1, seats + 1)} | {NOT_DRAWN: 0})


def rank_buttons(seats: int) -> list[tuple[int, str]]:
    """A button's value, and all the ranks that land on the same seat."""
    return [(rank, "·".join(map(str, range(rank, 10, seats)))) for rank in range(1, seats + 1)]
