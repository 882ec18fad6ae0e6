"""Writes each stored table's log. `calculator/apps.py` then folds it."""

import json
from collections import defaultdict
from datetime import datetime
from hashlib import sha256
from typing import Any

from django.db import migrations

from calculator.migrations._format_2 import Json, log_of, upgraded

# The other JSON that may hold a settlement of format 1.
SETTLEMENTS = {"Ruling": ("verdict", "settlement"), "AuditRow": ("finding",)}


def write_logs(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("calculator", model).objects.using(schema_editor.connection.alias)

    _discard_unfinished_imports(rows)
    for pk in list(rows("Table").values_list("pk", flat=True)):
        log = enumerate(log_of(_as_exported(rows, pk)), start=1)
        made = (rows("LogRow").model(table_id=pk, number=number, **row) for number, row in log)
        rows("LogRow").bulk_create(made, batch_size=200)
    ruled = rows("Revision").filter(ruling__isnull=False)
    fields = ("ruling", "entry__table", "entry__client_id", "number")
    for ruling, table, entry, number in list(ruled.values_list(*fields)):
        rows("Ruling").filter(pk=ruling).update(table=table, entry=entry, revision=number)
    for model, names in SETTLEMENTS.items():
        for row in rows(model).values("pk", *names).iterator():
            if changed := {x: new for x in names if (new := upgraded(row[x])) != row[x]}:
                rows(model).filter(pk=row["pk"]).update(**changed)


def _discard_unfinished_imports(rows: Any) -> None:
    ruled = rows("Revision").filter(
        entry__table__importing_since__isnull=False, ruling__isnull=False
    )
    rulings = list(ruled.values_list("ruling", flat=True))
    rows("Table").filter(importing_since__isnull=False).delete()
    rows("Ruling").filter(pk__in=rulings).delete()


def _as_exported(rows: Any, pk: int) -> Json:
    """With what the export left out, and a table's own phones still need."""
    table = rows("Table").values().get(pk=pk)
    taps = list(rows("PlayEvent").filter(table=pk).order_by("pk").values())
    revisions = rows("Revision").filter(entry__table=pk).order_by("number")
    rulings = rows("Ruling").filter(pk__in=revisions.values("ruling")).values()
    by_pk, histories = {ruling["id"]: ruling for ruling in rulings}, defaultdict(list)
    for revision in revisions.values():
        histories[revision["entry_id"]].append(
            revision | {"ruling": by_pk.get(revision["ruling_id"])}
        )
    entries = rows("Entry").filter(table=pk).order_by("position").values()
    whole = table | {
        "trail": list(rows("TrailNote").filter(table=pk).order_by("pk").values()),
        "in_play": [x for x in taps if x["round"] == table["round"] and not x["undone"]],
        "deliveries": list(rows("Delivery").filter(table=pk).values_list("item", flat=True)),
        "entries": [_entry(entry, histories[entry["id"]], taps) for entry in entries],
    }
    return dict(json.loads(json.dumps(whole, default=_as_text)))


def _as_text(value: object) -> str:
    return value.isoformat() if isinstance(value, datetime) else str(value)


def _entry(entry: Json, revisions: list[Json], taps: list[Json]) -> Json:
    # The API knows a retry by this digest of a hand's id and request.
    request = (entry["client_id"], json.dumps(revisions[0]["request"], sort_keys=True))
    return entry | {
        "id": entry["client_id"],
        "revisions": revisions,
        "dispute": entry["dispute"] if entry["disputed"] else None,
        "taps": [tap for tap in taps if tap["client_id"] in entry["events"]],
        "command": sha256(ascii(request).encode()).hexdigest(),
    }


class Migration(migrations.Migration):
    dependencies = (("calculator", "0008_log"),)

    operations = (migrations.RunPython(write_logs),)
