import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("calculator", "0012_checks_ask"),
    ]

    operations = [
        migrations.AddField(
            model_name="club",
            name="importing_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="club",
            name="usual_fee",
            field=models.CharField(blank=True, max_length=32),
        ),
        migrations.AddField(
            model_name="entryrow",
            name="was_corrected",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="member",
            name="same_as",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="earlier_names",
                to="calculator.member",
            ),
        ),
        migrations.AddField(
            model_name="papersheet",
            name="answers",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="papersheet",
            name="members",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="papersheet",
            name="request",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AddField(
            model_name="papersheet",
            name="unfinished_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="table",
            name="fee",
            field=models.CharField(default="0", max_length=32),
        ),
        migrations.AddField(
            model_name="table",
            name="fee_paid",
            field=models.CharField(default="0", max_length=32),
        ),
        migrations.AddField(
            model_name="table",
            name="is_set_aside",
            field=models.BooleanField(default=False),
        ),
        migrations.CreateModel(
            name="PaperFee",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("evening", models.CharField(max_length=32)),
                ("day", models.DateField()),
                ("amount", models.CharField(max_length=40)),
                ("is_paid", models.BooleanField()),
                (
                    "sheet",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="fees",
                        to="calculator.papersheet",
                    ),
                ),
            ],
        ),
    ]
