"""What is stored. Points are strings inside JSON, as SQLite would sum decimals as floats."""

from calculator.models.audit import Audit, AuditFile, AuditRow
from calculator.models.ledger import Entry, Revision
from calculator.models.play import PlayEvent
from calculator.models.quota import Quota
from calculator.models.ruling import Ruling
from calculator.models.table import Table

__all__ = [
    "Audit",
    "AuditFile",
    "AuditRow",
    "Entry",
    "PlayEvent",
    "Quota",
    "Revision",
    "Ruling",
    "Table",
]
