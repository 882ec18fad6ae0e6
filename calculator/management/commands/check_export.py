import json
import sys
from typing import Any

from django.core.management import BaseCommand

from calculator.scoring.records.stored import to_stored
from calculator.sheets.limits import collect_rarely, give_way, limit_this_process
from calculator.table.exports.checking import checked
from calculator.table.exports.importing import MEGABYTES, REFUSED, SECONDS
from rules import Refusal


class Command(BaseCommand):
    help = "private: the server runs this on a long table that is being imported"
    requires_system_checks = ()

    def handle(self, *args: Any, **options: Any) -> None:
        limit_this_process(MEGABYTES, SECONDS)
        give_way()
        collect_rarely()
        try:
            lines = checked(sys.stdin.buffer.read())
        except Refusal as refusal:
            print(json.dumps(to_stored(refusal.errors[0].message)))
            sys.exit(REFUSED)
        sys.stdout.buffer.writelines(line.encode() + b"\n" for line in lines)
