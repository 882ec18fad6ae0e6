"""Filters for the pages that show how a sheet was read."""

from django import template
from django.utils.translation import get_language, pgettext

from calculator.sheets.columns import HEADINGS

register = template.Library()


@register.filter
def heading(id: str) -> str:
    """A sheet's column. In English its id is its name."""
    return id.replace("_", " ") if get_language() == "en" else HEADINGS[id]


@register.filter
def role_name(role: str) -> str:
    """What a row, a column or a whole grid is read as."""
    names = {
        "player": pgettext("a role", "Player"),
        "skip": pgettext("a role", "Left out"),
        "hand": pgettext("a role", "Hand"),
        "total": pgettext("a role", "Total"),
        "names": pgettext("a role", "Header"),
        "start": pgettext("a role", "Start"),
        "house": pgettext("a role", "The house’s"),
        "name": pgettext("a role", "Names"),
        "points": pgettext("a role", "Points"),
        "in": pgettext("a role", "Put in"),
        "out": pgettext("a role", "Taken out"),
        "key": pgettext("a role", "Which hand"),
        "across": pgettext("a role", "A row is a hand"),
        "down": pgettext("a role", "A column is a hand"),
        "results": pgettext("a role", "A row is one result"),
        "no": pgettext("a role", "Each hand’s own figures"),
        "yes": pgettext("a role", "Running totals"),
    }
    return names[role]
