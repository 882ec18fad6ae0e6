"""What is stored. Points are strings inside JSON, as SQLite would sum decimals as floats."""

from calculator.models.audit import Audit, AuditFile, AuditRow
from calculator.models.delivery import Delivery
from calculator.models.ledger import Entry, Revision
from calculator.models.play import PlayEvent
from calculator.models.quota import Quota
from calculator.models.ruling import Ruling
from calculator.models.table import Table
from calculator.models.trail import TrailNote

__all__ = [
    "Audit",
    "AuditFile",
    "AuditRow",
    "Delivery",
    "Entry",
    "PlayEvent",
    "Quota",
    "Revision",
    "Ruling",
    "Table",
    "TrailNote",
]
