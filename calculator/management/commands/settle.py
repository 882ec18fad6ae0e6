"""`suanhu settle`, which is also `manage.py settle`."""

import json
import sys
from argparse import ArgumentParser
from functools import partial
from typing import Any

from django.core.management import BaseCommand
from django.utils.translation import gettext as _

from calculator.management.terminal import ALL_WELL, FOUND_FAULT, run_on_file
from calculator.scoring.records.as_json import as_json
from calculator.scoring.records.as_text import as_text
from calculator.scoring.records.decoding import read_all, to_text
from calculator.scoring.records.outcome import Refused, outcome_of
from calculator.web.language import add_language_argument
from rules.core.messages import Unreadable, say


class Command(BaseCommand):
    help = "settle the hand records in a JSON or JSON Lines file"
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", metavar="FILE", help="- is standard input")
        parser.add_argument("--json", action="store_true", help="print one line of JSON per record")
        add_language_argument(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        work = partial(_print_outcomes, json_lines=options["json"])
        if status := run_on_file(options["file"], options["lang"], work):
            sys.exit(status)


def _print_outcomes(content: bytes, json_lines: bool) -> int:
    if (text := to_text(content)) is None:
        raise Unreadable(say("json.not_text"))
    if not text.strip():
        raise Unreadable(say("json.empty"))
    status = ALL_WELL
    for index, (line, data) in enumerate(read_all(text)):
        outcome = outcome_of(data)
        if json_lines:
            print(json.dumps(as_json(outcome), ensure_ascii=False))
        else:
            if index:
                print()
            print(_("Line %(line)s") % {"line": line}, as_text(outcome), sep=" · ")
        if isinstance(outcome, Refused):
            status = FOUND_FAULT
    return status
