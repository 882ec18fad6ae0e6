"""Importing a file. A long one is checked in a child process, so that no table waits for it."""

from hashlib import sha256

from django.db import connection

from calculator.digest import digest
from calculator.models import Table
from calculator.models.table import new_key
from calculator.processes import Ended, Limits, run_limited
from calculator.scoring.records.stored import from_stored, to_stored
from calculator.scoring.typed import refusal
from calculator.table.exports.checking import TOO_LARGE, checked
from calculator.table.exports.storing import imported_by, store
from rules import Refusal

LIMITS = Limits("import", at_once=1, megabytes=380, seconds=3 * 60)
SHORT_FILE = 100_000  # bytes: about forty hands


def import_table(content: bytes, opener: str, attempt: str) -> Table:
    """A new table, with keys of its own. Raises a `Refusal` unless the whole file is sound."""
    opening = digest(attempt or new_key(), opener, sha256(content).hexdigest())
    lines = checked(content) if len(content) < SHORT_FILE else _checked_apart(content)
    return imported_by(opening) or store(lines, opener, opening)


def _checked_apart(content: bytes) -> list[str]:
    if not connection.in_atomic_block:
        connection.close()  # a pooled one is wanted by others meanwhile
    try:
        lines, why_not = run_limited(LIMITS, _lines_or_why_not, content)
    except Ended:
        raise refusal((), TOO_LARGE) from None
    if why_not:
        raise refusal((), from_stored(why_not))
    return lines


def _lines_or_why_not(content: bytes) -> tuple[list[str], object]:
    try:
        return checked(content), None
    except Refusal as refused:
        return [], to_stored(refused.errors[0].message)
    except MemoryError:
        return [], to_stored(TOO_LARGE)
