"""What the commands share: reading a file, and printing to a terminal or a pipe."""

import io
import os
import sys
from collections.abc import Callable
from pathlib import Path

from django.utils import translation
from django.utils.translation import gettext as _

from calculator.scoring.wording import words
from rules.core.messages import Unreadable

ALL_WELL, FOUND_FAULT, CANNOT_READ = range(3)


def run_on_file(file: str, lang: str, work: Callable[[bytes], int], most: int = -1) -> int:
    """Gives the exit status. `work` gets at most `most` bytes, and may raise `Unreadable`."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    with translation.override(lang):
        try:
            with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
                content = source.read(most)
        except OSError as error:
            return _cannot_read(file, _reason(error))
        try:
            status = work(content)
            sys.stdout.flush()
        except Unreadable as error:
            return _cannot_read(file, words(error.message))
        except BrokenPipeError:  # such as `| head`
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return CANNOT_READ
    return status


def _reason(error: OSError) -> str:
    reasons = {
        FileNotFoundError: _("There is no such file."),
        IsADirectoryError: _("It is a folder."),
    }
    return reasons.get(type(error)) or str(error.strerror)


def _cannot_read(file: str, reason: str) -> int:
    print(_("Cannot read %(file)s: %(reason)s") % {"file": file, "reason": reason}, file=sys.stderr)
    return CANNOT_READ
