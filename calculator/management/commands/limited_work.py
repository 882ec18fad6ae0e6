from typing import Any

from django.core.management import BaseCommand

from calculator.processes import work_as_the_child


class Command(BaseCommand):
    help = "private: the server runs this to check a sheet, or a long table that is imported"
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        work_as_the_child()
