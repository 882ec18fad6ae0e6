import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models

import calculator.models.audit
import calculator.models.table


class Migration(migrations.Migration):
    initial = True

    dependencies = []

    operations = [
        migrations.CreateModel(
            name="Audit",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=32, unique=True
                    ),
                ),
                ("name", models.TextField(blank=True)),
                (
                    "expires_at",
                    models.DateTimeField(db_index=True, default=calculator.models.audit.expiry),
                ),
                ("tables", models.JSONField(default=list)),
                ("state", models.CharField(default="reading", max_length=16)),
                ("run", models.PositiveIntegerField(default=0)),
                ("progress", models.PositiveIntegerField(default=0)),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("language", models.CharField(max_length=16)),
                ("reading", models.JSONField(default=dict)),
                ("choices", models.JSONField(default=dict)),
                ("summary", models.JSONField(default=dict)),
                ("error", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("client_id", models.CharField(max_length=64)),
                ("position", models.PositiveIntegerField()),
                ("disputed", models.BooleanField(default=False)),
                ("dispute", models.TextField(blank=True)),
                ("ruled", models.BooleanField(default=False)),
            ],
        ),
        migrations.CreateModel(
            name="Quota",
            fields=[
                ("holder", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("day", models.DateField()),
                ("used", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="Ruling",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "attempt",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=64, unique=True
                    ),
                ),
                ("made_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("referee", models.TextField()),
                ("reason", models.TextField()),
                ("outcome", models.CharField(max_length=16)),
                ("offender", models.PositiveIntegerField(null=True)),
                ("penalty", models.CharField(blank=True, max_length=32)),
                ("sets_paid", models.BooleanField(default=False)),
                ("names", models.JSONField()),
                ("figures", models.JSONField()),
                ("record", models.JSONField(null=True)),
                ("verdict", models.JSONField(null=True)),
                ("settlement", models.JSONField(null=True)),
            ],
        ),
        migrations.CreateModel(
            name="Table",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "key",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "watch_key",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=32, unique=True
                    ),
                ),
                (
                    "referee_key",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=32, unique=True
                    ),
                ),
                ("opener", models.CharField(blank=True, db_index=True, max_length=64)),
                (
                    "opening",
                    models.CharField(
                        default=calculator.models.table.new_key, max_length=64, unique=True
                    ),
                ),
                ("opened_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("closed", models.BooleanField(default=False)),
                ("variant", models.CharField(max_length=32)),
                ("options", models.JSONField(default=dict)),
                ("players", models.JSONField()),
                ("seating", models.JSONField()),
                ("turn", models.JSONField(default=dict)),
                ("totals", models.JSONField(default=dict)),
                ("entry_count", models.PositiveIntegerField(default=0)),
                ("version", models.PositiveIntegerField(default=0)),
                ("round", models.PositiveIntegerField(default=0)),
            ],
        ),
        migrations.CreateModel(
            name="AuditFile",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=8)),
                ("content", models.BinaryField()),
                (
                    "audit",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="files",
                        to="calculator.audit",
                    ),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Revision",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("number", models.PositiveIntegerField()),
                ("table_version", models.PositiveIntegerField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("reason", models.TextField(blank=True)),
                ("dispute", models.TextField(blank=True)),
                ("cause", models.CharField(blank=True, max_length=16)),
                ("kind", models.CharField(max_length=16)),
                ("request", models.JSONField()),
                ("seating", models.JSONField()),
                ("figures", models.JSONField()),
                ("record", models.JSONField(null=True)),
                ("settlement", models.JSONField(null=True)),
                ("rules_version", models.PositiveIntegerField()),
                ("derived", models.JSONField(default=list)),
                (
                    "entry",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="revisions",
                        to="calculator.entry",
                    ),
                ),
                (
                    "ruling",
                    models.OneToOneField(
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to="calculator.ruling",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="current",
            field=models.OneToOneField(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="calculator.revision",
            ),
        ),
        migrations.CreateModel(
            name="PlayEvent",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.PositiveIntegerField()),
                ("client_id", models.CharField(max_length=64)),
                ("token", models.CharField(max_length=64)),
                ("on", models.CharField(blank=True, max_length=64)),
                ("phone", models.CharField(blank=True, max_length=64)),
                ("table_version", models.PositiveIntegerField()),
                ("saved_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("undone", models.BooleanField(default=False)),
                (
                    "table",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="calculator.table",
                    ),
                ),
            ],
        ),
        migrations.AddField(
            model_name="entry",
            name="table",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="entries",
                to="calculator.table",
            ),
        ),
        migrations.CreateModel(
            name="AuditRow",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("group", models.CharField(max_length=16)),
                ("finding", models.JSONField()),
                (
                    "audit",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="rows",
                        to="calculator.audit",
                    ),
                ),
            ],
            options={
                "indexes": [
                    models.Index(fields=["audit", "group"], name="calculator__audit_i_ff02b0_idx")
                ],
            },
        ),
        migrations.AddConstraint(
            model_name="revision",
            constraint=models.UniqueConstraint(fields=("entry", "number"), name="revision_once"),
        ),
        migrations.AddIndex(
            model_name="playevent",
            index=models.Index(fields=["table", "round"], name="calculator__table_i_4f53df_idx"),
        ),
        migrations.AddConstraint(
            model_name="playevent",
            constraint=models.UniqueConstraint(fields=("table", "client_id"), name="event_once"),
        ),
        migrations.AddIndex(
            model_name="entry",
            index=models.Index(fields=["table", "position"], name="calculator__table_i_e7ae95_idx"),
        ),
        migrations.AddConstraint(
            model_name="entry",
            constraint=models.UniqueConstraint(fields=("table", "client_id"), name="entry_once"),
        ),
    ]
