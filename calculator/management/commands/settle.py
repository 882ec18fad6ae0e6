"""`suanhu settle`, which is also `manage.py settle`."""

import io
import json
import os
import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand
from django.utils import translation
from django.utils.translation import gettext as _

from calculator.language import add_language_argument
from calculator.records.as_json import as_json
from calculator.records.as_text import as_text
from calculator.records.decoding import read_all, to_text
from calculator.records.outcome import Refused, outcome_of
from calculator.wording import words
from rules.messages import say

SETTLED, REFUSED, UNREADABLE = range(3)


class Command(BaseCommand):
    help = "settle the hand records in a JSON or JSON Lines file"
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_arguments(parser)

    def handle(self, *args: Any, **options: Any) -> None:
        if status := settle_file(options["file"], options["json_lines"], options["lang"]):
            sys.exit(status)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", help="- is standard input")
    parser.add_argument(
        "--json", dest="json_lines", action="store_true", help="print one line of JSON per record"
    )
    add_language_argument(parser)


def settle_file(file: str, json_lines: bool, lang: str) -> int:
    """Print each record's outcome, and give the exit status."""
    with translation.override(lang):
        try:
            text = to_text(sys.stdin.buffer.read() if file == "-" else Path(file).read_bytes())
        except OSError as error:
            return _unreadable(file, _reason(error))
        if text is None:
            return _unreadable(file, words(say("json.not_text")))
        if not text.strip():
            return _unreadable(file, _("There is no record in it."))
        try:
            return _print_outcomes(text, json_lines)
        except BrokenPipeError:  # such as `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return UNREADABLE


def _reason(error: OSError) -> str:
    reasons = {
        FileNotFoundError: _("There is no such file."),
        IsADirectoryError: _("It is a folder."),
    }
    return reasons.get(type(error)) or str(error.strerror)


def _unreadable(file: str, reason: str) -> int:
    print(_("Cannot read %(file)s: %(reason)s") % {"file": file, "reason": reason}, file=sys.stderr)
    return UNREADABLE


def _print_outcomes(text: str, json_lines: bool) -> int:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    status = SETTLED
    for index, (line, data) in enumerate(read_all(text)):
        outcome = outcome_of(data)
        if json_lines:
            print(json.dumps(as_json(outcome), ensure_ascii=False))
        else:
            print(
                "\n" * bool(index) + _("Line %(line)s") % {"line": line},
                as_text(outcome),
                sep=" · ",
            )
        if isinstance(outcome, Refused):
            status = REFUSED
    sys.stdout.flush()
    return status
