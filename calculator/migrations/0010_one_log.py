"""Drops what the log has replaced, and makes room for a cache of its fold."""

from django.db import migrations, models

NOW_IN_THE_STATE = (
    *("variant", "options", "earlier_rules", "players", "removed", "seating", "turn"),
    *("side_stakes", "pays_at_once", "totals", "settled", "last_hand", "version", "round", "call"),
)
FLAGS = ("counts", "is_a_hand", "is_void", "moves_the_deal", "is_disputed", "was_voided")


class Migration(migrations.Migration):
    dependencies = (("calculator", "0009_log_of_old_tables"),)

    operations = (
        migrations.RemoveField("entry", "current"),
        *map(migrations.DeleteModel, ("Revision", "Entry", "PlayEvent", "TrailNote", "Delivery")),
        *(migrations.RemoveField("table", name) for name in NOW_IN_THE_STATE),
        migrations.CreateModel(
            "EntryRow",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        "calculator.table", models.CASCADE, db_index=False, related_name="entries"
                    ),
                ),
                ("client_id", models.CharField(max_length=64)),
                ("position", models.PositiveIntegerField()),
                ("stored", models.JSONField()),
                ("version", models.PositiveIntegerField()),
                *((name, models.BooleanField()) for name in FLAGS),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=("table", "client_id"), name="kept_once")
                ],
                "indexes": [
                    models.Index(fields=["table", "position"], name="entries_by_position"),
                    models.Index(fields=["table", "version"], name="entries_by_version"),
                    models.Index(
                        fields=["table"], condition=models.Q(is_disputed=True), name="disputed"
                    ),
                ],
            },
        ),
    )
