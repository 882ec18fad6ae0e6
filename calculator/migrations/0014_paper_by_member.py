"""A paper sheet learns which member each name is, and the tables are folded again."""

from typing import Any

from django.db import migrations

from calculator.migrations._paper_members import members_by_name


def bring_up_to_date(apps: Any, schema_editor: Any) -> None:
    def rows(model: str) -> Any:
        return apps.get_model("calculator", model).objects.using(schema_editor.connection.alias)

    for pk in list(rows("PaperSheet").values_list("pk", flat=True)):
        sheet = rows("PaperSheet").filter(pk=pk)
        members = rows("Result").filter(sheet=pk).order_by("pk").values_list("member", flat=True)
        sheet.update(members=members_by_name(sheet.get().hands, members))
    rows("Table").filter(importing_since=None).update(stored_state=None)


class Migration(migrations.Migration):
    dependencies = [("calculator", "0013_a_clubs_month")]

    operations = [migrations.RunPython(bring_up_to_date)]
