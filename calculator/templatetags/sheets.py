"""A filter for the pages that show how a sheet was read."""

from django import template
from django.utils.translation import get_language

from calculator.sheets.columns import HEADINGS

register = template.Library()


@register.filter
def heading(id: str) -> str:
    """A sheet's column. In English its id is its name."""
    return id.replace("_", " ") if get_language() == "en" else HEADINGS[id]
