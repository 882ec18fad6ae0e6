"""For a table's pages alone, as these read the database."""

from django import template
from django.utils.html import json_script
from django.utils.safestring import SafeString

from calculator.table.phones.snapshot import snapshot
from calculator.table.phrases.entries import table_name

register = template.Library()
register.filter(table_name)


@register.simple_tag(takes_context=True)
def table_news(context: template.Context) -> SafeString:
    """The table as it was when the page was drawn, for its scripts."""
    return json_script(context.get("news") or snapshot(context["visit"]), "news")
