"""Importing a file. A long one is checked in a child process, so that no table waits for it."""

import json
import subprocess
import sys
from hashlib import sha256
from subprocess import DEVNULL, PIPE

from django.db import connection

from calculator.digest import digest
from calculator.models import Table
from calculator.models.table import new_key
from calculator.scoring.records.stored import from_stored
from calculator.scoring.typed import refusal
from calculator.table.exports.checking import TOO_LARGE, checked
from calculator.table.exports.storing import imported_by, store
from calculator.web.places import a_place

MEGABYTES, SECONDS = 380, 3 * 60
SHORT_FILE = 100_000  # bytes: about forty hands
REFUSED = 3  # the child's exit status, when it prints why


def import_table(content: bytes, opener: str, attempt: str) -> Table:
    """A new table, with keys of its own. Raises a `Refusal` unless the whole file is sound."""
    opening = digest(attempt or new_key(), opener, sha256(content).hexdigest())
    lines = checked(content) if len(content) < SHORT_FILE else _checked_apart(content)
    return imported_by(opening) or store(lines, opener, opening)


def _checked_apart(content: bytes) -> list[str]:
    command = [sys.executable, "-P", "-m", "django", "check_export"]
    if not connection.in_atomic_block:
        connection.close()  # a pooled one is wanted by others meanwhile
    with a_place("import", 1):
        try:
            done = subprocess.run(
                command, input=content, stdout=PIPE, stderr=DEVNULL, timeout=SECONDS
            )
        except subprocess.TimeoutExpired:
            raise refusal((), TOO_LARGE) from None
    if done.returncode == REFUSED:
        raise refusal((), from_stored(json.loads(done.stdout)))
    if done.returncode:  # it has met one of its limits
        raise refusal((), TOO_LARGE)
    return [line.decode() for line in done.stdout.splitlines()]
