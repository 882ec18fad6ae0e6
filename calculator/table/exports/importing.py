"""Importing a file. A long one is checked in a child process, so that no table waits for it."""

from hashlib import sha256

from calculator.digest import digest
from calculator.models import Table
from calculator.models.table import new_key
from calculator.processes import Limits
from calculator.table.exports.checking import checked
from calculator.table.exports.storing import imported_by, store
from calculator.web.apart import apart

LIMITS = Limits("import", at_once=1, megabytes=380, seconds=10 * 60)
SHORT_FILE = 100_000  # bytes: about forty hands


def import_table(content: bytes, opener: str, attempt: str) -> Table:
    """A new table, with keys of its own. Raises a `Refusal` unless the whole file is sound."""
    opening = digest(attempt or new_key(), opener, sha256(content).hexdigest())
    lines = checked(content) if len(content) < SHORT_FILE else apart(LIMITS, checked, content)
    return imported_by(opening) or store(lines, opener, opening)
