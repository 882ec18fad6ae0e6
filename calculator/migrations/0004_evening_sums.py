"""Works out, for tables that are already stored, what a table now keeps up as it goes."""

from decimal import Decimal
from typing import Any

from django.db import migrations
from django.db.models import OuterRef, Subquery


def fill(apps: Any, schema_editor: Any) -> None:
    database = schema_editor.connection.alias
    tables, entries, revisions = (
        apps.get_model("calculator", name).objects.using(database)
        for name in ("Table", "Entry", "Revision")
    )
    first_saves = revisions.filter(entry=OuterRef("pk"), number=1)
    entries.update(played_at=Subquery(first_saves.values("saved_at")))
    for table in tables.iterator():
        ledger = entries.filter(table=table).select_related("current").order_by("position")
        for entry in ledger.defer("current__settlement", "current__request"):
            _count(table, entry)
        table.save()


def _count(table: Any, entry: Any) -> None:
    saved = entry.current
    table.hand_count += saved.kind in ("hand", "points")
    if saved.record:
        table.last_hand = entry.client_id
        table.earlier_rules[saved.record["variant"]] = saved.record["options"]
    for player, points in saved.figures.items() if saved.kind == "payment" else ():
        table.settled[player] = format(Decimal(table.settled.get(player, 0)) + Decimal(points), "f")


class Migration(migrations.Migration):
    dependencies = (("calculator", "0003_evening"),)

    operations = (migrations.RunPython(fill, migrations.RunPython.noop),)
