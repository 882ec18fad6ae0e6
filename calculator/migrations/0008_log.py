"""Makes room for a table's log. The next migration writes it."""

from django.db import migrations, models

from calculator.models.table import new_id


def _id() -> models.BigAutoField:  # type: ignore[type-arg]
    return models.BigAutoField(
        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
    )


class Migration(migrations.Migration):
    dependencies = (("calculator", "0007_clubs"),)

    operations = (
        migrations.AddField("table", "mark", models.CharField(default=new_id, max_length=32)),
        migrations.AddField("table", "stored_state", models.JSONField(null=True)),
        migrations.AddField(
            "ruling",
            "table",
            models.ForeignKey(
                "calculator.table", models.CASCADE, null=True, related_name="rulings"
            ),
        ),
        migrations.AddField("ruling", "entry", models.CharField(blank=True, max_length=64)),
        migrations.AddField("ruling", "revision", models.PositiveIntegerField(null=True)),
        migrations.CreateModel(
            "LogRow",
            [
                ("id", _id()),
                (
                    "table",
                    models.ForeignKey(
                        "calculator.table", models.CASCADE, db_index=False, related_name="log"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("kind", models.CharField(max_length=32)),
                ("data", models.JSONField()),
                ("at", models.DateTimeField()),
                ("command", models.CharField(blank=True, max_length=64)),
                ("phone", models.CharField(blank=True, max_length=64)),
            ],
            {
                "constraints": [
                    models.UniqueConstraint(fields=("table", "number"), name="logged_once")
                ],
                "indexes": [
                    models.Index(fields=["table", "command"], name="log_by_command"),
                    models.Index(fields=["table", "at"], name="log_by_time"),
                ],
            },
        ),
    )
