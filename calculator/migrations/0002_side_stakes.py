from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("calculator", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="table", name="side_stakes", field=models.JSONField(default=dict)
        ),
    ]
