import django.utils.timezone
from django.db import migrations, models

import calculator.models.keys


class Migration(migrations.Migration):
    dependencies = [
        ("calculator", "0014_paper_by_member"),
    ]

    operations = [
        migrations.CreateModel(
            name="LongImport",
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
                        default=calculator.models.keys.new_key, max_length=32, unique=True
                    ),
                ),
                ("heard_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("back", models.TextField()),
                ("leads_to", models.TextField(blank=True)),
                ("error", models.TextField(blank=True)),
            ],
        ),
    ]
