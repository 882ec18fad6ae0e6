import os
import sys
from argparse import ArgumentParser
from threading import Thread
from typing import Any

from django.core.management import BaseCommand

from calculator.audit.running import MEGABYTES, SECONDS
from calculator.audit.work import work
from calculator.sheets.limits import collect_rarely, give_way, limit_this_process


class Command(BaseCommand):
    help = "private: the server runs this for each step of an uploaded sheet's check"
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("audit", type=int)
        parser.add_argument("run", type=int)

    def handle(self, *args: Any, **options: Any) -> None:
        limit_this_process(MEGABYTES, SECONDS)
        give_way()
        collect_rarely()
        Thread(target=_end_with_the_server, daemon=True).start()
        work(options["audit"], options["run"])


def _end_with_the_server() -> None:
    """The next server to be asked about this audit starts it again."""
    os.read(sys.stdin.fileno(), 1)
    os._exit(1)
