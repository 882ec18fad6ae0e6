from typing import Any

from django.apps import AppConfig
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.models.signals import post_migrate


class CalculatorConfig(AppConfig):
    name = "calculator"

    def ready(self) -> None:
        post_migrate.connect(_refold_tables, sender=self)


def _refold_tables(using: str, **kwargs: Any) -> None:
    """Here and not in a migration, which must never change: the fold is today's code."""
    from calculator.models import Table
    from calculator.table.storage.rows import refold

    executor = MigrationExecutor(connections[using])
    if not executor.migration_plan(executor.loader.graph.leaf_nodes()):
        unfolded = Table.objects.using(using).filter(
            stored_state__isnull=True, importing_since=None
        )
        for table in list(unfolded.only("pk")):
            refold(table, using)
