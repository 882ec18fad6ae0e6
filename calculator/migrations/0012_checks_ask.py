"""A check that has not expired gets the fields that its pages now read."""

from datetime import UTC, datetime
from typing import Any

from django.db import migrations

GUESSES = ("shape.by_headings", "shape.no_table_in_text")
READING = {"people": 0, "assumed": [], "left_out": [], "grids": [], "has_several": False}


def bring_up_to_date(apps: Any, schema_editor: Any) -> None:
    audits = apps.get_model("calculator", "Audit").objects.using(schema_editor.connection.alias)
    for audit in audits.iterator():
        _fill_in(audit)
        audit.save()
        for row in audit.rows.exclude(finding__has_key="doubts").iterator():
            row.finding["doubts"] = []
            row.save()


def _fill_in(audit: Any) -> None:
    blanks = {"labels": [""] * len(audit.tables), "watch_keys": [""] * len(audit.tables)}
    audit.choices = blanks | audit.choices
    audit.choices.pop("running_totals", None)
    if audit.summary:
        audit.summary = {"titles": []} | audit.summary | {"unsaid": []}
    if not audit.reading:
        return
    is_a_guess = audit.reading.pop("doubts", None) or any(x in str(audit.reading) for x in GUESSES)
    blocks = [block for block in audit.reading["blocks"] if not block.get("is_grid")]
    audit.reading = READING | audit.reading | {"question": None, "blocks": blocks}
    # One that was only a guess, or has yet to be confirmed, is read again when it is next opened.
    if audit.state != "failed" and (is_a_guess or audit.state != "done"):
        audit.state, audit.heard_at = "reading", datetime(2000, 1, 1, tzinfo=UTC)


class Migration(migrations.Migration):
    dependencies = [("calculator", "0011_sides_of_a_ruling")]

    operations = [migrations.RunPython(bring_up_to_date)]
